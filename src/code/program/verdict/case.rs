//! One run of one case, with all that is needed to give it a verdict.

use crate::code::program::blame;
use crate::code::program::execution::{Execution, last_line};
use crate::code::program::homework::Homework;
use crate::code::program::launcher::Launcher;
use crate::code::program::output::JudgedOutput;
use crate::code::solver::Failure;
use crate::puzzle::Puzzle;
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};

/// One run of one case.
pub struct Case<'a> {
    pub launcher: &'a Launcher,
    pub homework: &'a Homework,
    pub puzzle: &'a Puzzle,
    pub execution: &'a Execution,
    pub output: &'a JudgedOutput,
}

impl Case<'_> {
    pub fn has_solved_a_case(&self) -> bool {
        self.homework.first_solved.borrow().is_some()
    }

    pub fn asks_only_to_go_again(&self) -> bool {
        let trial = self.homework.trial();
        let asks_as_in_the_trial = trial.is_waiting()
            && last_line(&trial.execution.last_question())
                == last_line(&self.execution.last_question())
            && blame::has_made_its_attempt(&trial.execution, &trial.output);
        asks_as_in_the_trial || blame::has_made_its_attempt(self.execution, self.output)
    }

    pub fn fault_in_the_lists(&self, outcome: &Outcome) -> Option<Failure> {
        let fault = self.output.main.as_ref()?.transcript.fault.clone()?;
        let says_more = match fault.kind {
            ProblemKind::Incomplete => outcome.verdict.reaches_goal(),
            _ => outcome.verdict != Verdict::Illegal,
        };
        says_more.then(|| fault.into())
    }
}
