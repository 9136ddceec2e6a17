//! Follows a run through rhai's debugger, and builds its tree of calls.

use super::host::Host;
use super::values::{Request, place, summary};
use crate::judge::Place;
use crate::puzzle::Move;
use crate::trace::{Call, CallId, Event, Trace};
use rhai::debugger::{CallStackFrame, DebuggerCommand, DebuggerEvent};
use rhai::{ASTNode, Array, Dynamic, Engine, Expr, Stmt};
use std::rc::Rc;

const MOST_CALLS_KEPT: usize = 150_000;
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
    items_copied: usize,
}

#[derive(Clone, Copy, Default)]
struct OpenCall {
    id: CallId,
    /// The height of rhai's stack inside it.
    frames: usize,
}

pub fn attach(engine: &mut Engine, host: &Rc<Host>) {
    let host = Rc::clone(host);
    #[expect(deprecated, reason = "rhai marks its debugger as volatile; the version is pinned")]
    engine.register_debugger(
        |_, debugger| debugger,
        move |context, event, node, _, _| {
            if let Some(tracer) = &mut host.state.borrow_mut().tracer {
                tracer.observe(context.global_runtime_state().debugger().call_stack(), event, node);
                if tracer.gave_up() {
                    host.fuel.set(0);
                }
            }
            Ok(DebuggerCommand::StepInto)
        },
    );
}

impl Tracer {
    pub fn new() -> Self {
        let trace = Trace { calls: vec![Call::default()], ..Trace::default() };
        Self { trace, open: vec![OpenCall::default()], print_site: None, prints: Vec::new(), items_copied: 0 }
    }

    fn gave_up(&self) -> bool {
        self.items_copied > MOST_ITEMS_COPIED
    }

    fn depth(&self) -> usize {
        self.open.len() - 1
    }

    fn innermost(&self) -> OpenCall {
        self.open.last().copied().unwrap_or_default()
    }

    fn current(&mut self) -> Option<&mut Call> {
        let id = self.innermost().id;
        self.trace.calls.get_mut(id)
    }

    /// Rhai's stack also has frames for native functions. Only a script function begins with an empty statement.
    fn observe(&mut self, stack: &[CallStackFrame], event: DebuggerEvent, node: ASTNode) {
        while self.innermost().frames > stack.len() {
            self.open.pop();
        }
        let is_in_own_frame = self.innermost().frames == stack.len();
        match (event, node, stack.last()) {
            (DebuggerEvent::FunctionExitWithValue(value), _, Some(_)) if is_in_own_frame => self.leave(value),
            (DebuggerEvent::FunctionExitWithError(_), _, Some(_)) if is_in_own_frame => _ = self.open.pop(),
            (DebuggerEvent::Step | DebuggerEvent::Start, ASTNode::Stmt(Stmt::Noop(_)), Some(frame))
                if !is_in_own_frame =>
            {
                self.enter(frame, stack.len())
            }
            (DebuggerEvent::Step | DebuggerEvent::Start, ..) => self.step(node),
            _ => {}
        }
    }

    fn step(&mut self, node: ASTNode) {
        if let ASTNode::Stmt(Stmt::FnCall(call, position)) | ASTNode::Expr(Expr::FnCall(call, position)) = node
            && call.name == "print"
        {
            self.print_site = place(*position);
        }
        if let ASTNode::Stmt(statement) = node
            && !statement.is_noop()
            && let Some(call) = self.current()
        {
            call.last_statement = place(statement.position());
        }
    }

    fn enter(&mut self, frame: &CallStackFrame, frames: usize) {
        self.trace.calls_made += 1;
        self.items_copied +=
            frame.args.iter().filter_map(|argument| Some(argument.read_lock::<Array>()?.len())).sum::<usize>();
        let id = self.trace.calls_made as CallId;
        if id > MOST_CALLS_KEPT {
            self.trace.calls = Vec::new();
        } else if let Some(parent) = self.current() {
            parent.events.push(Event::Call(id));
            let function = if frame.fn_name.contains('$') { "closure".to_owned() } else { frame.fn_name.to_string() };
            self.trace.calls.push(Call {
                function,
                arguments: frame.args.iter().map(summary).collect(),
                site: place(frame.pos),
                ..Call::default()
            });
        }
        self.open.push(OpenCall { id, frames });
        self.trace.deepest = self.trace.deepest.max(self.depth());
    }

    fn leave(&mut self, value: &Dynamic) {
        if value.read_lock::<Array>().is_some_and(|items| items.first().and_then(Request::from_item).is_some()) {
            self.note_yield(self.depth());
        }
        if let Some(call) = self.current() {
            call.returned = true;
        }
        self.open.pop();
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
        self.prints.push((self.innermost().id, position, self.depth()));
        self.print_site
    }

    /// Enters the moves that were read from prints, given by the index of the print, into their calls.
    pub fn adopt_prints(&mut self, moves: &[(usize, Option<Move>, Option<Place>)]) {
        // Last first, so that the noted positions stay true.
        for &(print, attempt, place) in moves.iter().rev() {
            let Some(&(id, position, depth)) = self.prints.get(print) else { continue };
            self.note_yield(depth);
            if let Some(call) = self.trace.calls.get_mut(id) {
                call.events.insert(position, Event::Move(attempt, place));
            }
        }
    }

    /// None if following the run cost too much.
    pub fn finish(self) -> Option<Trace> {
        (!self.gave_up()).then_some(self.trace)
    }
}
