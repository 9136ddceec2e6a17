//! Runs a teacher's call after a script's functions and constants.

use super::errors::ScriptError;
use super::parsed::Parsed;
use crate::code::program::RunProblem;
use crate::puzzle::judge::Problem;
use rhai::{Dynamic, Engine};

/// The call's lines are numbered on from the script's, which tells whose an error is.
pub fn run(
    engine: &Engine,
    script: &Parsed,
    last_line: u64,
    call: &str,
) -> Result<Dynamic, Box<ScriptError>> {
    let error = match engine.compile("\n".repeat(last_line as usize) + call) {
        Ok(call) => match engine.eval_ast(&script.followed_by(&call)) {
            Ok(value) => return Ok(value),
            Err(error) => ScriptError::from(*error),
        },
        Err(error) => ScriptError::from(error),
    };
    Err(Box::new(match error.problem.place {
        Some(place) if place.line > last_line => {
            Problem::from(RunProblem::CallFailed(&error.problem.message)).into()
        }
        _ => error,
    }))
}
