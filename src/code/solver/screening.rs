//! The score of an edited copy in a quick trial, by which the search for a repair compares edits.

use crate::puzzle::judge::{Outcome, ProblemKind};
use serde::{Deserialize, Serialize};

/// How far an edited copy got.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Screening {
    pub passed: usize,
    pub is_shortest: bool,
    /// In the case that it failed: whether it got as far as a verdict on its moves, and how many were legal.
    pub has_run: bool,
    pub moves: u128,
    /// Counted, not timed. A million units take about a second.
    pub cost: u64,
}

impl Screening {
    pub fn costing(cost: u64) -> Self {
        Self {
            passed: 0,
            is_shortest: true,
            has_run: false,
            moves: 0,
            cost,
        }
    }

    /// Takes in one more case, and says whether it passed.
    pub fn note(&mut self, outcome: &Outcome) -> bool {
        let has_passed = outcome.verdict.reaches_goal();
        self.passed += usize::from(has_passed);
        self.is_shortest &= outcome.kind() != Some(ProblemKind::Detour);
        self.has_run = !matches!(
            outcome.kind(),
            Some(ProblemKind::Syntax | ProblemKind::Runtime)
        );
        self.moves = if has_passed {
            0
        } else {
            outcome
                .moves
                .min(outcome.minimum.map_or(0, |minimum| minimum.moves))
        };
        has_passed
    }

    /// A larger one got further.
    pub fn merit(&self) -> (usize, bool, u128) {
        (self.passed, self.has_run, self.moves)
    }
}
