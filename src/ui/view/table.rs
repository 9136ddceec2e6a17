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
    let heading = columns.iter().map(|(title, _)| paint(Tone::Strong, title));
    let rows: Vec<Vec<String>> = std::iter::once(heading.collect()).chain(rows).collect();
    let mut lines = vec![String::new(); rows.len()];
    for (column, (_, align)) in columns.iter().enumerate() {
        let cells = || rows.iter().map(|row| &row[column]);
        let width = cells().map(|cell| display_width(cell)).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells()) {
            let padding = " ".repeat(width - display_width(cell));
            *line += &match align {
                Align::Left => format!("{cell}{padding}  "),
                Align::Right => format!("{padding}{cell}  "),
            };
        }
    }
    lines
        .iter()
        .map(|line| line.trim_end().to_owned())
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

/// Two blocks of lines in so many `rows`. The right one begins at `column`.
pub fn side_by_side(left: &[String], right: &[String], column: usize, rows: usize) -> Vec<String> {
    let line = |row: usize| {
        let [left, right] = [left, right].map(|lines| lines.get(row).map_or("", String::as_str));
        let padding = " ".repeat(column.saturating_sub(display_width(left)));
        format!("{left}{padding}{right}").trim_end().to_owned()
    };
    (0..rows).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::view::unpainted;

    #[test]
    fn columns_are_measured_as_they_are_seen() {
        let rows = [
            vec![paint(Tone::Bad, "ada"), "7".to_owned()],
            vec!["山田太".to_owned(), "10".to_owned()],
        ];
        let table = draw("", &[("who", Align::Left), ("n", Align::Right)], rows);
        assert_eq!(unpainted(&table), "who      n\nada      7\n山田太  10\n");
    }

    #[test]
    fn the_shorter_of_two_blocks_is_filled_up() {
        let (left, right) = (["a".to_owned()], ["x", "y"].map(String::from));
        assert_eq!(side_by_side(&left, &right, 3, 3), ["a  x", "   y", ""]);
    }
}
