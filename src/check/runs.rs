//! Runs a solver on the cases of a check.

use super::case::{Case, CaseResult};
use super::specification::{Model, ModelOutput};
use super::{Demands, Extent, Report, Settings, StatedWork, Work, model_output};
use crate::code::solver::{Death, Run, Solver};
use crate::puzzle::judge::{ProblemKind, Verdict};
use crate::system::words::series;
use anyhow::{Result, bail, ensure};

#[derive(Default)]
pub struct Runs {
    pub judged: Vec<Run>,
    /// The sizes that a range check turned down.
    pub declined: Vec<u8>,
    /// For each judged run, under a teacher's specification.
    stated: Vec<StatedWork>,
    /// Where the work is the teacher's model.
    model_output: Option<ModelOutput>,
}

impl Runs {
    pub fn of(solver: &dyn Solver, settings: &Settings, extent: Extent) -> Result<Self> {
        let mut runs = Self::default();
        let cases = Case::all(settings, solver.profile().pegs)?;
        for (index, case) in cases.iter().enumerate() {
            let result = case.run(solver)?;
            if index == 0 && hides_an_error(&result.run, cases.get(1), solver) {
                continue;
            }
            if result.run.is_declined {
                runs.declined.push(case.puzzle.disks());
                continue;
            }
            let verdict = result.run.outcome.verdict;
            // To wait out the clock once more for each size would hold up a whole class.
            let is_out_of_time =
                result.run.death == Some(Death::ByTheClock) && verdict == Verdict::Unreadable;
            let ends_the_check = extent == Extent::FirstFailure && !verdict.reaches_goal();
            runs.add(case, result);
            if is_out_of_time || ends_the_check {
                break;
            }
        }
        if runs.judged.is_empty() {
            bail!(
                "the program turns down each size that was asked for ({}): choose others with --disks",
                runs.declined_sizes()
            );
        }
        let is_the_model = settings
            .specification
            .as_ref()
            .is_some_and(|stated| stated.model == Model::Itself);
        if is_the_model
            && runs
                .judged
                .iter()
                .all(|run| run.outcome.verdict.reaches_goal())
        {
            ensure!(
                runs.declined.is_empty(),
                "it does not solve {} disks, which are asked for",
                runs.declined_sizes()
            );
            runs.model_output = Some(model_output::record(solver, &cases, &runs.judged)?);
        }
        Ok(runs)
    }

    pub fn one(run: Run) -> Self {
        Self {
            judged: vec![run],
            ..Self::default()
        }
    }

    pub fn add(&mut self, case: &Case, CaseResult { run, mismatch }: CaseResult) {
        self.stated.push(StatedWork {
            run: case.stated_run(),
            mismatch,
        });
        self.judged.push(run);
    }

    fn declined_sizes(&self) -> String {
        series(self.declined.iter().map(u8::to_string), "and")
    }

    pub fn report(&self, file: &str, work: Work, demands: Demands) -> Result<Report> {
        let outcomes = self.judged.iter().map(|run| run.outcome.clone()).collect();
        let mut report = Report::new(file, work, outcomes, demands)?;
        let hit_the_clock = |run: &Run| run.death == Some(Death::ByTheClock);
        report.hit_the_clock = self.judged.iter().any(hit_the_clock);
        report.model_output.clone_from(&self.model_output);
        if let Some(at) = self
            .judged
            .iter()
            .position(|run| report.is_about(&run.outcome))
        {
            report.names = self.judged[at].names.clone();
            report.stated = self.stated.get(at).cloned().unwrap_or_default();
        }
        Ok(report)
    }

    /// The run that the report is about.
    pub fn headline(&self, report: &Report) -> Option<&Run> {
        self.judged.iter().find(|run| report.is_about(&run.outcome))
    }
}

/// A run that shows no move has no verdict. If the next case ends in an error, that is the better thing to report.
fn hides_an_error(run: &Run, next: Option<&Case>, solver: &dyn Solver) -> bool {
    let outcome = &run.outcome;
    let shows_no_move =
        (outcome.verdict, outcome.kind()) == (Verdict::Unreadable, Some(ProblemKind::NoMoves));
    let ends_in_an_error = |case: &Case| {
        case.run(solver)
            .is_ok_and(|result| result.run.outcome.verdict == Verdict::Error)
    };
    shows_no_move && next.is_some_and(ends_in_an_error)
}
