//! The rules, plans and the judge.
//!
//! Start with `Puzzle` below, which is made of `Rules`, a `Board` and a `Goal`. `solve` finds shortest plans, and `judge`
//! replays anybody's moves and gives the verdict.

mod board;
mod disk;
pub mod judge;
mod names;
mod options;
mod peg;
mod rules;
mod sizes;
pub mod solve;
mod step;

pub use board::Board;
pub use disk::{Disk, DiskRange, MAX_DISKS};
pub use names::{Names, Numbering};
pub use options::{PuzzleOptions, SizedOptions};
pub use peg::{MAX_PEGS, Peg};
pub use rules::{RuleSet, Rules, Violation};
pub use sizes::{Sizes, parse_disk_count, parse_move_count};
pub use step::{Move, Step};

use serde::{Deserialize, Serialize};

/// Where the disks must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    Peg(Peg),
    /// Any peg but the one the tower starts on.
    Any,
    Position(Board),
}

/// The notation of `--to`, or of `--goal`.
impl std::fmt::Display for Goal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Peg(peg) => peg.fmt(f),
            Self::Any => f.write_str("any"),
            Self::Position(board) => board.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    pub rules: Rules,
    pub start: Board,
    /// The peg that holds the whole tower at the start, if one does.
    pub from: Option<Peg>,
    pub goal: Goal,
}

impl Puzzle {
    /// A goal of another size is cut down, or has its further disks stay where they start.
    pub fn tower(rules: Rules, disks: u8, from: Peg, goal: Goal) -> Self {
        let start = Board::tower(rules.peg_count(), disks, from);
        let goal = match goal {
            Goal::Position(board) => {
                Goal::Position(start.overlaid(&board.with_only(disks.min(board.disk_count()))))
            }
            goal => goal,
        };
        Self {
            rules,
            start,
            from: Some(from),
            goal,
        }
    }

    pub fn disks(&self) -> u8 {
        self.start.disk_count()
    }

    /// The one peg to aim for when a single peg has to be named.
    pub fn target(&self) -> Peg {
        match self.goal {
            Goal::Peg(peg) => peg,
            Goal::Any => default_goal(self.rules.peg_count(), self.from),
            Goal::Position(board) => board
                .all_disks()
                .largest()
                .and_then(|disk| board.peg_of(disk))
                .unwrap_or(Peg::A),
        }
    }

    /// The goal, where it is not a tower.
    pub fn scattered_goal(&self) -> Option<Board> {
        match self.goal {
            Goal::Position(board) if board.height(self.target()) < board.disk_count() => {
                Some(board)
            }
            _ => None,
        }
    }

    /// The one position to aim for.
    pub fn goal_board(&self) -> Board {
        self.scattered_goal()
            .unwrap_or_else(|| Board::tower(self.rules.peg_count(), self.disks(), self.target()))
    }

    /// Every peg on which the whole tower wins, the target first.
    pub fn goal_pegs(&self) -> impl Iterator<Item = Peg> {
        let target = self.target();
        let others = self
            .rules
            .pegs()
            .filter(move |&peg| self.goal == Goal::Any && peg != target && Some(peg) != self.from);
        let is_a_tower = self.scattered_goal().is_none();
        is_a_tower.then_some(target).into_iter().chain(others)
    }

    pub fn is_solved(&self, board: &Board) -> bool {
        self.goal == Goal::Position(*board)
            || self
                .goal_pegs()
                .any(|peg| board.height(peg) == board.disk_count())
    }

    /// The options that make exactly this puzzle.
    pub fn arguments(&self) -> String {
        let start = match self.from {
            Some(from) => format!("--from {from}"),
            None => format!("--start {}", self.start),
        };
        let option = if matches!(self.goal, Goal::Position(_)) {
            "--goal"
        } else {
            "--to"
        };
        format!(
            "--disks {} {start} {option} {} {}",
            self.disks(),
            self.goal,
            self.rules.arguments()
        )
    }
}

/// The last peg, or the first if the tower starts on the last.
pub fn default_goal(peg_count: u8, from: Option<Peg>) -> Peg {
    let last = Peg::last(peg_count);
    if from == Some(last) { Peg::A } else { last }
}
