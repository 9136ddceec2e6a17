//! Reads from the source the moves that a recursion gathered, where an error kept most of them from being put out.

use super::gathered::{plain_statements, recursive_calls, root};
use super::runtime::{Routine, routine_named};
use crate::code::solver::Source;
use crate::code::trace::{Call, CallEvent, Role, Trace};
use crate::puzzle::Move;
use crate::puzzle::judge::Place;

/// Where an error ended the playing of the moves, too few came out to be matched with the calls. Each call's move is
/// then read from the line of its own that names two pegs, and the `played` ones must bear that out.
///
/// `trace` has no moves yet. None if they cannot be read in that way.
pub fn place(
    trace: &Trace,
    played: &[Option<Move>],
    source: &Source,
    routines: &[Routine],
) -> Option<Trace> {
    let root = root(trace, played.len())?;
    let routine = routine_named(&trace.calls[root].function, routines)?;
    let mut placed = trace.clone();
    let mut pending = vec![root];
    while let Some(id) = pending.pop() {
        let callees = recursive_calls(trace, id);
        match written_move(&trace.calls[id], routine, source) {
            Some((asked, place)) => {
                let comes_later = |event: &CallEvent| {
                    let site = event.callee().and_then(|callee| trace.calls[callee].site);
                    site.is_some_and(|site| site.line > place.line)
                };
                let events = &mut placed.calls[id].events;
                let at = events.iter().position(comes_later).unwrap_or(events.len());
                events.insert(at, CallEvent::Move(Some(asked), Some(place)));
            }
            None if callees.is_empty() => {}
            None => return None,
        }
        pending.extend(callees);
    }
    let planned: Vec<Option<Move>> = placed.moves().into_iter().map(|(asked, _)| asked).collect();
    (planned.len() > played.len() && planned.starts_with(played)).then_some(placed)
}

/// The first line that a call ran which names just two pegs and is no recursive call, with the move between them.
fn written_move(call: &Call, routine: &Routine, source: &Source) -> Option<(Move, Place)> {
    let peg_named = |word: &&str| {
        // From the end, since `self` is a parameter whose argument is not kept.
        let mut arguments =
            std::iter::zip(routine.parameters.iter().rev(), call.arguments.iter().rev());
        let (_, value) = arguments.find(|(parameter, _)| parameter.name == *word)?;
        match Role::of_name(word) {
            Some(Role::Size) => None,
            _ => value.as_peg(),
        }
    };
    plain_statements(call).find_map(|place| {
        let words = source.words(place.line)?;
        let pegs: Vec<_> = words.iter().filter_map(peg_named).collect();
        match pegs[..] {
            [from, to] if !words.contains(&routine.name.as_str()) => {
                Some((Move { from, to }, place))
            }
            _ => None,
        }
    })
}
