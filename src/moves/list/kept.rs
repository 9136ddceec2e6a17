//! The first and the latest moves of a run, in bounded memory.

use crate::puzzle::{Board, Step};
use serde::{Deserialize, Serialize};

/// As many moves as a replay page holds.
pub const MOVES_KEPT: usize = 10_000;

/// Consecutive legal moves of a run, for a replay page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct KeptMoves {
    pub moves_before: u128,
    pub start: Board,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub struct MoveBuffer {
    most: usize,
    /// Filled once `latest` has had to drop some.
    first: Vec<Step>,
    latest: Vec<Step>,
    dropped: u128,
}

impl MoveBuffer {
    pub fn new(most: usize) -> Self {
        Self {
            most,
            first: Vec::new(),
            latest: Vec::new(),
            dropped: 0,
        }
    }

    #[inline]
    pub fn extend(&mut self, steps: &[Step]) {
        self.latest.extend_from_slice(steps);
        while self.latest.len() > 2 * self.most {
            if self.first.is_empty() {
                self.first = self.latest[..self.most].to_vec();
            }
            self.latest.drain(..self.most);
            self.dropped += self.most as u128;
        }
    }

    pub fn last(&self) -> Option<Step> {
        self.latest.last().copied()
    }

    pub fn is_whole(&self) -> bool {
        self.dropped == 0 && self.latest.len() <= self.most
    }

    pub fn opening(&self, start: Board) -> KeptMoves {
        let steps = if self.first.is_empty() {
            &self.latest
        } else {
            &self.first
        };
        KeptMoves {
            moves_before: 0,
            start,
            steps: steps.iter().take(self.most).copied().collect(),
        }
    }

    /// The moves up to and including move number `last`, if they are still at hand. `now` is the board after them all.
    pub fn ending_at(&self, last: u128, now: Board) -> Option<KeptMoves> {
        let end = usize::try_from(last.checked_sub(self.dropped)?)
            .ok()
            .filter(|&end| end <= self.latest.len())?;
        let begin = end.saturating_sub(self.most);
        let start = self.latest[begin..].iter().rev().copied().fold(now, undo);
        Some(KeptMoves {
            moves_before: self.dropped + begin as u128,
            start,
            steps: self.latest[begin..end].to_vec(),
        })
    }
}

/// The board as it was before a step.
pub fn undo(board: Board, step: Step) -> Board {
    board.after(Step {
        from: step.to,
        to: step.from,
        ..step
    })
}
