//! Whether a solver recurses, seen from its runs and never from its text.

use crate::judge::ProblemKind;
use crate::puzzle::{Board, DiskRange, Goal, Peg, Puzzle};
use crate::script::{Conduct, Script};

const SIZES: [u8; 2] = [3, 7];
const OPERATIONS: u64 = 2_000_000;

/// Whether the calls that yield the moves nest deeper as disks are added.
pub fn is_recursive(script: &Script, like: &Puzzle) -> Option<bool> {
    let depth = |disks: u8| {
        let seen = script.observe(resized(like, disks), Conduct::Stops, OPERATIONS)?;
        let overflowed = seen.error.is_some_and(|error| error.problem.kind == ProblemKind::TooDeep);
        Some((overflowed, seen.trace.deepest_yield))
    };
    let ((_, small), (overflowed, large)) = (depth(SIZES[0])?, depth(SIZES[1])?);
    Some(overflowed || small.is_some_and(|small| large > Some(small)))
}

fn resized(like: &Puzzle, disks: u8) -> Puzzle {
    if let Some(from) = like.from {
        return Puzzle::tower(like.rules, disks, from, like.goal);
    }
    let pegs = like.rules.peg_count();
    let mut start = Board::tower(pegs, disks, Peg::A);
    start.gather(DiskRange::smallest(1), Peg::B);
    Puzzle { start, goal: Goal::Peg(Peg::last(pegs)), ..*like }
}
