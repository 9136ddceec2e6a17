//! Columns that line up.

use super::{Tone, paint};
use textwrap::core::display_width;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Left,
    Right,
}

pub fn lines(
    columns: &[(&str, Align)],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Vec<String> {
    let heading: Vec<String> = columns
        .iter()
        .map(|(title, _)| paint(Tone::Strong, title))
        .collect();
    let rows: Vec<Vec<String>> = std::iter::once(heading).chain(rows).collect();
    let widths: Vec<usize> = (0..columns.len())
        .map(|column| {
            rows.iter()
                .map(|row| display_width(&row[column]))
                .max()
                .unwrap_or(0)
        })
        .collect();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - display_width(text));
        if columns[column].1 == Align::Left {
            format!("{text}{padding}")
        } else {
            format!("{padding}{text}")
        }
    };
    rows.iter()
        .map(|row| {
            row.iter()
                .enumerate()
                .map(cell)
                .collect::<Vec<String>>()
                .join("  ")
                .trim_end()
                .to_owned()
        })
        .collect()
}

pub fn draw(
    indent: &str,
    columns: &[(&str, Align)],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> String {
    lines(columns, rows)
        .iter()
        .map(|line| format!("{indent}{line}\n"))
        .collect()
}
