//! Finds, in the list of moves that a call returns, which came from the calls it made and which are its own.

use super::values::MoveRequest;
use crate::code::trace::{CallEvent, CallId};
use crate::puzzle::Move;
use crate::puzzle::judge::Place;
use rhai::{Array, Dynamic};

/// These bound the search: the moves in a list, the lists that a call joins, and the moves that it adds to them.
const LONGEST_LIST: usize = 1 << 12;
const MOST_LISTS_JOINED: usize = 6;
const MOST_OWN_MOVES: usize = 6;

pub struct ReturnedList {
    pub call: CallId,
    pub moves: Vec<Option<Move>>,
}

/// The value as a list of moves, if that is what it is.
fn moves_in(value: &Dynamic) -> Option<Vec<Option<Move>>> {
    let items = value
        .read_lock::<Array>()
        .filter(|items| items.len() <= LONGEST_LIST)?;
    items
        .iter()
        .map(|item| Some(MoveRequest::from_item(item)?.as_move()))
        .collect()
}

/// The moves in a call's result. A list that was handed in and comes back longer starts with other calls' moves.
pub fn added_by_call(arguments: &[Dynamic], result: &Dynamic) -> Option<Vec<Option<Move>>> {
    let moves = moves_in(result)?;
    let handed_in = arguments
        .iter()
        .filter_map(moves_in)
        .find(|given| moves.starts_with(given));
    Some(moves[handed_in.map_or(0, |given| given.len())..].to_vec())
}

/// The events of a call that received these lists and returned these moves. Its own moves are put at `site`.
pub fn events(
    returned: &[Option<Move>],
    received: &[ReturnedList],
    site: Option<Place>,
) -> Vec<CallEvent> {
    let (full, empty): (Vec<_>, Vec<_>) = received.iter().partition(|list| !list.moves.is_empty());
    let all_as_own = || {
        returned
            .iter()
            .map(|&own| CallEvent::Move(own, site))
            .collect()
    };
    let mut events = arrange_all_or_all_but_one(returned, &full, site).unwrap_or_else(all_as_own);
    // Nothing shows where an empty list went.
    for list in empty {
        let is_first = list.call == received[0].call;
        events.insert(
            if is_first { 0 } else { events.len() },
            CallEvent::Call(list.call),
        );
    }
    events
}

/// One call's list may have been left out by mistake.
fn arrange_all_or_all_but_one(
    moves: &[Option<Move>],
    lists: &[&ReturnedList],
    site: Option<Place>,
) -> Option<Vec<CallEvent>> {
    if lists.len() > MOST_LISTS_JOINED {
        return None;
    }
    let with = |lists: &[&ReturnedList]| arrange(moves, lists, site, false, MOST_OWN_MOVES);
    with(lists).or_else(|| {
        (0..lists.len())
            .rev()
            .find_map(|left_out| with(&without(lists, left_out)))
    })
}

/// Reads `moves` as all of these lists, in any order, and some moves of the call's own. Where several readings fit,
/// the one in which calls and moves take turns is preferred.
fn arrange(
    moves: &[Option<Move>],
    lists: &[&ReturnedList],
    site: Option<Place>,
    follows_a_call: bool,
    own_moves_left: usize,
) -> Option<Vec<CallEvent>> {
    let Some((&first, after_first)) = moves.split_first() else {
        return lists.is_empty().then(Vec::new);
    };
    let own_move_first = || {
        let mut events = arrange(
            after_first,
            lists,
            site,
            false,
            own_moves_left.checked_sub(1)?,
        )?;
        events.insert(0, CallEvent::Move(first, site));
        Some(events)
    };
    let call_first = || {
        lists.iter().enumerate().find_map(|(index, list)| {
            let after_list = moves.strip_prefix(list.moves.as_slice())?;
            let mut events = arrange(
                after_list,
                &without(lists, index),
                site,
                true,
                own_moves_left,
            )?;
            events.insert(0, CallEvent::Call(list.call));
            Some(events)
        })
    };
    if follows_a_call {
        own_move_first().or_else(call_first)
    } else {
        call_first().or_else(own_move_first)
    }
}

fn without<'a>(lists: &[&'a ReturnedList], index: usize) -> Vec<&'a ReturnedList> {
    [&lists[..index], &lists[index + 1..]].concat()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Peg;

    const THERE: Option<Move> = Some(Move {
        from: Peg::A,
        to: Peg::B,
    });
    const BACK: Option<Move> = Some(Move {
        from: Peg::B,
        to: Peg::A,
    });

    /// After call 1 returned the one move and call 2 the other.
    fn events_of(returned: &[Option<Move>]) -> Vec<CallEvent> {
        let list = |call, only| ReturnedList {
            call,
            moves: vec![only],
        };
        events(returned, &[list(1, THERE), list(2, BACK)], None)
    }

    #[test]
    fn calls_and_own_moves_take_turns_where_they_can() {
        assert_eq!(
            events_of(&[THERE, BACK, BACK]),
            [
                CallEvent::Call(1),
                CallEvent::Move(BACK, None),
                CallEvent::Call(2)
            ]
        );
    }

    #[test]
    fn lists_may_be_joined_in_another_order_or_left_out() {
        assert_eq!(
            events_of(&[BACK, THERE]),
            [CallEvent::Call(2), CallEvent::Call(1)]
        );
        assert_eq!(events_of(&[BACK]), [CallEvent::Call(2)]);
    }
}
