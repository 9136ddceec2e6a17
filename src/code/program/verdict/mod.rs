//! From one run of a case to its verdict. A failure needs proof, and so does a pass.
//!
//! Start at `judge_case`. `moves` gives the verdict on the moves alone. `range_check`, `blame` and `proof` may then
//! overrule it, in that order, and `no_verdict` has the reasons for a run that is neither a pass nor a failure.

mod case;
mod moves;
mod no_verdict;
mod proof;
mod range_check;
mod recording;

pub use no_verdict::{Circumstances, NoVerdict};

use super::blame::{Blame, CaseRun};
use super::budget::budget_for;
use super::execution::{Ending, Execution};
use super::homework::Homework;
use super::launcher::Launcher;
use super::output::JudgedOutput;
use super::runtime::Wanted;
use super::trial::Certainty;
use crate::code::solver::{Failure, Run};
use crate::code::solver::{MoveSource, Printout};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};
use crate::puzzle::solve::expected_moves;
use crate::system::words::count;
use anyhow::{Result, bail};
use case::Case;
use range_check::DeclinedSize;
use std::rc::Rc;

/// Up to this many moves, every source of moves is read. Beyond it, to follow calls and lists takes too long.
const MOST_MOVES_WITH_EVERY_SOURCE: u128 = 1 << 10;
/// Past this many moves, running out of time says more about the size than about the program.
const MOST_MOVES_IN_GOOD_TIME: u128 = 1 << 14;

pub fn judge_case(
    homework: &Homework,
    launcher: &Launcher,
    puzzle: &Puzzle,
    moves_kept: usize,
) -> Result<Run> {
    let execution = execute(homework, launcher, puzzle)?;
    let output = homework.judge_output(launcher, puzzle, &execution, moves_kept)?;
    let case = Case {
        launcher,
        homework,
        puzzle,
        execution: &execution,
        output: &output,
    };
    let mut run = case.verdict()?;
    let has_moved_a_tower = run.outcome.verdict.reaches_goal() && run.outcome.moves > 0;
    if has_moved_a_tower && launcher.placed_size().is_none() {
        homework
            .first_solved
            .borrow_mut()
            .get_or_insert_with(|| run.outcome.clone());
    }
    if launcher.options.keeps_output {
        run.printout = Some(Printout {
            holds_the_moves: output
                .main
                .as_ref()
                .is_some_and(|main| main.source == MoveSource::Prints),
            moves_in_place: homework.trial().moves_in_place(&launcher.routines),
            library_use: homework.trial().library_use(),
            ..execution.printout()
        });
    }
    if moves_kept > 0 {
        run.recording = recording::recording(&execution, &output);
    }
    Ok(run)
}

fn execute(homework: &Homework, launcher: &Launcher, puzzle: &Puzzle) -> Result<Rc<Execution>> {
    let moves = expected_moves(puzzle);
    let only_main = homework.trial().output.source().wanted();
    let wanted = if moves <= MOST_MOVES_WITH_EVERY_SOURCE {
        Wanted::EVERY_MOVE_SOURCE
    } else {
        only_main
    };
    let mut execution = homework.execute(launcher, puzzle, wanted, budget_for(puzzle))?;
    let has_extra_events = wanted != only_main && !launcher.is_command();
    if execution.ending == Ending::Flooded && has_extra_events {
        // The events that the tool asked for may be what was too much.
        execution = homework.execute(launcher, puzzle, only_main, budget_for(puzzle))?;
    }
    if execution.ending == Ending::TimedOut && moves > MOST_MOVES_IN_GOOD_TIME {
        let size = count(puzzle.disks(), "disk");
        bail!("{size} could not be run in the time allowed: use fewer disks, or raise --timeout");
    }
    Ok(execution)
}

impl Case<'_> {
    fn verdict(&self) -> Result<Run> {
        let mut run = self.run_of_the_moves()?;
        let failure = match self.declined_size()? {
            Some(DeclinedSize::RangeCheck) => {
                run.is_declined = true;
                return Ok(run);
            }
            Some(DeclinedSize::Unexplained) => {
                Some(NoVerdict::TurnedDown(self.circumstances()).into())
            }
            None => self.failure(&run.outcome)?,
        };
        if let Some(failure) = failure {
            run = self.overruled(run, failure)?;
        }
        if !run.outcome.verdict.reaches_goal() && self.execution.ending != Ending::TimedOut {
            run.command_output.stderr = self.execution.stderr();
        }
        Ok(run)
    }

    /// What overrules the verdict of the moves alone. A problem that is `Unclear` leaves no verdict.
    fn failure(&self, outcome: &Outcome) -> Result<Option<Failure>> {
        let run = CaseRun {
            launcher: self.launcher,
            sizing: &self.homework.sizing,
            disks: self.puzzle.disks(),
            execution: self.execution,
            output: self.output,
            outcome,
            has_solved_a_case: self.homework.has_solved_a_case(),
        };
        Ok(match run.blame(|| self.with_half_the_budget())? {
            Blame::Nobody => self.lack_of_proof(outcome),
            Blame::Sandbox(sign) => Some(NoVerdict::Refused(&sign).into()),
            Blame::Excused(excuse, failure) => {
                let problem = failure.as_ref().map(|failure| &failure.problem);
                let problem = problem.or(outcome.problem.as_ref());
                Some(NoVerdict::Excused(excuse, self.circumstances(), problem).into())
            }
            Blame::StudentUnlessContradicted(failure) => {
                no_verdict::disagreement(self.output).or(failure)
            }
            Blame::Student(failure) => failure,
        })
    }

    fn with_half_the_budget(&self) -> Result<JudgedOutput> {
        let Self {
            launcher,
            homework,
            puzzle,
            ..
        } = *self;
        let wanted = self.output.source().wanted();
        let execution = homework.execute(launcher, puzzle, wanted, budget_for(puzzle).halved())?;
        homework.judge_output(launcher, puzzle, &execution, 0)
    }

    fn overruled(&self, mut run: Run, failure: Failure) -> Result<Run> {
        let verdict = match failure.problem.kind {
            ProblemKind::Unclear => Verdict::Unreadable,
            ProblemKind::Incomplete => Verdict::Unfinished,
            _ => Verdict::Error,
        };
        if verdict == Verdict::Unreadable && self.moves_would_mislead() {
            run = Run {
                death: run.death,
                ..self.without_moves(None)?.into()
            };
        }
        run.outcome.verdict = verdict;
        run.outcome.problem = Some(failure.problem.clone());
        run.outcome.better = None;
        run.command_output.excerpt = None;
        run.failure = Some(failure);
        Ok(run)
    }

    /// How far a run gets before the clock differs from run to run, and a command's own size may be any.
    fn moves_would_mislead(&self) -> bool {
        let is_of_another_size =
            self.launcher.is_command() && self.homework.sizing.certainty == Certainty::Guessed;
        self.execution.ending == Ending::TimedOut || is_of_another_size
    }
}
