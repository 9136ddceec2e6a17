//! What the way in which a run ended means for its verdict.

use super::dialogue::{last_line, question};
use super::lab::Lab;
use super::runtime::{Ending, Execution};
use crate::judge::{Place, Problem, ProblemKind};
use crate::subject::{Death, Failure};
use crate::words::clipped;
use anyhow::Result;

pub fn too_much_memory() -> Problem {
    Problem::new(
        ProblemKind::TooBig,
        "the program needed more memory than it may have: look for a list or a text that keeps growing",
    )
}

pub fn death(ending: &Ending) -> Option<Death> {
    match ending {
        Ending::TimedOut => Some(Death::ByTheClock),
        Ending::Crashed | Ending::Outgrew => Some(Death::Crash),
        _ => None,
    }
}

/// None for a run that ended by itself, or at a question.
pub fn failure(lab: &Lab, ending: &Ending) -> Result<Option<Failure>> {
    const LOOK: &str = "look for a loop or a recursion that never ends";
    let problem = match ending {
        Ending::Finished | Ending::Asked => return Ok(None),
        Ending::Raised(error) => return lab.runtime.borrow().failure(&lab.source, error).map(Some),
        Ending::TooDeep(line) => {
            let message = "calls were nested more than 1,000 deep: the recursion does not stop";
            Problem::new(ProblemKind::TooDeep, message).at((*line > 0).then(|| Place::line(*line)))
        }
        Ending::Endless => {
            Problem::new(ProblemKind::TooLong, format!("the program ran far more lines than this puzzle needs: {LOOK}"))
        }
        Ending::Flooded => {
            Problem::new(ProblemKind::TooLong, format!("the program put out far more than this puzzle needs: {LOOK}"))
        }
        Ending::TimedOut => Problem::new(
            ProblemKind::TooLong,
            format!("the program ran out of time: {LOOK}, or allow more with --timeout"),
        ),
        Ending::Crashed => Problem::new(ProblemKind::Runtime, "the program crashed"),
        Ending::Outgrew => Problem::new(
            ProblemKind::TooBig,
            "the program started more than 64 processes, or filled more than 2 GiB with them, which is the limit",
        ),
    };
    Ok(Some(problem.into()))
}

/// For a program in which no moves were found at any size.
pub fn no_moves(log: &Execution) -> Problem {
    let printed = question(log);
    match (&log.ending, clipped(last_line(&printed), 80)) {
        (Ending::Asked, _) => unanswered(log),
        (_, last) if last.is_empty() => Problem::new(
            ProblemKind::NoMoves,
            "no move was found in what the program prints, returns or keeps in lists: let it print each one, as in A -> C",
        ),
        (_, last) => Problem::new(
            ProblemKind::NoMoves,
            format!(
                "no move was found in what the program printed, which ends \"{last}\": let it print each one, as in A -> C, or say how a move looks with --pattern"
            ),
        ),
    }
}

pub fn unanswered(log: &Execution) -> Problem {
    let asked = clipped(last_line(&question(log)), 80);
    let asked = if asked.is_empty() { "more input".to_owned() } else { format!("\"{asked}\"") };
    Problem::new(
        ProblemKind::Unclear,
        format!(
            "the program asks for {asked}, and no answer that was tried led to a solution: give its answers with --input"
        ),
    )
}
