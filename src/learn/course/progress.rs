//! The file that remembers how far a learner has come.

use super::CourseLanguage;
use crate::system::files;
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub const FILE: &str = "hanoi-progress.toml";
const FORMAT: i64 = 1;
const MOST_BYTES: usize = 1 << 16;

/// Lessons go by name, so that new ones can come between them.
#[derive(Serialize, Deserialize)]
pub struct CourseProgress {
    pub format: i64,
    pub current: String,
    #[serde(default)]
    pub language: CourseLanguage,
    pub passed: BTreeSet<String>,
    pub skipped: BTreeSet<String>,
    /// How many of each lesson's hints were shown.
    pub hints: BTreeMap<String, u8>,
}

impl CourseProgress {
    pub fn new() -> Self {
        Self {
            format: FORMAT,
            current: String::new(),
            language: CourseLanguage::default(),
            passed: BTreeSet::new(),
            skipped: BTreeSet::new(),
            hints: BTreeMap::new(),
        }
    }

    /// None if it is damaged.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        match files::read_text(path, MOST_BYTES)? {
            Some(text) => Self::parse(&text, path),
            None => Ok(None),
        }
    }

    /// None if it is damaged. `path` is for the error.
    pub fn parse(text: &str, path: &Path) -> Result<Option<Self>> {
        let Ok(table) = text.parse::<toml::Table>() else {
            return Ok(None);
        };
        if table
            .get("format")
            .and_then(toml::Value::as_integer)
            .is_some_and(|format| format > FORMAT)
        {
            bail!(
                "{} was written by a newer hanoi, and was left as it is: update hanoi",
                path.display()
            );
        }
        Ok(table.try_into().ok())
    }

    /// Nothing that either has reached is lost. The place and the language are the other's.
    pub fn merged_with(self, mut other: Self) -> Self {
        other.passed.extend(self.passed);
        other.skipped.extend(self.skipped);
        other.skipped.retain(|name| !other.passed.contains(name));
        for (name, shown) in self.hints {
            let most = other.hints.entry(name).or_default();
            *most = shown.max(*most);
        }
        other
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        files::write_text(path, &toml::to_string(self)?)
    }
}
