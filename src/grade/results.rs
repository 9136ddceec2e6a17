//! What a run of `grade` found, kept so that the next one checks only what has changed.

use super::assignment::Assignment;
use super::inputs::Digest;
use super::marks::{PartMark, PartResult};
use super::reason::Reason;
use crate::check::specification::ModelOutput;
use crate::check::{Report, Work};
use crate::puzzle::judge::{Outcome, ProblemKind};
use crate::system::files;
use anyhow::Result;
use serde::{Deserialize, Serialize, Serializer};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

const MOST_BYTES: usize = 1 << 30;

/// They are those of the tool alone, before any score of the marker's. To lose them costs only time.
#[derive(Default, Serialize, Deserialize)]
pub struct Results {
    models: Option<ModelResults>,
    /// By the student's name.
    #[serde(serialize_with = "only_the_sure")]
    students: BTreeMap<String, StudentResult>,
    #[serde(skip)]
    has_changed: bool,
}

#[derive(Serialize, Deserialize)]
struct ModelResults {
    inputs: Digest,
    by_part: Vec<Vec<Arc<ModelOutput>>>,
}

#[derive(Serialize, Deserialize)]
struct StudentResult {
    inputs: Digest,
    parts: Vec<PartMark>,
    /// The clock or the machine may have caused it, so it serves only until this process ends.
    #[serde(skip)]
    is_unsure: bool,
}

impl Results {
    pub const FILE: &str = ".hanoi-results.json";

    /// A file that is damaged, or is from another release, holds none.
    pub fn read(path: &Path) -> Self {
        let text = files::read_text(path, MOST_BYTES).ok().flatten();
        text.and_then(|text| serde_json::from_str(&text).ok())
            .unwrap_or_default()
    }

    pub fn write_if_changed(&mut self, path: &Path) -> Result<()> {
        if self.has_changed {
            files::write_text(path, &serde_json::to_string(self)?)?;
            self.has_changed = false;
        }
        Ok(())
    }

    /// Gives each part the output of its models, by `run_models` unless that is known.
    pub fn supply_models(
        &mut self,
        assignment: &mut Assignment,
        inputs: Digest,
        run_models: impl FnOnce(&mut Assignment) -> Result<()>,
    ) -> Result<()> {
        if let Some(known) = self.models.as_ref().filter(|known| known.inputs == inputs) {
            for (part, outputs) in assignment.parts.iter_mut().zip(&known.by_part) {
                part.exercise.outputs.clone_from(outputs);
            }
            return Ok(());
        }
        run_models(assignment)?;
        let outputs = assignment
            .parts
            .iter()
            .map(|part| part.exercise.outputs.clone());
        self.models = Some(ModelResults {
            inputs,
            by_part: outputs.collect(),
        });
        self.has_changed = true;
        Ok(())
    }

    pub fn of_student(&self, name: &str, inputs: Digest) -> Option<&[PartMark]> {
        let known = self.students.get(name)?;
        (known.inputs == inputs).then_some(&known.parts)
    }

    pub fn keep(&mut self, name: &str, inputs: Digest, parts: &[PartMark], hit_the_clock: bool) {
        let result = StudentResult {
            inputs,
            parts: parts.to_vec(),
            is_unsure: hit_the_clock || parts.iter().any(|part| may_be_the_machines(&part.result)),
        };
        self.students.insert(name.to_owned(), result);
        self.has_changed = true;
    }

    /// Nobody's work stays here once it has left the class.
    pub fn keep_only(&mut self, is_in_the_class: impl Fn(&str) -> bool) {
        let before = self.students.len();
        self.students.retain(|name, _| is_in_the_class(name));
        self.has_changed |= self.students.len() < before;
    }
}

fn only_the_sure<S: Serializer>(
    all: &BTreeMap<String, StudentResult>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(all.iter().filter(|(_, result)| !result.is_unsure))
}

/// As with a missing compiler or library, a refusal by the sandbox, or a full disk.
fn may_be_the_machines(result: &PartResult) -> bool {
    match result {
        PartResult::Unchecked { reason, .. } => {
            matches!(
                reason,
                Reason::Error(_) | Reason::ToolFailed | Reason::Overdue
            )
        }
        _ => result
            .checked()
            .is_some_and(|checked| may_lack_something(&checked.report)),
    }
}

pub fn may_lack_something(report: &Report) -> bool {
    let is_open = |case: &Outcome| {
        matches!(
            case.kind(),
            Some(ProblemKind::Unclear | ProblemKind::TooBig)
        )
    };
    match report.work {
        Work::List(_) => false,
        Work::Solver(_) => report.cases.iter().any(is_open),
        // Nothing is known of a runner's toolchain, so any error may be a library that is missing.
        Work::Command(_, ref stderr) => !stderr.is_empty() || report.cases.iter().any(is_open),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grade::Points;

    #[test]
    fn what_the_clock_or_the_machine_caused_is_not_written() {
        let part = |reason| PartMark {
            name: String::new(),
            most: Points::whole(10),
            result: PartResult::Unchecked {
                reason,
                command: None,
            },
            exhibits: Vec::new(),
        };
        let (mut results, inputs) = (Results::default(), Digest::default());
        let pdf = || Reason::UnknownFormat("a.pdf".to_owned());
        results.keep("pdf", inputs, &[part(pdf())], false);
        results.keep("slow", inputs, &[part(pdf())], true);
        results.keep(
            "no compiler",
            inputs,
            &[part(Reason::Error(String::new()))],
            false,
        );
        let read: Results =
            serde_json::from_str(&serde_json::to_string(&results).unwrap()).unwrap();
        let known = |results: &Results| {
            ["pdf", "slow", "no compiler"].map(|name| results.of_student(name, inputs).is_some())
        };
        assert_eq!(
            [known(&results), known(&read)],
            [[true; 3], [true, false, false]]
        );
    }
}
