//! Reads an assignment from TOML. Options go through the command line's own parser, so the two cannot drift apart.

use super::assignment::{Assignment, FilePattern, Part, Programs};
use super::attempts::{Attempts, Deadline};
use super::points::Points;
use super::runner::Runner;
use crate::check::Settings;
use crate::code::language::Language;
use crate::puzzle::parse_disk_count;
use crate::system::files;
use crate::system::words::{closest, series};
use anyhow::{Context, Result, anyhow, bail};
use globset::{GlobBuilder, GlobSetBuilder};
use jiff::civil::{Date, DateTime, Time};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use toml::{Spanned, Value};

const FORMAT: i64 = 1;
const MOST_BYTES: usize = 1 << 20;
/// The keys of a part that are not options of `hanoi check`.
const OWN_KEYS: [&str; 8] = [
    "name",
    "points",
    "file",
    "list-disks",
    "longer",
    "fixed-size",
    "one-slip",
    "programs",
];

type Table = BTreeMap<Spanned<String>, Value>;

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

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RunnerTable {
    build: Option<String>,
    run: String,
}

/// The text of the file, for saying where something is wrong.
struct AssignmentText<'a> {
    path: &'a Path,
    text: String,
}

impl AssignmentText<'_> {
    fn at(&self, offset: usize) -> String {
        let line = 1 + self
            .text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count();
        format!("{}, line {line}", self.path.display())
    }

    fn place_of<T>(&self, value: &Spanned<T>) -> String {
        self.at(value.span().start)
    }

    fn table(&self) -> Result<AssignmentTable> {
        let table: AssignmentTable = toml::from_str(&self.text).map_err(|error| {
            // To TOML, `1-8` looks like the start of a date.
            let is_range = error.message().starts_with("invalid date");
            let message = if is_range {
                "a range needs quotes, as in disks = \"1-8\""
            } else {
                error.message()
            };
            anyhow!(
                "{}: {message}",
                self.at(error.span().map_or(0, |span| span.start))
            )
        })?;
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
        let text = files::read_text(path, MOST_BYTES)?.with_context(|| {
            format!(
                "{} is larger than 1 MiB, which is the limit for an assignment",
                path.display()
            )
        })?;
        Self::parse(&AssignmentText { path, text })
    }

    fn parse(text: &AssignmentText) -> Result<Self> {
        let table = text.table()?;
        Ok(Self {
            parts: table.parts(text)?,
            deadline: table.deadline(text)?,
            title: table.title.unwrap_or_else(|| "Tower of Hanoi".to_owned()),
            attempts: table.attempts,
            file: Some(text.path.to_owned()),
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
        for table in &self.part {
            let mut part = read_part(table, &runners, text)?;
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

fn read_part(table: &Spanned<Table>, runners: &[Runner], text: &AssignmentText) -> Result<Part> {
    let mut entries: Vec<(usize, String, &Value)> = table
        .get_ref()
        .iter()
        .map(|(key, value)| (key.span().start, key.get_ref().replace('_', "-"), value))
        .collect();
    entries.sort_by_key(|&(offset, ..)| offset);
    let (own, options): (Vec<_>, Vec<_>) = entries
        .iter()
        .partition(|(_, key, _)| OWN_KEYS.contains(&key.as_str()));
    let mut arguments = Vec::new();
    for (offset, key, value) in options {
        arguments.extend(argument(key, value).with_context(|| text.at(*offset))?);
        Settings::from_arguments(&arguments)
            .and_then(is_sound)
            .with_context(|| text.at(*offset))?;
    }
    let heading = || text.at(table.span().start);
    let mut part = Part::new(
        String::new(),
        Points::ZERO,
        Settings::from_arguments(&arguments)?,
    )
    .with_context(heading)?;
    for (offset, key, value) in &own {
        set(&mut part, key, value, runners).with_context(|| text.at(*offset))?;
    }
    match ["name", "points"]
        .iter()
        .find(|wanted| own.iter().all(|(_, key, _)| key != *wanted))
    {
        Some(missing) => bail!(
            "{}: this part has no {missing}: add a line {missing} = ...",
            heading()
        ),
        None => Ok(part),
    }
}

/// What can be told from the options so far, whatever comes after them.
fn is_sound(settings: Settings) -> Result<()> {
    crate::check::list::validate(&Settings {
        pattern: settings.pattern,
        ..Settings::default()
    })
}

/// A key and its value as they would be typed. A demand that is false is not typed at all.
fn argument(key: &str, value: &Value) -> Result<Option<String>> {
    let options = Settings::options();
    let Some(&(_, takes_value)) = options.iter().find(|(name, _)| name == key) else {
        let known = || {
            options
                .iter()
                .map(|(name, _)| name.as_str())
                .chain(OWN_KEYS)
        };
        match closest(key, known()) {
            _ if ["title", "attempts", "late", "due", "allow"].contains(&key) => {
                bail!("{key} belongs above the first [[part]]")
            }
            Some(meant) => bail!("a part has no key \"{key}\": did you mean {meant}?"),
            None => bail!(
                "a part has no key \"{key}\": its keys are {}",
                series(known().map(str::to_owned), "and")
            ),
        }
    };
    match value {
        _ if key == "scramble" && !value.is_integer() => {
            bail!("scramble needs a number as its seed, so that marks repeat")
        }
        Value::Boolean(is_on) if !takes_value => Ok(is_on.then(|| format!("--{key}"))),
        _ if !takes_value => bail!("{key} is true or false, without quotes"),
        Value::Array(items) if items.is_empty() => Ok(None),
        _ => Ok(Some(format!("--{key}={}", words(value)?.join(",")))),
    }
}

/// A value, or each of a list of them, as text.
fn words(value: &Value) -> Result<Vec<String>> {
    let word = |value: &Value| match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        other => bail!(
            "text or a number is needed here, not a {}",
            other.type_str()
        ),
    };
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
        .iter()
        .map(word)
        .collect()
}

fn number(value: &Value, most: f64) -> Option<f64> {
    value
        .as_float()
        .or(value.as_integer().map(|whole| whole as f64))
        .filter(|number| (0.0..=most).contains(number))
}

fn share(value: &Value, key: &str, example: f64) -> Result<f64> {
    number(value, 1.0).with_context(|| format!("{key} is a share from 0 to 1, such as {example}"))
}

/// For one of `OWN_KEYS`.
fn set(part: &mut Part, key: &str, value: &Value, runners: &[Runner]) -> Result<()> {
    match key {
        "name" => {
            part.name = words(value)?.join(" ").trim().to_owned();
            anyhow::ensure!(!part.name.is_empty(), "a part's name cannot be empty");
        }
        "points" => {
            part.points = Points::nearest(
                number(value, 1e6).context("points are a number from 0 to 1,000,000")?,
            )
        }
        "longer" => part.longer_share = share(value, key, 0.5)?,
        "fixed-size" => part.fixed_size_share = share(value, key, 0.8)?,
        "one-slip" => part.one_slip_share = share(value, key, 0.6)?,
        "list-disks" => {
            let size =
                parse_disk_count(&words(value)?.join(",")).map_err(|reason| anyhow!(reason))?;
            part.settings.puzzle.puzzle(size)?;
            part.list_size = Some(size);
        }
        "file" => part.files = Some(file_pattern(&words(value)?)?),
        _ => {
            part.programs = match value.as_bool() {
                Some(true) => Programs::all(runners),
                Some(false) => Programs::default(),
                None => programs(&words(value)?, runners)?,
            };
            let demands = part.settings.demands;
            if !part.programs.runners.is_empty() && (demands.recursive || demands.iterative) {
                bail!(
                    "recursion cannot be seen through a runner: leave that out, or recursive and iterative"
                );
            }
        }
    }
    Ok(())
}

fn file_pattern(patterns: &[String]) -> Result<FilePattern> {
    let mut globs = GlobSetBuilder::new();
    for pattern in patterns {
        globs.add(GlobBuilder::new(pattern).case_insensitive(true).build()?);
    }
    Ok(FilePattern {
        as_written: series(patterns.iter().cloned(), "or"),
        globs: globs.build()?,
    })
}

fn programs(names: &[String], runners: &[Runner]) -> Result<Programs> {
    let mut programs = Programs::default();
    for name in names {
        let (runner, language) = (
            runners.iter().find(|runner| runner.answers_to(name)),
            Language::named(name),
        );
        if runner.is_none() && language.is_none() {
            bail!(
                "there is no runner for \"{name}\": name py, java, c, cpp or js, or add [runner.{name}]"
            );
        }
        programs.runners.extend(runner.cloned());
        programs.languages.extend(language);
    }
    Ok(programs)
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
