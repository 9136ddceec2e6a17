//! Why a run in which nothing went wrong may still be no pass.

use super::case::Case;
use super::no_verdict::{self, NoVerdict};
use crate::code::program::execution::printed;
use crate::code::program::size::answer_for_the_goal;
use crate::code::solver::Failure;
use crate::code::solver::MoveSource;
use crate::moves::read::stated_total;
use crate::puzzle::Sizes;
use crate::puzzle::judge::Outcome;

/// With fewer disks, a number in the output can be the total by chance, or be taken for it.
const SMALLEST_WITH_A_TOTAL: u8 = 3;

impl Case<'_> {
    /// None if the verdict of the moves may stand.
    pub fn lack_of_proof(&self, outcome: &Outcome) -> Option<Failure> {
        let in_the_lists = self.output.fault_in_the_lists(outcome);
        if let Some(failure) = in_the_lists.or(no_verdict::disagreement(self.output)) {
            return Some(failure);
        }
        if !outcome.verdict.reaches_goal() || self.homework.launch().is_stated {
            return None;
        }
        if !self.homework.launch().gives_size() && !self.is_the_only_size(outcome) {
            let (disks, is_command) = (outcome.puzzle.disks(), self.launcher.is_command());
            return Some(NoVerdict::FixedSize { disks, is_command }.into());
        }
        self.missed_goal(outcome)
            .or_else(|| self.false_total(outcome))
    }

    /// Whether the user asked for just this size, and said how the program is to be run for it.
    fn is_the_only_size(&self, outcome: &Outcome) -> bool {
        let options = &self.launcher.options;
        let is_asked_for =
            options.puzzle.sizes().and_then(Sizes::single) == Some(outcome.puzzle.disks());
        let is_stated = self.launcher.is_command()
            || (options.input.is_some() && self.execution.answers_read() > 0);
        self.launcher.placed_size().is_some() || (is_asked_for && is_stated)
    }

    /// The tool named one peg when it was asked for the goal, and the tower ends on another.
    fn missed_goal(&self, outcome: &Outcome) -> Option<Failure> {
        let main = self.output.single_run()?;
        if main.source != MoveSource::Prints {
            return None;
        }
        let told = answer_for_the_goal(self.execution)?;
        let names = &main.run_verdict.names;
        let reached = &*names.peg(outcome.ended_on?);
        let is_a_peg = outcome
            .puzzle
            .rules
            .pegs()
            .any(|peg| names.peg(peg) == told);
        (is_a_peg && told != reached).then(|| NoVerdict::MissedGoal { told, reached }.into())
    }

    fn false_total(&self, outcome: &Outcome) -> Option<Failure> {
        // Under `--total`, a false one is a failure of its own.
        if self.launcher.options.needs_total || outcome.puzzle.disks() < SMALLEST_WITH_A_TOTAL {
            return None;
        }
        let main = self.output.single_run()?;
        let total = outcome.stated_total?;
        let is_true =
            total == outcome.moves || outcome.minimum.is_some_and(|least| total == least.moves);
        if is_true || !self.total_changes_with_the_size() {
            return None;
        }
        // It may state the true total, and then another, such as that for one disk more.
        let states_the_true_one = printed(&self.execution.events)
            .lines()
            .filter(|line| main.layout.read(line).as_move().is_none())
            .any(|line| stated_total(&[line.to_owned()], 0) == Some(outcome.moves));
        (!states_the_true_one).then(|| NoVerdict::FalseTotal(total, outcome).into())
    }

    /// The result of another exercise may stand alone on a line too, but is the same at every size.
    fn total_changes_with_the_size(&self) -> bool {
        let test = &self.homework.sizing.test;
        test.second
            .as_ref()
            .is_some_and(|second| second.printed_total() != test.first.printed_total())
    }
}
