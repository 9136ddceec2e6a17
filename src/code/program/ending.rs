//! What the way in which a run ended means for its verdict.

use super::execution::{Ending, place_of};
use super::launcher::Launcher;
use crate::code::solver::{Death, Failure};
use crate::puzzle::judge::{Problem, ProblemKind};
use anyhow::Result;
use std::time::Duration;

pub fn too_much_memory() -> Problem {
    Problem::new(
        ProblemKind::TooBig,
        "the program needed more memory than it may have: look for a list or a text that keeps growing",
    )
}

/// This is never a verdict. `what` is "program" or "script".
pub fn out_of_time(what: &str, timeout: Duration) -> Problem {
    let seconds = timeout.as_secs_f64();
    let time = if seconds == 1.0 {
        "1 second".to_owned()
    } else {
        format!("{seconds} seconds")
    };
    let message = format!(
        "the {what} was still running after {time}. It may never end, or this machine may be too slow for it. \
         Look for a loop or a wait that never ends, or allow more time with --timeout"
    );
    Problem::new(ProblemKind::Unclear, message)
}

pub fn death(ending: &Ending) -> Option<Death> {
    match ending {
        Ending::TimedOut => Some(Death::ByTheClock),
        Ending::Crashed | Ending::Outgrew => Some(Death::Crash),
        _ => None,
    }
}

/// None for a run that ended by itself, or at a question.
pub fn failure(launcher: &Launcher, ending: &Ending) -> Result<Option<Failure>> {
    const LOOK: &str = "look for a loop or a recursion that never ends";
    let problem = match ending {
        Ending::Finished | Ending::Asked => return Ok(None),
        Ending::Raised(error) | Ending::Inconclusive(error) => {
            return launcher
                .runtime
                .borrow()
                .failure(&launcher.source, error)
                .map(Some);
        }
        Ending::TooDeep(line) => {
            let message = "calls were nested deeper than the limit: the recursion does not stop";
            Problem::new(ProblemKind::TooDeep, message).at(place_of(*line))
        }
        Ending::Endless => Problem::new(
            ProblemKind::TooLong,
            format!("the program ran far more lines than this puzzle needs: {LOOK}"),
        ),
        Ending::Flooded => Problem::new(
            ProblemKind::TooLong,
            format!("the program put out far more than this puzzle needs: {LOOK}"),
        ),
        Ending::TimedOut => out_of_time("program", launcher.options.timeout),
        Ending::BadExit(how) => Problem::new(ProblemKind::Runtime, format!("the program {how}")),
        Ending::Crashed => Problem::new(ProblemKind::Runtime, "the program crashed"),
        Ending::Outgrew => Problem::new(
            ProblemKind::TooBig,
            "the program started more than 64 processes, or filled more than 2 GiB with them, which is the limit",
        ),
    };
    Ok(Some(problem.into()))
}
