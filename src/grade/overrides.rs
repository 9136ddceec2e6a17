//! The file of the marker's own decisions. Nobody but the marker changes a row that they filled in.

use super::sheet::{Sheet, as_text, from_text};
use crate::check::Settings;
use crate::system::arguments;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use unicode_normalization::UnicodeNormalization;

const COLUMNS: [&str; 6] = ["student", "part", "score", "comment", "options", "reason"];
/// The columns that the tool fills in.
const OURS: [&str; 3] = ["student", "part", "reason"];

pub struct Overrides {
    /// With only the rows that were filled in.
    sheet: Sheet,
    /// Where each of those stood, counted as a spreadsheet does.
    numbers: Vec<usize>,
    as_read: Option<Sheet>,
}

/// One that the marker has filled in.
pub struct FilledRow<'a> {
    pub number: usize,
    pub student: &'a str,
    pub part: &'a str,
    pub score: &'a str,
    pub comment: &'a str,
    pub options: &'a str,
    pub reason: &'a str,
}

/// A score and a comment as the marker typed them. Either may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub score: String,
    pub comment: String,
}

/// The cells of a row that the tool fills in. With no others, it asks the marker for a score.
pub struct OpenRow {
    pub student: String,
    pub part: String,
    pub reason: String,
}

#[derive(clap::Args)]
pub struct RowOptions {
    #[arg(long)]
    pub file: Option<PathBuf>,
    #[arg(long)]
    pub exec: Option<String>,
    /// The student's id in the gradebook.
    #[arg(long)]
    pub id: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
}

/// A name as it comes back from a spreadsheet, which may drop the `'` that kept it text, or a number's leading zeros.
pub fn as_typed(name: &str) -> String {
    as_text(name.trim())
        .replace('\'', "")
        .trim_start_matches('0')
        .to_lowercase()
        .nfc()
        .collect()
}

/// A cell as a field of the class page holds it, in one line.
pub fn in_a_field(cell: &str) -> String {
    from_text(cell.trim()).replace(char::is_control, " ")
}

impl Overrides {
    pub const FILE: &str = "overrides.csv";

    pub fn read(path: &Path) -> Result<Self> {
        let as_read = path
            .exists()
            .then(|| Sheet::read(path))
            .transpose()?
            .filter(|sheet| !sheet.header.is_empty());
        let mut sheet = as_read.clone().unwrap_or_else(|| Sheet::new(COLUMNS));
        if let Some(missing) = ["student", "score"]
            .iter()
            .find(|title| sheet.column(title).is_none())
        {
            let titles = COLUMNS.join(",");
            bail!(
                "{} has no column \"{missing}\", and was left as it is: its first row should be {titles}",
                path.display()
            );
        }
        let ours = OURS.map(|title| sheet.column(title));
        let is_filled = |(_, row): &(usize, Vec<String>)| {
            row.iter()
                .enumerate()
                .any(|(column, cell)| !ours.contains(&Some(column)) && !cell.trim().is_empty())
        };
        let numbers;
        (numbers, sheet.rows) = (2..)
            .zip(std::mem::take(&mut sheet.rows))
            .filter(is_filled)
            .unzip();
        Ok(Self {
            sheet,
            numbers,
            as_read,
        })
    }

    fn push(sheet: &mut Sheet, cells: &[(&str, &str)]) {
        let cell = |title: &String| {
            cells
                .iter()
                .find(|(known, _)| title.trim().eq_ignore_ascii_case(known))
        };
        sheet.rows.push(
            sheet
                .header
                .iter()
                .map(|title| {
                    cell(title)
                        .map(|(_, text)| as_text(text))
                        .unwrap_or_default()
                })
                .collect(),
        );
    }

    /// Puts an entry into the row of this number, or else into a new one. Gives the row's number.
    pub fn enter(&mut self, number: Option<usize>, row: &OpenRow, entry: &Entry) -> usize {
        for title in COLUMNS {
            if title != "options" && self.sheet.column(title).is_none() {
                self.sheet.add_column(title);
            }
        }
        let index = self
            .numbers
            .iter()
            .position(|&own| Some(own) == number)
            .unwrap_or_else(|| {
                Self::push(
                    &mut self.sheet,
                    &[("student", &row.student), ("part", &row.part)],
                );
                self.number_the_new_row();
                self.numbers.len() - 1
            });
        for (title, text) in [
            ("score", &entry.score),
            ("comment", &entry.comment),
            ("reason", &row.reason),
        ] {
            let Some(column) = self.sheet.column(title) else {
                continue;
            };
            // A cell that says the same keeps its line breaks.
            let cell = &mut self.sheet.rows[index][column];
            if in_a_field(cell) != text.trim() {
                *cell = as_text(text.trim());
            }
        }
        self.numbers[index]
    }

    fn number_the_new_row(&mut self) {
        self.numbers
            .push(self.numbers.iter().max().unwrap_or(&1) + 1);
    }

    pub fn names(&self, student: &str) -> bool {
        self.sheet
            .rows
            .iter()
            .any(|row| as_typed(self.sheet.cell(row, "student")) == as_typed(student))
    }

    /// The reason in a row for this student that the marker has not filled in.
    pub fn open_question(&self, student: &str) -> Option<&str> {
        let sheet = self.as_read.as_ref()?;
        let mut own = sheet
            .rows
            .iter()
            .filter(|row| as_typed(sheet.cell(row, "student")) == as_typed(student));
        own.find(|row| !self.sheet.rows.contains(row))
            .map(|row| sheet.cell(row, "reason"))
    }

    /// Takes over the marks that were typed into a `marks.csv` for work in review, and says whose they are.
    pub fn adopt(&mut self, marks: &Sheet) -> Vec<String> {
        let mut adopted = Vec::new();
        for row in marks
            .rows
            .iter()
            .filter(|row| marks.cell(row, "status") == "review")
        {
            let (student, score) = (marks.cell(row, "student"), marks.cell(row, "score"));
            if score.is_empty() {
                continue;
            }
            let question = self.open_question(student).map(str::to_owned);
            if question.is_some() || !self.names(student) {
                let reason = format!("typed into marks.csv. {}", question.unwrap_or_default());
                Self::push(
                    &mut self.sheet,
                    &[
                        ("student", student),
                        ("score", score),
                        ("reason", reason.trim()),
                    ],
                );
                self.number_the_new_row();
                adopted.push(student.to_owned());
            }
        }
        adopted
    }

    pub fn rows(&self) -> impl Iterator<Item = FilledRow<'_>> {
        self.sheet
            .rows
            .iter()
            .zip(&self.numbers)
            .map(|(cells, &number)| {
                let [student, part, score, comment, options, reason] =
                    COLUMNS.map(|title| self.sheet.cell(cells, title));
                FilledRow {
                    number,
                    student,
                    part,
                    score,
                    comment,
                    options,
                    reason,
                }
            })
    }

    /// The file with these rows after the marker's, unless it is so already.
    pub fn renewed(&self, open_rows: &[OpenRow]) -> Result<Option<String>> {
        let mut sheet = self.sheet.clone();
        // The marker may have made the file with fewer columns.
        for title in OURS
            .into_iter()
            .filter(|title| !open_rows.is_empty() && self.sheet.column(title).is_none())
        {
            sheet.add_column(title);
        }
        for OpenRow {
            student,
            part,
            reason,
        } in open_rows
        {
            Self::push(
                &mut sheet,
                &[("student", student), ("part", part), ("reason", reason)],
            );
        }
        // The marker's rows stay where they are, unless a row of ours has to come or go.
        let sorted = |sheet: &Sheet| {
            sheet
                .rows
                .iter()
                .cloned()
                .collect::<BTreeSet<Vec<String>>>()
        };
        self.as_read
            .as_ref()
            .is_none_or(|old| sorted(old) != sorted(&sheet))
            .then(|| sheet.for_a_spreadsheet())
            .transpose()
    }
}

impl RowOptions {
    /// A spreadsheet takes a cell that starts with `-` for a formula, and turns `--` into a dash, so the first may be left out.
    pub fn read(cell: &str) -> Result<Option<Self>> {
        let text = cell
            .trim_start_matches(['\'', '=', '-', '–', '—'])
            .replace(" –", " --")
            .replace(" —", " --")
            .replace(['“', '”'], "\"");
        if text.is_empty() {
            return Ok(None);
        }
        let words = match text
            .strip_prefix("file ")
            .filter(|name| !name.contains(" --") && !name.starts_with(['"', '\'']))
        {
            // It is pasted from the reason, spaces and all.
            Some(name) => vec![format!("--file={}", name.trim())],
            None => shlex::split(&format!("--{text}"))
                .context("a quote in the options is not closed")?,
        };
        let options: Self = arguments::parse(words)
            .map_err(|reason| anyhow!("the options cannot be read ({reason})"))?;
        ensure!(
            options.settings.sandbox == Settings::default().sandbox,
            "--unconfined and --allow are for the command line only"
        );
        Ok(Some(options))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_as_a_spreadsheet_leaves_them() {
        for cell in [
            "--file a.py --optimal",
            "file a.py –optimal",
            "'—file “a.py” --optimal",
        ] {
            let options = RowOptions::read(cell).unwrap().unwrap();
            assert!(
                options.file == Some("a.py".into()) && options.settings.demands.optimal,
                "{cell}"
            );
        }
        let pasted = RowOptions::read("--file my solver.py").unwrap().unwrap();
        assert_eq!(pasted.file, Some("my solver.py".into()));
    }
}
