//! The class page. It is for the marker, since it shows the repairs.

use super::feedback::part_feedback;
use super::summary::{SummaryRow, totals};
use super::words::{keyword, one_line, part_heading};
use super::{mistakes, rules};
use crate::check::Report;
use crate::grade::{Assignment, Class, Exhibit, PartMark, Standing, StudentMark};
use crate::ui::view::{Viewport, inert, templates, unpainted};
use serde::Serialize;
use similar::{ChangeTag, TextDiff};

/// Marks are charted by tenths of the points, and full marks have a band of their own.
const FULL_MARKS_BAND: usize = 10;

#[derive(Serialize)]
struct ClassPage {
    title: String,
    totals: String,
    notices: Vec<String>,
    rules: Vec<String>,
    marks: Vec<Bar>,
    mistakes: Vec<Bar>,
    students: Vec<StudentEntry>,
}

#[derive(Serialize)]
struct Bar {
    label: String,
    /// What its students are filtered by.
    key: String,
    students: usize,
    /// Of the longest bar in its chart.
    percent: usize,
}

#[derive(Serialize)]
struct StudentEntry {
    row: SummaryRow,
    score: Option<f64>,
    band: Option<usize>,
    /// The keys of their bars, with spaces between.
    mistakes: String,
    comments: Vec<String>,
    parts: Vec<PartEntry>,
}

#[derive(Serialize)]
struct PartEntry {
    heading: Option<String>,
    feedback: String,
    repair: Option<String>,
    listings: Vec<SourceListing>,
    command: Option<String>,
}

#[derive(Serialize)]
struct SourceListing {
    name: String,
    groups: Vec<LineGroup>,
}

/// Numbered lines that follow one another.
#[derive(Serialize)]
struct LineGroup {
    are_blamed: bool,
    text: String,
}

pub fn page(class: &Class, assignment: &Assignment, viewport: Viewport) -> String {
    let entry = |student| student_entry(student, viewport);
    let mut students: Vec<StudentEntry> = class.students.iter().map(entry).collect();
    students.sort_by_key(|student| student.row.standing != Standing::Review);
    let page = ClassPage {
        title: one_line(&class.title),
        totals: totals(class),
        notices: class.notices.iter().map(|text| one_line(text)).collect(),
        rules: rules::sentences(assignment),
        marks: marks_chart(&students),
        mistakes: mistakes_chart(class),
        students,
    };
    templates::render("class.html", &page)
}

fn marks_chart(students: &[StudentEntry]) -> Vec<Bar> {
    let bar = |band: usize| Bar {
        label: match band {
            FULL_MARKS_BAND => "100".to_owned(),
            _ => format!("{} to {}", 10 * band, 10 * band + 9),
        },
        key: band.to_string(),
        students: students
            .iter()
            .filter(|student| student.band == Some(band))
            .count(),
        percent: 0,
    };
    scaled((0..=FULL_MARKS_BAND).map(bar).collect())
}

fn mistakes_chart(class: &Class) -> Vec<Bar> {
    let bar = |(mistake, students)| Bar {
        label: mistakes::describe(mistake).to_owned(),
        key: keyword(mistake),
        students,
        percent: 0,
    };
    scaled(class.mistakes().into_iter().map(bar).collect())
}

fn scaled(mut bars: Vec<Bar>) -> Vec<Bar> {
    let longest = bars.iter().map(|bar| bar.students).fold(1, usize::max);
    for bar in &mut bars {
        bar.percent = 100 * bar.students / longest;
    }
    bars
}

fn band(student: &StudentMark) -> Option<usize> {
    /// Keeps an exact tenth from being rounded down into the band below.
    const ROUNDING_ERROR: f64 = 1e-9;
    if student.standing() == Standing::Missing {
        return None;
    }
    let (score, most) = (student.score()?, student.most());
    if score == most {
        return Some(FULL_MARKS_BAND);
    }
    Some((10.0 * f64::from(score) / f64::from(most) + ROUNDING_ERROR) as usize)
}

fn student_entry(student: &StudentMark, viewport: Viewport) -> StudentEntry {
    let part_entry = |part: &PartMark| PartEntry {
        heading: (student.parts.len() > 1).then(|| part_heading(part)),
        feedback: unpainted(&part_feedback(part, viewport)),
        repair: part.report().and_then(repair_diff),
        listings: part.exhibits.iter().map(listing).collect(),
        command: part.command().map(one_line),
    };
    let mistakes: Vec<String> = student.mistakes().into_iter().map(keyword).collect();
    StudentEntry {
        row: SummaryRow::of(student),
        score: student.score().map(f64::from),
        band: band(student),
        mistakes: mistakes.join(" "),
        comments: student.comments.iter().map(|text| one_line(text)).collect(),
        parts: student.parts.iter().map(part_entry).collect(),
    }
}

fn listing(exhibit: &Exhibit) -> SourceListing {
    let mut groups: Vec<LineGroup> = Vec::new();
    for (number, line) in (exhibit.first_line..).zip(&exhibit.lines) {
        let are_blamed = exhibit.blamed.contains(&number);
        let text = format!("{number:>3}  {}\n", inert(line));
        match groups.last_mut() {
            Some(group) if group.are_blamed == are_blamed => group.text += &text,
            _ => groups.push(LineGroup { are_blamed, text }),
        }
    }
    let name = one_line(&exhibit.name) + if exhibit.is_whole { "" } else { " (in part)" };
    SourceListing { name, groups }
}

/// The lines that go, and those that come.
fn repair_diff(report: &Report) -> Option<String> {
    let source = &report.solver()?.source;
    let repaired = report.repair()?.apply_to(source);
    let diff = TextDiff::from_lines(source.text(), repaired.text());
    let lines = diff
        .iter_all_changes()
        .filter(|change| change.tag() != ChangeTag::Equal)
        .map(|change| format!("{} {}\n", change.tag(), inert(change.value().trim_end())));
    Some(lines.collect())
}
