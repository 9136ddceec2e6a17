//! Finds the call behind each move where the moves were gathered in a list, a text or a generator and put out later.
//!
//! Each call that makes further calls, and perhaps each that makes none, stands for one move. An order is accepted only
//! if under it every move is spelt by the same two arguments of its call.

use super::runtime::Routine;
use crate::judge::Place;
use crate::puzzle::Move;
use crate::subject::Source;
use crate::trace::{Call, CallId, Event, StatementKind, Trace, Value};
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

/// The call that hands back just these moves, or else the first of the function that most often calls itself.
fn root(trace: &Trace, moves: usize) -> Option<CallId> {
    let recurses = |call: &Call| trace.callees(call).any(|callee| callee.function == call.function);
    let calls_of = |id: &CallId| trace.calls.iter().filter(|call| call.function == trace.calls[*id].function).count();
    let mut firsts: Vec<CallId> = Vec::new();
    for (id, call) in trace.calls.iter().enumerate().filter(|(_, call)| recurses(call)) {
        firsts.extend(firsts.iter().all(|&first| trace.calls[first].function != call.function).then_some(id));
    }
    let exact = trace.calls.iter().position(|call| call.result_length == moves && recurses(call));
    exact.or_else(|| firsts.into_iter().rev().max_by_key(calls_of))
}

/// How deep a recursion goes that puts out no move itself, but hands back this many, or branches enough, with pegs
/// for arguments, to have found them.
pub fn depth_of_gathering(trace: &Trace, moves: usize) -> Option<usize> {
    /// Each call under this one with its depth, unless one of them makes a move.
    fn under<'a>(trace: &'a Trace, call: &'a Call, depth: usize, found: &mut Vec<(&'a Call, usize)>) -> Option<()> {
        found.push((call, depth));
        call.events.iter().try_for_each(|event| {
            if let Event::Call(id) = *event { under(trace, &trace.calls[id], depth + 1, found) } else { None }
        })
    }
    let (root, mut calls) = (&trace.calls[root(trace, moves)?], Vec::new());
    under(trace, root, 1, &mut calls)?;
    calls.retain(|(call, _)| call.function == root.function);
    let varies = |slot: &usize| calls.iter().any(|(call, _)| call.arguments.get(*slot) != root.arguments.get(*slot));
    let branches = 2 * calls.len() >= moves && (0..root.arguments.len()).filter(varies).count() >= 3;
    let &(innermost, depth) = calls.iter().max_by_key(|&&(_, depth)| depth)?;
    // In a countdown round a loop, the innermost call already has all the moves.
    let builds_them_up = root.result_length >= moves && (innermost.result_length < moves || 2 * calls.len() >= moves);
    (moves > 1 && (builds_them_up || branches)).then_some(depth)
}

pub fn place(trace: &mut Trace, moves: &[Option<Move>], source: &Source, routines: &[Routine]) {
    let only_call = || (1..trace.calls.len()).find(|&id| trace.calls[id].arguments.len() >= 3);
    let Some(root) = root(trace, moves.len()).or_else(only_call) else { return };
    let parameters = routines
        .iter()
        .find(|routine| routine.name == trace.calls[root].function)
        .map_or(&[][..], |routine| &routine.parameters);
    for order in [Order::Between, Order::Before, Order::After, Order::Backwards] {
        for leaves_move in [false, true] {
            let mut movers = Vec::new();
            walk(trace, root, order, leaves_move, &mut movers);
            let (leaves, inner): (Vec<_>, Vec<_>) = movers
                .iter()
                .copied()
                .zip(moves.iter().copied())
                .partition(|&(id, _)| inner_calls(trace, id).is_empty());
            let (Some(leaf_slots), Some(inner_slots)) = (spelling(trace, &leaves), spelling(trace, &inner)) else {
                continue;
            };
            if movers.len() != moves.len() {
                continue;
            }
            for (calls, (from, to)) in [(leaves, leaf_slots), (inner, inner_slots)] {
                for (id, asked) in calls {
                    let hidden = parameters.len().saturating_sub(trace.calls[id].arguments.len());
                    let names =
                        [from, to].map(|slot| parameters.get(slot + hidden).map_or("", |parameter| &parameter.name));
                    insert(trace, id, asked, order, names, source);
                }
            }
            return;
        }
    }
}

fn inner_calls(trace: &Trace, id: CallId) -> Vec<CallId> {
    let call = &trace.calls[id];
    let inner = |event: &Event| if let Event::Call(inner) = *event { Some(inner) } else { None };
    call.events.iter().filter_map(inner).filter(|&inner| trace.calls[inner].function == call.function).collect()
}

fn walk(trace: &Trace, id: CallId, order: Order, leaves_move: bool, movers: &mut Vec<CallId>) {
    let mut inner = inner_calls(trace, id);
    if order == Order::Backwards {
        inner.reverse();
    }
    // With three calls, the middle one is the move.
    let moves = if inner.is_empty() { leaves_move } else { inner.len() != 3 };
    for at in 0..=inner.len() {
        movers.extend((moves && at == position(order, inner.len())).then_some(id));
        inner.get(at).into_iter().for_each(|&callee| walk(trace, callee, order, leaves_move, movers));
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
fn spelling(trace: &Trace, moves: &[(CallId, Option<Move>)]) -> Option<(usize, usize)> {
    let Some(&(first, _)) = moves.first() else { return Some((0, 0)) };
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
    let pairs = slots.clone().flat_map(|from| slots.clone().map(move |to| (from, to)));
    let is_named = |&(from, _): &(usize, usize)| matches!(trace.calls[first].arguments[from], Value::Peg(..));
    pairs.clone().filter(is_named).find(spells).or_else(|| pairs.filter(|(from, to)| from != to).find(spells))
}

fn insert(trace: &mut Trace, id: CallId, asked: Option<Move>, order: Order, names: [&str; 2], source: &Source) {
    let inner = inner_calls(trace, id);
    let call_sites: Vec<Option<Place>> = inner.iter().map(|&callee| trace.calls[callee].site).collect();
    let call = &mut trace.calls[id];
    let names_both =
        |place: &Place| source.words(place.line).is_some_and(|words| names.iter().all(|name| words.contains(name)));
    let plain = call
        .statements
        .iter()
        .filter(|statement| statement.kind == StatementKind::Other)
        .map(|statement| statement.place);
    let site = plain.filter(names_both).min_by_key(|place| call_sites.contains(&Some(*place)));
    let at = inner
        .get(position(order, inner.len()))
        .and_then(|&next| call.events.iter().position(|&event| event == Event::Call(next)));
    call.events.insert(at.unwrap_or(call.events.len()), Event::Move(asked, site));
    if order == Order::Backwards {
        call.events.reverse();
    }
}
