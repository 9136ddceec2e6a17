//! Who is to blame for one run of a case.

use super::excuse::{Excuse, TrialEvidence};
use super::fault::{RunFault, asks_only_to_go_again};
use super::sandbox::refusal_by_the_sandbox;
use crate::code::program::ending;
use crate::code::program::execution::{Ending, Execution};
use crate::code::program::launch::AfterAnswers;
use crate::code::program::launcher::Launcher;
use crate::code::program::output::JudgedOutput;
use crate::code::program::trial::Sizing;
use crate::code::solver::Failure;
use crate::code::solver::MoveSource;
use crate::puzzle::judge::{Outcome, Verdict};
use anyhow::Result;

/// A `Failure` here is the error or the limit that ended the run, or a fault in its lists.
/// Where there is none, the outcome of the moves says what went wrong.
pub enum Blame {
    /// Nothing went wrong that counts. That does not yet make it a pass.
    Nobody,
    /// With the sign that it refused the program something.
    Sandbox(String),
    Excused(Excuse, Option<Failure>),
    /// The moves are wrong as the tool reads them, but another source that shows right ones would leave no verdict.
    StudentUnlessContradicted(Option<Failure>),
    Student(Option<Failure>),
}

pub struct CaseRun<'a> {
    pub launcher: &'a Launcher,
    pub sizing: &'a Sizing,
    pub disks: u8,
    pub execution: &'a Execution,
    pub output: &'a JudgedOutput,
    /// Of the moves alone.
    pub outcome: &'a Outcome,
    pub has_solved_a_case: bool,
}

impl CaseRun<'_> {
    /// `with_half_the_budget` runs the case again.
    pub fn blame(
        &self,
        with_half_the_budget: impl FnOnce() -> Result<JudgedOutput>,
    ) -> Result<Blame> {
        if matches!(self.execution.ending, Ending::Inconclusive(_)) && self.output.is_right() {
            return Ok(Blame::Nobody);
        }
        if let Some(sign) = refusal_by_the_sandbox(self.launcher, self.execution, self.output) {
            return Ok(Blame::Sandbox(sign));
        }
        let mut failure = ending::failure(self.launcher, &self.execution.ending)?;
        let fault = match self.fault(failure.as_ref()) {
            None => return Ok(Blame::Nobody),
            Some(RunFault::Error) if self.is_a_harmless_error() => return Ok(Blame::Nobody),
            Some(fault) => fault,
        };
        if fault.is_in_the_moves() {
            failure = self.output.fault_in_the_lists(self.outcome);
        }
        let mut excuse = TrialEvidence::of(self.launcher, self.sizing, self.disks).excuse(fault);
        if excuse.is_none() && fault == RunFault::OverBudget {
            excuse = self.excuse_for_long_work(with_half_the_budget)?;
        }
        Ok(match excuse {
            Some(excuse) => Blame::Excused(excuse, failure),
            None if fault.is_in_the_moves() && !self.prints_plain_moves() => {
                Blame::StudentUnlessContradicted(failure)
            }
            None => Blame::Student(failure),
        })
    }

    fn fault(&self, failure: Option<&Failure>) -> Option<RunFault> {
        let ending = match &self.execution.ending {
            Ending::Asked
                if asks_only_to_go_again(self.sizing.trial(), self.execution, self.output) =>
            {
                &Ending::Finished
            }
            other => other,
        };
        let makes_no_move =
            self.output.main.is_none() && self.outcome.verdict == Verdict::Unfinished;
        match RunFault::of(ending, self.output, failure, self.launcher) {
            // It has already made a legal move with the same pegs.
            Some(RunFault::OddPeg) if self.has_solved_a_case => Some(RunFault::IllegalMove),
            None if makes_no_move => Some(RunFault::Unfinished),
            fault => fault,
        }
    }

    /// Whether the error comes after a whole solution, and the tool's own input or size brought it about.
    fn is_a_harmless_error(&self) -> bool {
        if !self.output.is_right() {
            return false;
        }
        let launch = self.sizing.launch();
        let has_made_up_input = launch.after_answers != AfterAnswers::Stop
            && launch.call.is_none()
            && !launch.is_stated;
        let fails_only_when_resized =
            launch.literal.is_some() && !self.sizing.as_written.execution.has_failed();
        match self.execution.ending {
            // A command's exit status is often an accident, as with `void main`.
            Ending::BadExit(_) => true,
            // What follows the solution may want more than Enter, or the size that was written in.
            Ending::Raised(_) => has_made_up_input || fails_only_when_resized,
            _ => false,
        }
    }

    fn excuse_for_long_work(
        &self,
        with_half_the_budget: impl FnOnce() -> Result<JudgedOutput>,
    ) -> Result<Option<Excuse>> {
        if is_a_whole_solution(self.outcome) {
            return Ok(Some(Excuse::BusyAfterSolving));
        }
        let legal_moves = self.outcome.moves;
        let has_had_enough_moves = self
            .outcome
            .minimum
            .is_some_and(|minimum| legal_moves >= minimum.moves);
        if legal_moves == 0 || has_had_enough_moves {
            return Ok(None);
        }
        // A run that draws much for each move is slow, not endless. With half the budget, it makes fewer moves.
        let shorter = with_half_the_budget()?;
        let was_still_moving = shorter
            .outcome()
            .is_none_or(|outcome| outcome.moves < legal_moves);
        Ok(was_still_moving.then_some(Excuse::SlowMoves { legal_moves }))
    }

    /// Whether its user is shown moves in words that cannot be misread. If those are wrong, right lists do not help.
    fn prints_plain_moves(&self) -> bool {
        self.output.main.as_ref().is_some_and(|main| {
            main.source == MoveSource::Prints && main.layout.is_plainly_worded()
        })
    }
}

/// A runaway passes through the goal now and then, but a solution visits no position twice.
fn is_a_whole_solution(outcome: &Outcome) -> bool {
    let positions =
        u128::from(outcome.puzzle.rules.peg_count()).saturating_pow(outcome.puzzle.disks().into());
    outcome.verdict.reaches_goal() && outcome.moves < positions
}
