//! When a verdict is not sure enough for a mark, so that a person must look.

use super::assignment::Part;
use super::choice::unreadable_rivals;
use super::hand_in::HandIn;
use super::reason::Reason;
use crate::check::{Report, Work};
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};

/// An unfinished list with fewer moves is more likely a note beside the answer than the answer itself.
const FEWEST_MOVES_OF_AN_ANSWER: u128 = 3;

/// Why a failure may not be the student's.
pub fn doubt(report: &Report, file: &HandIn, parts: &[Part], files: &[HandIn]) -> Option<Reason> {
    let name = file.name.display().to_string();
    let unreadable = report
        .cases
        .iter()
        .find(|case| case.verdict == Verdict::Unreadable);
    if let Some(Problem { place, message, .. }) = unreadable.and_then(|case| case.problem.as_ref())
    {
        return Some(Reason::NoVerdict {
            file: name,
            place: place.map(|place| report.locate(place)),
            message: message.clone(),
        });
    }
    let Outcome { verdict, moves, .. } = report.outcome;
    let is_only_a_note = matches!(report.work, Work::List(_))
        && verdict == Verdict::Unfinished
        && moves < FEWEST_MOVES_OF_AN_ANSWER;
    match report.work {
        _ if verdict.reaches_goal() => None,
        _ if file.is_typed && report.outcome.kind() == Some(ProblemKind::Syntax) => {
            Some(Reason::TypedSyntaxError(name))
        }
        _ if let Some(names) = unreadable_rivals(file, parts, files, is_only_a_note) => {
            Some(Reason::AnswerMayBeElsewhere {
                file: name,
                others: names,
            })
        }
        Work::Solver(ref solver)
            if solver.reading.is_some() && report.cases.iter().all(fails_only_afterwards) =>
        {
            Some(Reason::FailsAfterFinishing {
                file: name,
                message: report.problem()?.message.clone(),
            })
        }
        _ => None,
    }
}

fn fails_only_afterwards(outcome: &Outcome) -> bool {
    outcome.kind() == Some(ProblemKind::Runtime)
        && outcome.puzzle.is_solved(&outcome.board)
        && outcome.moves > 0
}
