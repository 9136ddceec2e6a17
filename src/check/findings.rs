//! What a check has to tell, beside the verdict on the moves.

use crate::code::solver::RunRemark;
use crate::moves::list::ListRemark;
use crate::puzzle::judge::{Outcome, Problem, ProblemKind};
use crate::puzzle::{Board, Goal};
use serde::{Deserialize, Serialize};

/// None of these bears on the verdict.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Remark {
    List(ListRemark),
    Run(RunRemark),
    FalseTotal(FalseTotal),
    /// The sizes that a range check turned down.
    Declined(Vec<u8>),
    /// It was called in that order, since it works in it.
    SpareBeforeGoal,
    NoRepair {
        edits_tried: u64,
    },
    /// Other solvers that were handed in with it.
    NotJudged(String),
    // The rest are about puzzles that the check did not ask for.
    FailsWithNoDisks(ProblemKind),
    FailsFromScattered {
        start: Board,
        goal: Goal,
    },
    FailsWithMore {
        disks: u8,
    },
    OverflowsAbove {
        disks: u8,
    },
    /// With the moves that it takes for the largest.
    WorksForAllSizes {
        moves: u128,
        is_shortest: bool,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct FalseTotal {
    pub stated: u128,
    pub disks: u8,
    pub moves: u128,
}

impl FalseTotal {
    pub fn of(case: &Outcome) -> Option<Self> {
        let (stated, moves) = (case.stated_total?, case.moves);
        let disks = case.puzzle.disks();
        (stated != moves && case.verdict.reaches_goal()).then_some(Self {
            stated,
            disks,
            moves,
        })
    }
}

/// What was asked for, and is lacking in work whose moves are right.
#[derive(Clone, Copy)]
pub enum UnmetDemand {
    Recursion,
    Iteration,
    AnyTotal { moves: u128 },
    TrueTotal(FalseTotal),
}

impl From<UnmetDemand> for Problem {
    fn from(demand: UnmetDemand) -> Self {
        let kind = match demand {
            UnmetDemand::Recursion => ProblemKind::NotRecursive,
            UnmetDemand::Iteration => ProblemKind::NotIterative,
            UnmetDemand::AnyTotal { .. } | UnmetDemand::TrueTotal(_) => ProblemKind::WrongTotal,
        };
        Self::new(kind, demand)
    }
}
