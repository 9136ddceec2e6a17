//! What one run of `grade` leaves for the next, so that it can tell what has changed.

use super::fingerprint::Fingerprint;
use super::marks::StudentMark;
use super::points::Points;
use crate::system::files::{self, Checksums};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;

const MOST_BYTES: usize = 64 << 20;

/// Without it, every report is taken for edited, and a change to work that was marked by hand goes unseen.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    /// The assignment's.
    pub title: Option<String>,
    /// Of each report as it was written.
    #[serde(rename = "sheets")]
    pub reports: Checksums,
    /// Each student's work as the last run showed it to the marker.
    work: BTreeMap<String, Fingerprint>,
    /// The work that each hand score was given for, by its `ScoreKey`.
    scored: BTreeMap<String, Fingerprint>,
    /// The points that each was out of, likewise.
    out_of: BTreeMap<String, Points>,
}

/// What a hand score is known by from run to run. A change to any of it makes it a new score.
pub struct ScoreKey<'a> {
    /// The student's names, the present one first. They had another while they had no hand-in.
    pub students: &'a [&'a str],
    /// The part's true name, which is empty for all parts, and then the name as the row has it.
    pub part: [&'a str; 2],
    pub points: Points,
    pub comment: &'a str,
    /// From the row that asked for a new score, if it is in one.
    pub version: &'a str,
}

impl ScoreKey<'_> {
    /// The first is the one that is written.
    fn spellings(&self) -> impl Iterator<Item = String> {
        let Self {
            points,
            comment,
            version,
            ..
        } = self;
        self.students.iter().flat_map(move |student| {
            self.part
                .map(|part| format!("{student} {part} {points} {comment}{version}"))
        })
    }
}

impl Record {
    pub const FILE: &str = ".hanoi-record.json";

    pub fn read(path: &Path) -> Self {
        let text = files::read_text(path, MOST_BYTES).ok().flatten();
        text.and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default()
    }

    /// The work that the marker saw when they gave this score. One that is new is for what the last run showed.
    pub fn work_scored(&self, score: &ScoreKey) -> Option<Fingerprint> {
        let known = score.spellings().find_map(|key| self.scored.get(&key));
        known
            .or(score.students.iter().find_map(|name| self.work.get(*name)))
            .copied()
    }

    pub fn remember(&mut self, score: &ScoreKey, work: Fingerprint) {
        self.scored
            .extend(score.spellings().next().map(|key| (key, work)));
    }

    /// What this score was out of when it was first seen. For a new one, that is `most`.
    pub fn first_out_of(&mut self, score: &ScoreKey, most: Points) -> Points {
        let known = score
            .spellings()
            .find_map(|key| self.out_of.get(&key).copied());
        let first = known.unwrap_or(most);
        self.out_of
            .extend(score.spellings().next().map(|key| (key, first)));
        first
    }

    pub fn is_empty(&self) -> bool {
        self.work.is_empty()
    }

    pub fn after(&mut self, students: &[StudentMark], reports: Checksums) -> Result<String> {
        self.work = students
            .iter()
            .map(|student| (student.name.clone(), student.fingerprint))
            .collect();
        self.reports = reports;
        Ok(serde_json::to_string(self)?)
    }
}
