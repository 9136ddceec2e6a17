//! A call that hands back nothing, where its caller needs a result.

use super::{Diagnosis, Finding};
use crate::code::solver::{Cause, Observation};
use crate::code::trace::Value;
use crate::puzzle::judge::Place;

pub fn missing_return(seen: &Observation) -> Option<Diagnosis> {
    seen.failure
        .as_ref()
        .filter(|failure| failure.cause == Cause::NothingAsValue)?;
    let caller = seen
        .trace
        .unfinished_calls()
        .pop()
        .or(seen.trace.calls.first())?;
    let empty_handed = seen
        .trace
        .callees(caller)
        .filter(|call| call.result == Some(Value::Nothing));
    let callee = empty_handed
        .min_by_key(|call| (call.function != caller.function, call.arguments.len() < 3))?;
    let place = Place::line(
        callee
            .last_line
            .or(callee.statements.last().map(|last| last.place.line))?,
    );
    Some(Diagnosis::new(
        Some(place),
        Finding::MissingReturn {
            call: callee.to_string(),
        },
    ))
}
