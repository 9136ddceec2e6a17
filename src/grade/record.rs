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
    /// The checksum of `marks.csv` as it was written.
    marks: Option<u32>,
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

    pub fn has_written(&self, marks_csv: &[u8]) -> bool {
        self.marks == Some(crc32fast::hash(marks_csv))
    }

    /// Whether the work is still what the marker saw when they wrote this row.
    pub fn is_still_true(&mut self, row: String, student: &StudentMark) -> bool {
        let seen = self.work.get(&student.name).copied().unwrap_or(student.fingerprint);
        *self.scored.entry(row).or_insert(seen) == student.fingerprint
    }

    pub fn after(mut self, students: &[StudentMark], marks_csv: &str) -> Result<String> {
        self.work = students.iter().map(|student| (student.name.clone(), student.fingerprint)).collect();
        self.marks = Some(crc32fast::hash(marks_csv.as_bytes()));
        Ok(serde_json::to_string(&self)?)
    }
}
