//! One case of a check: a puzzle or a run of the teacher's own, and what it must print.

use super::comparison::{Expectation, Mismatch};
use super::specification::{Model, Specification};
use super::{Settings, cases};
use crate::code::solver::{Edit, LibraryUse, OutputRequest, PegChoice, Run, Solver, TestRun};
use crate::puzzle::judge::{CaseKind, Outcome, ProblemKind, Verdict};
use crate::puzzle::{Goal, Peg, Puzzle};
use crate::system::words::count;
use anyhow::{Context, Result, ensure};

/// What a model may print for a case whose moves are not judged.
const MOST_BYTES_OF_A_MODEL: u64 = 16 << 20;
/// Output may be twice as long as expected and this much more, so that its first difference is still seen.
const SPARE_BYTES: u64 = 1 << 14;
/// The steps that a run for its output gets, beside some for each byte that it must print.
const STEPS: u64 = 3_000_000;
const STEPS_PER_BYTE: u64 = 50;
/// An edited copy gets fewer, since most edits that loop would otherwise take seconds.
const STEPS_OF_AN_EDIT: u64 = 30_000;
/// To use up the steps is a failure only where the model needs this many times fewer.
const MARGIN_OVER_THE_MODEL: u64 = 10;

#[derive(Clone, Copy)]
pub struct Case<'a> {
    settings: &'a Settings,
    /// An extra case has no disks.
    pub puzzle: Puzzle,
    pub kind: CaseKind,
}

/// A run, and how its output differs from the model's.
pub struct CaseResult {
    pub run: Run,
    pub mismatch: Option<Mismatch>,
}

impl<'a> Case<'a> {
    pub fn all(settings: &'a Settings, pegs: PegChoice) -> Result<Vec<Self>> {
        let mut all = Vec::from_iter(
            cases::all(settings, pegs)?
                .into_iter()
                .map(|puzzle| Self::sized(settings, puzzle)),
        );
        if let Some(specification) = &settings.specification {
            let puzzle = Puzzle::tower(all[0].puzzle.rules, 0, Peg::A, Goal::Any);
            if !specification.has_sizes() {
                all.clear();
            }
            let kinds = (1..=specification.extra_cases.len()).map(CaseKind::Extra);
            all.extend(kinds.map(|kind| Self {
                settings,
                puzzle,
                kind,
            }));
        }
        Ok(all)
    }

    pub fn sized(settings: &'a Settings, puzzle: Puzzle) -> Self {
        let kind = match &settings.specification {
            Some(specification) if specification.ignores_moves => CaseKind::Output,
            _ => CaseKind::Moves,
        };
        Self {
            settings,
            puzzle,
            kind,
        }
    }

    pub fn of_outcome(settings: &'a Settings, outcome: &Outcome) -> Self {
        // A program that picks its own pegs was still run for the puzzle that was asked for.
        let names_a_peg = settings.stated_run().is_some_and(TestRun::names_a_peg);
        let asked = settings
            .puzzle
            .puzzle(outcome.puzzle.disks())
            .ok()
            .filter(|_| !names_a_peg);
        Self {
            settings,
            puzzle: asked.unwrap_or(outcome.puzzle),
            kind: outcome.case,
        }
    }

    /// The model's output is kept under this name, so it must not change.
    pub fn name(&self) -> String {
        let disks = count(self.puzzle.disks(), "disk");
        let names_a_peg = self.settings.stated_run().is_some_and(TestRun::names_a_peg);
        match (self.kind, self.puzzle.from) {
            (CaseKind::Extra(number), _) => format!("case {number}"),
            (_, Some(from)) if names_a_peg => {
                format!("{disks} from {from} to {}", self.puzzle.target())
            }
            _ => disks,
        }
    }

    /// With its placeholders filled in. None if the teacher stated none.
    pub fn stated_run(&self) -> Option<TestRun> {
        match self.kind {
            CaseKind::Extra(number) => self.specification()?.extra_cases.get(number - 1).cloned(),
            _ => Some(
                self.settings
                    .stated_run()?
                    .filled(&self.puzzle, &self.settings.labels),
            ),
        }
    }

    pub fn run(&self, solver: &dyn Solver) -> Result<CaseResult> {
        let run = match self.kind {
            CaseKind::Moves => solver.run(self.puzzle, self.settings.run_mode())?,
            CaseKind::Output | CaseKind::Extra(_) => self.run_for_output(solver, &[])?,
        };
        self.settle(solver, run)
    }

    /// Holds a run of this case to the teacher's specification, if there is one. An error asks for a person.
    pub fn settle(&self, solver: &dyn Solver, mut run: Run) -> Result<CaseResult> {
        let mut mismatch = None;
        if let Some(specification) = self.specification() {
            if run.outcome.kind() == Some(ProblemKind::WrongCall) {
                self.doubt_an_untested_call(specification, &run.outcome)?;
            } else if specification.model == Model::Itself {
                self.vouch_for_unread_moves(&mut run);
            } else if let Some(expectation) = self.expectation()? {
                mismatch =
                    expectation.compare(&mut run, solver.source(), self.stated_run().as_ref())?;
                self.doubt_a_slow_run(specification, &run.outcome)?;
            }
        }
        Ok(CaseResult { run, mismatch })
    }

    fn doubt_an_untested_call(
        &self,
        specification: &Specification,
        outcome: &Outcome,
    ) -> Result<()> {
        let call = self
            .stated_run()
            .and_then(|run| run.call)
            .unwrap_or_default();
        let message = outcome
            .problem
            .as_ref()
            .map_or("", |problem| &problem.message);
        ensure!(
            specification.is_call_tested || names_what_is_called(message, &call),
            "{message}. No model has tested that call in this language, so the fault may be the assignment's"
        );
        Ok(())
    }

    fn doubt_a_slow_run(&self, specification: &Specification, outcome: &Outcome) -> Result<()> {
        let is_model_slow = matches!(&specification.model, Model::Output(model) if model.is_slow);
        let has_run_out =
            self.kind != CaseKind::Moves && outcome.kind() == Some(ProblemKind::TooLong);
        ensure!(
            !(has_run_out && is_model_slow),
            "the program was stopped after millions of steps with {}, but the model needs many too, so it may be right",
            self.name()
        );
        Ok(())
    }

    /// Whether an edited copy ends well, and prints what the model does.
    pub fn is_matched_by(&self, solver: &dyn Solver, edits: &[Edit]) -> bool {
        // `run` may have been given a puzzle that the assignment does not ask for.
        let Ok(Some(expectation)) = self.expectation() else {
            return true;
        };
        let Ok(Run {
            outcome,
            printout: Some(printout),
            ..
        }) = self.run_for_output(solver, edits)
        else {
            return false;
        };
        outcome.verdict.reaches_goal() && expectation.difference(&outcome, &printout).is_none()
    }

    /// Runs a model again, on a fraction of a student's steps. None if those are too few.
    pub fn repeat_quickly(&self, solver: &dyn Solver, printed: &str) -> Result<Option<String>> {
        let mut request = self.request(printed.len() as u64, STEPS);
        request.steps /= MARGIN_OVER_THE_MODEL;
        let run = solver.run_for_output(&request, &[])?;
        let has_run_out = run.outcome.kind() == Some(ProblemKind::TooLong);
        Ok(run
            .printout
            .filter(|_| !has_run_out)
            .map(|printout| printout.text))
    }

    fn run_for_output(&self, solver: &dyn Solver, edits: &[Edit]) -> Result<Run> {
        let bytes = self
            .expectation()?
            .map_or(MOST_BYTES_OF_A_MODEL, |expected| expected.text.len() as u64);
        let steps = if edits.is_empty() {
            STEPS
        } else {
            STEPS_OF_AN_EDIT
        };
        let mut run = solver.run_for_output(&self.request(bytes, steps), edits)?;
        run.outcome.case = self.kind;
        Ok(run)
    }

    fn request(&self, expected_bytes: u64, steps: u64) -> OutputRequest {
        OutputRequest {
            puzzle: self.puzzle,
            own_run: self
                .stated_run()
                .filter(|_| matches!(self.kind, CaseKind::Extra(_))),
            bytes: (2 * expected_bytes).min(MOST_BYTES_OF_A_MODEL) + SPARE_BYTES,
            steps: steps + STEPS_PER_BYTE * expected_bytes,
        }
    }

    /// A model's wording that the tool cannot read may still be compared. `model_output` decides that.
    fn vouch_for_unread_moves(&self, run: &mut Run) {
        let has_ended = run
            .printout
            .as_ref()
            .is_some_and(|printout| printout.is_complete);
        if has_ended && run.outcome.verdict == Verdict::Unreadable {
            (run.outcome, run.failure) = (Outcome::of_output(self.puzzle, None), None);
        }
    }

    /// A script that takes its pegs is also sent between other pairs, where a model that does not has no output.
    pub fn is_compared(&self) -> bool {
        let is_the_one_asked_for = self
            .settings
            .puzzle
            .puzzle(self.puzzle.disks())
            .is_ok_and(|asked| asked == self.puzzle);
        is_the_one_asked_for || self.settings.stated_run().is_some() || self.kind != CaseKind::Moves
    }

    fn specification(&self) -> Option<&'a Specification> {
        self.settings.specification.as_ref()
    }

    pub fn expectation(&self) -> Result<Option<Expectation<'a>>> {
        let Some(Specification {
            model: Model::Output(model),
            strictness,
            ..
        }) = self.specification()
        else {
            return Ok(None);
        };
        if !self.is_compared() {
            return Ok(None);
        }
        let name = self.name();
        let text = model.output.get(&name).with_context(|| {
            format!("the assignment has no output of its model for {name}, so there is nothing to compare with")
        })?;
        Ok(Some(Expectation {
            text,
            strictness: *strictness,
            lists_moves: model.lists_moves && self.kind == CaseKind::Moves,
            is_returned: model.is_returned,
            moves_in_place: model.moves_in_place && self.kind == CaseKind::Moves,
            library_use: if self.kind == CaseKind::Moves {
                model.library_use
            } else {
                LibraryUse::Never
            },
            labels: &self.settings.labels,
            pattern: self.settings.pattern.as_deref(),
            demands_the_shortest: self.settings.demands.optimal,
        }))
    }
}

/// Whether an error is about a function that the call names, and not about how the call is written.
fn names_what_is_called(message: &str, call: &str) -> bool {
    let is_sign = |c: char| !c.is_alphanumeric() && c != '_';
    let fronts = call.rsplit('(').skip(1);
    let mut called = fronts.filter_map(|front| front.rsplit(is_sign).next());
    called.any(|name| !name.is_empty() && message.split(is_sign).any(|word| word == name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_untested_call_is_the_students_fault_only_where_its_function_is_named() {
        let call = "print(plan(3, x))";
        assert!(names_what_is_called("name 'plan' is not defined", call));
        assert!(!names_what_is_called("name 'x' is not defined", call));
        assert!(!names_what_is_called("'(' was never closed", call));
    }
}
