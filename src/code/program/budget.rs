//! How much work a run of a case is allowed.

use super::runtime::Budget;
use crate::puzzle::Puzzle;
use crate::puzzle::solve::expected_moves;

/// A program's output is held in memory.
pub const MOST_MOVES: u128 = 1 << 22;

/// Every language's own stack has room for this many calls.
pub const DEEPEST: u64 = 2_500;

/// Room for demonstrations, a search of every position, and a drawing of the board after each move.
pub fn budget_for(puzzle: &Puzzle) -> Budget {
    let moves = expected_moves(puzzle).min(MOST_MOVES) as u64;
    let positions = 3u64.pow(puzzle.disks().min(10).into());
    Budget {
        steps: 1_000_000 + 1_000 * moves + 300 * positions,
        bytes: (1 << 20) + (8_000 * moves).min(1 << 28),
        events: 100_000 + 40 * moves,
        depth: DEEPEST,
    }
}

impl Budget {
    pub fn halved(self) -> Self {
        Self {
            steps: self.steps / 2,
            bytes: self.bytes / 2,
            events: self.events / 2,
            ..self
        }
    }
}
