//! The text of an assignment, and the kinds of value that its keys take.

use anyhow::anyhow;
use anyhow::{Context, Result, bail};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::Path;
use toml::{Spanned, Value};

pub type Table = BTreeMap<Spanned<String>, Value>;

/// The text of the file, for saying where something is wrong.
pub struct AssignmentText<'a> {
    pub path: &'a Path,
    pub text: String,
}

impl AssignmentText<'_> {
    pub fn at(&self, offset: usize) -> String {
        let line = 1 + self
            .text
            .bytes()
            .take(offset)
            .filter(|&byte| byte == b'\n')
            .count();
        format!("{}, line {line}", self.path.display())
    }

    pub fn place_of<T>(&self, value: &Spanned<T>) -> String {
        self.at(value.span().start)
    }

    pub fn parsed<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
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
        })
    }
}

/// A value, or each of a list of them, as text.
pub fn words(value: &Value) -> Result<Vec<String>> {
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

pub fn number(value: &Value, most: f64) -> Option<f64> {
    value
        .as_float()
        .or(value.as_integer().map(|whole| whole as f64))
        .filter(|number| (0.0..=most).contains(number))
}

pub fn share(value: &Value, key: &str, example: f64) -> Result<f64> {
    number(value, 1.0).with_context(|| format!("{key} is a share from 0 to 1, such as {example}"))
}
