//! What a tutor would say of a finding: what the line did, why that is wrong in the learner's own names and values, and
//! what to try. A repair of the logic is not given away.
//!
//! Start at `Advice::of`. Each other file words one enum, as pairs of what is wrong and what to try.

mod breach;
mod change;
#[cfg(test)]
mod every_message;
mod finding;
mod language_slip;

use crate::check::Report;
use crate::check::diagnose::{Diagnosis, Finding};
use crate::check::repair::{ChangeKind, SourceChange};
use crate::puzzle::judge::Place;
use crate::system::words::series;
use std::collections::BTreeSet;

pub struct Advice {
    /// What is known to work, and so where the fault must lie.
    pub context: String,
    pub finding: String,
    /// What to try.
    pub prompt: String,
    /// What else the repair changes, a paragraph for each.
    pub further: Vec<String>,
}

impl Advice {
    pub fn of(diagnosis: &Diagnosis, report: &Report) -> Self {
        let change = telling_change(diagnosis);
        let (finding, prompt) = match change {
            Some(change) => explain_change(change, report),
            None => finding::explain(diagnosis, &report.names),
        };
        let is_called = report
            .stated
            .run
            .as_ref()
            .is_some_and(|run| run.call.is_some());
        let outermost = if is_called {
            "the function that the assignment calls"
        } else {
            "the main part of the program"
        };
        Self {
            context: match change.is_some_and(is_about_the_language) {
                true => String::new(),
                false => finding::context(&diagnosis.finding, &report.names, outermost),
            },
            finding,
            prompt,
            further: further_changes(diagnosis, report),
        }
    }

    pub fn message(&self) -> String {
        let all = [&self.context, &self.finding, &self.prompt]
            .into_iter()
            .chain(&self.further);
        Vec::from_iter(all.map(String::as_str))
            .join(" ")
            .trim()
            .to_owned()
    }
}

fn is_about_the_language(change: &SourceChange) -> bool {
    matches!(change.kind, ChangeKind::Language | ChangeKind::Quotes)
        || change::slip_in_the_language(change).is_some()
}

/// The change that says more than the finding does.
fn telling_change(diagnosis: &Diagnosis) -> Option<&SourceChange> {
    let first = diagnosis.repair.as_ref().map(|repair| &repair.changes[0]);
    let is_telling = |change: &&SourceChange| {
        let is_at_its_line = diagnosis
            .place
            .is_some_and(|place| change.touches(place.line));
        matches!(diagnosis.finding, Finding::Mended(..))
            || (is_about_the_language(change) && is_at_its_line && diagnosis.slip().is_none())
    };
    diagnosis.mend.as_ref().or(first.filter(is_telling))
}

fn explain_change(change: &SourceChange, report: &Report) -> (String, String) {
    let other_line = change.also.filter(|&line| line != change.line);
    change::explain(
        change,
        other_line.map(|line| report.locate(Place::line(line)).to_string()),
    )
}

/// Where the repair needs several changes, the learner is told of them all.
fn further_changes(diagnosis: &Diagnosis, report: &Report) -> Vec<String> {
    let Some(repair) = &diagnosis.repair else {
        return Vec::new();
    };
    let own = own_change(diagnosis);
    let others = repair
        .changes
        .iter()
        .enumerate()
        .filter(|&(index, _)| index != own);
    let paragraph = |(index, change): (usize, &SourceChange)| {
        let is_of_the_logic = index + 1 == repair.changes.len() && !is_about_the_language(change);
        let (finding, prompt) = match &diagnosis.behind_the_mends {
            Some(logic) if is_of_the_logic => finding::explain(logic, &report.names),
            _ => explain_change(change, report),
        };
        format!(
            "There is another mistake, in {}. {finding} {prompt}",
            report.locate(Place::line(change.line))
        )
    };
    others.map(paragraph).collect()
}

/// The index of the change that the diagnosis is about.
fn own_change(diagnosis: &Diagnosis) -> usize {
    let mut changes = diagnosis.repair.iter().flat_map(|repair| &repair.changes);
    let own = diagnosis
        .place
        .and_then(|place| changes.position(|change| change.touches(place.line)));
    own.unwrap_or(0)
}

/// As in "line 2 and line 5". One change is named by the line of the diagnosis, which may lie just beside it.
pub fn places_to_change(diagnosis: &Diagnosis, report: &Report) -> String {
    let changes = diagnosis.repair.iter().flat_map(|repair| &repair.changes);
    let mut lines = Vec::from_iter(changes.map(|change| change.line));
    if let Some((line, named)) = lines.get_mut(own_change(diagnosis)).zip(diagnosis.place) {
        *line = named.line;
    }
    let places = BTreeSet::from_iter(lines).into_iter();
    series(
        places.map(|line| report.locate(Place::line(line)).to_string()),
        "and",
    )
}
