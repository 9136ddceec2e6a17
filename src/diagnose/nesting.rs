//! Whether a solver recurses, seen from its runs and never from its text.

use crate::judge::ProblemKind;
use crate::puzzle::{Board, DiskRange, Goal, Peg, Puzzle};
use crate::subject::{Purpose, Subject};

const SIZES: [u8; 2] = [3, 7];

/// Which calls count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nesting {
    /// Those that make, print or return moves.
    OfMoves,
    /// All, for functions that move nothing.
    OfCalls,
}

/// The one meaning of "recursive": the calls nest deeper as disks are added.
pub fn is_recursive(subject: &dyn Subject, like: &Puzzle, nesting: Nesting) -> Option<bool> {
    let depth = |disks: u8| {
        let seen = subject.observe(resized(like, disks), Purpose::Nesting)?;
        let overflowed = seen.failure.is_some_and(|failure| failure.problem.kind == ProblemKind::TooDeep);
        Some((
            overflowed,
            if nesting == Nesting::OfMoves { seen.trace.deepest_yield } else { Some(seen.trace.deepest) },
        ))
    };
    let ((_, small), (overflowed, large)) = (depth(SIZES[0])?, depth(SIZES[1])?);
    Some(overflowed || small.is_some_and(|small| large > Some(small)))
}

fn resized(like: &Puzzle, disks: u8) -> Puzzle {
    if let Some(from) = like.from.filter(|_| !matches!(like.goal, Goal::Position(_))) {
        return Puzzle::tower(like.rules, disks, from, like.goal);
    }
    let pegs = like.rules.peg_count();
    let mut start = Board::tower(pegs, disks, Peg::A);
    start.gather(DiskRange::smallest(1), Peg::B);
    let goal = Goal::Peg(Peg::last(pegs));
    match like.goal {
        Goal::Position(_) if like.from.is_some() => Puzzle::tower(like.rules, disks, Peg::A, goal),
        _ => Puzzle { start, goal, ..*like },
    }
}
