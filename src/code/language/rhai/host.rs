//! The tool's side of a run. The verdict is taken from here alone, since a script can swallow any error.

use super::induction::{Induction, VerifiedCalls};
use super::limits;
use super::tracer::ScriptTracer;
use super::values::MoveRequest;
use crate::code::trace::{Print, Recording};
use crate::puzzle::judge::{Fault, Judge, Place};
use crate::puzzle::{Goal, Move, Peg, Puzzle, RuleSet, Rules};
use std::cell::{Cell, Ref, RefCell};

/// What an engine's callbacks share with the script that it runs. It outlasts each run.
pub struct Host {
    operations_left: Cell<u64>,
    /// How often the script has looked at the board or the puzzle.
    reads: Cell<u64>,
    pub verified_calls: RefCell<VerifiedCalls>,
    pub state: RefCell<RunState>,
}

impl Default for Host {
    fn default() -> Self {
        let placeholder = Puzzle::tower(Rules::new(3, RuleSet::Classic), 0, Peg::A, Goal::Any);
        Self {
            operations_left: Cell::new(0),
            reads: Cell::new(0),
            verified_calls: RefCell::default(),
            state: RefCell::new(RunState::new(placeholder, 0)),
        }
    }
}

impl Host {
    pub fn begin(&self, state: RunState) {
        self.operations_left.set(state.operations_allowed);
        self.state.replace(state);
    }

    /// Says whether there was one left.
    #[inline]
    pub fn spend_operation(&self) -> bool {
        let left = self.operations_left.get();
        self.operations_left.set(left.saturating_sub(1));
        left > 0
    }

    pub fn operations_left(&self) -> u64 {
        self.operations_left.get()
    }

    /// Ends the script at its next operation, whatever errors it catches.
    pub fn stop(&self) {
        self.operations_left.set(0);
    }

    pub fn is_stopped(&self) -> bool {
        self.operations_left() == 0
    }

    /// The state, for a function that tells the script about it. Induction never skips a call that has read it.
    pub fn read(&self) -> Ref<'_, RunState> {
        self.reads.set(self.reads() + 1);
        self.state.borrow()
    }

    pub fn reads(&self) -> u64 {
        self.reads.get()
    }

    pub fn rules(&self) -> Rules {
        self.state.borrow().puzzle.rules
    }
}

pub struct RunState {
    pub puzzle: Puzzle,
    pub operations_allowed: u64,
    /// Moves made in the game before this run.
    pub earlier_moves: u128,
    pub keeps_steps: bool,
    /// If the script makes no move, what it returns or prints is read as moves.
    pub judges_output: bool,
    /// An illegal move is passed over, to see what the script would have done next.
    pub is_lenient: bool,
    pub tracer: Option<ScriptTracer>,
    pub induction: Option<Induction>,

    pub judge: Judge,
    pub fault: Option<Fault>,
    pub asked_for_a_move: bool,
    pub recording: Recording,
    pub printed_bytes: usize,
}

impl RunState {
    pub fn new(puzzle: Puzzle, operations_allowed: u64) -> Self {
        Self {
            puzzle,
            operations_allowed,
            earlier_moves: 0,
            keeps_steps: false,
            judges_output: true,
            is_lenient: false,
            tracer: None,
            induction: None,
            judge: Judge::new(puzzle),
            fault: None,
            asked_for_a_move: false,
            recording: Recording::default(),
            printed_bytes: 0,
        }
    }

    /// Judges one move, and says whether the run may go on.
    #[inline]
    pub fn play(&mut self, request: MoveRequest, place: Option<Place>) -> bool {
        if self.fault.is_some() {
            return false;
        }
        let played = match (request.from, request.to) {
            (Ok(from), Ok(to)) => self.judge.play(Move { from, to }, request.disk, place),
            (Err(name), _) | (_, Err(name)) => Err(Fault::unknown_peg(name, place)),
        };
        match played {
            Ok(step) => {
                if let Some(induction) = &mut self.induction {
                    induction.note_move(step.disk.size());
                }
                if self.keeps_steps && self.judge.moves() <= limits::REPLAYED_MOVES {
                    self.recording.steps.push(step);
                }
            }
            Err(_) if self.is_lenient => {}
            Err(fault) => self.fault = Some(fault),
        }
        self.fault.is_none()
    }

    pub fn print(&mut self, text: &str) {
        self.printed_bytes += text.len() + 1;
        if self.printed_bytes > limits::PRINTED_BYTES {
            self.recording.prints_dropped = true;
            return;
        }
        let place = self.tracer.as_mut().and_then(ScriptTracer::note_print);
        self.recording.prints.push(Print {
            moves_before: self.recording.steps.len(),
            moves_shown: self.recording.steps.len(),
            text: text.to_owned(),
            place,
        });
    }
}
