//! One line for each student, and what the class got wrong most.

use super::words::{keyword, one_line, out_of};
use super::{credit, mistakes};
use crate::check::Report;
use crate::grade::{AlikePair, Class, Mistake, PartMark, Points, Standing, StudentMark};
use crate::system::words::count;
use crate::ui::view::table::{self, Align};
use crate::ui::view::{Tone, Viewport, paint, report};
use serde::Serialize;

const MISTAKES_SHOWN: usize = 5;
/// The table is cut to the screen's width, but never to less than this.
const FEWEST_COLUMNS: usize = 60;

/// What every report says of one student in brief.
#[derive(Serialize)]
pub struct SummaryRow {
    pub student: String,
    pub mark: String,
    pub verdict: String,
    pub cause: String,
    pub tone: RowTone,
    pub standing: Standing,
}

/// Each is a class of the page's styles.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum RowTone {
    Good,
    Bad,
    Caution,
    Faint,
    Plain,
}

impl SummaryRow {
    pub fn of(student: &StudentMark) -> Self {
        Self {
            standing: student.standing(),
            ..Self::about(student, worst_part(student))
        }
    }

    /// With the verdict and the cause of this part, or of none.
    pub fn about(student: &StudentMark, part: Option<&PartMark>) -> Self {
        let standing = part.map_or(student.standing(), PartMark::standing);
        let is_right = part.map_or(student.total == Some(student.most()), |part| {
            part.passes() || part.is_full()
        });
        Self {
            student: one_line(&student.name),
            mark: out_of(student.score(), student.most()),
            verdict: part.map_or_else(|| keyword(standing), verdict),
            cause: one_line(&student_cause(student, part)),
            tone: match standing {
                _ if is_right => RowTone::Good,
                Standing::Graded => RowTone::Bad,
                Standing::Marked => RowTone::Plain,
                Standing::Missing => RowTone::Faint,
                Standing::Review => RowTone::Caution,
            },
            standing,
        }
    }

    fn cells(self) -> Vec<String> {
        let tone = match self.tone {
            RowTone::Good => Tone::Good,
            RowTone::Bad => Tone::Bad,
            RowTone::Caution => Tone::Caution,
            RowTone::Faint => Tone::Faint,
            RowTone::Plain => Tone::Plain,
        };
        vec![
            self.student,
            self.mark,
            paint(tone, self.verdict),
            self.cause,
        ]
    }
}

/// The part that most needs a look. None does once the teacher has set the total.
fn worst_part(student: &StudentMark) -> Option<&PartMark> {
    if student.total.is_some() {
        return None;
    }
    student.parts.iter().min_by_key(|part| {
        let is_settled = part.standing() != Standing::Review;
        let is_the_tools = part.standing() != Standing::Marked;
        (
            is_settled,
            part.is_full(),
            cause(part).is_empty(),
            is_the_tools,
        )
    })
}

fn student_cause(student: &StudentMark, worst: Option<&PartMark>) -> String {
    let mut causes = Vec::new();
    if student.parts.iter().any(PartMark::is_late) {
        causes.push("late".to_owned());
    }
    if let Some(part) = worst {
        match cause(part) {
            cause if cause.is_empty() => {}
            cause if student.parts.len() > 1 => causes.push(format!("{}: {cause}", part.name)),
            cause => causes.push(cause),
        }
    }
    causes.join("; ")
}

pub fn verdict(part: &PartMark) -> String {
    match part.report() {
        Some(report) if part.standing() == Standing::Graded => keyword(report.outcome.verdict),
        _ => keyword(part.standing()),
    }
}

/// What is the matter with a part. Empty if nothing is.
pub fn cause(part: &PartMark) -> String {
    match (part.reason_and_suggestion(), part.report()) {
        (Some(reason), _) => reason,
        (None, Some(report)) if part.standing() != Standing::Marked => reported_cause(report),
        _ if part.standing() == Standing::Graded && !part.passes() => {
            credit::lessons_passed(part.result.lessons())
        }
        _ => String::new(),
    }
}

fn reported_cause(report: &Report) -> String {
    if let Some(diagnosis) = report.diagnosis() {
        let mistake = mistakes::describe(Mistake::Diagnosed(diagnosis.code()));
        return match diagnosis.place {
            Some(place) => format!("{}: {mistake}", report.locate(place)),
            None => mistake.to_owned(),
        };
    }
    let Some(problem) = report.problem() else {
        return String::new();
    };
    let cause = report::cause(report, problem);
    match report.stderr().iter().find(|line| names_an_exception(line)) {
        Some(exception) => format!("{cause} ({exception})"),
        None => cause,
    }
}

/// As in `NameError: name 'n' is not defined`.
fn names_an_exception(line: &str) -> bool {
    line.split_once("Error: ")
        .is_some_and(|(name, _)| !name.contains(' '))
}

pub fn totals(class: &Class) -> String {
    let with = |standing: Standing| {
        class
            .students
            .iter()
            .filter(move |student| student.standing() == standing)
    };
    let scores: Vec<f64> = with(Standing::Graded)
        .chain(with(Standing::Marked))
        .filter_map(StudentMark::score)
        .map(f64::from)
        .collect();
    let students = count(class.students.len() as u64, "student");
    let graded = scores.len();
    let by_hand = match with(Standing::Marked).count() {
        0 => String::new(),
        marked => format!(" ({marked} by you)"),
    };
    let missing = with(Standing::Missing).count();
    let review = with(Standing::Review).count();
    let mut text =
        format!("{students}: {graded} graded{by_hand}, {missing} missing, {review} to review.");
    if graded > 0 {
        let mean = Points::nearest(scores.iter().sum::<f64>() / graded as f64);
        text += &format!(" The mean of those graded is {mean}.");
    }
    text
}

pub fn summary(class: &Class, viewport: Viewport) -> String {
    let mut text = marks_table(class, viewport);
    text += &format!("\n{}", viewport.paragraph("", &totals(class)));
    let commonest = class.mistakes();
    if !commonest.is_empty() {
        text += &format!("\n{}\n", paint(Tone::Strong, "Commonest mistakes"));
    }
    for (mistake, students) in commonest.into_iter().take(MISTAKES_SHOWN) {
        let name = paint(Tone::Faint, format!("({})", keyword(mistake)));
        text += &format!("{students:>5}  {} {name}\n", mistakes::describe(mistake));
    }
    let notices = Vec::from_iter(
        class
            .notices
            .iter()
            .cloned()
            .chain(notice_of_shared_text(class)),
    );
    if !notices.is_empty() {
        text += &format!("\n{}\n", paint(Tone::Caution, "For your attention"));
    }
    for notice in &notices {
        text += &viewport.paragraph("  ", notice);
    }
    text
}

fn notice_of_shared_text(class: &Class) -> Option<String> {
    let names = |pair: &AlikePair| {
        pair.students
            .map(|place| class.students[place].shown_name())
            .join(" and ")
    };
    let pairs = Vec::from_iter(class.alike.iter().map(names)).join("; ");
    (!pairs.is_empty()).then(|| {
        format!("Some work shares text that is rare in the class: {pairs}. That may be innocent, and changes no mark. The class page shows them side by side.")
    })
}

fn marks_table(class: &Class, viewport: Viewport) -> String {
    let columns = [
        ("student", Align::Left),
        ("mark", Align::Right),
        ("verdict", Align::Left),
        ("cause", Align::Left),
    ];
    let rows = class.students.iter().map(SummaryRow::of);
    let mut text = String::new();
    for line in table::lines(&columns, rows.map(SummaryRow::cells)) {
        if viewport.is_screen {
            text += &console::truncate_str(&line, viewport.columns.max(FEWEST_COLUMNS), "...");
        } else {
            text += &line;
        }
        text.push('\n');
    }
    text
}
