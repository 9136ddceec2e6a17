//! Marks for a spreadsheet.

use super::summary::SummaryRow;
use super::words::{keyword, one_line};
use crate::grade::{Class, Points, Sheet, StudentMark, as_text};
use anyhow::Result;

/// A column for each part follows these.
const TITLES: [&str; 6] = [
    "student",
    "status",
    "score",
    "max_score",
    "verdict",
    "cause",
];

pub fn marks_csv(class: &Class) -> Result<String> {
    let mut titles = Vec::from(TITLES.map(String::from));
    if let Some(student) = class.students.first() {
        titles.extend(
            student
                .parts
                .iter()
                .map(|part| as_text(&one_line(&part.name))),
        );
    }
    let mut sheet = Sheet::new(titles);
    sheet.rows.extend(class.students.iter().map(cells));
    sheet.for_a_spreadsheet()
}

fn cells(student: &StudentMark) -> Vec<String> {
    let cell = |score: Option<Points>| score.map(|score| score.to_string()).unwrap_or_default();
    let row = SummaryRow::of(student);
    let mut cells = vec![
        as_text(&row.student),
        keyword(row.standing),
        cell(student.score()),
        student.most().to_string(),
        row.verdict,
        as_text(&row.cause),
    ];
    cells.extend(student.parts.iter().map(|part| cell(part.score())));
    cells
}
