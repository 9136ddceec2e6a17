//! The class page. It is for the marker, since it shows the repairs.

use super::feedback::account;
use super::summary::{SummaryRow, out_of, totals};
use super::{keyword, mistakes, one_line, rules};
use crate::check::Report;
use crate::grade::{Assignment, Class, Exhibit, PartMark, Standing, StudentMark};
use crate::ui::view::{Viewport, inert, templates, unpainted};
use serde::Serialize;
use similar::{ChangeTag, TextDiff};

const FULL_MARKS: usize = 10;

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
    mistakes: String,
    comments: Vec<String>,
    parts: Vec<PartEntry>,
}

#[derive(Serialize)]
struct PartEntry {
    heading: Option<String>,
    account: String,
    repair: Option<String>,
    listings: Vec<SourceListing>,
    command: Option<String>,
}

#[derive(Serialize)]
struct SourceListing {
    name: String,
    /// Runs of numbered lines, each with whether it is blamed.
    stretches: Vec<(bool, String)>,
}

fn chart(bars: Vec<(String, String, usize)>) -> Vec<Bar> {
    let longest = bars
        .iter()
        .map(|&(.., students)| students)
        .max()
        .unwrap_or(0)
        .max(1);
    bars.into_iter()
        .map(|(label, key, students)| Bar {
            label,
            key,
            students,
            percent: 100 * students / longest,
        })
        .collect()
}

/// Which tenth of the points a graded student reached. Full marks have a band of their own.
fn band(student: &StudentMark) -> Option<usize> {
    let score = student
        .score()
        .filter(|_| student.standing() != Standing::Missing)?;
    Some(if score == student.most() {
        FULL_MARKS
    } else {
        (10.0 * f64::from(score) / f64::from(student.most()) + 1e-9) as usize
    })
}

fn listing(exhibit: &Exhibit) -> SourceListing {
    let numbered = |(number, line): (u64, &String)| {
        (
            exhibit.blamed.contains(&number),
            format!("{number:>3}  {}\n", inert(line)),
        )
    };
    let lines: Vec<(bool, String)> = (exhibit.first_line..)
        .zip(&exhibit.lines)
        .map(numbered)
        .collect();
    let stretch = |lines: &[(bool, String)]| {
        (
            lines[0].0,
            lines.iter().map(|(_, line)| line.as_str()).collect(),
        )
    };
    SourceListing {
        name: one_line(&exhibit.name) + if exhibit.is_whole { "" } else { " (in part)" },
        stretches: lines.chunk_by(|a, b| a.0 == b.0).map(stretch).collect(),
    }
}

/// The lines that go, and those that come.
fn repair(report: &Report) -> Option<String> {
    let source = &report.solver()?.source;
    let mended = source.edited(&report.diagnosis()?.repair.as_ref()?.edits());
    let diff = TextDiff::from_lines(source.text(), mended.text());
    let changes = diff
        .iter_all_changes()
        .filter(|change| change.tag() != ChangeTag::Equal);
    Some(
        changes
            .map(|change| format!("{} {}\n", change.tag(), inert(change.value().trim_end())))
            .collect(),
    )
}

fn entry(student: &StudentMark, viewport: Viewport) -> StudentEntry {
    let part = |part: &PartMark| PartEntry {
        heading: (student.parts.len() > 1).then(|| {
            format!(
                "{}: {}",
                one_line(&part.name),
                out_of(part.score(), part.most)
            )
        }),
        account: unpainted(&account(part, false, viewport)),
        repair: part.report().and_then(repair),
        listings: part.exhibits.iter().map(listing).collect(),
        command: part.command().map(one_line),
    };
    StudentEntry {
        row: SummaryRow::of(student),
        score: student.score().map(f64::from),
        band: band(student),
        mistakes: student
            .mistakes()
            .into_iter()
            .map(keyword)
            .collect::<Vec<String>>()
            .join(" "),
        comments: student
            .comments
            .iter()
            .map(|comment| one_line(comment))
            .collect(),
        parts: student.parts.iter().map(part).collect(),
    }
}

pub fn page(class: &Class, assignment: &Assignment, viewport: Viewport) -> String {
    let bar = |tenth: usize| {
        let label = if tenth == FULL_MARKS {
            "100".to_owned()
        } else {
            format!("{} to {}", 10 * tenth, 10 * tenth + 9)
        };
        (
            label,
            tenth.to_string(),
            class
                .students
                .iter()
                .filter(|student| band(student) == Some(tenth))
                .count(),
        )
    };
    let mistake = |(mistake, students)| {
        (
            mistakes::describe(mistake).to_owned(),
            keyword(mistake),
            students,
        )
    };
    let mut students: Vec<StudentEntry> = class
        .students
        .iter()
        .map(|student| entry(student, viewport))
        .collect();
    students.sort_by_key(|student| student.row.standing != Standing::Review);
    let page = ClassPage {
        title: one_line(&class.title),
        totals: totals(class),
        notices: class
            .notices
            .iter()
            .map(|notice| one_line(notice))
            .collect(),
        rules: rules::sentences(assignment),
        marks: chart((0..=FULL_MARKS).map(bar).collect()),
        mistakes: chart(class.mistakes().into_iter().map(mistake).collect()),
        students,
    };
    templates::render("class.html", &page)
}
