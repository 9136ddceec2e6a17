//! A call that was verified once is applied, not run again. docs/explanations.md says why that is sound.
//!
//! The script is left as it is. Rhai's debugger reports each call, and a call is skipped by answering
//! its first step with a `return`.

use super::engine::Answer;
use super::host::{Host, State};
use super::values::summary;
use super::{call_key, limits};
use crate::code::trace::Call;
use crate::puzzle::Board;
use rhai::debugger::{CallStackFrame, DebuggerCommand, DebuggerEvent};
use rhai::{ASTNode, Array, Dynamic, Engine, EvalAltResult, EvalContext, Position, Stmt};
use std::collections::HashMap;
use std::rc::Rc;

const MOST_CALLS_REMEMBERED: usize = 50_000;
/// A solver that hands a long list from call to call has nothing to skip, and is slow to follow.
const LONGEST_ARRAY: usize = 1000;

/// A function's name, its arguments, and the script's constants.
type Key = Vec<u8>;

/// What a call did. Larger disks never hinder smaller ones, so only the disks up to the largest it moved matter.
struct Effect {
    before: Board,
    after: Board,
    moves: u128,
    result: Dynamic,
    /// How much deeper than itself it nested.
    depth: usize,
}

/// The calls verified so far. They hold for every size of one puzzle's rules.
#[derive(Default)]
pub struct Memory(HashMap<Key, Effect>);

struct OpenCall {
    /// None once it is known that it may not be remembered.
    key: Option<Key>,
    frames: usize,
    level: usize,
    deepest_level: usize,
    has_begun: bool,
    board: Board,
    moves_before: u128,
    reads_before: u64,
    printed_before: usize,
    largest_moved: u8,
}

/// One run by induction.
pub struct Induction {
    open: Vec<OpenCall>,
    /// The moves that may still be made one by one before the attempt is given up.
    moves_left: u32,
    pub skipped_moves: bool,
    pub gave_up: bool,
    /// The calls under way when the run failed.
    pub calls_at_failure: Vec<String>,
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
            let mut state = host.state.borrow_mut();
            let Some(mut induction) = state.induction.take() else {
                return Ok(DebuggerCommand::Continue);
            };
            let answer = induction.observe(&host, &mut state, &context, event, node);
            if induction.gave_up {
                host.fuel.set(0);
            }
            state.induction = Some(induction);
            answer.map(|()| DebuggerCommand::StepInto)
        },
    );
}

fn frames<'a>(context: &'a EvalContext) -> &'a [CallStackFrame] {
    context.global_runtime_state().debugger().call_stack()
}

fn key(context: &EvalContext, frame: &CallStackFrame) -> Option<Key> {
    let mut key = Vec::with_capacity(96);
    call_key::spell_text(&frame.fn_name, &mut key)?;
    frame
        .args
        .iter()
        .try_for_each(|argument| call_key::spell(argument, &mut key))?;
    key.push(b';');
    if let Some(constants) = &context.global_runtime_state().constants {
        for (name, value) in constants.borrow().iter() {
            call_key::spell_text(name, &mut key)?;
            call_key::spell(value, &mut key)?;
        }
    }
    Some(key)
}

fn is_long(value: &Dynamic) -> bool {
    value
        .read_lock::<Array>()
        .is_some_and(|items| items.len() > LONGEST_ARRAY)
}

impl Induction {
    pub fn new(most_moves: u32) -> Self {
        Self {
            open: Vec::new(),
            moves_left: most_moves,
            skipped_moves: false,
            gave_up: false,
            calls_at_failure: Vec::new(),
        }
    }

    pub fn note_move(&mut self, disk_size: u8) {
        self.gave_up |= self.moves_left == 0;
        self.moves_left = self.moves_left.saturating_sub(1);
        self.credit(disk_size, 0);
    }

    fn credit(&mut self, largest_moved: u8, deepest_level: usize) {
        if let Some(call) = self.open.last_mut() {
            call.largest_moved = call.largest_moved.max(largest_moved);
            call.deepest_level = call.deepest_level.max(deepest_level);
        }
    }

    fn observe(
        &mut self,
        host: &Host,
        state: &mut State,
        context: &EvalContext,
        event: DebuggerEvent,
        node: ASTNode,
    ) -> Answer<()> {
        let stack = frames(context);
        let Some(frame) = stack.last() else {
            return Ok(());
        };
        let own_frames = self.open.last().map_or(0, |call| call.frames);
        // Every call reports its exit. Should one not, nothing here can be trusted.
        self.gave_up |= own_frames > stack.len();
        match (event, node) {
            (DebuggerEvent::FunctionExitWithError(_), _) => self.fail(stack),
            (DebuggerEvent::FunctionExitWithValue(result), _) if own_frames == stack.len() => {
                self.leave(host, state, key(context, frame), result)
            }
            (DebuggerEvent::Step | DebuggerEvent::Start, ASTNode::Stmt(Stmt::Noop(_)))
                if own_frames < stack.len() =>
            {
                self.enter(host, state, context, frame)
            }
            (DebuggerEvent::Step, _) => {
                if let Some(result) = self.skip(host, state) {
                    return Err(EvalAltResult::Return(result, Position::NONE).into());
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, host: &Host, state: &State, context: &EvalContext, frame: &CallStackFrame) {
        self.gave_up |= frame.args.iter().any(is_long);
        // `x.f()` and `f!()` reach values that are not among their arguments.
        let sees_only_arguments =
            context.this_ptr().is_none() && context.scope().len() == frame.args.len();
        self.open.push(OpenCall {
            key: key(context, frame).filter(|_| sees_only_arguments),
            frames: frames(context).len(),
            level: context.call_level(),
            deepest_level: context.call_level(),
            has_begun: false,
            board: *state.judge.board(),
            moves_before: state.judge.moves(),
            reads_before: host.reads.get(),
            printed_before: state.printed_bytes,
            largest_moved: 0,
        });
    }

    /// Applies the call that is about to begin, if it is known, and gives its result.
    fn skip(&mut self, host: &Host, state: &mut State) -> Option<Dynamic> {
        let call = self.open.last_mut().filter(|call| !call.has_begun)?;
        call.has_begun = true;
        let memory = host.memory.borrow();
        let effect = memory.0.get(call.key.as_ref()?)?;
        let (disks, deepest_level) = (effect.before.disk_count(), call.level + effect.depth);
        let fits = state.fault.is_none()
            && deepest_level <= limits::CALL_DEPTH
            && state.judge.board().with_only(disks) == effect.before;
        if !fits || !state.judge.leap(&effect.after, effect.moves) {
            return None;
        }
        call.key = None;
        self.credit(disks, deepest_level);
        self.skipped_moves |= effect.moves > 0;
        Some(effect.result.clone())
    }

    fn leave(&mut self, host: &Host, state: &State, key_now: Option<Key>, result: &Dynamic) {
        let Some(call) = self.open.pop() else { return };
        self.credit(call.largest_moved, call.deepest_level);
        self.gave_up |= is_long(result);
        let mut memory = host.memory.borrow_mut();
        let is_pure = host.reads.get() == call.reads_before
            && call.key == key_now
            && call_key::spell(result, &mut Vec::new()).is_some();
        // What it printed may be its moves, and skipping it would lose them.
        let only_printed =
            state.printed_bytes > call.printed_before && state.judge.moves() == call.moves_before;
        if let Some(key) = call.key
            && is_pure
            && !only_printed
            && state.fault.is_none()
            && host.fuel.get() > 0
            && memory.0.len() < MOST_CALLS_REMEMBERED
        {
            let effect = Effect {
                before: call.board.with_only(call.largest_moved),
                after: state.judge.board().with_only(call.largest_moved),
                moves: state.judge.moves() - call.moves_before,
                result: result.clone(),
                depth: call.deepest_level - call.level,
            };
            memory.0.insert(key, effect);
        }
    }

    /// An error can be caught further up, and whether it comes may depend on the depth: no call around it is remembered.
    fn fail(&mut self, stack: &[CallStackFrame]) {
        if self.open.iter().any(|call| call.key.is_some()) || self.calls_at_failure.is_empty() {
            let label = |frame: &CallStackFrame| {
                Call {
                    function: frame.fn_name.to_string(),
                    arguments: frame.args.iter().map(summary).collect(),
                    ..Call::default()
                }
                .to_string()
            };
            self.calls_at_failure = self
                .open
                .iter()
                .filter_map(|call| stack.get(call.frames - 1))
                .map(label)
                .collect();
        }
        self.open.iter_mut().for_each(|call| call.key = None);
        self.open.pop_if(|call| call.frames == stack.len());
    }
}
