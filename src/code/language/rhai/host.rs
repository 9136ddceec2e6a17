//! The tool's side of a run. The verdict is taken from here alone, since a script can swallow any error.

use super::induction::{Induction, Memory};
use super::{limits, tracer::Tracer, values::Request};
use crate::code::trace::{Print, Recording};
use crate::puzzle::judge::{Fault, Judge, Place};
use crate::puzzle::{Goal, Move, Peg, Puzzle, RuleSet, Rules};
use std::cell::{Cell, Ref, RefCell};

pub struct Host {
    /// Operations left. At 0 the script is stopped.
    pub fuel: Cell<u64>,
    /// How often the script has looked at the board.
    pub reads: Cell<u64>,
    pub memory: RefCell<Memory>,
    pub state: RefCell<State>,
}

impl Host {
    /// The state, for a function that tells the script about the board.
    pub fn read(&self) -> Ref<'_, State> {
        self.reads.set(self.reads.get() + 1);
        self.state.borrow()
    }
}

pub struct State {
    pub puzzle: Puzzle,
    pub judge: Judge,
    pub fault: Option<Fault>,
    pub asked_for_a_move: bool,
    /// Moves made in the game before this run.
    pub earlier_moves: u128,
    pub keeps_steps: bool,
    pub recording: Recording,
    pub tracer: Option<Tracer>,
    pub induction: Option<Induction>,
    /// An illegal move is passed over, to see what the script would have done next.
    pub is_lenient: bool,
    pub printed_bytes: usize,
}

impl State {
    /// The state before the first run.
    pub fn idle() -> Self {
        Self::new(Puzzle::tower(
            Rules::new(3, RuleSet::Classic),
            0,
            Peg::A,
            Goal::Any,
        ))
    }

    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            judge: Judge::new(puzzle),
            fault: None,
            asked_for_a_move: false,
            earlier_moves: 0,
            keeps_steps: false,
            recording: Recording::default(),
            tracer: None,
            induction: None,
            is_lenient: false,
            printed_bytes: 0,
        }
    }

    /// Judges one move, and says whether the run may go on.
    #[inline]
    pub fn play(&mut self, request: Request, place: Option<Place>) -> bool {
        if self.fault.is_some() {
            return false;
        }
        let played = match (request.from, request.to) {
            (Ok(from), Ok(to)) => self.judge.play(Move { from, to }, request.disk, place),
            (Err(name), _) | (_, Err(name)) => Err(Fault::unknown_peg(name, place)),
        };
        if let (Ok(step), Some(induction)) = (&played, &mut self.induction) {
            induction.note_move(step.disk.size());
        }
        match played {
            Ok(step) if self.keeps_steps && self.judge.moves() <= limits::REPLAYED_MOVES => {
                self.recording.steps.push(step)
            }
            Ok(_) => {}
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
        let place = self.tracer.as_mut().and_then(Tracer::print);
        self.recording.prints.push(Print {
            moves_before: self.recording.steps.len(),
            text: text.to_owned(),
            place,
        });
    }
}
