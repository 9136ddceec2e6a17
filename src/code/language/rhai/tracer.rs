//! Follows a run through rhai's debugger, and builds its tree of calls.

use super::host::Host;
use super::returned_moves::{self, Moves};
use super::values::{Request, place, summary};
use crate::code::solver::TraceMode;
use crate::code::trace::{Call, CallId, Event, Statement, StatementKind, Trace};
use crate::puzzle::Move;
use crate::puzzle::judge::Place;
use rhai::debugger::{CallStackFrame, DebuggerCommand, DebuggerEvent};
use rhai::{ASTNode, Array, Dynamic, Engine, EvalContext, Expr, Scope, Stmt};
use std::rc::Rc;

const MOST_CALLS_KEPT: usize = 150_000;
const MOST_STATEMENTS_KEPT: usize = 32;
/// The debugger copies every argument, so a solver that carries its list along costs more with each call.
const MOST_ITEMS_COPIED: usize = 20_000_000;

pub struct Tracer {
    trace: Trace,
    /// The calls under way, the top level first.
    open: Vec<OpenCall>,
    /// The last `print` that was reached.
    print_site: Option<Place>,
    /// For each print: its call, its position among that call's events, and its depth.
    prints: Vec<(CallId, usize, usize)>,
    /// The events of calls that returned moves, for use if those turn out to be the script's answer.
    returned: Vec<(CallId, Vec<Event>)>,
    deepest_return: Option<usize>,
    items_copied: usize,
    trace_mode: TraceMode,
}

#[derive(Default)]
struct OpenCall {
    id: CallId,
    /// The height of rhai's stack inside it.
    frames: usize,
    statement: Option<Place>,
    /// Where it last wrote something like `[from, to]`.
    pair_site: Option<Place>,
    lists_received: Vec<(CallId, Moves)>,
    /// The statement that first made an array argument longer.
    grew_argument: Option<Place>,
}

pub fn attach(engine: &mut Engine, host: &Rc<Host>) {
    let host = Rc::clone(host);
    #[expect(
        deprecated,
        reason = "rhai marks its debugger as volatile; the version is pinned"
    )]
    engine.register_debugger(
        |_, debugger| debugger,
        move |context, event, node, _, _| {
            if let Some(tracer) = &mut host.state.borrow_mut().tracer {
                tracer.observe(&context, event, node);
                if tracer.gave_up() || tracer.has_enough() {
                    host.fuel.set(0);
                }
            }
            Ok(DebuggerCommand::StepInto)
        },
    );
}

fn length(value: &Dynamic) -> Option<usize> {
    Some(value.read_lock::<Array>()?.len())
}

/// An item of a returned list may also be a move in words.
fn is_move(item: &Dynamic) -> bool {
    item.is_string() || Request::from_item(item).is_some()
}

impl Tracer {
    pub fn new(trace_mode: TraceMode) -> Self {
        let trace = Trace {
            calls: vec![Call::default()],
            ..Trace::default()
        };
        Self {
            trace,
            open: vec![OpenCall::default()],
            print_site: None,
            prints: Vec::new(),
            returned: Vec::new(),
            deepest_return: None,
            items_copied: 0,
            trace_mode,
        }
    }

    fn gave_up(&self) -> bool {
        self.items_copied > MOST_ITEMS_COPIED
    }

    /// Where only the beginning is wanted, it stops before the calls are too many to keep.
    fn has_enough(&self) -> bool {
        matches!(self.trace_mode, TraceMode::Showing { moves: Some(_) })
            && self.trace.calls.len() >= MOST_CALLS_KEPT
    }

    fn depth(&self) -> usize {
        self.open.len() - 1
    }

    fn innermost(&mut self) -> &mut OpenCall {
        self.open.last_mut().expect("the top level stays open")
    }

    fn current(&mut self) -> Option<&mut Call> {
        let id = self.innermost().id;
        self.trace.calls.get_mut(id)
    }

    /// Rhai's stack also has frames for native functions. Only a script function begins with an empty statement.
    fn observe(&mut self, context: &EvalContext, event: DebuggerEvent, node: ASTNode) {
        let stack = context.global_runtime_state().debugger().call_stack();
        while self.innermost().frames > stack.len() {
            self.open.pop();
        }
        let own_frame = stack
            .last()
            .filter(|_| self.innermost().frames == stack.len());
        if let Some(frame) = own_frame {
            let length_now = |index: usize| {
                // This iterator starts with the newest variable, and the arguments are the oldest.
                length(
                    context
                        .scope()
                        .iter_raw()
                        .nth(context.scope().len().checked_sub(index + 1)?)?
                        .2,
                )
            };
            if frame.args.iter().enumerate().any(|(index, given)| {
                length(given).is_some_and(|given| length_now(index) > Some(given))
            }) {
                let open = self.innermost();
                open.grew_argument = open.grew_argument.or(open.statement);
            }
        }
        match (event, node, own_frame) {
            (DebuggerEvent::FunctionExitWithValue(value), _, Some(frame)) => {
                self.leave(frame, value)
            }
            (DebuggerEvent::FunctionExitWithError(_), _, Some(_)) => _ = self.open.pop(),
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
                self.note_pair(place(*at))
            }
            ASTNode::Expr(Expr::Map(_, at)) => self.note_pair(place(*at)),
            _ => {}
        }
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
            _ => return,
        };
        let Some(place) = place(position) else { return };
        self.innermost().statement = Some(place);
        let is_locating = self.trace_mode == TraceMode::Locating;
        if let Some(call) = self.current().filter(|_| is_locating) {
            call.visit(place);
            call.last_line = Some(place.line);
            if call.visits.len() > 1 {
                call.variables = scope
                    .iter_raw()
                    .map(|(name, _, value)| (name.to_owned(), summary(value)))
                    .take(32)
                    .collect();
            }
        }
        if let Some(call) = self
            .current()
            .filter(|call| call.statements.len() < MOST_STATEMENTS_KEPT)
        {
            call.statements.push(Statement { kind, place });
        }
    }

    fn note_pair(&mut self, site: Option<Place>) {
        self.innermost().pair_site = site;
    }

    fn enter(&mut self, stack: &[CallStackFrame]) {
        let frame = &stack[stack.len() - 1];
        self.trace.calls_made += 1;
        self.items_copied += frame.args.iter().filter_map(length).sum::<usize>();
        let id = self.trace.calls_made as CallId;
        if id > MOST_CALLS_KEPT {
            self.trace.calls = Vec::new();
        } else if let Some(parent) = self.current() {
            parent.events.push(Event::Call(id));
            let function = if frame.fn_name.contains('$') {
                "closure".to_owned()
            } else {
                frame.fn_name.to_string()
            };
            self.trace.calls.push(Call {
                function,
                arguments: frame.args.iter().map(summary).collect(),
                site: place(frame.pos),
                ..Call::default()
            });
        }
        self.open.push(OpenCall {
            id,
            frames: stack.len(),
            ..OpenCall::default()
        });
        self.trace.deepest = self
            .trace
            .deepest
            .max(self.depth().min(super::limits::CALL_DEPTH));
    }

    fn leave(&mut self, frame: &CallStackFrame, value: &Dynamic) {
        if value
            .read_lock::<Array>()
            .is_some_and(|items| items.last().is_some_and(is_move))
        {
            self.deepest_return = self.deepest_return.max(Some(self.depth()));
        }
        if let Some(call) = self.current() {
            (call.returned, call.result) = (true, Some(summary(value)));
        }
        let Some(open) = self.open.pop() else { return };
        if !value.is_array() {
            self.trace.lost_change = self.trace.lost_change.or(open.grew_argument);
        }
        if open.id >= self.trace.calls.len() {
            return;
        }
        let own = returned_moves::moves_in(value).map(|moves| {
            // A list that was handed in and comes back longer starts with other calls' moves.
            let handed_in = frame
                .args
                .iter()
                .filter_map(returned_moves::moves_in)
                .find(|given| moves.starts_with(given));
            moves[handed_in.map_or(0, |given| given.len())..].to_vec()
        });
        if let Some(own) = own {
            self.returned.push((
                open.id,
                returned_moves::events(
                    &own,
                    &open.lists_received,
                    open.pair_site.or(open.statement),
                ),
            ));
            self.innermost().lists_received.push((open.id, own));
        }
    }

    fn note_yield(&mut self, depth: usize) {
        self.trace.deepest_yield = self.trace.deepest_yield.max(Some(depth));
    }

    pub fn attempt(&mut self, request: &Request, place: Option<Place>) {
        self.note_yield(self.depth());
        if let Some(call) = self.current() {
            call.events.push(Event::Move(request.as_move(), place));
        }
    }

    /// Notes a print, and gives the place that made it.
    pub fn print(&mut self) -> Option<Place> {
        let position = self.current().map_or(0, |call| call.events.len());
        let id = self.innermost().id;
        self.prints.push((id, position, self.depth()));
        self.print_site
    }

    /// Enters the moves that were read from prints, given by the index of the print, into their calls.
    pub fn adopt_prints(&mut self, moves: &[(usize, Option<Move>, Option<Place>)]) {
        // Last first, so that the noted positions stay true.
        for &(print, attempt, place) in moves.iter().rev() {
            let Some(&(id, position, depth)) = self.prints.get(print) else {
                continue;
            };
            self.note_yield(depth);
            if let Some(call) = self.trace.calls.get_mut(id) {
                call.events.insert(position, Event::Move(attempt, place));
            }
        }
    }

    /// Enters the moves that were returned into their calls.
    pub fn adopt_returns(&mut self) {
        self.trace.deepest_yield = self.deepest_return;
        for (id, events) in self.returned.drain(..) {
            if let Some(call) = self.trace.calls.get_mut(id) {
                call.events = events;
            }
        }
    }

    /// None if following the run cost too much.
    pub fn finish(self) -> Option<Trace> {
        (!self.gave_up()).then_some(self.trace)
    }
}
