//! What a tutor would say of a finding: what the step did, what was needed, and a question that leads to the fix.
//!
//! Start at `Advice::of`. Each other file words one enum, as pairs of a finding and its prompt.

mod breach;
mod change;
mod finding;

use crate::check::Report;
use crate::check::diagnose::Diagnosis;
use crate::puzzle::judge::Place;

pub struct Advice {
    /// What is known to work, and so where the fault must lie.
    pub context: String,
    pub finding: String,
    /// A question that leads to the fix, or plain advice where there is nothing to discover.
    pub prompt: String,
}

impl Advice {
    pub fn of(diagnosis: &Diagnosis, report: &Report) -> Self {
        let (finding, prompt) = finding::explain(diagnosis, &report.names);
        let is_called = report
            .stated
            .run
            .as_ref()
            .is_some_and(|run| run.call.is_some());
        let outermost = if is_called {
            "the function that the assignment calls"
        } else {
            "the top level"
        };
        Self {
            context: finding::context(&diagnosis.finding, &report.names, outermost),
            finding,
            prompt: match two_slips(diagnosis, report) {
                Some(remark) => format!("{prompt} {remark}"),
                None => prompt.to_owned(),
            },
        }
    }

    pub fn message(&self) -> String {
        [self.context.as_str(), &self.finding, &self.prompt]
            .join(" ")
            .trim()
            .to_owned()
    }
}

/// Where the repair needs two changes, the learner is told of the other one too.
fn two_slips(diagnosis: &Diagnosis, report: &Report) -> Option<String> {
    let [first, second] = &diagnosis.repair.as_ref()?.changes[..] else {
        return None;
    };
    let named = diagnosis.place.map_or(0, |place| place.line);
    let other = if second.touches(named) && !first.touches(named) {
        first.line
    } else {
        second.line
    };
    if other == named {
        return Some("There are two slips here, and it works once both are mended.".to_owned());
    }
    let [one, other] = [named, other].map(|line| report.locate(Place::line(line)));
    Some(format!(
        "There are two slips, in {one} and in {other}, and it works once both are mended."
    ))
}
