//! Finds the call behind each move where the moves were gathered in a list, a text or a generator and put out later.
//!
//! Each call that makes further calls, and perhaps each that makes none, stands for one move. An order is accepted only
//! if under it every move is spelt by the same two arguments of its call.

use super::runtime::{Routine, routine_named};
use crate::code::solver::Source;
use crate::code::trace::{Call, CallEvent, CallId, Role, StatementKind, Trace, TraceValue};
use crate::puzzle::Move;
use crate::puzzle::judge::Place;
use std::collections::HashMap;

/// Where a call's own move stands among its calls.
#[derive(Clone, Copy, PartialEq)]
enum MoveOrder {
    Between,
    Before,
    After,
    /// Between them, with the second call's moves first.
    Backwards,
}

impl MoveOrder {
    fn calls_before_the_move(self, calls: usize) -> usize {
        match self {
            Self::Before => 0,
            Self::After => calls,
            Self::Between | Self::Backwards => calls.min(1),
        }
    }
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

/// The shapes of recursion that are tried, in this order.
const SHAPES: [(MoveOrder, Movers); 9] = [
    (MoveOrder::Between, Movers::Inner),
    (MoveOrder::Between, Movers::All),
    (MoveOrder::Before, Movers::Inner),
    (MoveOrder::Before, Movers::All),
    (MoveOrder::After, Movers::Inner),
    (MoveOrder::After, Movers::All),
    (MoveOrder::Backwards, Movers::Inner),
    (MoveOrder::Backwards, Movers::All),
    (MoveOrder::Between, Movers::Leaves),
];

/// A solver is given at least a size and two pegs.
const FEWEST_ARGUMENTS: usize = 3;

/// A call, and the move that it is taken to stand for.
type CallWithMove = (CallId, Option<Move>);

/// The calls that a call makes of its own function.
pub fn recursive_calls(trace: &Trace, id: CallId) -> Vec<CallId> {
    let call = &trace.calls[id];
    call.callee_ids()
        .filter(|&callee| trace.calls[callee].function == call.function)
        .collect()
}

fn calls_itself(trace: &Trace, call: &Call) -> bool {
    trace
        .callees(call)
        .any(|callee| callee.function == call.function)
}

/// Whether no move came out in this call or below it.
fn is_silent(trace: &Trace, call: &Call) -> bool {
    call.events
        .iter()
        .all(|event| matches!(*event, CallEvent::Call(id) if is_silent(trace, &trace.calls[id])))
}

/// The recursive call that hands back just these moves, or else the first of the recursive function that is called most.
pub fn root(trace: &Trace, moves: usize) -> Option<CallId> {
    let function_of = |id: CallId| &trace.calls[id].function;
    let mut first_of_each: Vec<CallId> = Vec::new();
    for (id, call) in trace.calls.iter().enumerate() {
        if !calls_itself(trace, call) {
            continue;
        }
        if call.result_length == moves {
            return Some(id);
        }
        if first_of_each
            .iter()
            .all(|&first| *function_of(first) != call.function)
        {
            first_of_each.push(id);
        }
    }
    let times_called = |&id: &CallId| {
        trace
            .calls
            .iter()
            .filter(|call| call.function == *function_of(id))
            .count()
    };
    // Reversed, so that the earliest wins a tie.
    first_of_each.into_iter().rev().max_by_key(times_called)
}

/// The recursion's outermost call. With one disk it may not have called itself.
fn root_or_only_call(trace: &Trace, moves: usize) -> Option<CallId> {
    let could_solve = |&id: &CallId| trace.calls[id].arguments.len() >= FEWEST_ARGUMENTS;
    root(trace, moves).or_else(|| (1..trace.calls.len()).find(could_solve))
}

/// How deep a recursion goes that puts out no move itself, but hands back this many, or branches enough, with pegs
/// for arguments, to have found them.
pub fn depth_of_gathering(trace: &Trace, moves: usize) -> Option<usize> {
    let root = &trace.calls[root(trace, moves)?];
    if moves <= 1 || !is_silent(trace, root) {
        return None;
    }
    let mut calls = Vec::new();
    collect_with_depths(trace, root, 1, &mut calls);
    calls.retain(|(call, _)| call.function == root.function);
    let &(innermost, depth) = calls.iter().max_by_key(|&&(_, depth)| depth)?;

    let varies = |&slot: &usize| {
        calls
            .iter()
            .any(|(call, _)| call.arguments.get(slot) != root.arguments.get(slot))
    };
    let varies_pegs = (0..root.arguments.len()).filter(varies).count() >= FEWEST_ARGUMENTS;
    let hands_them_back = root.result_length >= moves;
    let has_gathered = if 2 * calls.len() >= moves {
        hands_them_back || varies_pegs
    } else {
        // In a countdown round a loop, the innermost call already has all the moves.
        hands_them_back && innermost.result_length < moves
    };
    has_gathered.then_some(depth)
}

fn collect_with_depths<'a>(
    trace: &'a Trace,
    call: &'a Call,
    depth: usize,
    found: &mut Vec<(&'a Call, usize)>,
) {
    found.push((call, depth));
    for callee in trace.callees(call) {
        collect_with_depths(trace, callee, depth + 1, found);
    }
}

/// Whether the recursion ran to its end, and put out no move on the way.
pub fn has_only_planned(
    trace: &Trace,
    moves: usize,
    source: &Source,
    routines: &[Routine],
) -> bool {
    let Some(root) = root_or_only_call(trace, moves).map(|id| &trace.calls[id]) else {
        return false;
    };
    let is_recursive = calls_itself(trace, root)
        || routine_named(&root.function, routines)
            .is_some_and(|routine| names_itself(routine, source));
    let has_ended_silently = root.returned && is_silent(trace, root);
    is_recursive && has_ended_silently
}

/// Whether its name comes up again after its heading.
fn names_itself(routine: &Routine, source: &Source) -> bool {
    let lines = routine.first_line..=routine.last_line;
    let words = lines.filter_map(|line| source.words(line)).flatten();
    words.filter(|&word| word == routine.name).count() > 1
}

/// Puts each move into the call behind it, and says whether those calls were found. `trace` has no moves yet.
pub fn place(
    trace: &mut Trace,
    moves: &[Option<Move>],
    source: &Source,
    routines: &[Routine],
) -> bool {
    let Some(root) = root_or_only_call(trace, moves.len()) else {
        return false;
    };
    let routine = routine_named(&trace.calls[root].function, routines);
    for (order, movers) in SHAPES {
        let mut calls = Vec::new();
        collect_movers(trace, root, order, movers, &mut calls);
        if calls.len() != moves.len() {
            continue;
        }
        // A base case has a line of its own for its move, which may name other parameters.
        let (leaves, inner): (Vec<CallWithMove>, Vec<CallWithMove>) =
            std::iter::zip(calls, moves.iter().copied())
                .partition(|&(id, _)| recursive_calls(trace, id).is_empty());
        let (Some(leaf_slots), Some(inner_slots)) =
            (peg_slots(trace, &leaves), peg_slots(trace, &inner))
        else {
            continue;
        };
        for (group, slots) in [(leaves, leaf_slots), (inner, inner_slots)] {
            for (id, asked) in group {
                let names = slots.map(|slot| parameter_name(routine, &trace.calls[id], slot));
                let site = line_naming(trace, id, names, source);
                insert_move(trace, id, CallEvent::Move(asked, site), order);
            }
        }
        return true;
    }
    false
}

/// The calls that stand for a move, in the order of their moves.
fn collect_movers(
    trace: &Trace,
    id: CallId,
    order: MoveOrder,
    movers: Movers,
    found: &mut Vec<CallId>,
) {
    let mut callees = recursive_calls(trace, id);
    if order == MoveOrder::Backwards {
        callees.reverse();
    }
    let has_own_move = match callees.len() {
        0 => movers != Movers::Inner,
        // The middle call is the move.
        3 => false,
        _ => movers != Movers::Leaves,
    };
    let (before, after) = callees.split_at(order.calls_before_the_move(callees.len()));
    for &callee in before {
        collect_movers(trace, callee, order, movers, found);
    }
    if has_own_move {
        found.push(id);
    }
    for &callee in after {
        collect_movers(trace, callee, order, movers, found);
    }
}

/// The two arguments that stand for the pegs of each of these moves. For no moves, any will do.
fn peg_slots(trace: &Trace, moves: &[CallWithMove]) -> Option<[usize; 2]> {
    let Some(&(first, _)) = moves.first() else {
        return Some([0, 0]);
    };
    let call = &trace.calls[first];
    let roles = trace
        .roles
        .get(&call.function)
        .map_or(&[][..], Vec::as_slice);
    // Among few calls, any number can pass for a peg, and so can the size. The likelier arguments are preferred.
    let doubt = |slot: usize| match call.arguments[slot] {
        TraceValue::Peg(..) => 0,
        _ if roles.get(slot) == Some(&Some(Role::Size)) => 2,
        _ => 1,
    };
    let slots = call.arguments.len();
    (0..slots)
        .flat_map(|from| (0..slots).map(move |to| [from, to]))
        .filter(|&[from, to]| from != to || doubt(from) == 0)
        .filter(|&pair| slots_spell(trace, pair, moves))
        .min_by_key(|&[from, to]| doubt(from) + doubt(to))
}

/// Whether these two arguments of each call are the pegs of its move. A number must always mean the same peg.
fn slots_spell(trace: &Trace, [from, to]: [usize; 2], moves: &[CallWithMove]) -> bool {
    let mut pegs_by_number = HashMap::new();
    moves.iter().all(|&(id, asked)| {
        let mut stands_for = |slot: usize, peg| match trace.calls[id].arguments.get(slot) {
            Some(TraceValue::Peg(own, _)) => *own == peg,
            Some(TraceValue::Number(number)) => *pegs_by_number.entry(number).or_insert(peg) == peg,
            _ => false,
        };
        asked.is_some_and(|asked| stands_for(from, asked.from) && stands_for(to, asked.to))
    })
}

/// Empty if it is not known.
fn parameter_name<'a>(routine: Option<&'a Routine>, call: &Call, slot: usize) -> &'a str {
    let parameters = routine.map_or(&[][..], |routine| &routine.parameters);
    // `self` is a parameter whose argument is not kept.
    let hidden = parameters.len().saturating_sub(call.arguments.len());
    parameters
        .get(slot + hidden)
        .map_or("", |parameter| &parameter.name)
}

/// The places of a call's statements that are neither tests nor loops.
pub fn plain_statements(call: &Call) -> impl Iterator<Item = Place> {
    let statements = call.statements.iter();
    statements
        .filter(|statement| statement.kind == StatementKind::Other)
        .map(|statement| statement.place)
}

/// The line that a call ran and that has both names in it. One without a recursive call is preferred.
fn line_naming(trace: &Trace, id: CallId, names: [&str; 2], source: &Source) -> Option<Place> {
    let callees = recursive_calls(trace, id);
    let names_both = |place: &Place| {
        source
            .words(place.line)
            .is_some_and(|words| names.iter().all(|name| words.contains(name)))
    };
    let has_a_call = |&place: &Place| {
        callees
            .iter()
            .any(|&callee| trace.calls[callee].site == Some(place))
    };
    plain_statements(&trace.calls[id])
        .filter(names_both)
        .min_by_key(has_a_call)
}

fn insert_move(trace: &mut Trace, id: CallId, own_move: CallEvent, order: MoveOrder) {
    let callees = recursive_calls(trace, id);
    let next_call = callees.get(order.calls_before_the_move(callees.len()));
    let events = &mut trace.calls[id].events;
    let at = next_call.and_then(|&next| {
        events
            .iter()
            .position(|&event| event == CallEvent::Call(next))
    });
    events.insert(at.unwrap_or(events.len()), own_move);
    if order == MoveOrder::Backwards {
        events.reverse();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Peg;

    /// A call for two disks with its two calls for one.
    fn two_disks() -> Trace {
        let call = |disks, pegs: [char; 3], events| {
            let pegs = pegs
                .map(|letter| TraceValue::Peg(Peg::try_from(letter).unwrap(), letter.to_string()));
            let arguments = [TraceValue::Number(disks)]
                .into_iter()
                .chain(pegs)
                .collect();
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
                events: vec![CallEvent::Call(1)],
                ..Call::default()
            },
            call(
                2,
                ['A', 'C', 'B'],
                vec![CallEvent::Call(2), CallEvent::Call(3)],
            ),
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
                .filter(|event| matches!(event, CallEvent::Move(..)))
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

    #[test]
    fn a_recursion_gathers_moves_only_if_it_puts_none_out() {
        let mut trace = two_disks();
        assert_eq!(depth_of_gathering(&trace, 3), Some(2));
        // Three calls cannot have found this many.
        assert_eq!(depth_of_gathering(&trace, 7), None);
        trace.calls[3].events.push(CallEvent::Move(None, None));
        assert_eq!(depth_of_gathering(&trace, 3), None);
    }
}
