//! Calls that do the right things, and hand back the wrong result.

use super::lines::statement;
use super::promise::Errand;
use super::{Diagnosis, Finding};
use crate::judge::Place;
use crate::subject::{Cause, Function, Observation, Subject};
use crate::trace::{Call, Value};

/// For a step that seems to be missing or out of order, the line that loses it from the call's list.
pub fn misassembled(errand: &Errand, function: &Function, subject: &dyn Subject) -> Option<Place> {
    let last = errand.call.misassembled_at?;
    // A closing expression such as `before + own + after` is no statement.
    let closing = (last.line + 1..function.last_line)
        .find_map(|number| {
            statement(subject, number).filter(|tokens| !tokens.is_empty()).map(|tokens| (number, tokens))
        })
        .filter(|(_, tokens)| tokens.contains(&"+"));
    let last = closing.map_or(last, |(number, _)| Place::line(number));
    let loses_a_list = |tokens: Vec<&str>| match tokens[..] {
        [name, "(", ..] => name == function.name,
        [list, "=", name, "(", ref arguments @ ..] => name == function.name && !arguments.contains(&list),
        _ => false,
    };
    // Assigning the first call's list loses nothing.
    let first_call = (function.place.line + 1..)
        .find(|&number| statement(subject, number).is_none_or(|tokens| tokens.contains(&function.name.as_str())));
    let is_culprit = |&number: &u64| {
        statement(subject, number)
            .is_some_and(|tokens| (Some(number) != first_call || tokens.get(1) != Some(&"=")) && loses_a_list(tokens))
    };
    Some((function.place.line + 1..=function.last_line).find(is_culprit).map_or(last, Place::line))
}

/// A sum that fails because the call just made gave nothing back.
pub fn missing_return(subject: &dyn Subject, seen: &Observation) -> Option<Diagnosis> {
    let failure = seen.failure.as_ref().filter(|failure| failure.cause == Cause::NothingAsValue)?;
    let caller = seen.trace.unfinished_calls().pop().or(seen.trace.calls.first())?;
    let last_line = |call: &Call| statement(subject, call.statements.last()?.place.line);
    let returns = |call: &Call, is_bare: bool| {
        last_line(call).is_some_and(|tokens| {
            let after = tokens.iter().position(|&word| word == "return").map(|at| tokens.get(at + 1));
            after.is_some_and(|next| next.is_none_or(|next| [";", "}"].contains(next)) == is_bare)
        })
    };
    let is_on_the_line = |call: &Call| call.site.map(|site| site.line) == failure.problem.place.map(|place| place.line);
    let callee = seen
        .trace
        .callees(caller)
        .find(|call| returns(call, true) || ((is_on_the_line(call) || call.result == Some(Value::Nothing) && call.function == caller.function) && !returns(call, false)))?;
    let place = Place::line(callee.statements.last()?.place.line);
    Some(Diagnosis::new(Some(place), Finding::MissingReturn { call: callee.to_string() }))
}
