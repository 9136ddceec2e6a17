//! The tree of a run's calls, and the questions that are asked of it.

use super::value::joined;
use super::{Role, TraceValue};
use crate::puzzle::Move;
use crate::puzzle::judge::Place;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// A base case may make the moves of two disks, or of three, without a loop.
const MOST_MOVES_WRITTEN_OUT: usize = 7;
/// A loop of moves makes more than one in this many of a run's moves.
const LOOP_MAKES_ONE_IN: usize = 4;

/// An index into [`Trace::calls`]. A call has a higher one than its caller.
pub type CallId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum CallEvent {
    Call(CallId),
    /// A move that was asked for, legal or not. It is None if one of its pegs does not exist.
    Move(Option<Move>, Option<Place>),
}

impl CallEvent {
    pub fn callee(self) -> Option<CallId> {
        match self {
            Self::Call(id) => Some(id),
            Self::Move(..) => None,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Call {
    pub function: String,
    pub arguments: Vec<TraceValue>,
    /// Where it was called from; None for the call that the tool made.
    pub site: Option<Place>,
    pub events: Vec<CallEvent>,
    pub returned: bool,
    pub result: Option<TraceValue>,
    /// How many moves its result has room for.
    #[serde(skip)]
    pub result_length: usize,
    pub last_line: Option<u64>,
    /// The first statements of its own that ran.
    pub statements: Vec<TracedStatement>,
    /// How often each statement of its own was begun. Like `variables`, it is only sure to be kept while a fault is located.
    pub visits: Vec<(Place, u32)>,
    /// As they last stood, where the language shows them.
    pub variables: Vec<(String, TraceValue)>,
}

impl Call {
    pub fn new(
        function: impl Into<String>,
        arguments: Vec<TraceValue>,
        site: Option<Place>,
    ) -> Self {
        Self {
            function: function.into(),
            arguments,
            site,
            ..Self::default()
        }
    }

    pub fn callee_ids(&self) -> impl Iterator<Item = CallId> {
        self.events.iter().filter_map(|event| event.callee())
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.function, joined(&self.arguments))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TracedStatement {
    pub kind: StatementKind,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StatementKind {
    Test,
    /// An `if` with nothing in it.
    EmptyTest,
    Loop,
    Other,
}

/// The calls of a run. The first stands for the script's top level.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trace {
    /// Empty if there were too many to keep.
    pub calls: Vec<Call>,
    pub calls_made: u64,
    pub deepest: usize,
    /// The deepest nesting of a call that made, printed or returned a move.
    pub deepest_yield: Option<usize>,
    /// A statement that added to an array argument, in a call that then did not return an array.
    pub lost_change: Option<Place>,
    /// What each function's parameters stand for, as far as their names and the entry tell.
    pub roles: BTreeMap<String, Vec<Option<Role>>>,
}

impl Trace {
    /// The calls that were under way when the run was cut short, outermost first.
    pub fn unfinished_calls(&self) -> Vec<&Call> {
        let unfinished_callee = |call: &&Call| {
            let last = call.events.last()?.callee()?;
            self.calls.get(last).filter(|callee| !callee.returned)
        };
        std::iter::successors(self.calls.first(), unfinished_callee)
            .skip(1)
            .collect()
    }

    pub fn callees<'a>(&'a self, call: &'a Call) -> impl Iterator<Item = &'a Call> {
        call.callee_ids().filter_map(|id| self.calls.get(id))
    }

    pub fn argument<'a>(&self, call: &'a Call, role: Role) -> Option<&'a TraceValue> {
        let roles = self.roles.get(&call.function)?;
        let slot = roles.iter().position(|&found| found == Some(role))?;
        call.arguments.get(slot)
    }

    /// The moves that were asked for, in order.
    pub fn moves(&self) -> Vec<(Option<Move>, Option<Place>)> {
        if self.calls.is_empty() {
            return Vec::new();
        }
        let mut moves = Vec::new();
        let mut pending = vec![CallEvent::Call(0)];
        while let Some(event) = pending.pop() {
            match event {
                CallEvent::Call(id) => pending.extend(self.calls[id].events.iter().rev()),
                CallEvent::Move(attempt, place) => moves.push((attempt, place)),
            }
        }
        moves
    }

    /// Moves are numbered from 1.
    pub fn place_of_move(&self, number: u128) -> Option<Place> {
        let index = usize::try_from(number.checked_sub(1)?).ok()?;
        self.moves().get(index)?.1
    }

    /// Forgets the places beyond a source's last line, and puts what the tool's own calls did in their place.
    pub fn hide_beyond(&mut self, last_line: u64, is_the_tools: impl Fn(&Call) -> bool) {
        let is_own = |place: &Place| place.line <= last_line;
        // Callees first, so that the events taken from them are already clean.
        for id in (0..self.calls.len()).rev() {
            let mut shown = Vec::new();
            for &event in &self.calls[id].events {
                match event {
                    CallEvent::Call(callee) if is_the_tools(&self.calls[callee]) => {
                        shown.extend(&self.calls[callee].events)
                    }
                    CallEvent::Call(_) => shown.push(event),
                    CallEvent::Move(attempt, place) => {
                        shown.push(CallEvent::Move(attempt, place.filter(is_own)))
                    }
                }
            }
            self.calls[id].events = shown;
        }
        for call in &mut self.calls {
            call.site = call.site.filter(is_own);
            call.statements.retain(|statement| is_own(&statement.place));
        }
    }

    /// Whether one call makes a good part of the moves itself or through helpers, as only a loop can.
    pub fn has_a_loop_of_moves(&self) -> bool {
        let callers = self.callers();
        let recursive = self.recursive_functions(&callers);
        let own_moves = |call: &Call| call.events.len() - call.callee_ids().count();
        let mut moves: Vec<usize> = self.calls.iter().map(own_moves).collect();
        let total: usize = moves.iter().sum();
        // A helper's moves count as its caller's.
        for id in (1..self.calls.len()).rev() {
            if !recursive.contains(&self.calls[id].function) {
                moves[callers[id]] += std::mem::take(&mut moves[id]);
            }
        }
        moves
            .iter()
            .any(|&own| own > MOST_MOVES_WRITTEN_OUT && LOOP_MAKES_ONE_IN * own > total)
    }

    /// The caller of each call.
    fn callers(&self) -> Vec<CallId> {
        let mut callers = vec![0; self.calls.len()];
        for (id, call) in self.calls.iter().enumerate() {
            for callee in call
                .callee_ids()
                .filter(|&callee| callee < self.calls.len())
            {
                callers[callee] = id;
            }
        }
        callers
    }

    /// The functions that were called while a call of their own was under way.
    fn recursive_functions(&self, callers: &[CallId]) -> BTreeSet<&String> {
        let caller_of = |&id: &CallId| (id > 0).then(|| callers[id]);
        let mut recursive = BTreeSet::new();
        for (id, call) in self.calls.iter().enumerate() {
            let mut above = std::iter::successors(caller_of(&id), caller_of);
            if !recursive.contains(&call.function)
                && above.any(|caller| self.calls[caller].function == call.function)
            {
                recursive.insert(&call.function);
            }
        }
        recursive
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each call as its function and its events.
    fn trace(calls: &[(&str, &[CallEvent])]) -> Trace {
        let call = |&(function, events): &(&str, &[CallEvent])| Call {
            events: events.to_vec(),
            ..Call::new(function, Vec::new(), None)
        };
        Trace {
            calls: calls.iter().map(call).collect(),
            ..Trace::default()
        }
    }

    fn move_in(line: u64) -> CallEvent {
        CallEvent::Move(None, Some(Place::line(line)))
    }

    #[test]
    fn moves_are_numbered_in_the_order_they_were_made() {
        let trace = trace(&[
            ("", &[move_in(7), CallEvent::Call(1), move_in(9)]),
            ("f", &[move_in(2)]),
        ]);
        let lines =
            [0, 1, 2, 3, 4].map(|number| trace.place_of_move(number).map(|place| place.line));
        assert_eq!(lines, [None, Some(7), Some(2), Some(9), None]);
    }

    #[test]
    fn the_tools_calls_give_way_to_what_they_did() {
        let mut trace = trace(&[
            ("", &[CallEvent::Call(1)]),
            ("tool", &[move_in(20), CallEvent::Call(2)]),
            ("own", &[]),
        ]);
        trace.hide_beyond(10, |call| call.function == "tool");
        assert_eq!(
            trace.calls[0].events,
            [CallEvent::Move(None, None), CallEvent::Call(2)]
        );
    }

    #[test]
    fn a_loop_has_the_moves_of_its_helpers_but_not_those_of_a_recursion() {
        let four_moves = [move_in(1); 4];
        let four_and_a_call = [&four_moves[..], &[CallEvent::Call(2)]].concat();
        let calling = |callee| {
            trace(&[
                ("", &[CallEvent::Call(1)]),
                ("f", &four_and_a_call),
                (callee, &four_moves),
            ])
        };
        assert!(calling("helper").has_a_loop_of_moves());
        assert!(!calling("f").has_a_loop_of_moves());
    }
}
