//! Follows a run through rhai's debugger, and tells a trace builder of its calls, statements and moves.

use super::limits;
use super::parsed::is_closure;
use super::returned_moves::{self, ReturnedList};
use super::values::{MoveRequest, array_length, place, summary};
use crate::code::solver::TraceMode;
use crate::code::trace::{
    Bookmark, Call, CallEvent, CallId, MOST_CALLS_KEPT, StatementKind, Trace, TraceBuilder,
    TracedStatement,
};
use crate::puzzle::Move;
use crate::puzzle::judge::Place;
use rhai::debugger::{CallStackFrame, DebuggerEvent};
use rhai::{ASTNode, Array, Dynamic, EvalContext, Expr, Scope, Stmt};

const MOST_VARIABLES_KEPT: usize = 32;
/// The debugger copies every argument, so a solver that carries its list along costs more with each call.
const MOST_ITEMS_COPIED: usize = 20_000_000;

pub struct ScriptTracer {
    mode: TraceMode,
    builder: TraceBuilder,
    /// One for the top level, and one for each call that the builder has open.
    open: Vec<CallNotes>,
    /// The last `print` that was reached.
    print_site: Option<Place>,
    /// When each print was made, in case the prints turn out to be the script's answer.
    prints: Vec<Bookmark>,
    /// The events of calls that returned moves, in case those turn out to be the script's answer.
    returned: Vec<(CallId, Vec<CallEvent>)>,
    deepest_return: Option<usize>,
    lost_change: Option<Place>,
    items_copied: usize,
}

/// What is needed of a call only while it is under way.
#[derive(Default)]
struct CallNotes {
    /// The height of rhai's stack inside it.
    frames: usize,
    statement: Option<Place>,
    /// Where it last wrote something like `[from, to]`.
    pair_site: Option<Place>,
    lists_received: Vec<ReturnedList>,
    /// The statement that first made an array argument longer.
    grew_argument: Option<Place>,
}

/// A move that was read from a print.
pub struct PrintedMove {
    pub print_index: usize,
    pub attempt: Option<Move>,
    pub place: Option<Place>,
}

impl ScriptTracer {
    pub fn new(mode: TraceMode) -> Self {
        Self {
            mode,
            builder: TraceBuilder::keeping(MOST_CALLS_KEPT),
            open: vec![CallNotes::default()],
            print_site: None,
            prints: Vec::new(),
            returned: Vec::new(),
            deepest_return: None,
            lost_change: None,
            items_copied: 0,
        }
    }

    fn gave_up(&self) -> bool {
        self.items_copied > MOST_ITEMS_COPIED
    }

    /// Where only the beginning is wanted, it stops before the calls are too many to keep.
    pub fn wants_to_stop(&self) -> bool {
        match self.mode {
            TraceMode::Showing { moves: Some(_) } if self.builder.is_full() => true,
            _ => self.gave_up(),
        }
    }

    fn innermost(&mut self) -> &mut CallNotes {
        self.open.last_mut().expect("the top level stays open")
    }

    /// Rhai's stack also has frames for native functions. Only a script function begins with an empty statement.
    pub fn observe(&mut self, context: &EvalContext, event: DebuggerEvent, node: ASTNode) {
        let stack = context.global_runtime_state().debugger().call_stack();
        while self.innermost().frames > stack.len() {
            self.unwind();
        }
        let is_in_own_frame = self.innermost().frames == stack.len();
        let own_frame = if is_in_own_frame { stack.last() } else { None };
        if own_frame.is_some_and(|frame| has_a_longer_argument(frame, context.scope())) {
            let notes = self.innermost();
            notes.grew_argument = notes.grew_argument.or(notes.statement);
        }
        match (event, node, own_frame) {
            (DebuggerEvent::FunctionExitWithValue(value), _, Some(frame)) => {
                self.leave(frame, value)
            }
            (DebuggerEvent::FunctionExitWithError(_), _, Some(_)) => self.unwind(),
            (DebuggerEvent::Step | DebuggerEvent::Start, ASTNode::Stmt(Stmt::Noop(_)), None)
                if !stack.is_empty() =>
            {
                self.enter(stack)
            }
            (DebuggerEvent::Step | DebuggerEvent::Start, ..) => self.step(node, context.scope()),
            _ => {}
        }
    }

    fn step(&mut self, node: ASTNode, scope: &Scope) {
        match node {
            ASTNode::Stmt(Stmt::FnCall(call, at)) | ASTNode::Expr(Expr::FnCall(call, at))
                if call.name == "print" =>
            {
                self.print_site = place(*at)
            }
            ASTNode::Expr(Expr::Array(items, at)) if matches!(items.len(), 2 | 3) => {
                self.innermost().pair_site = place(*at)
            }
            ASTNode::Expr(Expr::Map(_, at)) => self.innermost().pair_site = place(*at),
            _ => {}
        }
        let Some(statement) = statement_of(node) else {
            return;
        };
        self.innermost().statement = Some(statement.place);
        self.builder.add_statement(statement);
        if self.mode == TraceMode::Locating {
            self.builder.visit(statement.place);
            if self
                .builder
                .current()
                .is_some_and(|call| call.visits.len() > 1)
            {
                let variables = scope.iter_raw().take(MOST_VARIABLES_KEPT);
                let variables = variables.map(|(name, _, value)| (name.to_owned(), summary(value)));
                self.builder.set_variables(variables.collect());
            }
        }
    }

    fn enter(&mut self, stack: &[CallStackFrame]) {
        let frame = &stack[stack.len() - 1];
        self.items_copied += frame.args.iter().filter_map(array_length).sum::<usize>();
        self.builder.enter(|| {
            let name = frame.fn_name.as_str();
            let function = if is_closure(name) { "closure" } else { name };
            Call::new(
                function,
                frame.args.iter().map(summary).collect(),
                place(frame.pos),
            )
        });
        self.open.push(CallNotes {
            frames: stack.len(),
            ..CallNotes::default()
        });
    }

    fn unwind(&mut self) {
        self.builder.unwind();
        self.open.pop();
    }

    fn leave(&mut self, frame: &CallStackFrame, value: &Dynamic) {
        if ends_with_a_move(value) {
            self.deepest_return = self.deepest_return.max(Some(self.builder.depth()));
        }
        let (id, is_kept) = (self.builder.current_id(), self.builder.current().is_some());
        self.builder.leave(|| summary(value), 0);
        let Some(notes) = self.open.pop() else { return };
        if !value.is_array() {
            self.lost_change = self.lost_change.or(notes.grew_argument);
        }
        if is_kept && let Some(moves) = returned_moves::added_by_call(&frame.args, value) {
            let site = notes.pair_site.or(notes.statement);
            let events = returned_moves::events(&moves, &notes.lists_received, site);
            self.returned.push((id, events));
            self.innermost()
                .lists_received
                .push(ReturnedList { call: id, moves });
        }
    }

    pub fn note_move(&mut self, attempt: Option<Move>, place: Option<Place>) {
        self.builder.add_move(attempt, place);
    }

    /// Gives the place that made the print.
    pub fn note_print(&mut self) -> Option<Place> {
        self.prints.push(self.builder.bookmark());
        self.print_site
    }

    /// Enters the moves that were read from prints into their calls.
    pub fn adopt_prints(&mut self, moves: &[PrintedMove]) {
        for printed in moves.iter().rev() {
            if let Some(&bookmark) = self.prints.get(printed.print_index) {
                self.builder
                    .insert_move(bookmark, printed.attempt, printed.place);
            }
        }
    }

    /// Enters the moves that were returned into their calls.
    pub fn adopt_returns(&mut self) {
        if let Some(depth) = self.deepest_return {
            self.builder.note_yield(depth);
        }
        for (id, events) in self.returned.drain(..) {
            self.builder.replace_events(id, events);
        }
    }

    /// None if following the run cost too much.
    pub fn finish(self) -> Option<Trace> {
        if self.gave_up() {
            return None;
        }
        let trace = self.builder.finish();
        Some(Trace {
            deepest: trace.deepest.min(limits::CALL_DEPTH),
            lost_change: self.lost_change,
            ..trace
        })
    }
}

fn statement_of(node: ASTNode) -> Option<TracedStatement> {
    let (kind, position) = match node {
        ASTNode::Stmt(Stmt::If(branches, at))
            if branches.body.is_empty() && branches.branch.is_empty() =>
        {
            (StatementKind::EmptyTest, *at)
        }
        ASTNode::Stmt(Stmt::If(_, at) | Stmt::Switch(_, at)) => (StatementKind::Test, *at),
        ASTNode::Stmt(Stmt::While(_, at) | Stmt::Do(_, _, at) | Stmt::For(_, at)) => {
            (StatementKind::Loop, *at)
        }
        ASTNode::Stmt(statement) => (StatementKind::Other, statement.position()),
        // A statement that is only an expression is not reported as a statement.
        ASTNode::Expr(Expr::FnCall(call, at)) if call.op_token.is_none() => {
            (StatementKind::Other, *at)
        }
        ASTNode::Expr(expression @ (Expr::Dot(..) | Expr::Array(..))) => {
            (StatementKind::Other, expression.start_position())
        }
        _ => return None,
    };
    Some(TracedStatement {
        kind,
        place: place(position)?,
    })
}

/// Whether an array that the call was given has grown since.
fn has_a_longer_argument(frame: &CallStackFrame, scope: &Scope) -> bool {
    let length_now = |index: usize| {
        // This iterator starts with the newest variable, and the arguments are the oldest.
        let (_, _, value) = scope.iter_raw().nth(scope.len().checked_sub(index + 1)?)?;
        array_length(value)
    };
    let mut arguments = frame.args.iter().enumerate();
    arguments.any(|(index, given)| {
        array_length(given).is_some_and(|length| length_now(index) > Some(length))
    })
}

/// An item of a returned list may also be a move in words.
fn ends_with_a_move(value: &Dynamic) -> bool {
    let is_move = |item: &Dynamic| item.is_string() || MoveRequest::from_item(item).is_some();
    value
        .read_lock::<Array>()
        .is_some_and(|items| items.last().is_some_and(is_move))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::rhai::testing::{SOLVER, observe};

    /// The calls with the lines of their moves, as in `solve(4)`.
    fn outline(trace: &Trace, id: CallId) -> String {
        let shown = |event: &CallEvent| match *event {
            CallEvent::Call(callee) => outline(trace, callee),
            CallEvent::Move(_, place) => place.unwrap().line.to_string(),
        };
        let events: Vec<String> = trace.calls[id].events.iter().map(shown).collect();
        format!("{}({})", trace.calls[id].function, events.join(" "))
    }

    #[test]
    fn a_move_lies_between_its_calls_whether_it_is_made_printed_or_returned() {
        let printing = SOLVER.replace("move_disk(from, to)", "print(`${from} -> ${to}`)");
        let returning = "fn solve(n, from, to, via) {
            if n == 0 { return []; }
            solve(n - 1, from, via, to)
                + [[from, to]]
                + solve(n - 1, via, to, from)
        }";
        for text in [SOLVER, &printing, returning] {
            let trace = observe(text, 2).trace;
            assert_eq!(
                outline(&trace, 1),
                "solve(solve(solve() 4 solve()) 4 solve(solve() 4 solve()))"
            );
            assert_eq!((trace.deepest, trace.deepest_yield), (3, Some(2)));
        }
    }

    #[test]
    fn a_call_that_ends_in_a_caught_error_is_left() {
        let trace = observe("fn f() { throw 1; } try { f(); } catch {} move(1, 3);", 1).trace;
        assert_eq!(outline(&trace, 0), "(f() 1)");
        assert!(!trace.calls[1].returned);
    }
}
