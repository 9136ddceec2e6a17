//! What one run of `grade` leaves for the next, so that it can tell what has changed.

use super::fingerprint::Fingerprint;
use super::marks::StudentMark;
use crate::files::{self, Checksums};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const MOST_BYTES: usize = 64 << 20;

/// Without it, every report is taken for edited, and every hand score is taken to be for the work as it is now.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The assignment's.
    pub title: Option<String>,
    /// Of each report as it was written.
    #[serde(rename = "sheets")]
    pub reports: Checksums,
    /// Each student's work as the last run showed it to the marker.
    work: BTreeMap<String, Fingerprint>,
    /// The work that each hand score was given for, by the student's name and what the row says.
    scored: BTreeMap<String, Fingerprint>,
}

impl Record {
    pub const FILE: &str = ".hanoi-record.json";

    pub fn read(path: &Path) -> Self {
        let text = files::read_text(path, MOST_BYTES).ok().flatten();
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// Whether the work is still what the marker saw when they wrote this row. A new row is for what the last run showed.
    ///
    /// `names` are the student's, the present one first. They were known by another while they had no hand-in.
    pub fn is_score_current(&mut self, names: &[&str], row: &str, work: Fingerprint) -> bool {
        let key = |name: &str| format!("{name} {row}");
        let known = names.iter().find_map(|name| self.scored.get(&key(name)));
        let seen = known.or(names.iter().find_map(|name| self.work.get(*name))).copied().unwrap_or(work);
        let is_current = work.is_same_as(seen);
        self.scored.insert(key(names[0]), if is_current { work } else { seen });
        is_current
    }

    pub fn after(&mut self, students: &[StudentMark], reports: Checksums) -> Result<String> {
        self.work = students.iter().map(|student| (student.name.clone(), student.fingerprint)).collect();
        self.reports = reports;
        Ok(serde_json::to_string(self)?)
    }
}
