//! One line for each student, and what the class got wrong most.

use super::{keyword, mistakes, one_line};
use crate::grade::{Class, Mistake, PartMark, Points, Standing, StudentMark};
use crate::system::words::count;
use crate::ui::view::table::{self, Align};
use crate::ui::view::{Tone, Viewport, paint, report};
use serde::Serialize;

const MISTAKES_SHOWN: usize = 5;

/// What every report says of one student in brief.
#[derive(Serialize)]
pub struct SummaryRow {
    pub student: String,
    pub mark: String,
    pub verdict: String,
    pub cause: String,
    pub is_full: bool,
    pub standing: Standing,
}

impl SummaryRow {
    /// The verdict and the cause are those of the part that most needs a look.
    pub fn of(student: &StudentMark) -> Self {
        let urgency = |part: &&PartMark| {
            (
                part.standing() != Standing::Review,
                part.is_full(),
                cause(part).is_empty(),
            )
        };
        let worst = student
            .parts
            .iter()
            .min_by_key(urgency)
            .filter(|_| student.total.is_none());
        let cause = worst.map(|part| match cause(part) {
            cause if student.parts.len() > 1 && !cause.is_empty() => {
                format!("{}: {cause}", part.name)
            }
            cause => cause,
        });
        let late = student
            .parts
            .iter()
            .any(PartMark::is_late)
            .then(|| "late".to_owned());
        let cause = late
            .into_iter()
            .chain(cause.filter(|cause| !cause.is_empty()))
            .reduce(|late, cause| format!("{late}; {cause}"));
        Self {
            student: one_line(&student.name),
            mark: out_of(student.score(), student.most()),
            verdict: worst.map_or_else(|| keyword(student.standing()), verdict),
            cause: one_line(&cause.unwrap_or_default()),
            is_full: student
                .total
                .map_or(student.parts.iter().all(PartMark::is_full), |total| {
                    total == student.most()
                }),
            standing: student.standing(),
        }
    }
}

pub fn out_of(score: Option<Points>, most: Points) -> String {
    format!(
        "{}/{most}",
        score.map_or("?".to_owned(), |score| score.to_string())
    )
}

pub fn verdict(part: &PartMark) -> String {
    match part.report() {
        Some(report) if part.standing() == Standing::Graded => keyword(report.outcome.verdict),
        _ => keyword(part.standing()),
    }
}

pub fn cause(part: &PartMark) -> String {
    let found = part
        .report()
        .filter(|_| part.standing() != Standing::Marked)
        .and_then(|report| match report.diagnosis() {
            Some(diagnosis) => {
                let line = diagnosis
                    .place
                    .map(|place| format!("{}: ", report.locate(place)))
                    .unwrap_or_default();
                Some(format!(
                    "{line}{}",
                    mistakes::describe(Mistake::Diagnosed(diagnosis.code()))
                ))
            }
            None => {
                let exception = report.stderr().iter().find(|line| {
                    line.split_once("Error: ")
                        .is_some_and(|(name, _)| !name.contains(' '))
                });
                let exception = exception
                    .map(|line| format!(" ({line})"))
                    .unwrap_or_default();
                report
                    .problem()
                    .map(|problem| format!("{}{exception}", report::cause(report, problem)))
            }
        });
    part.reason()
        .map(str::to_owned)
        .or(found)
        .unwrap_or_default()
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
    let mean = match scores.len() {
        0 => String::new(),
        graded => {
            format!(
                " The mean of those graded is {}.",
                Points::nearest(scores.iter().sum::<f64>() / graded as f64)
            )
        }
    };
    let (missing, review) = (
        with(Standing::Missing).count(),
        with(Standing::Review).count(),
    );
    let students = count(class.students.len() as u64, "student");
    let by_hand = match with(Standing::Marked).count() {
        0 => String::new(),
        marked => format!(" ({marked} by you)"),
    };
    format!(
        "{students}: {} graded{by_hand}, {missing} missing, {review} to review.{mean}",
        scores.len()
    )
}

pub fn summary(class: &Class, viewport: Viewport) -> String {
    let cells = |row: SummaryRow| {
        let tone = match row.standing {
            _ if row.is_full => Tone::Good,
            Standing::Graded => Tone::Bad,
            Standing::Marked => Tone::Plain,
            Standing::Missing => Tone::Faint,
            Standing::Review => Tone::Caution,
        };
        vec![row.student, row.mark, paint(tone, row.verdict), row.cause]
    };
    let columns = [
        ("student", Align::Left),
        ("mark", Align::Right),
        ("verdict", Align::Left),
        ("cause", Align::Left),
    ];
    let fit = |line: &String| match viewport.is_screen {
        true => format!(
            "{}\n",
            console::truncate_str(line, viewport.columns.max(60), "...")
        ),
        false => format!("{line}\n"),
    };
    let mut text: String = table::lines(
        &columns,
        class.students.iter().map(SummaryRow::of).map(cells),
    )
    .iter()
    .map(fit)
    .collect();
    text += &format!("\n{}", viewport.paragraph("", &totals(class)));
    for (rank, (mistake, students)) in class
        .mistakes()
        .into_iter()
        .take(MISTAKES_SHOWN)
        .enumerate()
    {
        if rank == 0 {
            text += &format!("\n{}\n", paint(Tone::Strong, "Commonest mistakes"));
        }
        let name = paint(Tone::Faint, format!("({})", keyword(mistake)));
        text += &format!("{students:>5}  {} {name}\n", mistakes::describe(mistake));
    }
    if !class.notices.is_empty() {
        text += &format!("\n{}\n", paint(Tone::Caution, "For your attention"));
        text.extend(
            class
                .notices
                .iter()
                .map(|notice| viewport.paragraph("  ", notice)),
        );
    }
    text
}
