use super::{Disk, Peg, Puzzle, Step};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How someone numbers the disks: the smallest one's number, and the change from each to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbering {
    pub smallest: i64,
    pub stride: i64,
}

impl Default for Numbering {
    fn default() -> Self {
        Self {
            smallest: 1,
            stride: 1,
        }
    }
}

impl Numbering {
    pub fn label(self, size: i64) -> i64 {
        self.smallest
            .saturating_add(self.stride.saturating_mul(size.saturating_sub(1)))
    }
}

/// What someone calls the pegs and disks, so that feedback can use their words.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Names {
    pub pegs: BTreeMap<Peg, String>,
    pub numbering: Numbering,
}

impl Names {
    pub fn peg(&self, peg: Peg) -> String {
        self.pegs
            .get(&peg)
            .cloned()
            .unwrap_or_else(|| peg.to_string())
    }

    pub fn disk(&self, disk: Disk) -> i64 {
        self.numbering.label(disk.size().into())
    }

    pub fn step(&self, step: Step) -> String {
        format!(
            "disk {} from {} to {}",
            self.disk(step.disk),
            self.peg(step.from),
            self.peg(step.to)
        )
    }

    pub fn goal(&self, puzzle: &Puzzle) -> String {
        puzzle.scattered_goal().map_or_else(
            || self.list(puzzle.goal_pegs(), "or"),
            |board| format!("the position {board}"),
        )
    }

    pub fn list(&self, pegs: impl Iterator<Item = Peg>, conjunction: &str) -> String {
        crate::system::words::series(pegs.map(|peg| self.peg(peg)), conjunction)
    }
}
