//! The one record of a check, from which every kind of output is drawn.

use super::Demands;
use crate::check::diagnose::{Diagnosis, Explanation};
use crate::code::solver::{Source, Whereabouts};
use crate::moves::list::{Assumed, Excerpt, KeptMoves, Reading, Replay, Ruling};
use crate::puzzle::Names;
use crate::puzzle::judge::{Outcome, Place, Problem, ProblemKind, Verdict};
use crate::system::words::{capitalised, count, number};
use anyhow::{Result, bail};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Replay,
    Induction,
}

#[derive(Clone, Debug)]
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
    /// Whole sentences, none of which bears on the verdict.
    pub remarks: Vec<String>,
    /// A clock, not a count, ended a case, so a less busy machine might judge it otherwise.
    pub hit_the_clock: bool,
    pub work: Work,
}

#[derive(Clone, Debug)]
pub enum Work {
    List(ListWork),
    /// A command of which only the output is seen, with the first and last lines of its standard error if it failed.
    Command(ListWork, Vec<String>),
    Solver(Box<SolverWork>),
}

#[derive(Clone, Debug, Default)]
pub struct ListWork {
    pub assumed: Vec<Assumed>,
    pub reading: Option<Reading>,
    /// The line that the problem points at.
    pub excerpt: Option<Excerpt>,
    pub kept_moves: Option<KeptMoves>,
}

#[derive(Clone, Debug)]
pub struct SolverWork {
    pub source: Source,
    /// The size that is written into a program.
    pub fixed_size: Option<u64>,
    /// How its printed moves were understood.
    pub reading: Option<Reading>,
    pub explanation: Explanation,
    pub method: Method,
    pub recursive: Option<bool>,
}

impl Report {
    /// Fails where `--optimal` asks what nobody knows.
    pub fn new(file: &str, work: Work, cases: Vec<Outcome>, demands: Demands) -> Result<Self> {
        let failing = cases.iter().find(|case| !case.verdict.reaches_goal());
        let longer = cases
            .iter()
            .find(|case| case.verdict == Verdict::Solved && case.minimum.is_some());
        let unmeasured = cases.iter().find(|case| case.verdict == Verdict::Solved);
        let largest = cases.iter().rev().max_by_key(|case| case.puzzle.disks());
        if demands.optimal
            && failing.or(longer).is_none()
            && let Some(case) = unmeasured
        {
            bail!(
                "the shortest way for {} disks is not known under these rules: leave out --optimal, or use fewer disks",
                case.puzzle.disks()
            );
        }
        let miscounted = cases
            .iter()
            .find(|case| demands.total && failing.is_none() && !case.states_its_total());
        let Some(outcome) = failing
            .or(miscounted)
            .or(longer)
            .or(unmeasured)
            .or(largest)
            .cloned()
        else {
            bail!("there was no case to try")
        };
        let unmet_demand = miscounted.map(|case| {
            let missing = format!(
                "a total was asked for, and none is stated: end a single run with a line such as \"Total moves: {}\"",
                case.moves
            );
            Problem::new(ProblemKind::WrongTotal, false_total(case).unwrap_or(missing))
        });
        let remarks = Vec::from_iter(
            cases
                .iter()
                .find_map(false_total)
                .filter(|_| !demands.total)
                .map(|text| capitalised(&text) + "."),
        );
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
        })
    }

    pub fn of_replay(
        file: &str,
        replay: Replay,
        assumed: Vec<Assumed>,
        demands: Demands,
    ) -> Result<Self> {
        let cases = replay
            .rulings
            .iter()
            .map(|ruling| ruling.outcome.clone())
            .collect();
        let mut report = Self::new(file, Work::List(ListWork::default()), cases, demands)?;
        let mut list = ListWork {
            assumed,
            reading: replay.reading,
            ..ListWork::default()
        };
        let is_headline = |ruling: &Ruling| {
            (ruling.outcome.puzzle, ruling.outcome.verdict)
                == (report.outcome.puzzle, report.outcome.verdict)
        };
        if let Some(ruling) = replay.rulings.into_iter().find(is_headline) {
            (report.names, list.excerpt, list.kept_moves) =
                (ruling.names, ruling.excerpt, ruling.kept);
        }
        Ok(Self {
            remarks: [replay.remarks, report.remarks].concat(),
            work: Work::List(list),
            ..report
        })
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
        self.solver().map_or(
            Whereabouts {
                line: place.line,
                ..Whereabouts::default()
            },
            |solver| solver.source.locate(place.line),
        )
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

fn false_total(case: &Outcome) -> Option<String> {
    let stated = case
        .stated_total
        .filter(|&stated| stated != case.moves && case.verdict.reaches_goal())?;
    let (disks, moves) = (
        count(case.puzzle.disks(), "disk"),
        count(case.moves, "move"),
    );
    Some(format!(
        "it states a total of {} for {disks}, but makes {moves}",
        number(stated)
    ))
}
