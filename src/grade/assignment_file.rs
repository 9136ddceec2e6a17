//! Reads an assignment from TOML. `part_keys` reads each of its parts.

use super::assignment::{Assignment, Part};
use super::attempts::{Attempts, Deadline};
use super::part_keys::read_part;
use super::runner::Runner;
use super::toml_values::{AssignmentText, Table};
use super::toml_values::{share, words};
use crate::system::files;
use anyhow::{Context, Result, bail};
use jiff::civil::{Date, DateTime, Time};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};

const FORMAT: i64 = 1;
/// A students' copy holds all that its models print.
const MOST_BYTES: usize = 64 << 20;
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AssignmentTable {
    format: Option<Spanned<i64>>,
    title: Option<String>,
    #[serde(default)]
    attempts: Attempts,
    late: Option<Spanned<Value>>,
    due: Option<Spanned<Value>>,
    allow: Option<Spanned<Value>>,
    #[serde(default, alias = "parts")]
    part: Vec<Spanned<Table>>,
    #[serde(default, alias = "runners")]
    runner: BTreeMap<Spanned<String>, RunnerTable>,
}

/// The file read once more, for the places of the keys in each `[[part.case]]`.
#[derive(Deserialize)]
struct CasesOfParts {
    #[serde(default, alias = "parts")]
    part: Vec<CasesOfPart>,
}

#[derive(Deserialize)]
struct CasesOfPart {
    #[serde(default)]
    case: Vec<Spanned<Table>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RunnerTable {
    build: Option<String>,
    run: String,
}

impl AssignmentText<'_> {
    fn table(&self) -> Result<AssignmentTable> {
        let table: AssignmentTable = self.parsed()?;
        if let Some(format) = &table.format
            && *format.get_ref() != FORMAT
        {
            bail!(
                "{}: this hanoi reads format {FORMAT} only: update it",
                self.place_of(format)
            );
        }
        Ok(table)
    }
}

impl Assignment {
    pub fn read(path: &Path) -> Result<Self> {
        let text = Self::text_of(path)?;
        Self::parse(&AssignmentText { path, text })
    }

    pub fn text_of(path: &Path) -> Result<String> {
        files::read_text(path, MOST_BYTES)?.with_context(|| {
            format!(
                "{} is larger than 64 MiB, which is the limit for an assignment",
                path.display()
            )
        })
    }

    fn parse(text: &AssignmentText) -> Result<Self> {
        let table = text.table()?;
        Ok(Self {
            parts: table.parts(text)?,
            deadline: table.deadline(text)?,
            title: table.title.unwrap_or_else(|| "Tower of Hanoi".to_owned()),
            attempts: table.attempts,
            file: Some(text.path.to_owned()),
            text: text.text.clone(),
        })
    }
}

impl AssignmentTable {
    fn parts(&self, text: &AssignmentText) -> Result<Vec<Part>> {
        let mut runners = Vec::new();
        for (ending, steps) in &self.runner {
            let runner = Runner::new(ending.get_ref(), steps.build.as_deref(), &steps.run);
            runners.push(runner.with_context(|| text.place_of(ending))?);
        }
        let allowed = match &self.allow {
            Some(allow) => words(allow.get_ref()).with_context(|| text.place_of(allow))?,
            None => Vec::new(),
        };
        let mut parts: Vec<Part> = Vec::new();
        for (table, cases) in self.part.iter().zip(text.parsed::<CasesOfParts>()?.part) {
            let mut part = read_part(table, &cases.case, &runners, text)?;
            part.settings.sandbox.allow = allowed
                .iter()
                .map(|name| allowed_path(name, text.path))
                .collect();
            if parts.iter().any(|other| other.name == part.name) {
                bail!(
                    "{}: two parts are called \"{}\": rename one",
                    text.place_of(table),
                    part.name
                );
            }
            parts.push(part);
        }
        if parts.is_empty() {
            bail!(
                "{} has no part: add a line [[part]], and under it a name and points",
                text.path.display()
            );
        }
        Ok(parts)
    }

    fn deadline(&self, text: &AssignmentText) -> Result<Deadline> {
        let mut deadline = Deadline::NONE;
        if let Some(due) = &self.due {
            deadline.due = Some(due_time(due.get_ref()).with_context(|| text.place_of(due))?);
        }
        if let Some(late) = &self.late {
            deadline.late_share =
                share(late.get_ref(), "late", 0.8).with_context(|| text.place_of(late))?;
        }
        Ok(deadline)
    }
}

/// Students check their work with the same file on other machines, so the path need not exist.
fn allowed_path(name: &str, assignment: &Path) -> PathBuf {
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => assignment.with_file_name(name),
    }
}

/// A day or a minute stands for its end. Downloads give no time zone, so none can be compared with.
fn due_time(value: &Value) -> Result<DateTime> {
    let text = match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Datetime(time) => time.to_string(),
        _ => String::new(),
    };
    let has_zone = text.contains(['+', 'Z', '[']) || text.matches('-').count() != 2;
    let time = if has_zone { None } else { end_of(&text) };
    time.context(
        "due is a time by the platform's clock, without a zone, as in due = \"2026-10-01 23:59\"",
    )
}

fn end_of(text: &str) -> Option<DateTime> {
    if !text.contains(':') {
        return Some(text.parse::<Date>().ok()?.to_datetime(Time::MAX));
    }
    let time: DateTime = text.parse().ok()?;
    if time.second() == 0 {
        time.with().second(59).build().ok()
    } else {
        Some(time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PART: &str = "[[part]]\nname = 'x'\npoints = 1";

    fn parse(text: String) -> Result<Assignment, String> {
        Assignment::parse(&AssignmentText {
            path: Path::new("a.toml"),
            text,
        })
        .map_err(|error| format!("{error:#}"))
    }

    #[test]
    fn an_unknown_key_or_a_bad_value_is_refused_with_its_line() {
        for (slip, line, complaint) in [
            ("optimel = true", 5, "did you mean optimal"),
            ("optimal = 'yes'", 5, "true or false"),
            ("disks = 99", 5, "0 to 64"),
            ("list-disks = '1-3'", 5, "0 to 64"),
            ("rules = 'circular'", 5, "cyclic"),
            ("longer = 50", 5, "from 0 to 1"),
            ("scramble = true", 5, "seed"),
            ("file = '[a'", 5, "glob"),
            ("pattern = '{form}'", 5, "pattern"),
            ("programs = ['cobol']", 5, "[runner.cobol]"),
            (
                "recursive = true\niterative = true",
                6,
                "cannot be used with",
            ),
            ("to = 'D'", 2, "no peg D"),
            ("to = C", 5, "quote"),
            ("disks = 1-8", 5, "a range needs quotes"),
            ("[[part]]\npoints = 1", 5, "no name"),
            ("[[part]]\nname = 'x'\npoints = 2", 5, "two parts"),
            ("[runner.go]\nrun = 'a && b'", 5, "shell"),
            ("[runner.go]\nrnu = 'a'", 6, "rnu"),
            ("[task]", 5, "task"),
        ] {
            let error = parse(format!("format = 1\n{PART}\n{slip}")).err().unwrap();
            assert!(
                error.contains(&format!("a.toml, line {line}: ")) && error.contains(complaint),
                "{error}"
            );
        }
        assert!(
            parse("format = 2".to_owned())
                .err()
                .unwrap()
                .contains("update it")
        );
    }

    #[test]
    fn a_deadline_counts_to_the_end_of_its_day_or_minute() {
        let due = |text: &str| {
            Some(
                parse(format!("due = {text}\n{PART}"))
                    .ok()?
                    .deadline
                    .due?
                    .to_string(),
            )
        };
        assert_eq!(due("2026-10-01").unwrap(), "2026-10-01T23:59:59.999999999");
        assert_eq!(due("'2026-10-01 12:00'").unwrap(), "2026-10-01T12:00:59");
        assert_eq!(due("2026-10-01T12:00:00-05:00"), None);
    }
}
