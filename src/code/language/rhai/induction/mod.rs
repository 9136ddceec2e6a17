//! A call that was verified once is applied, not run again. docs/reference/code.md says why that is sound.
//!
//! The script is left as it is. Rhai's debugger reports each call, and a call is skipped by answering
//! its first step with a `return`. Start at [`Induction::observe`].

mod call_key;
#[cfg(test)]
mod tests;

use super::limits;
use super::values::{array_length, summary};
use crate::code::trace::Call;
use crate::puzzle::Board;
use crate::puzzle::judge::Judge;
use call_key::{CallKey, is_plain, key_of};
use rhai::debugger::{CallStackFrame, DebuggerEvent};
use rhai::{ASTNode, Dynamic, EvalContext, Stmt};
use std::collections::HashMap;

/// Bounds the memory that verified calls take.
const MOST_CALLS_REMEMBERED: usize = 50_000;
/// A solver that hands a long list from call to call has nothing to skip, and is slow to follow.
const LONGEST_ARRAY: usize = 1000;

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
pub struct VerifiedCalls(HashMap<CallKey, Effect>);

/// What induction needs of the run at one step.
pub struct RunView<'a> {
    pub judge: &'a mut Judge,
    pub verified: &'a mut VerifiedCalls,
    pub has_fault: bool,
    pub is_stopped: bool,
    /// How often the script has looked at the board or the puzzle.
    pub reads: u64,
    pub printed_bytes: usize,
}

/// A call under way, which may be remembered when it returns.
struct PendingCall {
    /// None once it is known that it may not be remembered.
    key: Option<CallKey>,
    /// The height of the debugger's stack inside it.
    frames: usize,
    /// Its depth as rhai counts it against the limit.
    level: usize,
    deepest_level: usize,
    has_begun: bool,
    largest_moved: u8,
    board_before: Board,
    moves_before: u128,
    reads_before: u64,
    printed_before: usize,
}

impl PendingCall {
    /// Whether applying its effect would do all that running it again does.
    fn is_repeatable(&self, run: &RunView, result: &Dynamic) -> bool {
        let was_cut_short = run.has_fault || run.is_stopped;
        let has_looked = run.reads != self.reads_before;
        // What it printed may be its moves, and skipping it would lose them.
        let only_printed =
            run.printed_bytes > self.printed_before && run.judge.moves() == self.moves_before;
        if was_cut_short || has_looked {
            return false;
        }
        !only_printed && is_plain(result)
    }

    fn effect(&self, judge: &Judge, result: &Dynamic) -> Effect {
        Effect {
            before: self.board_before.with_only(self.largest_moved),
            after: judge.board().with_only(self.largest_moved),
            moves: judge.moves() - self.moves_before,
            result: result.clone(),
            depth: self.deepest_level - self.level,
        }
    }
}

/// One run by induction.
pub struct Induction {
    open: Vec<PendingCall>,
    /// The moves that may still be made one by one before the attempt is given up.
    moves_left: u32,
    pub skipped_moves: bool,
    pub gave_up: bool,
    /// The calls under way when the run failed.
    pub calls_at_failure: Vec<String>,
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

    /// Books what has happened inside the innermost call.
    fn credit(&mut self, largest_moved: u8, deepest_level: usize) {
        if let Some(call) = self.open.last_mut() {
            call.largest_moved = call.largest_moved.max(largest_moved);
            call.deepest_level = call.deepest_level.max(deepest_level);
        }
    }

    /// Takes in one event of the debugger. Gives a result if the innermost call is skipped, and must return it now.
    pub fn observe(
        &mut self,
        run: &mut RunView,
        context: &EvalContext,
        event: DebuggerEvent,
        node: ASTNode,
    ) -> Option<Dynamic> {
        let stack = context.global_runtime_state().debugger().call_stack();
        let frame = stack.last()?;
        let own_frames = self.open.last().map_or(0, |call| call.frames);
        // Every call reports its exit. Should one not, nothing here can be trusted.
        self.gave_up |= own_frames > stack.len();
        match (event, node) {
            (DebuggerEvent::FunctionExitWithError(_), _) => self.fail(stack),
            (DebuggerEvent::FunctionExitWithValue(result), _) if own_frames == stack.len() => {
                self.leave(run, key_of(context, frame), result)
            }
            // Only a script function begins with an empty statement.
            (DebuggerEvent::Step | DebuggerEvent::Start, ASTNode::Stmt(Stmt::Noop(_)))
                if own_frames < stack.len() =>
            {
                self.enter(run, context, frame, stack.len())
            }
            (DebuggerEvent::Step, _) => return self.skip(run),
            _ => {}
        }
        None
    }

    fn enter(
        &mut self,
        run: &RunView,
        context: &EvalContext,
        frame: &CallStackFrame,
        frames: usize,
    ) {
        self.gave_up |= frame.args.iter().any(is_long);
        // `x.f()` and `f!()` reach values that are not among their arguments.
        let sees_only_arguments =
            context.this_ptr().is_none() && context.scope().len() == frame.args.len();
        self.open.push(PendingCall {
            key: if sees_only_arguments {
                key_of(context, frame)
            } else {
                None
            },
            frames,
            level: context.call_level(),
            deepest_level: context.call_level(),
            has_begun: false,
            largest_moved: 0,
            board_before: *run.judge.board(),
            moves_before: run.judge.moves(),
            reads_before: run.reads,
            printed_before: run.printed_bytes,
        });
    }

    /// Applies the call that is about to begin, if it is known, and gives its result.
    fn skip(&mut self, run: &mut RunView) -> Option<Dynamic> {
        let call = self.open.last_mut().filter(|call| !call.has_begun)?;
        call.has_begun = true;
        let effect = run.verified.0.get(call.key.as_ref()?)?;
        let disks = effect.before.disk_count();
        let deepest_level = call.level + effect.depth;
        let fits = deepest_level <= limits::CALL_DEPTH
            && run.judge.board().with_only(disks) == effect.before;
        if run.has_fault || !fits {
            return None;
        }
        if !run.judge.leap(&effect.after, effect.moves) {
            return None;
        }
        call.key = None;
        self.credit(disks, deepest_level);
        self.skipped_moves |= effect.moves > 0;
        Some(effect.result.clone())
    }

    fn leave(&mut self, run: &mut RunView, key_now: Option<CallKey>, result: &Dynamic) {
        let Some(mut call) = self.open.pop() else {
            return;
        };
        self.credit(call.largest_moved, call.deepest_level);
        self.gave_up |= is_long(result);
        // The key differs if the constants have changed meanwhile.
        if call.key != key_now || run.verified.0.len() >= MOST_CALLS_REMEMBERED {
            return;
        }
        if let Some(key) = call.key.take()
            && call.is_repeatable(run, result)
        {
            run.verified.0.insert(key, call.effect(run.judge, result));
        }
    }

    /// An error can be caught further up, and whether it comes may depend on the depth: no call around it is remembered.
    fn fail(&mut self, stack: &[CallStackFrame]) {
        // An error on its way out is reported by each call that it ends, and by then no open call has a key.
        let is_new_error = self.open.iter().any(|call| call.key.is_some());
        if is_new_error || self.calls_at_failure.is_empty() {
            let frames = self
                .open
                .iter()
                .filter_map(|call| stack.get(call.frames - 1));
            self.calls_at_failure = frames.map(shown).collect();
        }
        for call in &mut self.open {
            call.key = None;
        }
        self.open.pop_if(|call| call.frames == stack.len());
    }
}

fn is_long(value: &Dynamic) -> bool {
    array_length(value).is_some_and(|length| length > LONGEST_ARRAY)
}

fn shown(frame: &CallStackFrame) -> String {
    let arguments = frame.args.iter().map(summary).collect();
    Call::new(frame.fn_name.as_str(), arguments, None).to_string()
}
