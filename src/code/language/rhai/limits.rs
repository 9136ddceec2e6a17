//! What a script may use up, and what it is told when it has.

use crate::puzzle::Puzzle;
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::puzzle::solve::expected_moves;
use crate::system::words::number;

pub const SOURCE_BYTES: usize = 1 << 20;
pub const MEMORY_BYTES: usize = 256 << 20;
pub const STACK_BYTES: usize = 256 << 20;
pub const PRINTED_BYTES: usize = 1 << 20;
pub const CALL_DEPTH: usize = 256;
pub const EXPRESSION_DEPTH: usize = 128;
/// The longest solution that is made move by move.
pub const REPLAYED_MOVES: u128 = 1 << 22;
/// The allowance for a small run that only serves an explanation.
pub const TRIAL_OPERATIONS: u64 = 100_000;

/// A plain solver takes about 30 operations a move. The allowance is 300, for the shortest way or,
/// up to 10 disks, for the longest way that repeats no position on three pegs.
pub fn operations(puzzle: &Puzzle) -> u64 {
    let roundabout = 3u128.pow(puzzle.disks().min(10).into());
    3_000_000 + 300 * expected_moves(puzzle).max(roundabout).min(REPLAYED_MOVES) as u64
}

/// A solver that suits induction makes a few moves for each size and pair of pegs. One that makes more is replayed.
pub fn moves_under_induction(puzzle: &Puzzle) -> u32 {
    40 * u32::from(puzzle.disks())
}

pub fn too_long(operations: u64) -> Problem {
    let message = format!(
        "the script was still running after {} operations, the limit for this puzzle: look for a loop or a recursion that never ends",
        number(operations)
    );
    Problem::new(ProblemKind::TooLong, message)
}

pub fn too_deep() -> Problem {
    Problem::new(
        ProblemKind::TooDeep,
        format!(
            "calls were nested {CALL_DEPTH} deep, which is the limit: the recursion does not stop"
        ),
    )
}

pub fn too_much_memory() -> Problem {
    Problem::new(
        ProblemKind::TooBig,
        "the script needed more than 256 MiB of memory, which is the limit: look for a string, array or map that keeps growing",
    )
}

pub fn too_much_printing() -> Problem {
    Problem::new(
        ProblemKind::TooBig,
        "the script printed more than 1 MiB, which is the limit for moves that are printed: make them with move_disk(from, to)",
    )
}

pub fn source_too_large() -> Problem {
    Problem::new(
        ProblemKind::TooBig,
        "the script is larger than 1 MiB, which is the limit: a solver needs only a few lines",
    )
}

pub fn not_text() -> Problem {
    Problem::new(
        ProblemKind::Syntax,
        "this is not a text file: save the script as plain text",
    )
}
