//! Tables as platforms export them and spreadsheets save them.

use crate::system::files;
use anyhow::{Context, Result, bail};
use csv::{QuoteStyle, ReaderBuilder, Terminator, WriterBuilder};
use std::path::Path;

const MOST_BYTES: usize = 64 << 20;
/// Without it Excel does not take a file for UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Clone, PartialEq)]
pub struct Sheet {
    pub header: Vec<String>,
    /// None is shorter than the header.
    pub rows: Vec<Vec<String>>,
    delimiter: u8,
}

/// Text that cannot become a formula, even where the spreadsheet splits cells at semicolons.
pub fn as_text(text: &str) -> String {
    let piece = |piece: &str| {
        if is_formula(piece) {
            format!("'{piece}")
        } else {
            piece.to_owned()
        }
    };
    text.replace(char::is_control, " ")
        .split(';')
        .map(piece)
        .collect::<Vec<String>>()
        .join(";")
}

/// Undoes `as_text`.
pub fn from_text(cell: &str) -> String {
    let pieces = cell.split(';').map(|piece| match piece.strip_prefix('\'') {
        Some(rest) if is_formula(rest) => rest,
        _ => piece,
    });
    Vec::from_iter(pieces).join(";")
}

fn is_formula(piece: &str) -> bool {
    piece
        .trim_start_matches([' ', '"'])
        .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

impl Sheet {
    pub fn new(header: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            header: header.into_iter().map(Into::into).collect(),
            rows: Vec::new(),
            delimiter: b',',
        }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display();
        let text = files::read_text(path, MOST_BYTES)?.with_context(|| {
            format!("{name} is larger than 64 MiB, which is the limit for a sheet")
        })?;
        if let Some(line) = text
            .lines()
            .position(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0']))
        {
            bail!(
                "{name}, line {}: this is not text in UTF-8, and was left as it is: save it as \"CSV UTF-8\"",
                line + 1
            );
        }
        let read = |delimiter: u8| {
            let reader = ReaderBuilder::new()
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes());
            reader.into_records().map(|record| {
                record.map(|record| record.iter().map(str::to_owned).collect::<Vec<String>>())
            })
        };
        let columns = |&delimiter: &u8| read(delimiter).flatten().next().map(|header| header.len());
        let delimiter = (*b"\t;,").into_iter().max_by_key(columns).unwrap_or(b',');
        let mut rows = read(delimiter)
            .collect::<Result<Vec<Vec<String>>, _>>()
            .with_context(|| format!("cannot read {name}"))?;
        let header = if rows.is_empty() {
            Vec::new()
        } else {
            rows.remove(0)
        };
        rows.iter_mut()
            .for_each(|row| row.resize(row.len().max(header.len()), String::new()));
        Ok(Self {
            header,
            rows,
            delimiter,
        })
    }

    pub fn column(&self, title: &str) -> Option<usize> {
        self.header
            .iter()
            .position(|found| found.trim().eq_ignore_ascii_case(title))
    }

    /// It comes after every cell, even those that have no heading.
    pub fn add_column(&mut self, title: &str) {
        let width = self
            .rows
            .iter()
            .map(Vec::len)
            .fold(self.header.len(), usize::max);
        self.header.resize(width, String::new());
        self.header.push(title.to_owned());
        self.rows
            .iter_mut()
            .for_each(|row| row.resize(width + 1, String::new()));
    }

    /// It is empty where there is no such column.
    pub fn cell<'a>(&self, row: &'a [String], title: &str) -> &'a str {
        self.column(title).map_or("", |column| row[column].trim())
    }

    /// Keeps the delimiter that it was read with.
    pub fn for_a_spreadsheet(&self) -> Result<String> {
        Ok(BYTE_ORDER_MARK.to_owned()
            + self
                .written(self.delimiter, QuoteStyle::Necessary)?
                .as_str())
    }

    pub fn written(&self, delimiter: u8, quotes: QuoteStyle) -> Result<String> {
        let mut builder = WriterBuilder::new();
        let mut out = builder
            .delimiter(delimiter)
            .quote_style(quotes)
            .flexible(true)
            .terminator(Terminator::CRLF)
            .from_writer(Vec::new());
        std::iter::once(&self.header)
            .chain(&self.rows)
            .try_for_each(|row| out.write_record(row))?;
        Ok(String::from_utf8(out.into_inner()?)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_piece_of_a_text_can_start_a_formula() {
        assert_eq!(as_text("=1+1; @x;a-b\n"), "'=1+1;' @x;a-b ");
    }

    #[test]
    fn a_comment_comes_back_as_it_was_typed() {
        for comment in ["-2: no base case; +1 for style", "'n' never shrinks"] {
            assert_eq!(from_text(&as_text(comment)), comment);
        }
    }

    #[test]
    fn a_new_column_overwrites_no_cell_without_a_heading() {
        let mut sheet = Sheet::new(["a"]);
        sheet.rows = vec![vec!["1".to_owned(), "note".to_owned()]];
        sheet.add_column("b");
        assert_eq!(
            sheet.written(b',', QuoteStyle::Necessary).unwrap(),
            "a,,b\r\n1,note,\r\n"
        );
    }
}
