//! What the marker has decided for one student, read from their rows one by one.

use super::assignment::{Assignment, Part};
use super::marks::PartResult;
use super::overrides::{Entry, FilledRow, RowOptions, as_typed, in_a_field};
use super::points::Points;
use super::reason::{Change, Reason};
use super::record::ScoreKey;
use super::runner::Runner;
use super::sheet::from_text;
use crate::system::words::series;
use anyhow::{Context, Result, bail, ensure};
use std::collections::{BTreeMap, HashMap, HashSet};

/// It ends the reason in a row that asks for a new score. So that row differs from the old one, even with the same score.
pub const VERSION_LABEL: &str = " [version ";

#[derive(Default)]
pub struct Decision {
    /// By the name of the part, or None for the whole.
    pub scores: HashMap<Option<String>, HandScore>,
    /// Those that were given before the work or the points changed.
    pub outdated: BTreeMap<Option<String>, (HandScore, Change)>,
    pub comments: Vec<String>,
    pub parts: HashMap<String, Part>,
    /// The parts that a row is about.
    pub touched: HashSet<String>,
    /// For each part, or for None, the whole: the last row that has a score, or else the last.
    pub rows: HashMap<Option<String>, LastRow>,
    /// Why each row that could not be obeyed was not, by its number. The tool's own mark is then not what the marker
    /// wants either.
    pub faults: BTreeMap<usize, String>,
}

pub struct LastRow {
    pub number: usize,
    pub entry: Entry,
    /// Without its version.
    pub reason: String,
}

pub struct HandScore {
    pub points: Points,
    pub most: Points,
    comment: String,
    pub row_number: usize,
}

impl Decision {
    /// `names` are the student's. `change_since` tells what has changed since a score was given, out of so many points.
    pub fn take(
        &mut self,
        row: &FilledRow,
        names: &[&str],
        assignment: &Assignment,
        change_since: impl FnOnce(ScoreKey, Points) -> Option<Change>,
    ) -> Result<()> {
        let is_meant =
            |part: &&Part| row.part.is_empty() || as_typed(&part.name) == as_typed(row.part);
        let parts: Vec<&Part> = assignment.parts.iter().filter(is_meant).collect();
        let part_names = || {
            series(
                assignment
                    .parts
                    .iter()
                    .map(|part| format!("\"{}\"", part.name)),
                "or",
            )
        };
        ensure!(
            !parts.is_empty(),
            "there is no part \"{}\": write {}, or nothing for the whole",
            row.part,
            part_names()
        );
        self.touched
            .extend(parts.iter().map(|part| part.name.clone()));
        let is_of_a_part = parts.len() < assignment.parts.len();
        let part = (parts.len() == 1).then(|| parts[0].name.clone());
        let (reason, version) = row
            .reason
            .split_at(row.reason.rfind(VERSION_LABEL).unwrap_or(row.reason.len()));
        let comment = from_text(row.comment);
        let has_a_score = self
            .rows
            .get(&part)
            .is_some_and(|earlier| !earlier.entry.score.is_empty());
        if !has_a_score || !row.score.is_empty() {
            let entry = Entry {
                score: in_a_field(row.score),
                comment: in_a_field(row.comment),
            };
            self.rows.insert(
                part.clone(),
                LastRow {
                    number: row.number,
                    entry,
                    reason: in_a_field(reason),
                },
            );
        }
        if let Some(RowOptions {
            file,
            exec,
            settings,
            ..
        }) = RowOptions::read(row.options)?
        {
            let takes_options = |part: &&Part| part.lessons.is_empty();
            anyhow::ensure!(
                parts.iter().any(takes_options),
                "a part with lessons takes no options: give it a score"
            );
            let exec = exec.as_deref().map(Runner::of_exec).transpose()?;
            for &part in &parts {
                let own = self.parts.get(&part.name).unwrap_or(part);
                self.parts.insert(
                    part.name.clone(),
                    own.with_options(&settings, file.clone(), exec.clone())?,
                );
            }
        }
        if !row.score.is_empty() {
            let most = parts.iter().map(|part| part.points).sum();
            let points = read_score(&from_text(row.score), most)?;
            let score = HandScore {
                points,
                most,
                comment: comment.clone(),
                row_number: row.number,
            };
            let true_name = if is_of_a_part { &parts[0].name } else { "" };
            let key = ScoreKey {
                students: names,
                part: [true_name, row.part],
                points,
                comment: row.comment,
                version,
            };
            if let Some(change) = change_since(key, most) {
                // Its comment was about the old work too.
                self.outdated.insert(part, (score, change));
                return Ok(());
            }
            if let Some(other) = self
                .scores
                .insert(part, score)
                .filter(|other| other.points != points)
            {
                bail!(
                    "row {} gives another score for the same work",
                    other.row_number
                );
            }
        }
        if !row.comment.is_empty() {
            let heading = if is_of_a_part {
                format!("{}: ", parts[0].name)
            } else {
                String::new()
            };
            self.comments.push(heading + comment.as_str());
        }
        Ok(())
    }

    /// What stands for a part, given what the tool `found`.
    pub fn result(&self, part: &str, found: PartResult) -> PartResult {
        let own = Some(part.to_owned());
        if !self.faults.is_empty() {
            PartResult::Unchecked {
                reason: Reason::FaultyOverride,
                command: None,
            }
        } else if let Some(score) = self.scores.get(&own) {
            PartResult::Marked {
                score: score.points,
                found: Box::new(found),
            }
        } else if let Some((name, (old, change))) = self
            .outdated
            .get_key_value(&own)
            .or(self.outdated.get_key_value(&None))
        {
            PartResult::Changed {
                reason: old.why_in_review(*change, name.is_none()),
                found: Box::new(found),
            }
        } else {
            found
        }
    }
}

fn read_score(text: &str, most: Points) -> Result<Points> {
    let points = Points::read(text)
        .with_context(|| format!("the score \"{text}\" is not a number of points"))?;
    ensure!(
        points <= most,
        "the score {points} is above the {most} points that there are"
    );
    if let Some(other) =
        Points::read_with_thousands(text).filter(|&other| other != points && other <= most)
    {
        bail!("the score \"{text}\" may be {points} or {other}: write it as one of those");
    }
    Ok(points)
}

impl HandScore {
    pub fn why_in_review(&self, change: Change, is_for_all_parts: bool) -> Reason {
        Reason::ScoreOutdated {
            change,
            score: self.points,
            comment: self.comment.clone(),
            is_for_all_parts,
        }
    }
}
