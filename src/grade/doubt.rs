//! When a verdict is not sure enough for a mark, so that a person must look.

use super::assignment::Part;
use super::choice::unreadable_rivals;
use super::hand_in::HandIn;
use crate::check::{Report, Work};
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};

/// An unfinished list with fewer moves is more likely a note beside the answer than the answer itself.
const FEWEST_MOVES_OF_AN_ANSWER: u128 = 3;

/// Why a failure may not be the student's, worded to follow the file's name.
pub fn doubt(report: &Report, file: &HandIn, parts: &[Part], files: &[HandIn]) -> Option<String> {
    let unreadable = report
        .cases
        .iter()
        .find(|case| case.verdict == Verdict::Unreadable);
    if let Some(Problem { place, message, .. }) = unreadable.and_then(|case| case.problem.as_ref())
    {
        return Some(format!(
            "{}: {message}",
            place
                .map(|place| format!(", {}", report.locate(place)))
                .unwrap_or_default()
        ));
    }
    let Outcome { verdict, moves, .. } = report.outcome;
    let is_only_a_note = matches!(report.work, Work::List(_))
        && verdict == Verdict::Unfinished
        && moves < FEWEST_MOVES_OF_AN_ANSWER;
    match report.work {
        _ if verdict.reaches_goal() => None,
        _ if file.is_typed && report.outcome.kind() == Some(ProblemKind::Syntax) => {
            Some(" has a syntax error, which the platform's form may have caused".to_owned())
        }
        _ if let Some(names) = unreadable_rivals(file, parts, files, is_only_a_note) => Some(
            format!(" does not solve it, but the answer may be in {names}"),
        ),
        Work::Solver(ref solver)
            if solver.reading.is_some() && report.cases.iter().all(fails_only_afterwards) =>
        {
            Some(format!(
                " finishes the tower, and then fails: {}",
                report.problem()?.message
            ))
        }
        _ => None,
    }
}

fn fails_only_afterwards(outcome: &Outcome) -> bool {
    outcome.kind() == Some(ProblemKind::Runtime)
        && outcome.puzzle.is_solved(&outcome.board)
        && outcome.moves > 0
}
