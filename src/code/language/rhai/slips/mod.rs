//! Slips in the language rather than in the recursion, in a beginner's words.
//!
//! Start here for those that raise an error, and in `quiet` for those that do not.

mod brackets;
mod habits;
mod lines;
mod names;
pub mod quiet;
mod syntax;

use super::errors::{ScriptError, Trouble};
use super::parsed::Parsed;
use crate::code::solver::{Cause, Failure, Slip};
use crate::puzzle::judge::ProblemKind;

pub fn explain_syntax_error(text: &str, error: ScriptError) -> Failure {
    failure(syntax::slip(text, &error), error)
}

pub fn explain_runtime_error(text: &str, script: &Parsed, error: ScriptError) -> Failure {
    failure(runtime_slip(text, script, &error), error)
}

fn failure(slip: Option<Slip>, error: ScriptError) -> Failure {
    let cause = match error.trouble {
        Trouble::TextAsNumber => Cause::TextAsNumber,
        Trouble::NothingAsValue => Cause::NothingAsValue,
        Trouble::Overflow => Cause::Overflow,
        _ => Cause::Other,
    };
    Failure {
        slip,
        cause,
        problem: error.problem,
    }
}

fn runtime_slip(text: &str, script: &Parsed, error: &ScriptError) -> Option<Slip> {
    let place = error.problem.place?;
    let line = lines::line_of(text, place.line);
    let habit = || habits::slip(line, place.line);
    match &error.trouble {
        Trouble::UnknownVariable(name) => names::outer_variable(script, name, place)
            .or_else(habit)
            .or_else(|| Some(names::unknown_variable(script, text, name, place))),
        Trouble::UnknownFunction { name, arguments } => {
            names::wrong_arguments(script, name, *arguments, place)
                .or_else(habit)
                .or_else(|| names::unknown_function(script, name, *arguments, place))
        }
        _ if error.problem.kind == ProblemKind::Runtime => habit(),
        _ => None,
    }
}
