//! Finds, in the list of moves that a call returns, which came from the calls it made and which are its own.

use super::values::Request;
use crate::code::trace::{CallId, Event};
use crate::puzzle::Move;
use crate::puzzle::judge::Place;
use rhai::{Array, Dynamic};

const LONGEST_LIST: usize = 1 << 12;
const MOST_CALLS: usize = 6;

pub type Moves = Vec<Option<Move>>;

/// The value as a list of moves, if that is what it is.
pub fn moves_in(value: &Dynamic) -> Option<Moves> {
    let items = value
        .read_lock::<Array>()
        .filter(|items| items.len() <= LONGEST_LIST)?;
    items
        .iter()
        .map(|item| Some(Request::from_item(item)?.as_move()))
        .collect()
}

pub fn events(
    returned: &[Option<Move>],
    calls: &[(CallId, Moves)],
    site: Option<Place>,
) -> Vec<Event> {
    let (full, empty): (Vec<_>, Vec<_>) = calls.iter().partition(|(_, moves)| !moves.is_empty());
    // One call's list may have been left out by mistake.
    let without = |left_out: usize| {
        full.iter()
            .enumerate()
            .filter(|&(index, _)| index != left_out)
            .map(|(_, call)| *call)
            .collect::<Vec<_>>()
    };
    let arranged = (0..=full.len())
        .rev()
        .filter(|_| full.len() <= MOST_CALLS)
        .find_map(|left_out| arrange(returned, &without(left_out), site, false, MOST_CALLS));
    let mut events = arranged.unwrap_or_else(|| {
        returned
            .iter()
            .map(|&attempt| Event::Move(attempt, site))
            .collect()
    });
    for &(id, _) in empty {
        let is_first = calls.first().is_some_and(|first| first.0 == id);
        events.insert(if is_first { 0 } else { events.len() }, Event::Call(id));
    }
    events
}

/// Where several readings fit, the one in which calls and moves take turns is preferred.
fn arrange(
    rest: &[Option<Move>],
    calls: &[&(CallId, Moves)],
    site: Option<Place>,
    after_call: bool,
    most_own: usize,
) -> Option<Vec<Event>> {
    let Some((&first, others)) = rest.split_first() else {
        return calls.is_empty().then(Vec::new);
    };
    let own = || {
        Some(
            [
                vec![Event::Move(first, site)],
                arrange(others, calls, site, false, most_own.checked_sub(1)?)?,
            ]
            .concat(),
        )
    };
    let called = || {
        calls.iter().enumerate().find_map(|(index, (id, moves))| {
            let remaining = [&calls[..index], &calls[index + 1..]].concat();
            Some(
                [
                    vec![Event::Call(*id)],
                    arrange(
                        rest.strip_prefix(moves.as_slice())?,
                        &remaining,
                        site,
                        true,
                        most_own,
                    )?,
                ]
                .concat(),
            )
        })
    };
    if after_call {
        own().or_else(called)
    } else {
        called().or_else(own)
    }
}
