//! What the judge made of a run's output: of each source of moves, and of all of them together.

use super::move_source::{MoveSource, Transcript};
use crate::code::program::execution::Execution;
use crate::moves::list::{Reading, Ruling, moves_in_text};
use crate::moves::read::Layout;
use crate::puzzle::Move;
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};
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

/// The ruling on the run that counts: a wrong one if there is any, and else the one for the size asked for.
pub struct JudgedMoves {
    pub source: MoveSource,
    pub ruling: Ruling,
    pub reading: Option<Reading>,
    pub layout: Layout,
    pub transcript: Transcript,
    /// The events that belong to that run.
    pub events: Range<usize>,
    /// The sizes of all the runs that reach their goal.
    pub right_sizes: Vec<u8>,
    pub has_several_runs: bool,
    pub count: OnceCell<usize>,
}

impl JudgedMoves {
    pub fn outcome(&self) -> &Outcome {
        &self.ruling.outcome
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
        let read = moves_in_text(&transcript.text, &self.layout, &self.outcome().puzzle);
        let told = read.into_iter().filter_map(|read| {
            let (event, attempt) = (transcript.event_of_line(read.line)?, read.what.ok()?);
            Some((
                event,
                attempt
                    .from
                    .ok()
                    .zip(attempt.to.ok())
                    .map(|(from, to)| Move { from, to }),
            ))
        });
        told.collect()
    }

    /// For a right run beside a wrong one that may be an illustration, or another puzzle.
    pub fn put_in_doubt_by(mut self, wrong: &Self) -> Self {
        let first = wrong
            .reading
            .as_ref()
            .map_or("", |reading| &reading.first_move_as_written);
        let message = format!(
            "beside a right solution it shows more moves, from \"{first}\" on, which are no solution: \
             a person must look at whether they are meant as one"
        );
        let outcome = &mut self.ruling.outcome;
        (outcome.verdict, outcome.problem) = (
            Verdict::Unreadable,
            Some(Problem::new(ProblemKind::Unclear, message)),
        );
        self
    }
}
