//! Reads the keys of one part. Options go through the command line's own parser, so the two cannot drift apart.

use super::assignment::{FilePattern, Part, Programs};
use super::exercise::RunKeys;
use super::exercise_keys::{self, case_key};
use super::lessons;
use super::points::Points;
use super::runner::Runner;
use super::toml_values::{AssignmentText, Table};
use super::toml_values::{number, share, words};
use crate::check::Settings;
use crate::code::language::{Language, python};
use crate::puzzle::parse_disk_count;
use crate::system::words::{closest, series};
use anyhow::{Context, Result, anyhow, bail};
use globset::{GlobBuilder, GlobSetBuilder};
use toml::{Spanned, Value};

/// The keys of a part that are not options of `hanoi check`.
const OWN_KEYS: [&str; 11] = [
    "name",
    "points",
    "file",
    "list-disks",
    "longer",
    "fixed-size",
    "one-slip",
    "off-task",
    "unmended",
    "programs",
    "lessons",
];

pub fn read_part(
    table: &Spanned<Table>,
    cases: &[Spanned<Table>],
    runners: &[Runner],
    text: &AssignmentText,
) -> Result<Part> {
    let mut entries: Vec<(usize, String, &Value)> = table
        .get_ref()
        .iter()
        .map(|(key, value)| (key.span().start, key.get_ref().replace('_', "-"), value))
        .collect();
    entries.sort_by_key(|&(offset, ..)| offset);
    let (of_exercise, entries): (Vec<_>, Vec<_>) = entries
        .into_iter()
        .partition(|(_, key, _)| exercise_keys::KEYS.contains(&key.as_str()));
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
    let exercise = &mut part.exercise;
    for (offset, key, value) in of_exercise.iter().filter(|(_, key, _)| key != "case") {
        exercise
            .set(key, value, text.path)
            .with_context(|| text.at(*offset))?;
    }
    let places = entries
        .iter()
        .chain(&of_exercise)
        .map(|(offset, key, _)| (key.clone(), text.at(*offset)));
    exercise.places.extend(places);
    for (number, case) in (1..).zip(cases) {
        exercise
            .places
            .insert(case_key(number), text.place_of(case));
        exercise.extra_cases.push(read_case(case.get_ref(), text)?);
    }
    exercise.validate(&part.settings, &heading())?;
    if exercise.needs_code() {
        // A list answers no such part, unless `list-disks` says so.
        (part.programs, part.list_size) = (Programs::all(runners), None);
    }
    for (offset, key, value) in &own {
        set(&mut part, key, value, runners).with_context(|| text.at(*offset))?;
    }
    let is_a_stranger = |(_, key, _): &&(usize, String, &Value)| {
        !["name", "points", "lessons"].contains(&key.as_str())
    };
    if !part.lessons.is_empty()
        && let Some((offset, key, _)) = entries.iter().chain(&of_exercise).find(is_a_stranger)
    {
        bail!(
            "{}: each lesson has its own rules, so a part with lessons has no {key}",
            text.at(*offset)
        );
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

fn read_case(table: &Table, text: &AssignmentText) -> Result<RunKeys> {
    let mut keys = RunKeys::default();
    for (key, value) in table {
        keys.set(key.get_ref(), value)
            .with_context(|| text.place_of(key))?;
    }
    Ok(keys)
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
                .chain(
                    exercise_keys::KEYS
                        .into_iter()
                        .filter(|&key| key != "expected"),
                )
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
        "off-task" => part.off_task_share = share(value, key, 0.5)?,
        "unmended" => {
            part.unmended = value
                .clone()
                .try_into()
                .ok()
                .context("unmended is \"score\" or \"review\"")?
        }
        "list-disks" => {
            let size =
                parse_disk_count(&words(value)?.join(",")).map_err(|reason| anyhow!(reason))?;
            part.settings.puzzle.puzzle(size)?;
            part.list_size = Some(size);
        }
        "lessons" => {
            part.lessons = lessons::numbers(&words(value)?.join(","))?;
            // So that the sandbox is made ready, and a new Python makes a second run check again.
            part.programs.languages = vec![&python::LANGUAGE];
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
