//! The one record of a check, from which every kind of output is drawn.

use super::Demands;
use crate::diagnose::Diagnosis;
use crate::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::puzzle::{Names, Step};
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Replay,
    Induction,
}

/// A part of the puzzle that was worked out from a list rather than given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Assumed {
    Disks,
    From,
    To,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Solver,
    List,
    Program,
}

/// How a move list was understood.
#[derive(Clone, Debug)]
pub struct Reading {
    pub first_move_as_written: String,
    /// As in "disk 1 from A to C".
    pub first_move_as_understood: String,
    pub lines_passed_over: u64,
}

/// Consecutive lines of the work under check.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub first_line: u64,
    pub text: String,
}

/// Consecutive legal moves of the headline case of a list or a program, for a replay page.
#[derive(Clone, Debug)]
pub struct KeptMoves {
    pub moves_before: u128,
    pub start: crate::puzzle::Board,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub file: String,
    pub kind: Kind,
    pub passed: bool,
    pub demands: Demands,
    /// The first failing case, else the first longer-than-needed one, else the largest.
    pub outcome: Outcome,
    /// Every case that was tried, in order.
    pub cases: Vec<Outcome>,
    /// `--recursive` or `--iterative`, when the moves were right but the way they were made was not.
    pub unmet_demand: Option<Problem>,
    pub diagnosis: Option<Diagnosis>,
    /// The calls under way at the problem, outermost first, where there is no diagnosis or the recursion ran away.
    pub calls: Vec<String>,
    pub method: Method,
    pub recursive: Option<bool>,
    pub assumed: Vec<Assumed>,
    pub names: Names,
    pub reading: Option<Reading>,
    /// A solver's source, or the line of a list that the problem points at.
    pub excerpt: Option<Excerpt>,
    pub kept_moves: Option<KeptMoves>,
    /// The first and last lines that a failing program wrote to standard error.
    pub stderr: Vec<String>,
    /// Whole sentences, none of which bears on the verdict.
    pub remarks: Vec<String>,
    /// A clock, not a count, ended a case, so a less busy machine might judge it otherwise.
    pub hit_the_clock: bool,
}

impl Report {
    /// Fails where `--optimal` asks what nobody knows.
    pub fn new(file: &str, kind: Kind, cases: Vec<Outcome>, demands: Demands) -> Result<Self> {
        let failing = cases.iter().find(|case| !case.verdict.reaches_goal());
        let longer = cases.iter().find(|case| case.verdict == Verdict::Solved && case.minimum.is_some());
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
        let Some(outcome) = failing.or(longer).or(unmeasured).or(largest).cloned() else {
            bail!("there was no case to try")
        };
        Ok(Self {
            file: file.to_owned(),
            kind,
            passed: demands.accept(&outcome),
            demands,
            outcome,
            cases,
            unmet_demand: None,
            diagnosis: None,
            calls: Vec::new(),
            method: Method::Replay,
            recursive: None,
            assumed: Vec::new(),
            names: Names::default(),
            reading: None,
            excerpt: None,
            kept_moves: None,
            stderr: Vec::new(),
            remarks: Vec::new(),
            hit_the_clock: false,
        })
    }

    /// How many moves of the headline case come before the spot to look at. A runaway is best seen from its start.
    pub fn moves_before_problem(&self) -> u128 {
        match &self.outcome.problem {
            Some(problem) if problem.kind == ProblemKind::Detour => problem.move_number.map_or(0, |number| number - 1),
            Some(problem) if problem.kind != ProblemKind::TooLong => self.outcome.moves,
            _ => 0,
        }
    }

    pub fn problem(&self) -> Option<&Problem> {
        self.unmet_demand.as_ref().or(self.outcome.problem.as_ref())
    }

    pub fn wastes_moves(&self) -> bool {
        self.cases.iter().any(|case| case.kind() == Some(ProblemKind::Detour))
    }
}
