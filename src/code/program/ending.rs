//! What the way in which a run ended means for its verdict.

use super::execution::{Ending, place_of};
use super::launcher::Launcher;
use super::problem::RunProblem;
use crate::code::solver::{Death, Failure};
use crate::puzzle::judge::Problem;
use anyhow::Result;

pub fn death(ending: &Ending) -> Option<Death> {
    match ending {
        Ending::TimedOut => Some(Death::ByTheClock),
        Ending::Crashed | Ending::Outgrew => Some(Death::Crash),
        _ => None,
    }
}

/// None for a run that ended by itself, or at a question.
pub fn failure(launcher: &Launcher, ending: &Ending) -> Result<Option<Failure>> {
    let problem = match ending {
        Ending::Finished | Ending::Asked => return Ok(None),
        Ending::Raised(error) | Ending::Inconclusive(error) => {
            let runtime = launcher.runtime.borrow();
            return runtime.failure(&launcher.source, error).map(Some);
        }
        Ending::TooDeep(line) => Problem::from(RunProblem::TooDeep).at(place_of(*line)),
        Ending::CallFailed(message) => RunProblem::CallFailed(message).into(),
        Ending::Endless => RunProblem::Endless.into(),
        Ending::Flooded => RunProblem::Flooded.into(),
        Ending::TimedOut => RunProblem::OutOfTime(launcher.options.timeout).into(),
        Ending::BadExit(how) => RunProblem::BadExit(how).into(),
        Ending::Crashed => RunProblem::Crashed.into(),
        Ending::Outgrew => RunProblem::Outgrew.into(),
    };
    Ok(Some(problem.into()))
}
