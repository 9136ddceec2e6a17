//! Marks for a spreadsheet.

use super::summary::Row;
use super::{keyword, one_line};
use crate::grade::{Class, Points};
use anyhow::Result;
use csv::{Terminator, WriterBuilder};

/// Without it Excel does not take the file for UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Text that cannot become a formula, even where the spreadsheet splits cells at semicolons.
fn as_text(text: &str) -> String {
    let is_formula =
        |piece: &str| piece.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let piece = |piece: &str| if is_formula(piece) { format!("'{piece}") } else { piece.to_owned() };
    one_line(text).split(';').map(piece).collect::<Vec<String>>().join(";")
}

pub fn marks_csv(class: &Class) -> Result<String> {
    let mut sheet = WriterBuilder::new().terminator(Terminator::CRLF).from_writer(BYTE_ORDER_MARK.as_bytes().to_vec());
    let number = |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
    let parts = class.students.iter().take(1).flat_map(|student| &student.parts).map(|part| as_text(&part.name));
    sheet.write_record(
        ["student", "status", "score", "max_score", "verdict", "cause"].map(String::from).into_iter().chain(parts),
    )?;
    for student in &class.students {
        let row = Row::of(student);
        let (score, most) = (number(student.score()), number(Some(student.most())));
        let cells = [as_text(&row.student), keyword(row.standing), score, most, row.verdict, as_text(&row.cause)];
        sheet.write_record(cells.into_iter().chain(student.parts.iter().map(|part| number(part.score()))))?;
    }
    Ok(String::from_utf8(sheet.into_inner()?)?)
}
