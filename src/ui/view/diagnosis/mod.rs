//! What a tutor would say of a finding: what the step did, what was needed, and a question that leads to the fix.
//!
//! Start at `Advice::of`. Each other file words one enum, as pairs of a finding and its prompt.

mod breach;
mod change;
mod finding;

use crate::check::Report;
use crate::check::diagnose::Diagnosis;
use crate::puzzle::judge::Place;
use crate::system::words::series;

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
            prompt: match other_slips(diagnosis, report) {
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

/// Where the repair needs several changes, the learner is told of them all.
fn other_slips(diagnosis: &Diagnosis, report: &Report) -> Option<String> {
    let repair = diagnosis.repair.as_ref()?;
    let (slips, all) = match repair.changes.len() {
        ..=1 => return None,
        2 => ("two".to_owned(), "both"),
        more => (more.to_string(), "all"),
    };
    let named = diagnosis.place.map_or(0, |place| place.line);
    let mut others: Vec<_> = repair.changes.iter().collect();
    others.remove(
        others
            .iter()
            .position(|change| change.touches(named))
            .unwrap_or(0),
    );
    let mut lines = vec![named];
    for change in others {
        if !lines.contains(&change.line) {
            lines.push(change.line);
        }
    }
    let places = match lines[..] {
        [_] => " here".to_owned(),
        _ => format!(
            ", {}",
            series(
                lines
                    .iter()
                    .map(|&line| format!("in {}", report.locate(Place::line(line)))),
                "and"
            )
        ),
    };
    Some(format!(
        "There are {slips} slips{places}, and it works once {all} are mended."
    ))
}
