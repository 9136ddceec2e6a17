//! What there is to tell about a list, beside the judge's verdict on its moves.

use super::excerpt::Excerpt;
use crate::puzzle::judge::Problem;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ListRemark {
    /// `picked` of them have a size that was asked for.
    SeveralRuns {
        runs: u64,
        picked: u64,
    },
    /// A line that reads as a move, but stands outside the others and is worded unlike them.
    PassedOver(Excerpt),
    MoreMovesAfter {
        line: u64,
    },
    /// The options name another puzzle than the saved game does.
    SavedPuzzleSetAside,
}

/// Why moves that were read get no verdict.
pub enum ListDoubt<'a> {
    /// The verdict hangs on the order of these names for pegs.
    UnorderedLabels(Vec<String>),
    /// This is the problem only if a number in the line is the disk's.
    MayNotBeTheDisk(&'a Problem),
}

/// What a program did with this many disks, and so must do at every size.
pub enum Precedent {
    Goal { disks: u8 },
    Start { disks: u8, peg: String },
}
