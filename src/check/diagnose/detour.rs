//! Where a solver that reaches its goal first leaves every shortest way.

use super::explain::TOO_MANY_MOVES_TO_FOLLOW;
use crate::code::solver::{Solver, TraceMode};
use crate::code::trace::{Call, CallEvent, Trace};
use crate::puzzle::judge::{Outcome, Place};

/// The outermost call that begins with the first wasted move, or else that move's own line.
pub fn start_of_detour(solver: &dyn Solver, outcome: &Outcome) -> Option<Place> {
    let wasted = outcome.problem.as_ref()?.move_number?;
    if outcome.moves >= TOO_MANY_MOVES_TO_FOLLOW {
        return None;
    }
    let trace = solver.observe(outcome.puzzle, TraceMode::Locating)?.trace;
    // The whole run begins with the first move, so no call is named for that.
    search(&trace, trace.calls.first()?, &mut (wasted - 1), wasted > 1)
}

/// `left` counts down the moves before the wasted one.
fn search(trace: &Trace, call: &Call, left: &mut u128, may_name_calls: bool) -> Option<Place> {
    for event in &call.events {
        match *event {
            CallEvent::Move(..) if *left > 0 => *left -= 1,
            CallEvent::Move(_, None) => {}
            CallEvent::Move(_, place) => return place,
            CallEvent::Call(id) => {
                let (callee, begins_with_it) = (&trace.calls[id], *left == 0 && may_name_calls);
                match search(trace, callee, left, may_name_calls) {
                    None => {}
                    inside if begins_with_it => return callee.site.or(inside),
                    inside => return inside,
                }
            }
        }
    }
    None
}
