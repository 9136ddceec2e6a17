//! Where a solver that reaches its goal first leaves every shortest way.

use crate::code::solver::{Solver, TraceMode};
use crate::code::trace::{Call, Event, Trace};
use crate::puzzle::judge::{Outcome, Place};

/// The outermost call that begins with the first wasted move, or else that move's own line.
pub fn departure(solver: &dyn Solver, outcome: &Outcome) -> Option<Place> {
    let wasted = outcome
        .problem
        .as_ref()?
        .move_number
        .filter(|_| outcome.moves < 1 << super::LARGEST_SIZE_FOLLOWED)?;
    let trace = solver.observe(outcome.puzzle, TraceMode::Locating)?.trace;
    search(&trace, trace.calls.first()?, &mut (wasted - 1), wasted > 1)
}

/// `left` counts down the moves before the wasted one.
fn search(trace: &Trace, call: &Call, left: &mut u128, may_name_calls: bool) -> Option<Place> {
    call.events.iter().find_map(|event| match event {
        Event::Move(_, place) if *left == 0 => *place,
        Event::Move(..) => {
            *left -= 1;
            None
        }
        Event::Call(id) => {
            let (callee, starts_there) = (&trace.calls[*id], *left == 0 && may_name_calls);
            let inside = search(trace, callee, left, may_name_calls)?;
            callee.site.filter(|_| starts_there).or(Some(inside))
        }
    })
}
