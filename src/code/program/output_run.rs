//! A run of which only the output counts, since it is compared with the teacher's model.

use super::blame::refusal_by_the_sandbox;
use super::budget::DEEPEST;
use super::ending;
use super::execution::{Ending, Execution};
use super::launch::Launch;
use super::launcher::Launcher;
use super::output::JudgedOutput;
use super::runtime::{Budget, Job, Wanted};
use super::verdict::NoVerdict;
use crate::code::solver::{Edit, Failure, OutputRequest, Run};
use crate::puzzle::judge::Outcome;
use anyhow::Result;

/// Above this, to tell which line printed what costs too much.
const MOST_BYTES_ATTRIBUTED: u64 = 1 << 15;

/// Its outcome says only how the run ended.
pub fn run_for_output(
    launcher: &Launcher,
    launch: &Launch,
    request: &OutputRequest,
    edits: &[Edit],
) -> Result<Run> {
    let steps = request.steps;
    let budget = Budget {
        steps,
        bytes: request.bytes,
        events: request.bytes,
        depth: DEEPEST,
    };
    let execute = |calls| {
        let wanted = Wanted {
            calls,
            ..Wanted::default()
        };
        let job = Job {
            edits: edits.to_vec(),
            ..launch.job(Some(request.puzzle.disks()), wanted, budget)
        };
        launcher.execute_afresh(&job)
    };
    let attributes = edits.is_empty() && request.bytes <= MOST_BYTES_ATTRIBUTED;
    let mut execution = execute(attributes && !launcher.is_command())?;
    if attributes && execution.ending == Ending::Flooded {
        // The calls that the tool asked for may be what was too much.
        execution = execute(false)?;
    }
    let failure = failure(launcher, &execution)?;
    let problem = failure.as_ref().map(|failure| failure.problem.clone());
    let mut run = Run {
        printout: Some(execution.printout()),
        death: ending::death(&execution.ending),
        failure,
        ..Outcome::of_output(request.puzzle, problem).into()
    };
    run.command_output.stderr = execution.stderr();
    Ok(run)
}

fn failure(launcher: &Launcher, execution: &Execution) -> Result<Option<Failure>> {
    if execution.has_failed()
        && let Some(sign) = refusal_by_the_sandbox(launcher, execution, &JudgedOutput::default())
    {
        return Ok(Some(NoVerdict::Refused(&sign).into()));
    }
    match execution.ending {
        // A command's exit status is often an accident, as with `void main`.
        Ending::BadExit(_) if execution.stderr().is_empty() => Ok(None),
        ref ending => ending::failure(launcher, ending),
    }
}
