//! Reads the keys of a part that state a teacher's own exercise, and refuses those that could not work.

use super::exercise::{Calls, Exercise, RunKeys};
use super::toml_values::words;
use crate::check::Settings;
use crate::code::language::{LANGUAGES, Language};
use crate::code::solver::{PLACEHOLDERS, SIZE, TestRun, Upload};
use crate::puzzle::Sizes;
use crate::system::files;
use crate::system::words::series;
use anyhow::{Context, Result, bail, ensure};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use toml::Value;

pub const KEYS: [&str; 8] = [
    "call", "args", "provided", "model", "match", "case", "moves", "expected",
];

impl Exercise {
    /// For one of `KEYS` but `case`. Paths are relative to the `assignment`.
    pub fn set(&mut self, key: &str, value: &Value, assignment: &Path) -> Result<()> {
        match key {
            "call" | "args" => self.run.set(key, value)?,
            "provided" => self.provided = files_named(value, assignment)?,
            "model" => self.models = files_named(value, assignment)?,
            "match" => {
                self.strictness = value
                    .clone()
                    .try_into()
                    .ok()
                    .context("match is \"exact\" or \"words\"")?
            }
            "moves" => {
                self.ignores_moves = !value
                    .as_bool()
                    .context("moves is true or false, without quotes")?
            }
            "expected" => {
                let outputs: Vec<_> = value
                    .clone()
                    .try_into()
                    .context("expected is written by hanoi assign, and has been changed")?;
                self.outputs = outputs.into_iter().map(Arc::new).collect();
            }
            _ => bail!("a part has no key \"{key}\""),
        }
        Ok(())
    }

    /// `heading` is the place of the part.
    pub fn validate(&self, settings: &Settings, heading: &str) -> Result<()> {
        let at = |key: &str| self.places.get(key).map_or(heading, String::as_str);
        let sized = self.sized_run(settings.input.as_ref());
        if let Some(keys) = &sized {
            refuse_unknown_placeholders(keys)
                .map_err(|(key, error)| error.context(at(key).to_owned()))?;
            let has_one_size = settings.puzzle.sizes().and_then(Sizes::single).is_some();
            let lacks_the_size = keys
                .in_each_language()
                .iter()
                .any(|run| !run.mentions(SIZE));
            let first_key = ["call", "args", "input"]
                .into_iter()
                .find(|key| self.places.contains_key(*key));
            let place = at(first_key.unwrap_or_default());
            let is_a_solver =
                !self.ignores_moves && !has_one_size && !settings.puzzle.places_the_disks();
            ensure!(
                !(lacks_the_size && is_a_solver),
                "{place}: nothing gives the program its number of disks: write {{n}} in call, input or args"
            );
            ensure!(
                !(lacks_the_size && self.ignores_moves && self.extra_cases.is_empty()),
                "{place}: this part has nothing to run: write {{n}} for the number of disks, or add a [[part.case]]"
            );
        }
        for (number, case) in (1..).zip(&self.extra_cases) {
            let place = at(&case_key(number));
            ensure!(
                !case.is_empty(),
                "{place}: a case needs its own call, input or args"
            );
            let runs = case
                .or(&sized.clone().unwrap_or_default())
                .in_each_language();
            let is_used = |placeholder: &&str| runs.iter().any(|run| run.mentions(placeholder));
            if let Some(placeholder) = PLACEHOLDERS.into_iter().find(is_used) {
                bail!(
                    "{place}: a case has no size and no pegs, so write the value in place of {placeholder}. It takes from its part the keys that it does not give"
                );
            }
            refuse_unknown_placeholders(case)
                .map_err(|(_, error)| error.context(place.to_owned()))?;
        }
        for key in [case_key(1), "moves".to_owned(), "match".to_owned()] {
            let is_in_force =
                self.places.contains_key(&key) && (key != "moves" || self.ignores_moves);
            ensure!(
                self.has_a_model() || !is_in_force,
                "{}: there is nothing to compare with: name your own solution, as in model = \"model.py\"",
                at(&key)
            );
        }
        self.validate_files(at("model"))
    }

    fn validate_files(&self, place: &str) -> Result<()> {
        ensure!(
            self.models.is_empty() || self.outputs.is_empty(),
            "{place}: this is a students' copy, which holds the output of its model: change your own assignment, and run hanoi assign again"
        );
        if let Some(model) = self
            .models
            .iter()
            .find(|model| model.is_replaced_by(&self.provided))
        {
            bail!(
                "{place}: {} is also provided, so students would get the model: rename one",
                model.name.display()
            );
        }
        let mut languages = self.model_languages();
        languages.sort();
        if let Some([language, _]) = languages.windows(2).find(|pair| pair[0] == pair[1]) {
            bail!(
                "{place}: two models are in {language}: name one for each language, and any file that it needs under provided"
            );
        }
        Ok(())
    }
}

/// What the place of a `[[part.case]]` is kept under.
pub fn case_key(number: usize) -> String {
    format!("case {number}")
}

impl RunKeys {
    pub fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        match (key, value) {
            ("call", Value::String(call)) => self.call = Some(Calls::Plain(code(call)?)),
            ("call", Value::Table(calls)) => {
                self.call = Some(Calls::ByLanguage(calls_by_language(calls)?))
            }
            ("call", _) => bail!(
                "call is a few lines of code in quotes, or a table such as call.python = '...'"
            ),
            ("args", Value::String(line)) => {
                self.arguments =
                    Some(shlex::split(line).context("args has a quote that is not closed")?)
            }
            ("args", _) => self.arguments = Some(words(value)?),
            ("input", _) => self.input = Some(words(value)?.join("\n")),
            _ => bail!("a case has no key \"{key}\": its keys are call, input and args"),
        }
        Ok(())
    }
}

/// A call may be indented as a whole, to line up with its key.
fn code(call: &str) -> Result<String> {
    ensure!(!call.trim().is_empty(), "the call is empty");
    Ok(textwrap::dedent(&call.replace("\r\n", "\n"))
        .trim()
        .to_owned())
}

fn calls_by_language(table: &toml::Table) -> Result<BTreeMap<&'static str, String>> {
    let mut calls = BTreeMap::new();
    for (name, call) in table {
        let language = Language::named(name).with_context(|| {
            let known = LANGUAGES
                .iter()
                .map(|language| language.dialect.language.to_owned());
            format!(
                "there can be no call in \"{name}\": the languages are {}",
                series(known, "and")
            )
        })?;
        let call = call
            .as_str()
            .with_context(|| format!("call.{name} is a few lines of code in quotes"))?;
        calls.insert(language.dialect.language, code(call)?);
    }
    Ok(calls)
}

fn files_named(value: &Value, assignment: &Path) -> Result<Vec<Upload>> {
    let mut found: Vec<Upload> = Vec::new();
    for name in words(value)? {
        let path = assignment.with_file_name(&name);
        files::open(&path)?;
        let file = Upload {
            name: path.file_name().unwrap_or_default().into(),
            path,
        };
        ensure!(
            !file.is_replaced_by(&found),
            "two files are called {}: rename one",
            file.name.display()
        );
        found.push(file);
    }
    Ok(found)
}

/// In an input or an argument, a word in braces is surely meant to be filled in. In a call it may be code, unless it
/// stands alone in quotes or is the only sign of a size.
fn refuse_unknown_placeholders(keys: &RunKeys) -> Result<(), (&'static str, anyhow::Error)> {
    let arguments = keys.arguments.iter().flatten().map(|word| ("args", word));
    let calls = keys.calls().into_iter().map(|call| ("call", call));
    for (key, text) in keys
        .input
        .iter()
        .map(|input| ("input", input))
        .chain(arguments)
        .chain(calls)
    {
        let is_meant = |word: &String| {
            key != "call"
                || (word == "{N}" && !text.contains(SIZE))
                || stands_alone_in_quotes(word, text)
        };
        if let Some(unknown) = unknown_placeholders(text).into_iter().find(is_meant) {
            let known = series(PLACEHOLDERS.map(str::to_owned), "and");
            return Err((
                key,
                anyhow::anyhow!("{unknown} is no placeholder: those are {known}"),
            ));
        }
    }
    Ok(())
}

/// As in `solve("{start}")`, and not in `f"{disk}"` or `"{disk}".format(...)`.
fn stands_alone_in_quotes(word: &str, call: &str) -> bool {
    ['"', '\''].into_iter().any(|quote| {
        call.split_once(&format!("{quote}{word}{quote}"))
            .is_some_and(|(before, after)| {
                !before.ends_with(char::is_alphabetic) && !after.starts_with('.')
            })
    })
}

fn unknown_placeholders(text: &str) -> Vec<String> {
    let insides = text
        .split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0));
    let is_a_word =
        |inside: &&str| !inside.is_empty() && inside.trim().chars().all(char::is_alphabetic);
    let mut found: Vec<String> = insides
        .filter(is_a_word)
        .map(|word| format!("{{{word}}}"))
        .collect();
    found.retain(|word| !PLACEHOLDERS.contains(&word.as_str()));
    found
}

/// A word in braces that a failing call may have meant as a placeholder.
pub fn mistaken_placeholder(run: &TestRun) -> Option<String> {
    unknown_placeholders(run.call.as_ref()?).into_iter().next()
}
