//! What the judge made of a run's output: of each source of moves, and of all of them together.

use super::move_source::Transcript;
use crate::code::program::execution::Execution;
use crate::code::program::problem::RunProblem;
use crate::code::solver::Failure;
use crate::code::solver::MoveSource;
use crate::moves::list::{Reading, RunVerdict, moves_in_text};
use crate::moves::read::Layout;
use crate::puzzle::Move;
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};
use std::cell::OnceCell;
use std::ops::Range;

/// Text that was not meant as moves may still read as one or two.
pub const MOST_CHANCE_MOVES: usize = 2;

#[derive(Default)]
pub struct JudgedOutput {
    /// The source that shows the moves most directly. None if there are no moves.
    pub main: Option<JudgedMoves>,
    pub others: Vec<JudgedMoves>,
}

impl JudgedOutput {
    pub fn outcome(&self) -> Option<&Outcome> {
        self.main.as_ref().map(JudgedMoves::outcome)
    }

    /// The main source, if it holds just one run.
    pub fn single_run(&self) -> Option<&JudgedMoves> {
        self.main.as_ref().filter(|main| !main.has_several_runs)
    }

    /// The events that told the moves of the main source, in all its runs.
    pub fn move_events(&self, execution: &Execution) -> Vec<usize> {
        self.main
            .as_ref()
            .map_or(Vec::new(), |main| main.events_of_all_moves(execution))
    }

    /// What is wrong with the program's lists, where that says more than the outcome of its moves.
    pub fn fault_in_the_lists(&self, outcome: &Outcome) -> Option<Failure> {
        let fault = self.main.as_ref()?.transcript.fault.clone()?;
        let says_more = match fault.kind {
            ProblemKind::Incomplete => outcome.verdict.reaches_goal(),
            _ => outcome.verdict != Verdict::Illegal,
        };
        says_more.then(|| fault.into())
    }

    pub fn is_right(&self) -> bool {
        self.main.as_ref().is_some_and(JudgedMoves::is_right) && self.contradiction().is_none()
    }

    /// A source that is right where the main one is wrong, or the other way round.
    pub fn contradiction(&self) -> Option<&JudgedMoves> {
        let main = self.main.as_ref()?;
        self.others
            .iter()
            .find(|other| other.is_right() != main.is_right())
    }

    pub fn source(&self) -> &MoveSource {
        self.main
            .as_ref()
            .map_or(&MoveSource::Prints, |main| &main.source)
    }

    /// Whether it shows enough moves to tell where those of another run will be.
    pub fn shows_enough_moves(&self) -> bool {
        self.main
            .as_ref()
            .is_some_and(|main| main.count() > MOST_CHANCE_MOVES)
    }
}

/// The verdict on the run that counts: a wrong one if there is any, and else the one for the size asked for.
pub struct JudgedMoves {
    pub source: MoveSource,
    pub run_verdict: RunVerdict,
    pub reading: Option<Reading>,
    pub layout: Layout,
    pub transcript: Transcript,
    /// The events that belong to that run.
    pub events: Range<usize>,
    /// The sizes of all the runs that reach their goal.
    pub right_sizes: Vec<u8>,
    pub has_several_runs: bool,
    /// Kept by `count`, which reads the whole text.
    pub(super) count: OnceCell<usize>,
}

impl JudgedMoves {
    pub fn outcome(&self) -> &Outcome {
        &self.run_verdict.outcome
    }

    pub fn is_right(&self) -> bool {
        self.outcome().verdict.reaches_goal() && self.transcript.fault.is_none()
    }

    /// How many moves the run holds, legal or not.
    pub fn count(&self) -> usize {
        *self
            .count
            .get_or_init(|| self.layout.moves_in(&self.transcript.text))
    }

    /// Every move of the run, those after a fault too, with the event that told it. None stands for an unknown peg.
    pub fn moves(&self) -> Vec<(usize, Option<Move>)> {
        self.moves_in(&self.transcript)
    }

    /// The events that told the moves of all the runs.
    pub fn events_of_all_moves(&self, execution: &Execution) -> Vec<usize> {
        let whole = self.source.transcript(execution, 0..execution.events.len());
        self.moves_in(&whole)
            .into_iter()
            .map(|(event, _)| event)
            .collect()
    }

    fn moves_in(&self, transcript: &Transcript) -> Vec<(usize, Option<Move>)> {
        let mut moves = Vec::new();
        for read in moves_in_text(&transcript.text, &self.layout, &self.outcome().puzzle) {
            if let (Some(event), Ok(attempt)) = (transcript.event_of_line(read.line), read.what) {
                let pegs = attempt.from.ok().zip(attempt.to.ok());
                moves.push((event, pegs.map(|(from, to)| Move { from, to })));
            }
        }
        moves
    }

    /// For a right run beside a wrong one that may be an illustration, or another puzzle.
    pub fn put_in_doubt_by(mut self, wrong: &Self) -> Self {
        let first = wrong
            .reading
            .as_ref()
            .map_or("", |reading| &reading.first_move_as_written);
        let outcome = &mut self.run_verdict.outcome;
        outcome.verdict = Verdict::Unreadable;
        outcome.problem = Some(RunProblem::ExtraMoves(first).into());
        self
    }
}
