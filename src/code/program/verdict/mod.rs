//! From one run of a case to its verdict. A failure needs proof, and so does a pass.

mod case;
mod moves;
mod no_verdict;
mod proof;
mod range_check;
mod recording;

use super::blame::{RunFault, TrialEvidence};
use super::budget::budget_for;
use super::execution::Ending;
use super::homework::Homework;
use super::launch::AfterAnswers;
use super::launcher::Launcher;
use super::output::{JudgedMoves, MoveSource};
use super::runtime::{Budget, Wanted};
use super::trial::Certainty;
use super::{blame, ending};
use crate::code::solver::{Failure, Run};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};
use crate::puzzle::solve::expected_moves;
use crate::system::words::count;
use anyhow::{Result, bail};
use case::Case;
use range_check::DeclinedSize;

/// Up to this many moves, every source is heard. Beyond it, to follow calls and lists takes too long.
const MOST_MOVES_WITH_EVERY_SOURCE: u128 = 1 << 10;
/// Past this many moves, running out of time says more about the size than about the program.
const MOST_MOVES_IN_GOOD_TIME: u128 = 1 << 14;

pub fn judge_case(
    homework: &Homework,
    launcher: &Launcher,
    puzzle: &Puzzle,
    moves_kept: usize,
) -> Result<Run> {
    let (moves, only_main) = (
        expected_moves(puzzle),
        homework.trial().output.source().wanted(),
    );
    let wanted = if moves <= MOST_MOVES_WITH_EVERY_SOURCE {
        Wanted::EVERY_MOVE_SOURCE
    } else {
        only_main
    };
    let mut execution = homework.execute(launcher, puzzle, wanted, budget_for(puzzle))?;
    if execution.ending == Ending::Flooded && wanted != only_main && !launcher.is_command() {
        // The events that the tool asked for may be what was too much.
        execution = homework.execute(launcher, puzzle, only_main, budget_for(puzzle))?;
    }
    if execution.ending == Ending::TimedOut && moves > MOST_MOVES_IN_GOOD_TIME {
        let size = count(puzzle.disks(), "disk");
        bail!("{size} could not be run in the time allowed: use fewer disks, or raise --timeout");
    }
    let output = homework.judge_output(launcher, puzzle, &execution, moves_kept)?;
    let mut run = Case {
        launcher,
        homework,
        puzzle,
        execution: &execution,
        output: &output,
    }
    .verdict()?;
    if run.outcome.verdict.reaches_goal()
        && run.outcome.moves > 0
        && launcher.placed_size().is_none()
    {
        homework
            .first_solved
            .borrow_mut()
            .get_or_insert_with(|| run.outcome.clone());
    }
    if moves_kept > 0 {
        run.recording = recording::recording(&execution, &output);
    }
    Ok(run)
}

impl Case<'_> {
    pub fn verdict(&self) -> Result<Run> {
        let mut run = self.run_of_the_moves()?;
        let failure = match self.refusal()? {
            Some(DeclinedSize::RangeCheck) => {
                return Ok(Run {
                    is_declined: true,
                    ..run
                });
            }
            Some(DeclinedSize::Unexplained) => Some(no_verdict::turned_down(self)),
            None => self.failure(&run.outcome)?,
        };
        if let Some(failure) = failure {
            let verdict = match failure.problem.kind {
                ProblemKind::Unclear => Verdict::Unreadable,
                ProblemKind::Incomplete => Verdict::Unfinished,
                _ => Verdict::Error,
            };
            if self.has_moves_to_hide(verdict) {
                run = Run {
                    death: run.death,
                    ..self.without_moves(None)?.into()
                };
            }
            (run.outcome.verdict, run.outcome.problem, run.outcome.better) =
                (verdict, Some(failure.problem.clone()), None);
            (run.failure, run.command_output.excerpt) = (Some(failure), None);
        }
        if !run.outcome.verdict.reaches_goal() && self.execution.ending != Ending::TimedOut {
            run.command_output.stderr = self.execution.stderr();
        }
        Ok(run)
    }

    /// What overrules the verdict of the moves alone. A problem that is `Unclear` leaves no verdict.
    fn failure(&self, outcome: &Outcome) -> Result<Option<Failure>> {
        if matches!(self.execution.ending, Ending::Inconclusive(_)) && self.output.is_right() {
            return Ok(self.lack_of_proof(outcome));
        }
        if let Some(refusal) =
            blame::refusal_by_the_sandbox(self.launcher, self.execution, self.output)
        {
            return Ok(Some(no_verdict::refused(&refusal)));
        }
        let failure = ending::failure(self.launcher, &self.execution.ending)?;
        let Some(fault) = self
            .fault(outcome, failure.as_ref())
            .filter(|&fault| !self.is_harmless(fault))
        else {
            return Ok(self.lack_of_proof(outcome));
        };
        let failure = if fault.is_in_the_moves() {
            self.fault_in_the_lists(outcome)
        } else {
            failure
        };
        if let Some(excuse) =
            TrialEvidence::of(self.launcher, &self.homework.sizing, self.puzzle.disks())
                .excuse(fault)
        {
            let problem = failure
                .as_ref()
                .map(|failure| &failure.problem)
                .or(outcome.problem.as_ref());
            return Ok(Some(no_verdict::excused(self, excuse, problem)));
        }
        Ok(match fault {
            RunFault::OverBudget if is_a_whole_solution(outcome) => Some(no_verdict::goes_on()),
            RunFault::OverBudget if self.was_still_moving(outcome)? => {
                Some(no_verdict::too_slow(outcome))
            }
            _ if fault.is_in_the_moves() && !self.is_plain() => {
                no_verdict::disagreement(self.output).or(failure)
            }
            _ => failure,
        })
    }

    fn fault(&self, outcome: &Outcome, failure: Option<&Failure>) -> Option<RunFault> {
        let is_over = self.execution.ending == Ending::Asked && self.asks_only_to_go_again();
        let ending = if is_over {
            &Ending::Finished
        } else {
            &self.execution.ending
        };
        let makes_no_move = self.output.main.is_none() && outcome.verdict == Verdict::Unfinished;
        match RunFault::of(ending, self.output, failure, self.launcher) {
            // It has already made a legal move with the same pegs.
            Some(RunFault::OddPeg) if self.has_solved_a_case() => Some(RunFault::IllegalMove),
            None if makes_no_move => Some(RunFault::Unfinished),
            fault => fault,
        }
    }

    /// Whether it is an error after a whole solution, which the tool's own input or size brought about.
    fn is_harmless(&self, fault: RunFault) -> bool {
        let (launch, as_written) = (self.homework.launch(), &self.homework.sizing.as_written);
        let is_due_to_the_tool = match self.execution.ending {
            // A command's exit status is often an accident, as with `void main`.
            Ending::BadExit(_) => true,
            // What follows the solution may want more than Enter, or the size that was written in.
            Ending::Raised(_)
                if launch.after_answers != AfterAnswers::Stop && launch.call.is_none() =>
            {
                true
            }
            Ending::Raised(_) => launch.literal.is_some() && !as_written.execution.has_failed(),
            _ => false,
        };
        fault == RunFault::Error && self.output.is_right() && is_due_to_the_tool
    }

    /// Whether its user is shown moves in words that cannot be misread. If those are wrong, right lists do not help.
    fn is_plain(&self) -> bool {
        let is_plain = |main: &JudgedMoves| {
            main.source == MoveSource::Prints && main.layout.is_plainly_worded()
        };
        self.output.main.as_ref().is_some_and(is_plain)
    }

    /// A run that draws much for each move is slow, not endless. With half the budget, it makes fewer moves.
    fn was_still_moving(&self, outcome: &Outcome) -> Result<bool> {
        if outcome.moves == 0
            || outcome
                .minimum
                .is_some_and(|minimum| outcome.moves >= minimum.moves)
        {
            return Ok(false);
        }
        let Budget {
            steps,
            bytes,
            events,
        } = budget_for(self.puzzle);
        let half = Budget {
            steps: steps / 2,
            bytes: bytes / 2,
            events: events / 2,
        };
        let execution = self.homework.execute(
            self.launcher,
            self.puzzle,
            self.output.source().wanted(),
            half,
        )?;
        let output = self
            .homework
            .judge_output(self.launcher, self.puzzle, &execution, 0)?;
        Ok(output
            .main
            .is_none_or(|main| main.outcome().moves < outcome.moves))
    }

    /// How far a run gets before the clock differs from run to run, and a command's own size may be any.
    fn has_moves_to_hide(&self, verdict: Verdict) -> bool {
        let is_of_another_size =
            self.launcher.is_command() && self.homework.sizing.certainty == Certainty::Guessed;
        verdict == Verdict::Unreadable
            && (self.execution.ending == Ending::TimedOut || is_of_another_size)
    }
}

/// A runaway passes through the goal now and then, but a solution visits no position twice.
fn is_a_whole_solution(outcome: &Outcome) -> bool {
    let positions =
        u128::from(outcome.puzzle.rules.peg_count()).saturating_pow(outcome.puzzle.disks().into());
    outcome.verdict.reaches_goal() && outcome.moves < positions
}
