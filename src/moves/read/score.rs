//! How rival readings of a list are ranked. A derived order compares the fields from the top, so their order matters.

use std::cmp::Reverse;

/// What speaks for a group of records being the moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct FitScore {
    /// Its pegs vary, and it is neither a trace of calls nor a list of disks.
    pub is_sound: bool,
    pub is_no_narration: bool,
    pub is_repeated: bool,
    pub names_no_third_peg: bool,
    /// It is more than bare numbers.
    pub is_worded: bool,
    pub names_both_pegs: bool,
    pub records: usize,
    pub pegs: PegScore,
    /// It is not the same record over and over, as the labels under a picture are.
    pub changes: bool,
}

/// What speaks for two columns being the pegs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PegScore {
    /// Neither is called the spare, or runs 1 2 1 3 1.
    pub is_unopposed: bool,
    pub differ: bool,
    /// One is marked "from" and the other "to".
    pub has_both_directions: bool,
    pub is_a_pair: bool,
    pub are_called_pegs: bool,
    /// Both vary, over the same labels.
    pub vary: bool,
    /// How many of them an arrow or a word points at.
    pub directions: u8,
    /// Another column moves as the disks do.
    pub leaves_a_disk: bool,
    /// The percentage of the records that name two different pegs out of a small set.
    pub sensible_percent: u8,
    pub are_like_labels: bool,
    pub distance: Reverse<usize>,
}

impl FitScore {
    /// Whether an arrow or a word says which way the disk goes.
    pub fn has_direction(&self) -> bool {
        self.pegs.directions > 0
    }
}
