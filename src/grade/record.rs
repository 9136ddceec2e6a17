//! What one run of `grade` leaves for the next, so that it can tell what has changed.

use super::marks::StudentMark;
use crate::files;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const MOST_BYTES: usize = 64 << 20;

/// Nothing is lost with it but its warnings.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The assignment's.
    pub title: Option<String>,
    /// The checksum of each sheet as it was written.
    sheets: BTreeMap<String, u32>,
    /// The fingerprint of each student's work.
    work: BTreeMap<String, u32>,
    /// For each of the marker's scores, the fingerprint of the work that it was given for.
    scored: BTreeMap<String, u32>,
}

impl Record {
    pub const FILE: &str = ".hanoi-record.json";

    pub fn read(path: &Path) -> Self {
        let text = files::read_text(path, MOST_BYTES).ok().flatten();
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// Notes a sheet's new text, and says whether the old one is as it was written.
    pub fn replace(&mut self, name: &str, old: &[u8], new: &str) -> bool {
        self.sheets.insert(name.to_owned(), crc32fast::hash(new.as_bytes())) == Some(crc32fast::hash(old))
    }

    /// Whether the work is still what the marker saw when they wrote this row.
    pub fn is_still_true(&mut self, row: String, student: &StudentMark) -> bool {
        let seen = self.work.get(&student.name).copied().unwrap_or(student.fingerprint);
        *self.scored.entry(row).or_insert(seen) == student.fingerprint
    }

    pub fn after(mut self, students: &[StudentMark]) -> Result<String> {
        self.work = students.iter().map(|student| (student.name.clone(), student.fingerprint)).collect();

        Ok(serde_json::to_string(&self)?)
    }
}
