//! The one record of a grading, and the formula for partial credit.

use super::assignment::Part;
use crate::check::{Report, Work};
use crate::judge::{Outcome, ProblemKind};
use crate::subject::Code;
use serde::Serialize;
use std::{fmt, iter::Sum};

/// In hundredths, so that sums are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "f64")]
pub struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);

    pub fn whole(points: u64) -> Self {
        Self(100 * points)
    }

    pub fn nearest(points: f64) -> Self {
        Self((points * 100.0).round() as u64)
    }

    /// Less than the whole share never rounds up to all the points.
    fn times(self, share: f64) -> Self {
        let most = if share < 1.0 { self.0.saturating_sub(1) } else { self.0 };
        Self(((self.0 as f64 * share).round() as u64).min(most))
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> f64 {
        points.0 as f64 / 100.0
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Graded,
    Missing,
    /// A person must look, and until then there is no score.
    Review,
}

pub struct PartMark {
    pub name: String,
    pub most: Points,
    pub result: PartResult,
}

pub enum PartResult {
    Graded {
        score: Points,
        checked: Checked,
    },
    Missing {
        reason: String,
    },
    /// It was checked, and the verdict is in doubt.
    Doubted {
        reason: String,
        checked: Checked,
    },
    /// With the command that meets the same obstacle, if a file was chosen.
    Unchecked {
        reason: String,
        command: Option<String>,
    },
}

pub struct Checked {
    /// The file, as the student named it.
    pub file: String,
    pub report: Box<Report>,
    /// The `hanoi check` command that repeats it.
    pub command: Option<String>,
}

pub struct StudentMark {
    pub name: String,
    pub parts: Vec<PartMark>,
}

pub struct Class {
    pub title: String,
    pub students: Vec<StudentMark>,
}

/// The diagnosis where there is one, and else the kind of problem.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
pub enum Mistake {
    Diagnosed(Code),
    Seen(ProblemKind),
}

/// Each size counts as much as it has disks, shared equally among its cases.
fn share_solved(report: &Report) -> f64 {
    let is_solved = |case: &Outcome| case.verdict.reaches_goal();
    let weight = |case: &Outcome| {
        let alike = report.cases.iter().filter(|other| other.puzzle.disks() == case.puzzle.disks());
        f64::from(case.puzzle.disks()) / alike.count() as f64
    };
    let whole: f64 = report.cases.iter().map(weight).sum();
    match report.work {
        _ if report.cases.iter().all(is_solved) => 1.0,
        Work::Solver(_) | Work::Command(..) if whole > 0.0 => {
            (report.cases.iter().filter(|case| is_solved(case)).map(weight).sum::<f64>() / whole).min(0.99)
        }
        _ => 0.0,
    }
}

pub fn score(part: &Part, report: &Report) -> Points {
    let is_one_slip = report
        .diagnosis()
        .and_then(|diagnosis| diagnosis.repair.as_ref())
        .is_some_and(|repair| repair.changes.len() == 1);
    part.points.times(share(part, report).max(if is_one_slip { part.one_slip_share } else { 0.0 }))
}

fn share(part: &Part, report: &Report) -> f64 {
    // Recursion shows with 7 disks, so for a solver that fails before them nothing is known.
    let gets_far = report.outcome.verdict.reaches_goal() || report.outcome.puzzle.disks() > 7;
    let is_miscounted = report.problem().is_some_and(|problem| problem.kind == ProblemKind::WrongTotal);
    if is_miscounted || part.settings.demands.forbid(report.recursive().filter(|&recursive| recursive || gets_far)) {
        return 0.0;
    }
    let size_share =
        if report.solver().is_some_and(|solver| solver.fixed_size.is_some()) { part.fixed_size_share } else { 1.0 };
    share_solved(report) * size_share * if report.wastes_moves() { part.longer_share } else { 1.0 }
}

impl PartMark {
    pub fn standing(&self) -> Standing {
        match self.result {
            PartResult::Graded { .. } => Standing::Graded,
            PartResult::Missing { .. } => Standing::Missing,
            PartResult::Doubted { .. } | PartResult::Unchecked { .. } => Standing::Review,
        }
    }

    pub fn score(&self) -> Option<Points> {
        match self.result {
            PartResult::Graded { score, .. } => Some(score),
            PartResult::Missing { .. } => Some(Points::ZERO),
            PartResult::Doubted { .. } | PartResult::Unchecked { .. } => None,
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match &self.result {
            PartResult::Graded { .. } => None,
            PartResult::Missing { reason }
            | PartResult::Doubted { reason, .. }
            | PartResult::Unchecked { reason, .. } => Some(reason),
        }
    }

    pub fn checked(&self) -> Option<&Checked> {
        match &self.result {
            PartResult::Graded { checked, .. } | PartResult::Doubted { checked, .. } => Some(checked),
            PartResult::Missing { .. } | PartResult::Unchecked { .. } => None,
        }
    }

    pub fn command(&self) -> Option<&str> {
        match &self.result {
            PartResult::Unchecked { command, .. } => command.as_deref(),
            _ => self.checked()?.command.as_deref(),
        }
    }

    pub fn report(&self) -> Option<&Report> {
        self.checked().map(|checked| &*checked.report)
    }

    pub fn passes(&self) -> bool {
        matches!(&self.result, PartResult::Graded { checked, .. } if checked.report.passed())
    }

    pub fn is_full(&self) -> bool {
        self.passes() && self.score() == Some(self.most)
    }

    pub fn mistake(&self) -> Option<Mistake> {
        let report = self.report().filter(|_| self.standing() == Standing::Graded)?;
        let seen = Mistake::Seen(report.problem()?.kind);
        Some(report.diagnosis().map_or(seen, |diagnosis| Mistake::Diagnosed(diagnosis.code())))
    }
}

impl StudentMark {
    pub fn standing(&self) -> Standing {
        let has = |standing: Standing| self.parts.iter().any(|part| part.standing() == standing);
        [Standing::Review, Standing::Graded].into_iter().find(|&standing| has(standing)).unwrap_or(Standing::Missing)
    }

    pub fn score(&self) -> Option<Points> {
        self.parts.iter().map(PartMark::score).sum()
    }

    pub fn most(&self) -> Points {
        self.parts.iter().map(|part| part.most).sum()
    }
}

impl Class {
    /// Each mistake with the number of students who made it, the commonest first.
    pub fn mistakes(&self) -> Vec<(Mistake, usize)> {
        let mut counts = std::collections::BTreeMap::<Mistake, usize>::new();
        for student in &self.students {
            for mistake in
                student.parts.iter().filter_map(PartMark::mistake).collect::<std::collections::BTreeSet<Mistake>>()
            {
                *counts.entry(mistake).or_default() += 1;
            }
        }
        let mut counts: Vec<(Mistake, usize)> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, students)| std::cmp::Reverse(students));
        counts
    }
}
