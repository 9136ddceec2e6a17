//! A score and a comment that the marker has typed on the class page, on their way into `overrides.csv`.

use super::decisions::{Decisions, fingerprint_of, with_version};
use super::marks::StudentMark;
use super::overrides::{Entry, OpenRow, Overrides};
use super::roster::Student;
use anyhow::{Result, bail, ensure};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct NewEntry {
    pub student: String,
    /// None for the whole of an assignment with several parts.
    pub part: Option<String>,
    /// The fingerprint of the work that the page showed.
    pub version: String,
    /// What the page showed in the fields.
    pub old: Entry,
    pub new: Entry,
}

impl NewEntry {
    /// Refuses what would not be obeyed, or would overwrite what the marker has not seen. `decide` reads any overrides.
    pub fn put_into(
        &self,
        overrides: &mut Overrides,
        student: &Student,
        mark: &StudentMark,
        decide: impl Fn(&Overrides) -> Decisions,
    ) -> Result<()> {
        ensure!(
            [mark.fingerprint, fingerprint_of(student)]
                .iter()
                .all(|work| work.to_string() == self.version),
            "this work has changed since the page showed it. Look at it again, and then save"
        );
        let decisions = decide(overrides);
        let last_row = decisions.last_row(&self.student, self.part.as_deref());
        let in_the_file = last_row.map(|row| row.entry.clone()).unwrap_or_default();
        ensure!(
            in_the_file == self.old || in_the_file == self.new,
            "{} was changed meanwhile, and now has the score \"{}\" and the comment \"{}\" here. To replace those, save again",
            Overrides::FILE,
            in_the_file.score,
            in_the_file.comment
        );
        let part = mark
            .parts
            .iter()
            .find(|part| Some(&part.name) == self.part.as_ref());
        // The marker may have added to it.
        let reason = last_row
            .map(|row| row.reason.clone())
            .filter(|reason| !reason.is_empty());
        let reason = reason.or_else(|| part?.reason_and_suggestion());
        let reason = reason.unwrap_or_else(|| "set on the class page".to_owned());
        let row = OpenRow {
            student: self.student.clone(),
            part: self.part.clone().unwrap_or_default(),
            reason: if self.new.score.trim().is_empty() {
                reason
            } else {
                with_version(&reason, mark, part.map_or(mark.most(), |part| part.most))
            },
        };
        let number = overrides.enter(last_row.map(|row| row.number), &row, &self.new);

        let decisions = decide(overrides);
        let mut faults = decisions.faults(&self.student);
        if let Some(own) = faults.remove(&number) {
            bail!(own);
        } else if let Some((number, fault)) = faults.pop_first() {
            bail!("mend row {number} of {} first: {fault}", Overrides::FILE);
        }
        ensure!(
            decisions
                .last_row(&self.student, self.part.as_deref())
                .is_some(),
            "{} cannot tell this student from another of the same name: rename one of the hand-ins",
            Overrides::FILE
        );
        Ok(())
    }
}
