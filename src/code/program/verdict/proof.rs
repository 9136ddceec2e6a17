//! Why a run in which nothing went wrong may still be no pass.

use super::case::Case;
use super::no_verdict;
use crate::code::program::execution::printed;
use crate::code::program::output::{MoveSource, printed_total};
use crate::code::program::size::answer_for_the_goal;
use crate::code::program::trial::TrialRun;
use crate::code::solver::Failure;
use crate::moves::read::stated_total;
use crate::puzzle::Sizes;
use crate::puzzle::judge::Outcome;

/// With fewer disks, a number in the output can be the total by chance, or be taken for it.
const SMALLEST_WITH_A_TOTAL: u8 = 3;

impl Case<'_> {
    /// Why a run with no fault is still no pass.
    pub fn lack_of_proof(&self, outcome: &Outcome) -> Option<Failure> {
        if let Some(unclear) = self
            .fault_in_the_lists(outcome)
            .or(no_verdict::disagreement(self.output))
        {
            Some(unclear)
        } else if !outcome.verdict.reaches_goal() {
            None
        } else if !self.homework.launch().gives_size() && !self.is_the_only_size(outcome) {
            Some(no_verdict::fixed_size(
                self.launcher,
                outcome.puzzle.disks(),
            ))
        } else if let Some((told, reached)) = self.missed_goal(outcome) {
            Some(no_verdict::missed_goal(&told, &reached))
        } else {
            self.false_total(outcome)
                .map(|total| no_verdict::false_total(total, outcome))
        }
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

    /// The peg that the tool named when it was asked for the goal, and another one on which the tower ends.
    fn missed_goal(&self, outcome: &Outcome) -> Option<(String, String)> {
        let main = self
            .output
            .main
            .as_ref()
            .filter(|main| !main.has_several_runs)?;
        let (told, names) = (answer_for_the_goal(self.execution)?, &main.ruling.names);
        let reached = names.peg(outcome.ended_on?);
        let is_a_peg = outcome
            .puzzle
            .rules
            .pegs()
            .any(|peg| names.peg(peg) == told);
        (is_a_peg && told != reached && main.source == MoveSource::Prints)
            .then(|| (told.to_owned(), reached))
    }

    /// Under `--total`, a false one is a failure of its own.
    fn false_total(&self, outcome: &Outcome) -> Option<u128> {
        let main = self
            .output
            .main
            .as_ref()
            .filter(|main| !main.has_several_runs)?;
        let total = outcome.stated_total?;
        let is_true =
            total == outcome.moves || outcome.minimum.is_some_and(|least| total == least.moves);
        if is_true
            || outcome.puzzle.disks() < SMALLEST_WITH_A_TOTAL
            || self.launcher.options.needs_total
        {
            return None;
        }
        // The result of another exercise may stand alone on a line too, but does not grow with the size.
        let total_of = |run: &TrialRun| printed_total(&run.execution, run.output.main.as_ref()?);
        let totals: Vec<Option<u128>> = self.homework.sizing.test.runs().map(total_of).collect();
        let grows = matches!(totals[..], [one, other] if one != other);
        // It may state the true total, and then another, such as that for one disk more.
        let text = printed(&self.execution.events);
        let mut other_lines = text
            .lines()
            .filter(|line| main.layout.read(line).as_move().is_none());
        let states_the_true_one =
            other_lines.any(|line| stated_total(&[line.to_owned()], 0) == Some(outcome.moves));
        (grows && !states_the_true_one).then_some(total)
    }
}
