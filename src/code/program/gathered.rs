//! Finds the call behind each move where the moves were gathered in a list, a text or a generator and put out later.
//!
//! Each call that makes further calls, and perhaps each that makes none, stands for one move. An order is accepted only
//! if under it every move is spelt by the same two arguments of its call.

use super::runtime::Routine;
use crate::code::solver::Source;
use crate::code::trace::{Call, CallId, Event, Role, StatementKind, Trace, Value};
use crate::puzzle::Move;
use crate::puzzle::judge::Place;
use std::collections::HashMap;

/// Where a call's own move stands among its calls.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Between,
    Before,
    After,
    /// Between them, with the second call's moves first.
    Backwards,
}

/// Which calls make a move of their own.
#[derive(Clone, Copy, PartialEq)]
enum Movers {
    /// Those that make further calls, where the base case is for no disks.
    Inner,
    All,
    /// Only the base cases, where the move of the largest disk was left out.
    Leaves,
}

/// The recursive call that hands back just these moves, or else the first of the function that most often calls itself.
fn root(trace: &Trace, moves: usize) -> Option<CallId> {
    let recurses = |call: &Call| {
        trace
            .callees(call)
            .any(|callee| callee.function == call.function)
    };
    let calls_of = |id: &CallId| {
        trace
            .calls
            .iter()
            .filter(|call| call.function == trace.calls[*id].function)
            .count()
    };
    let mut firsts: Vec<CallId> = Vec::new();
    for (id, call) in trace
        .calls
        .iter()
        .enumerate()
        .filter(|(_, call)| recurses(call))
    {
        firsts.extend(
            firsts
                .iter()
                .all(|&first| trace.calls[first].function != call.function)
                .then_some(id),
        );
    }
    let exact = trace
        .calls
        .iter()
        .position(|call| call.result_length == moves && recurses(call));
    exact.or_else(|| firsts.into_iter().rev().max_by_key(calls_of))
}

/// How deep a recursion goes that puts out no move itself, but hands back this many, or branches enough, with pegs
/// for arguments, to have found them.
pub fn depth_of_gathering(trace: &Trace, moves: usize) -> Option<usize> {
    /// Each call under this one with its depth, unless one of them makes a move.
    fn under<'a>(
        trace: &'a Trace,
        call: &'a Call,
        depth: usize,
        found: &mut Vec<(&'a Call, usize)>,
    ) -> Option<()> {
        found.push((call, depth));
        call.events.iter().try_for_each(|event| {
            if let Event::Call(id) = *event {
                under(trace, &trace.calls[id], depth + 1, found)
            } else {
                None
            }
        })
    }
    let (root, mut calls) = (&trace.calls[root(trace, moves)?], Vec::new());
    under(trace, root, 1, &mut calls)?;
    calls.retain(|(call, _)| call.function == root.function);
    let varies = |slot: &usize| {
        calls
            .iter()
            .any(|(call, _)| call.arguments.get(*slot) != root.arguments.get(*slot))
    };
    let branches =
        2 * calls.len() >= moves && (0..root.arguments.len()).filter(varies).count() >= 3;
    let &(innermost, depth) = calls.iter().max_by_key(|&&(_, depth)| depth)?;
    // In a countdown round a loop, the innermost call already has all the moves.
    let builds_them_up = root.result_length >= moves
        && (innermost.result_length < moves || 2 * calls.len() >= moves);
    (moves > 1 && (builds_them_up || branches)).then_some(depth)
}

/// The recursion's outermost call. With one disk it may not have called itself.
fn root_or_only_call(trace: &Trace, moves: usize) -> Option<CallId> {
    root(trace, moves)
        .or_else(|| (1..trace.calls.len()).find(|&id| trace.calls[id].arguments.len() >= 3))
}

/// Says whether it found the calls behind the moves.
pub fn place(
    trace: &mut Trace,
    moves: &[Option<Move>],
    source: &Source,
    routines: &[Routine],
) -> bool {
    let Some(root) = root_or_only_call(trace, moves.len()) else {
        return false;
    };
    let parameters = routines
        .iter()
        .find(|routine| routine.name == trace.calls[root].function)
        .map_or(&[][..], |routine| &routine.parameters);
    let orders = [
        Order::Between,
        Order::Before,
        Order::After,
        Order::Backwards,
    ];
    let usual = orders
        .into_iter()
        .flat_map(|order| [(order, Movers::Inner), (order, Movers::All)]);
    for (order, which) in usual.chain([(Order::Between, Movers::Leaves)]) {
        let mut movers = Vec::new();
        walk(trace, root, order, which, &mut movers);
        let (leaves, inner): (Vec<_>, Vec<_>) = movers
            .iter()
            .copied()
            .zip(moves.iter().copied())
            .partition(|&(id, _)| inner_calls(trace, id).is_empty());
        let (Some(leaf_slots), Some(inner_slots)) =
            (peg_arguments(trace, &leaves), peg_arguments(trace, &inner))
        else {
            continue;
        };
        if movers.len() != moves.len() {
            continue;
        }
        for (calls, (from, to)) in [(leaves, leaf_slots), (inner, inner_slots)] {
            for (id, asked) in calls {
                let hidden = parameters
                    .len()
                    .saturating_sub(trace.calls[id].arguments.len());
                let names = [from, to].map(|slot| {
                    parameters
                        .get(slot + hidden)
                        .map_or("", |parameter| &parameter.name)
                });
                insert(trace, id, asked, order, names, source);
            }
        }
        return true;
    }
    false
}

/// Where an error ended the playing of the moves, too few came out to be matched with the calls. Each call's move is
/// then read from the line of its own that names two pegs, and the `played` ones must bear that out.
///
/// `trace` has no moves yet. None if they cannot be read in that way.
pub fn place_unplayed(
    trace: &Trace,
    played: &[Option<Move>],
    source: &Source,
    routines: &[Routine],
) -> Option<Trace> {
    let root = root(trace, played.len())?;
    let routine = routines
        .iter()
        .find(|routine| routine.name == trace.calls[root].function)?;
    let (mut placed, mut pending) = (trace.clone(), vec![root]);
    while let Some(id) = pending.pop() {
        let inner = inner_calls(trace, id);
        let line_of = |callee: CallId| trace.calls[callee].site.map(|site| site.line);
        let own_move = trace.calls[id].statements.iter().find_map(|statement| {
            let (place, is_plain) = (statement.place, statement.kind == StatementKind::Other);
            let words = source
                .words(place.line)
                .filter(|words| is_plain && !words.contains(&&*routine.name))?;
            Some((move_named(&words, routine, &trace.calls[id])?, place))
        });
        match own_move {
            Some((asked, place)) => {
                let events = &mut placed.calls[id].events;
                let comes_later = |event: &Event| matches!(*event, Event::Call(callee) if line_of(callee) > Some(place.line));
                let at = events.iter().position(comes_later).unwrap_or(events.len());
                events.insert(at, Event::Move(Some(asked), Some(place)));
            }
            None if inner.is_empty() => {}
            None => return None,
        }
        pending.extend(inner);
    }
    let planned: Vec<Option<Move>> = placed.moves().into_iter().map(|(asked, _)| asked).collect();
    (planned.len() > played.len() && planned.starts_with(played)).then_some(placed)
}

/// The move between the only two pegs that a line names among the parameters of its call.
fn move_named(words: &[&str], routine: &Routine, call: &Call) -> Option<Move> {
    let peg = |word: &&str| {
        // From the end, since `self` is a parameter whose argument is not kept.
        let mut arguments = routine
            .parameters
            .iter()
            .rev()
            .zip(call.arguments.iter().rev());
        let (_, value) = arguments.find(|(parameter, _)| parameter.name == *word)?;
        if Role::of_name(word) == Some(Role::Size) {
            None
        } else {
            value.as_peg()
        }
    };
    match words.iter().filter_map(peg).collect::<Vec<_>>()[..] {
        [from, to] => Some(Move { from, to }),
        _ => None,
    }
}

/// Whether the recursion ran to its end, and put out no move on the way.
pub fn has_only_planned(
    trace: &Trace,
    moves: usize,
    source: &Source,
    routines: &[Routine],
) -> bool {
    fn is_silent(trace: &Trace, call: &Call) -> bool {
        call.events
            .iter()
            .all(|event| matches!(*event, Event::Call(id) if is_silent(trace, &trace.calls[id])))
    }
    let Some(root) = root_or_only_call(trace, moves).map(|root| &trace.calls[root]) else {
        return false;
    };
    let routine = routines
        .iter()
        .find(|routine| routine.name == root.function);
    let lines = routine
        .into_iter()
        .flat_map(|routine| routine.first_line..=routine.last_line);
    let names_itself = lines
        .filter_map(|line| source.words(line))
        .flatten()
        .filter(|&word| word == root.function)
        .count()
        > 1;
    let is_recursive = names_itself
        || trace
            .callees(root)
            .any(|callee| callee.function == root.function);
    is_recursive && root.returned && is_silent(trace, root)
}

fn inner_calls(trace: &Trace, id: CallId) -> Vec<CallId> {
    let call = &trace.calls[id];
    let inner = |event: &Event| {
        if let Event::Call(inner) = *event {
            Some(inner)
        } else {
            None
        }
    };
    call.events
        .iter()
        .filter_map(inner)
        .filter(|&inner| trace.calls[inner].function == call.function)
        .collect()
}

fn walk(trace: &Trace, id: CallId, order: Order, which: Movers, movers: &mut Vec<CallId>) {
    let mut inner = inner_calls(trace, id);
    if order == Order::Backwards {
        inner.reverse();
    }
    // With three calls, the middle one is the move.
    let moves = if inner.is_empty() {
        which != Movers::Inner
    } else {
        which != Movers::Leaves && inner.len() != 3
    };
    for at in 0..=inner.len() {
        movers.extend((moves && at == position(order, inner.len())).then_some(id));
        inner
            .get(at)
            .into_iter()
            .for_each(|&callee| walk(trace, callee, order, which, movers));
    }
}

fn position(order: Order, calls: usize) -> usize {
    match order {
        Order::Before => 0,
        Order::After => calls,
        Order::Between | Order::Backwards => calls.min(1),
    }
}

/// The two arguments that stand for the pegs of each of these moves.
fn peg_arguments(trace: &Trace, moves: &[(CallId, Option<Move>)]) -> Option<(usize, usize)> {
    let Some(&(first, _)) = moves.first() else {
        return Some((0, 0));
    };
    let slots = 0..trace.calls[first].arguments.len();
    let spells = |&(from, to): &(usize, usize)| {
        let mut pegs = HashMap::new();
        moves.iter().all(|&(id, asked)| {
            let mut stands_for = |slot: usize, peg| match trace.calls[id].arguments.get(slot) {
                Some(Value::Peg(own, _)) => *own == peg,
                Some(number @ Value::Number(_)) => *pegs.entry(number).or_insert(peg) == peg,
                _ => false,
            };
            asked.is_some_and(|asked| stands_for(from, asked.from) && stands_for(to, asked.to))
        })
    };
    let pairs = slots
        .clone()
        .flat_map(|from| slots.clone().map(move |to| (from, to)));
    // Among few calls, any number can pass for a peg, and so can the size. The likelier arguments are tried first.
    let call = &trace.calls[first];
    let roles = trace
        .roles
        .get(&call.function)
        .map_or(&[][..], Vec::as_slice);
    let doubt = |slot: usize| match call.arguments[slot] {
        Value::Peg(..) => 0,
        _ if roles.get(slot) == Some(&Some(Role::Size)) => 2,
        _ => 1,
    };
    let may_spell = |&(from, to): &(usize, usize)| from != to || doubt(from) == 0;
    pairs
        .filter(may_spell)
        .filter(spells)
        .min_by_key(|&(from, to)| doubt(from) + doubt(to))
}

fn insert(
    trace: &mut Trace,
    id: CallId,
    asked: Option<Move>,
    order: Order,
    names: [&str; 2],
    source: &Source,
) {
    let inner = inner_calls(trace, id);
    let call_sites: Vec<Option<Place>> = inner
        .iter()
        .map(|&callee| trace.calls[callee].site)
        .collect();
    let call = &mut trace.calls[id];
    let names_both = |place: &Place| {
        source
            .words(place.line)
            .is_some_and(|words| names.iter().all(|name| words.contains(name)))
    };
    let plain = call
        .statements
        .iter()
        .filter(|statement| statement.kind == StatementKind::Other)
        .map(|statement| statement.place);
    let site = plain
        .filter(names_both)
        .min_by_key(|place| call_sites.contains(&Some(*place)));
    let at = inner.get(position(order, inner.len())).and_then(|&next| {
        call.events
            .iter()
            .position(|&event| event == Event::Call(next))
    });
    call.events
        .insert(at.unwrap_or(call.events.len()), Event::Move(asked, site));
    if order == Order::Backwards {
        call.events.reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Peg;

    /// A call for two disks with its two calls for one.
    fn two_disks() -> Trace {
        let call = |disks, pegs: [char; 3], events| {
            let pegs =
                pegs.map(|letter| Value::Peg(Peg::try_from(letter).unwrap(), letter.to_string()));
            let arguments = [Value::Number(disks)].into_iter().chain(pegs).collect();
            Call {
                function: "plan".to_owned(),
                arguments,
                events,
                returned: true,
                ..Call::default()
            }
        };
        let calls = vec![
            Call {
                events: vec![Event::Call(1)],
                ..Call::default()
            },
            call(2, ['A', 'C', 'B'], vec![Event::Call(2), Event::Call(3)]),
            call(1, ['A', 'B', 'C'], Vec::new()),
            call(1, ['B', 'C', 'A'], Vec::new()),
        ];
        Trace {
            calls,
            ..Trace::default()
        }
    }

    /// How many moves each call of `two_disks` is given.
    fn placed(moves: &[[char; 2]]) -> Option<Vec<usize>> {
        let peg = |letter| Peg::try_from(letter).unwrap();
        let moves: Vec<_> = moves
            .iter()
            .map(|&[from, to]| {
                Some(Move {
                    from: peg(from),
                    to: peg(to),
                })
            })
            .collect();
        let (mut trace, source) = (
            two_disks(),
            Source::new("", "", &crate::code::solver::Dialect::NONE),
        );
        let own_moves = |call: &Call| {
            call.events
                .iter()
                .filter(|event| matches!(event, Event::Move(..)))
                .count()
        };
        place(&mut trace, &moves, &source, &[])
            .then(|| trace.calls[1..].iter().map(own_moves).collect())
    }

    #[test]
    fn moves_go_to_the_calls_whose_arguments_spell_them() {
        assert_eq!(
            placed(&[['A', 'B'], ['A', 'C'], ['B', 'C']]),
            Some(vec![1, 1, 1])
        );
        assert_eq!(placed(&[['A', 'B'], ['B', 'C']]), Some(vec![0, 1, 1]));
        assert_eq!(placed(&[['A', 'B'], ['C', 'B']]), None);
    }
}
