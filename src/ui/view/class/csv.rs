//! Marks for a spreadsheet.

use super::summary::SummaryRow;
use super::{keyword, one_line};
use crate::grade::{Class, Points, Sheet, as_text};
use anyhow::Result;

pub fn marks_csv(class: &Class) -> Result<String> {
    let number =
        |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    let parts = class
        .students
        .iter()
        .take(1)
        .flat_map(|student| &student.parts)
        .map(|part| as_text(&one_line(&part.name)));
    let titles = [
        "student",
        "status",
        "score",
        "max_score",
        "verdict",
        "cause",
    ]
    .map(String::from);
    let mut sheet = Sheet::new(titles.into_iter().chain(parts));
    for student in &class.students {
        let row = SummaryRow::of(student);
        let (score, most) = (number(student.score()), number(Some(student.most())));
        let cells = [
            as_text(&row.student),
            keyword(row.standing),
            score,
            most,
            row.verdict,
            as_text(&row.cause),
        ];
        sheet.rows.push(
            cells
                .into_iter()
                .chain(student.parts.iter().map(|part| number(part.score())))
                .collect(),
        );
    }
    sheet.for_a_spreadsheet()
}
