//! The verdict on the moves alone, before the way in which the run ended is taken into account.

use super::case::Case;
use crate::code::program::ending;
use crate::code::program::output::{JudgedMoves, printed_total, returned_total};
use crate::code::program::problem::RunProblem;
use crate::code::solver::MoveSource;
use crate::code::solver::{CommandOutput, Run};
use crate::moves::list::{Replay, Task, explain_precedent};
use crate::puzzle::judge::{Outcome, Problem, Verdict};
use anyhow::Result;

impl Case<'_> {
    pub fn run_of_the_moves(&self) -> Result<Run> {
        let death = ending::death(&self.execution.ending);
        let Some(main) = &self.output.main else {
            let problem = (!self.surely_makes_no_move()).then(|| self.why_no_moves_were_found());
            return Ok(Run {
                death,
                ..self.without_moves(problem)?.into()
            });
        };
        let reading = match main.source {
            MoveSource::Prints | MoveSource::File(_) => main.reading.clone(),
            _ => None,
        };
        Ok(Run {
            names: main.run_verdict.names.clone(),
            reading,
            command_output: CommandOutput {
                excerpt: main.run_verdict.excerpt.clone(),
                kept_moves: main.run_verdict.kept.clone(),
                stderr: Vec::new(),
            },
            death,
            ..self.outcome_to_report(main).into()
        })
    }

    fn outcome_to_report(&self, main: &JudgedMoves) -> Outcome {
        let mut outcome = main.outcome().clone();
        outcome.stated_total = self.stated_total(main);
        if !self.launcher.is_command()
            && let Some(problem) = &mut outcome.problem
        {
            // That is a line of the output, and a report points into the source.
            problem.place = None;
            if outcome.verdict == Verdict::Unreadable
                && let Some(excerpt) = &main.run_verdict.excerpt
            {
                *problem = Problem {
                    move_number: problem.move_number,
                    ..RunProblem::UnreadablePrint(&excerpt.text, problem).into()
                };
            }
        }
        if let Some(first_solved) = self.homework.first_solved.borrow().as_ref()
            && self.homework.told_pegs(self.puzzle).is_none()
        {
            explain_precedent(
                first_solved,
                &mut outcome,
                &main.run_verdict.names,
                &self.launcher.options.puzzle,
            );
        }
        outcome
    }

    /// Moves at another size show where to look, and there is nothing there that might be a move.
    fn surely_makes_no_move(&self) -> bool {
        let Some(trial) = &self.homework.trial().output.main else {
            return self.homework.has_solved_a_case();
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
        let mut outcome = replay.run_verdicts.remove(0).outcome;
        if outcome.verdict == Verdict::Unfinished {
            let disks = self.puzzle.disks();
            outcome.problem = Some(RunProblem::NoMove { disks }.into());
        }
        Ok(outcome)
    }

    fn stated_total(&self, main: &JudgedMoves) -> Option<u128> {
        let moves = main.outcome().moves;
        match printed_total(self.execution, main) {
            Some(total) if total == moves || !self.is_printed_at_another_size(total, moves) => {
                Some(total)
            }
            _ if self.launcher.options.needs_total => returned_total(self.execution, main),
            _ => None,
        }
    }

    /// A number that is printed unchanged after another number of moves is no total.
    fn is_printed_at_another_size(&self, total: u128, moves: u128) -> bool {
        let sizing = &self.homework.sizing;
        let trials = sizing.test.runs().chain([&*sizing.as_written]);
        trials
            .filter(|run| run.is_right())
            .filter(|run| {
                run.output
                    .outcome()
                    .is_some_and(|other| other.moves != moves)
            })
            .any(|run| run.printed_total() == Some(total))
    }
}
