//! Builds a trace from what happens in a run, told in order.

use super::{Call, CallEvent, CallId, Trace, TraceValue, TracedStatement};
use crate::puzzle::Move;
use crate::puzzle::judge::Place;

/// Bounds the statements that are kept of each call.
const MOST_STATEMENTS_KEPT: usize = 32;

pub struct TraceBuilder {
    trace: Trace,
    /// The calls under way, without the top level.
    open: Vec<CallId>,
    most_calls: usize,
}

/// A moment of the run, at which a move can be put in afterwards.
#[derive(Clone, Copy)]
pub struct Bookmark {
    call: CallId,
    events_before: usize,
    depth: usize,
}

impl TraceBuilder {
    /// Past `most_calls` all calls are dropped, and only the counts go on. Calls and results are therefore given as
    /// closures, which are not run from then on.
    pub fn keeping(most_calls: usize) -> Self {
        let top_level = Call::default();
        Self {
            trace: Trace {
                calls: vec![top_level],
                ..Trace::default()
            },
            open: Vec::new(),
            most_calls,
        }
    }

    pub fn is_full(&self) -> bool {
        self.trace.calls.len() >= self.most_calls
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    pub fn current_id(&self) -> CallId {
        self.open.last().copied().unwrap_or(0)
    }

    /// The innermost call under way. None once calls are no longer kept.
    pub fn current(&self) -> Option<&Call> {
        self.trace.calls.get(self.current_id())
    }

    fn current_mut(&mut self) -> Option<&mut Call> {
        let id = self.current_id();
        self.trace.calls.get_mut(id)
    }

    pub fn enter(&mut self, call: impl FnOnce() -> Call) {
        self.trace.calls_made += 1;
        let id = self.trace.calls_made as CallId;
        if id > self.most_calls {
            self.trace.calls = Vec::new();
        } else if let Some(caller) = self.current_mut() {
            caller.events.push(CallEvent::Call(id));
            self.trace.calls.push(call());
        }
        self.open.push(id);
        self.trace.deepest = self.trace.deepest.max(self.depth());
    }

    /// The current call returns. At the top level nothing happens.
    pub fn leave(&mut self, result: impl FnOnce() -> TraceValue, result_length: usize) {
        let Some(id) = self.open.pop() else { return };
        if let Some(call) = self.trace.calls.get_mut(id) {
            call.returned = true;
            call.result = Some(result());
            call.result_length = result_length;
        }
    }

    /// The current call is ended by an error.
    pub fn unwind(&mut self) {
        self.open.pop();
    }

    pub fn add_statement(&mut self, statement: TracedStatement) {
        if let Some(call) = self.current_mut()
            && call.statements.len() < MOST_STATEMENTS_KEPT
        {
            call.statements.push(statement);
        }
    }

    /// Counts that the current call has begun the statement at this place.
    pub fn visit(&mut self, place: Place) {
        let Some(call) = self.current_mut() else {
            return;
        };
        call.last_line = Some(place.line);
        match call.visits.iter_mut().find(|(known, _)| *known == place) {
            Some((_, count)) => *count += 1,
            None => call.visits.push((place, 1)),
        }
    }

    pub fn set_variables(&mut self, variables: Vec<(String, TraceValue)>) {
        if let Some(call) = self.current_mut() {
            call.variables = variables;
        }
    }

    pub fn add_move(&mut self, attempt: Option<Move>, place: Option<Place>) {
        self.insert_move(self.bookmark(), attempt, place);
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            call: self.current_id(),
            events_before: self.current().map_or(0, |call| call.events.len()),
            depth: self.depth(),
        }
    }

    /// This makes later bookmarks wrong, so insert the last move first.
    pub fn insert_move(&mut self, at: Bookmark, attempt: Option<Move>, place: Option<Place>) {
        self.note_yield(at.depth);
        if let Some(call) = self.trace.calls.get_mut(at.call) {
            call.events
                .insert(at.events_before, CallEvent::Move(attempt, place));
        }
    }

    /// Notes that a call at this depth made, printed or returned a move.
    pub fn note_yield(&mut self, depth: usize) {
        self.trace.deepest_yield = self.trace.deepest_yield.max(Some(depth));
    }

    pub fn replace_events(&mut self, id: CallId, events: Vec<CallEvent>) {
        if let Some(call) = self.trace.calls.get_mut(id) {
            call.events = events;
        }
    }

    pub fn finish(self) -> Trace {
        self.trace
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enter(builder: &mut TraceBuilder, function: &str) {
        builder.enter(|| Call::new(function, Vec::new(), None));
    }

    #[test]
    fn calls_nest_and_only_those_that_return_are_finished() {
        let mut builder = TraceBuilder::keeping(10);
        enter(&mut builder, "outer");
        enter(&mut builder, "first");
        builder.leave(|| TraceValue::Number(1), 0);
        builder.add_move(None, None);
        enter(&mut builder, "second");
        builder.unwind();
        let trace = builder.finish();
        assert_eq!(
            trace.calls[1].events,
            [
                CallEvent::Call(2),
                CallEvent::Move(None, None),
                CallEvent::Call(3)
            ]
        );
        assert_eq!(trace.calls[2].result, Some(TraceValue::Number(1)));
        assert_eq!((trace.deepest, trace.deepest_yield), (2, Some(1)));
        let unfinished: Vec<&str> = trace
            .unfinished_calls()
            .iter()
            .map(|call| &*call.function)
            .collect();
        assert_eq!(unfinished, ["outer", "second"]);
    }

    #[test]
    fn a_move_can_be_put_in_afterwards() {
        let mut builder = TraceBuilder::keeping(10);
        let before_the_call = builder.bookmark();
        enter(&mut builder, "f");
        builder.insert_move(before_the_call, None, None);
        assert_eq!(
            builder.finish().calls[0].events,
            [CallEvent::Move(None, None), CallEvent::Call(1)]
        );
    }

    #[test]
    fn too_many_calls_are_counted_and_not_kept() {
        let mut builder = TraceBuilder::keeping(1);
        enter(&mut builder, "f");
        builder.enter(|| unreachable!());
        builder.add_move(None, None);
        builder.leave(|| unreachable!(), 0);
        let trace = builder.finish();
        assert!(trace.calls.is_empty());
        assert_eq!((trace.calls_made, trace.deepest_yield), (2, Some(2)));
    }
}
