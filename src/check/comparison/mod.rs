//! Compares what a student's code prints with what the teacher's model printed.
//!
//! Start at `compare`, which weighs a difference against the verdict on the moves. `difference` finds it, `hint` says
//! what kind it is, `other_solution` lets through other moves in the model's words, and `mend` corrects a text.

mod difference;
mod hint;
mod mend;
mod other_solution;

pub use difference::Difference;
pub use hint::OutputHint;
pub use mend::WrongText;

use super::specification::Strictness;
use crate::code::solver::{Cause, Failure, LibraryUse, Printout, Run, Source, TestRun};
use crate::puzzle::judge::{CaseKind, Outcome, Place, Problem, ProblemKind, Verdict};
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

/// What one run must print.
pub struct Expectation<'a> {
    pub text: &'a str,
    pub strictness: Strictness,
    /// Whether the same output proves the same moves.
    pub lists_moves: bool,
    /// Whether the teacher's call must print it, from what the student's code returns.
    pub is_returned: bool,
    /// Whether the disks must move between the lists that the call passes.
    pub moves_in_place: bool,
    pub library_use: LibraryUse,
    pub labels: &'a [String],
    pub pattern: Option<&'a str>,
    pub demands_the_shortest: bool,
}

/// How an output differs from the model's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mismatch {
    pub difference: Difference,
    pub hint: Option<OutputHint>,
}

impl Expectation<'_> {
    /// The first difference, unless the two are solutions that differ only in their moves.
    pub fn difference(&self, outcome: &Outcome, printout: &Printout) -> Option<Difference> {
        let has_ended = printout.is_complete || outcome.verdict.reaches_goal();
        let difference = Difference::first(self.text, &printout.text, self.strictness, has_ended)?;
        let has_moves = self.lists_moves && !matches!(outcome.case, CaseKind::Extra(_));
        if has_moves
            && let Some(solution) = other_solution::read(self, &printout.text, &outcome.puzzle)
        {
            return solution.difference_in_wording();
        }
        Some(difference)
    }

    /// Settles the run's verdict. A fault in its moves comes first, since that can be traced to its cause.
    pub fn compare(
        &self,
        run: &mut Run,
        source: &Source,
        stated: Option<&TestRun>,
    ) -> Result<Option<Mismatch>> {
        let is_refused = run
            .failure
            .as_ref()
            .is_some_and(|failure| failure.cause == Cause::Refused);
        let Some(printout) = run
            .printout
            .take()
            .filter(|_| run.death.is_none() && !is_refused)
        else {
            return Ok(None);
        };
        let was_declined = std::mem::take(&mut run.is_declined);
        let Some(difference) = self.difference(&run.outcome, &printout) else {
            let is_the_models =
                Difference::first(self.text, &printout.text, self.strictness, true).is_none();
            if is_the_models && printout.is_complete {
                self.weigh_the_same_output(run, &printout, source);
            }
            if run.outcome.verdict.reaches_goal()
                && let Some(doubt) = self.other_way(&printout)
            {
                overrule(
                    run,
                    Verdict::Unreadable,
                    Problem::new(ProblemKind::Unclear, doubt).into(),
                );
            }
            return Ok(None);
        };
        let lost_letters = |text: &str| text.contains(char::REPLACEMENT_CHARACTER);
        if lost_letters(&printout.text) && !lost_letters(self.text) && lost_letters(source.text()) {
            bail!(
                "the file is not saved as UTF-8, so some of the letters that it prints were lost: save it as UTF-8, and try again"
            );
        }
        let is_longer =
            run.outcome.kind() == Some(ProblemKind::Detour) && !self.demands_the_shortest;
        let hint = if is_longer {
            Some(OutputHint::LongerSolution)
        } else {
            hint::of(&difference, self.text, &printout, stated)
        };
        let mismatch = Mismatch { difference, hint };
        // Where the model prints no moves, a line about the last position may have been taken for one.
        let is_misread = printout.holds_the_moves && printout.is_complete && !self.lists_moves;
        if was_declined || is_misread || !has_a_proven_fault(&run.outcome) {
            let origin = printout.origins.get(mismatch.difference.line - 1);
            let place = origin
                .filter(|&&line| line > 0 && !is_longer)
                .map(|&line| Place::line(line));
            let failure = Failure {
                slip: mend::in_a_text(source, &mismatch.difference, place),
                ..Problem::new(ProblemKind::WrongOutput, &mismatch)
                    .at(place)
                    .into()
            };
            overrule(run, Verdict::Error, failure);
        }
        Ok(Some(mismatch))
    }

    /// How a run with the right output goes about it otherwise than the model.
    fn other_way(&self, printout: &Printout) -> Option<SameOutput> {
        if printout.library_use < self.library_use {
            Some(SameOutput::WithoutTheLibrary)
        } else if self.moves_in_place && !printout.moves_in_place {
            Some(SameOutput::NotInPlace)
        } else {
            None
        }
    }

    /// For a run that printed just what the model did.
    fn weigh_the_same_output(&self, run: &mut Run, printout: &Printout, source: &Source) {
        // What a call prints from a generator seems to come from its `yield`.
        let prints_itself = printout
            .first_origin()
            .filter(|_| source.count_word("yield") == 0);
        if let Some(line) = prints_itself.filter(|_| self.is_returned) {
            let problem = Problem::new(ProblemKind::WrongOutput, SameOutput::PrintedNotReturned);
            return overrule(
                run,
                Verdict::Error,
                problem.at(Some(Place::line(line))).into(),
            );
        }
        let verdict = run.outcome.verdict;
        let is_misread =
            verdict == Verdict::Unreadable || (printout.holds_the_moves && !verdict.reaches_goal());
        if is_misread && self.lists_moves {
            // They are the model's moves, whatever the tool made of them.
            (run.outcome, run.failure) = (Outcome::of_output(run.outcome.puzzle, None), None);
        } else if is_misread {
            overrule(
                run,
                Verdict::Unreadable,
                Problem::new(ProblemKind::Unclear, SameOutput::MovesUnseen).into(),
            );
        }
    }
}

/// Why output that is the model's is still no pass.
pub enum SameOutput {
    /// Only its moves could show that it was reached by the rules.
    MovesUnseen,
    /// The model moves the disks between the lists that it is passed. Only the teacher knows whether a student must.
    NotInPlace,
    /// The model calls the provided code more often. Only the teacher knows whether a student must.
    WithoutTheLibrary,
    PrintedNotReturned,
}

fn overrule(run: &mut Run, verdict: Verdict, failure: Failure) {
    run.outcome.verdict = verdict;
    run.outcome.problem = Some(failure.problem.clone());
    run.failure = Some(failure);
    run.reading = None;
    run.command_output.excerpt = None;
}

fn has_a_proven_fault(outcome: &Outcome) -> bool {
    match outcome.verdict {
        Verdict::Illegal | Verdict::Unfinished => true,
        // With no moves to judge, a flood says only that the output is too long.
        Verdict::Error => {
            outcome.case == CaseKind::Moves || outcome.kind() != Some(ProblemKind::TooLong)
        }
        Verdict::Optimal | Verdict::Solved | Verdict::Unreadable => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::python;
    use crate::puzzle::{Goal, Peg, Puzzle, RuleSet, Rules};

    fn compared(
        verdict: Verdict,
        printed: &str,
        lists_moves: bool,
    ) -> (Verdict, Option<ProblemKind>) {
        let puzzle = Puzzle::tower(
            Rules::new(3, RuleSet::Classic),
            1,
            Peg::A,
            Goal::Peg(Peg::B),
        );
        let outcome = Outcome {
            verdict,
            case: CaseKind::Moves,
            ..Outcome::of_output(puzzle, None)
        };
        let mut run = Run::from(outcome);
        run.printout = Some(Printout {
            text: printed.to_owned(),
            is_complete: true,
            ..Printout::default()
        });
        let expectation = Expectation {
            text: "A to B\n",
            strictness: Strictness::Exact,
            lists_moves,
            is_returned: false,
            moves_in_place: false,
            library_use: Default::default(),
            labels: &[],
            pattern: None,
            demands_the_shortest: false,
        };
        expectation.compare(&mut run, &python(""), None).unwrap();
        (run.outcome.verdict, run.outcome.kind())
    }

    #[test]
    fn other_output_fails_unless_the_moves_have_failed_already() {
        let wrong_output = (Verdict::Error, Some(ProblemKind::WrongOutput));
        assert_eq!(compared(Verdict::Optimal, "A -> B\n", true), wrong_output);
        assert_eq!(
            compared(Verdict::Unreadable, "banana\n", true),
            wrong_output
        );
        assert_eq!(
            compared(Verdict::Illegal, "B to A\n", true).0,
            Verdict::Illegal
        );
    }

    #[test]
    fn the_models_output_proves_the_moves_only_if_it_lists_them() {
        // These moves were not read from the output, but seen in the program's lists.
        assert_eq!(
            compared(Verdict::Illegal, "A to B", true).0,
            Verdict::Illegal
        );
        assert_eq!(
            compared(Verdict::Unreadable, "A to B", true).0,
            Verdict::Optimal
        );
        assert_eq!(
            compared(Verdict::Unreadable, "A to B", false).0,
            Verdict::Unreadable
        );
    }
}
