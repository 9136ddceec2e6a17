//! The verdict on the moves alone, before the way in which the run ended is taken into account.

use super::case::Case;
use super::no_verdict;
use crate::code::program::ending;
use crate::code::program::output::{JudgedMoves, MoveSource, printed_total, returned_total};
use crate::code::solver::{CommandOutput, Run};
use crate::moves::list::{Replay, Task, cite};
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::system::words::count;
use anyhow::Result;

impl Case<'_> {
    pub fn run_of_the_moves(&self) -> Result<Run> {
        let death = ending::death(&self.execution.ending);
        let Some(main) = &self.output.main else {
            let problem = (!self.surely_makes_no_move()).then(|| no_verdict::no_moves(self));
            return Ok(Run {
                death,
                ..self.without_moves(problem)?.into()
            });
        };
        let mut outcome = Outcome {
            stated_total: self.stated_total(main),
            ..main.outcome().clone()
        };
        let excerpt = main.ruling.excerpt.clone();
        if let Some(problem) = outcome
            .problem
            .as_mut()
            .filter(|_| !self.launcher.is_command())
        {
            // That is a line of the output, and a report points into the source.
            problem.place = None;
            if let Some(excerpt) = excerpt
                .as_ref()
                .filter(|_| outcome.verdict == Verdict::Unreadable)
            {
                problem.message =
                    format!("it prints \"{}\", and {}", excerpt.text, problem.message);
            }
        }
        if let Some(first_solved) = self.homework.first_solved.borrow().as_ref() {
            cite(
                first_solved,
                &mut outcome,
                &main.ruling.names,
                &self.launcher.options.puzzle,
            );
        }
        let is_text = matches!(main.source, MoveSource::Prints | MoveSource::File(_));
        Ok(Run {
            names: main.ruling.names.clone(),
            reading: main.reading.clone().filter(|_| is_text),
            command_output: CommandOutput {
                excerpt,
                kept_moves: main.ruling.kept.clone(),
                stderr: Vec::new(),
            },
            death,
            ..outcome.into()
        })
    }

    /// Moves at another size show where to look, and there is nothing there that might be a move.
    fn surely_makes_no_move(&self) -> bool {
        let Some(trial) = &self.homework.trial().output.main else {
            return self.has_solved_a_case();
        };
        let has_legal_moves = trial.outcome().moves > 0 && !trial.layout.shows_only_boards();
        let is_understood = trial.is_right() || trial.layout.is_plainly_worded() || has_legal_moves;
        let text = trial
            .source
            .transcript(self.execution, 0..self.execution.events.len())
            .text;
        is_understood && trial.layout.sees_no_move_in(&text)
    }

    /// `unreadable` says why the tool may have missed the moves.
    pub fn without_moves(&self, unreadable: Option<Problem>) -> Result<Outcome> {
        let task = Task::for_size(&self.launcher.options.puzzle, self.puzzle.disks())?;
        let mut replay = match unreadable {
            Some(problem) if !task.needs_no_moves() => Replay::unreadable(&task, problem)?,
            _ => Replay::without_moves(&task, None)?,
        };
        let mut outcome = replay.rulings.remove(0).outcome;
        if outcome.verdict == Verdict::Unfinished {
            let message = format!(
                "the program makes no move for {}",
                count(self.puzzle.disks(), "disk")
            );
            outcome.problem = Some(Problem::new(ProblemKind::NoMoves, message));
        }
        Ok(outcome)
    }

    /// A number that is printed unchanged at every size is no total.
    fn stated_total(&self, main: &JudgedMoves) -> Option<u128> {
        let sizing = &self.homework.sizing;
        let is_constant = |total: u128| {
            let trials = sizing
                .test
                .runs()
                .chain([&*sizing.as_written])
                .filter(|run| run.is_right());
            trials
                .filter_map(|run| Some((&run.execution, run.output.main.as_ref()?)))
                .any(|(execution, other)| {
                    other.outcome().moves != main.outcome().moves
                        && printed_total(execution, other) == Some(total)
                })
        };
        let printed = printed_total(self.execution, main)
            .filter(|&total| total == main.outcome().moves || !is_constant(total));
        printed.or_else(|| {
            self.launcher
                .options
                .needs_total
                .then(|| returned_total(self.execution, main))?
        })
    }
}
