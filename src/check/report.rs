//! The one record of a check, from which every kind of output is drawn.

use super::comparison::Mismatch;
use super::repair::Repair;
use super::specification::ModelOutput;
use super::{Demands, FalseTotal, Remark, UnmetDemand};
use crate::check::diagnose::{Diagnosis, Explanation};
use crate::code::solver::{Function, TestRun};
use crate::code::solver::{Solver, Source, Whereabouts};
use crate::moves::list::{Assumed, Excerpt, KeptMoves, Reading, Replay, RunVerdict};
use crate::puzzle::Names;
use crate::puzzle::judge::{Outcome, Place, Problem, ProblemKind, Verdict};
use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Replay,
    Induction,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub file: String,
    pub demands: Demands,
    /// The first failing case, else the first longer-than-needed one, else the largest.
    pub outcome: Outcome,
    /// Every case that was tried, in order.
    pub cases: Vec<Outcome>,
    /// A demand on how the moves are made, when the moves themselves were right.
    pub unmet_demand: Option<Problem>,
    pub names: Names,
    pub remarks: Vec<Remark>,
    /// A clock, not a count, ended a case, so a less busy machine might judge it otherwise.
    pub hit_the_clock: bool,
    pub work: Work,
    pub stated: StatedWork,
    /// What it printed, if it is a teacher's model and solves every case.
    pub model_output: Option<ModelOutput>,
}

/// What a teacher's specification adds to the case that is shown.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct StatedWork {
    pub run: Option<TestRun>,
    pub mismatch: Option<Mismatch>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Work {
    List(ListWork),
    /// A command of which only the output is seen, with the first and last lines of its standard error if it failed.
    Command(ListWork, Vec<String>),
    Solver(Box<SolverWork>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ListWork {
    pub assumed: Vec<Assumed>,
    pub reading: Option<Reading>,
    /// The line that the problem points at.
    pub excerpt: Option<Excerpt>,
    pub kept_moves: Option<KeptMoves>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SolverWork {
    #[serde(with = "super::stored_source")]
    pub source: Source,
    /// Those in the student's own files.
    pub functions: Vec<Function>,
    /// The size that is written into a program.
    pub fixed_size: Option<u64>,
    /// How its printed moves were understood.
    pub reading: Option<Reading>,
    pub explanation: Explanation,
    /// In the search for a repair.
    pub edits_tried: u64,
    pub method: Method,
    pub recursive: Option<bool>,
}

impl Report {
    /// Fails where `--optimal` asks what nobody knows.
    pub fn new(file: &str, work: Work, cases: Vec<Outcome>, demands: Demands) -> Result<Self> {
        let outcome = headline(&cases, demands)?.clone();
        let (mut unmet_demand, mut remarks) = (None, Vec::new());
        if !demands.total {
            remarks.extend(
                cases
                    .iter()
                    .find_map(FalseTotal::of)
                    .map(Remark::FalseTotal),
            );
        } else if outcome.verdict.reaches_goal() && !outcome.states_its_total() {
            let demand = match FalseTotal::of(&outcome) {
                Some(total) => UnmetDemand::TrueTotal(total),
                None => UnmetDemand::AnyTotal {
                    moves: outcome.moves,
                },
            };
            unmet_demand = Some(demand.into());
        }
        Ok(Self {
            file: file.to_owned(),
            demands,
            outcome,
            cases,
            unmet_demand,
            names: Names::default(),
            remarks,
            hit_the_clock: false,
            work,
            stated: StatedWork::default(),
            model_output: None,
        })
    }

    pub fn of_replay(
        file: &str,
        replay: Replay,
        assumed: Vec<Assumed>,
        demands: Demands,
    ) -> Result<Self> {
        let run_verdicts = replay.run_verdicts.iter();
        let cases = run_verdicts
            .map(|run_verdict| run_verdict.outcome.clone())
            .collect();
        let mut report = Self::new(file, Work::List(ListWork::default()), cases, demands)?;
        let mut list = ListWork {
            assumed,
            reading: replay.reading,
            ..ListWork::default()
        };
        let is_headline = |run_verdict: &RunVerdict| report.is_about(&run_verdict.outcome);
        if let Some(run_verdict) = replay.run_verdicts.into_iter().find(is_headline) {
            report.names = run_verdict.names;
            list.excerpt = run_verdict.excerpt;
            list.kept_moves = run_verdict.kept;
        }
        let remarks = replay.remarks.into_iter().map(Remark::List);
        Ok(Self {
            remarks: remarks.chain(report.remarks).collect(),
            work: Work::List(list),
            ..report
        })
    }

    pub(super) fn add_remarks_on(&mut self, solver: &dyn Solver) {
        let remarks = solver.profile().remarks.iter().cloned();
        self.remarks.extend(remarks.map(Remark::Run));
    }

    /// Whether this is the case that it shows.
    pub(super) fn is_about(&self, case: &Outcome) -> bool {
        let shown = &self.outcome;
        (case.puzzle, case.case, case.verdict) == (shown.puzzle, shown.case, shown.verdict)
    }

    pub fn passed(&self) -> bool {
        self.demands.accept(&self.outcome) && self.unmet_demand.is_none()
    }

    pub fn list(&self) -> Option<&ListWork> {
        if let Work::List(list) | Work::Command(list, _) = &self.work {
            Some(list)
        } else {
            None
        }
    }

    pub fn solver(&self) -> Option<&SolverWork> {
        if let Work::Solver(solver) = &self.work {
            Some(solver)
        } else {
            None
        }
    }

    pub fn reading(&self) -> Option<&Reading> {
        match &self.work {
            Work::List(list) | Work::Command(list, _) => list.reading.as_ref(),
            Work::Solver(solver) => solver.reading.as_ref(),
        }
    }

    pub fn locate(&self, place: Place) -> Whereabouts {
        match self.solver() {
            Some(solver) => solver.source.locate(place.line),
            None => Whereabouts {
                line: place.line,
                ..Whereabouts::default()
            },
        }
    }

    pub fn kept_moves(&self) -> Option<&KeptMoves> {
        self.list()?.kept_moves.as_ref()
    }

    pub fn stderr(&self) -> &[String] {
        if let Work::Command(_, stderr) = &self.work {
            stderr
        } else {
            &[]
        }
    }

    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.solver()?.explanation.diagnosis.as_ref()
    }

    pub fn repair(&self) -> Option<&Repair> {
        self.diagnosis()?.repair.as_ref()
    }

    pub fn recursive(&self) -> Option<bool> {
        self.solver()?.recursive
    }

    pub fn method(&self) -> Method {
        self.solver().map_or(Method::Replay, |solver| solver.method)
    }

    /// How many moves of the headline case come before the spot to look at. A runaway is best seen from its start.
    pub fn moves_before_problem(&self) -> u128 {
        match &self.outcome.problem {
            Some(problem) if problem.kind == ProblemKind::Detour => {
                problem.move_number.map_or(0, |number| number - 1)
            }
            Some(problem) if problem.kind != ProblemKind::TooLong => self.outcome.moves,
            _ => 0,
        }
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.unmet_demand.as_ref().or(self.outcome.problem.as_ref())
    }

    pub fn wastes_moves(&self) -> bool {
        self.cases
            .iter()
            .any(|case| case.kind() == Some(ProblemKind::Detour))
    }
}

/// The case that a report shows.
fn headline(cases: &[Outcome], demands: Demands) -> Result<&Outcome> {
    if let Some(failing) = cases.iter().find(|case| !case.verdict.reaches_goal()) {
        return Ok(failing);
    }
    let not_shortest = || cases.iter().filter(|case| case.verdict == Verdict::Solved);
    let longer = not_shortest().find(|case| case.minimum.is_some());
    let not_optimal = longer.or(not_shortest().next());
    if demands.optimal
        && let Some(case) = not_optimal.filter(|case| case.minimum.is_none())
    {
        bail!(
            "the shortest way for {} disks is not known under these rules: leave out --optimal, or use fewer disks",
            case.puzzle.disks()
        );
    }
    if demands.total
        && let Some(miscounted) = cases.iter().find(|case| !case.states_its_total())
    {
        return Ok(miscounted);
    }
    // Reversed, so that the first of its size is taken.
    let largest = cases.iter().rev().max_by_key(|case| case.puzzle.disks());
    not_optimal.or(largest).context("there was no case to try")
}
