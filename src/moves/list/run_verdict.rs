//! The verdict on one run, and when it is withheld.

use super::excerpt::Excerpt;
use super::findings::ListDoubt;
use super::kept::KeptMoves;
use crate::moves::read::Layout;
use crate::puzzle::Names;
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};

/// The verdict on one run, with what a report shows of it.
pub struct RunVerdict {
    pub outcome: Outcome,
    pub names: Names,
    pub excerpt: Option<Excerpt>,
    pub kept: Option<KeptMoves>,
}

/// A verdict that may come from a misreading becomes "unreadable".
pub fn withhold_if_unsure(outcome: &mut Outcome, layout: &Layout) {
    let unsure = match (layout.doubt(), &outcome.problem) {
        _ if outcome.verdict == Verdict::Unreadable => return,
        (Some(doubt), problem) if problem.is_some() || doubt.bars_a_pass() => {
            Problem::new(ProblemKind::Unclear, doubt)
        }
        (_, Some(problem))
            if problem.kind == ProblemKind::WrongDisk && !layout.is_sure_of_disks() =>
        {
            Problem::new(ProblemKind::Unclear, ListDoubt::MayNotBeTheDisk(problem))
        }
        _ => return,
    };
    let place = outcome.problem.as_ref().and_then(|problem| problem.place);
    outcome.problem = Some(unsure.at(place));
    outcome.verdict = Verdict::Unreadable;
    outcome.better = None;
}
