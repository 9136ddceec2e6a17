//! What a script may use up, and what it is told when it has.

use crate::puzzle::Puzzle;
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::puzzle::solve::expected_moves;
use crate::system::words::number;

pub const SOURCE_BYTES: usize = 1 << 20;
pub const MEMORY_BYTES: usize = 256 << 20;
/// One call can take 660 KB of stack.
pub const STACK_BYTES: usize = 256 << 20;
pub const PRINTED_BYTES: usize = 1 << 20;
/// Rhai's own defaults for these two differ between debug and release builds.
pub const CALL_DEPTH: usize = 256;
pub const EXPRESSION_DEPTH: usize = 128;
/// The longest solution that is made move by move.
pub const REPLAYED_MOVES: u128 = 1 << 22;
/// The allowance for a small run that only serves an explanation.
pub const TRIAL_OPERATIONS: u64 = 100_000;

/// What any judged run may use besides its moves.
const BASE_OPERATIONS: u64 = 3_000_000;
/// Ten times what a plain solver takes.
const OPERATIONS_PER_MOVE: u64 = 300;
/// Up to this size every move is made, and even the longest way round is allowed for.
pub const ALWAYS_REPLAYED_DISKS: u8 = 10;

/// Enough for the shortest way or, for few disks, for the longest way that repeats no position on three pegs.
pub fn operations(puzzle: &Puzzle) -> u64 {
    let longest_way = 3u128.pow(puzzle.disks().min(ALWAYS_REPLAYED_DISKS).into());
    let moves = expected_moves(puzzle).max(longest_way).min(REPLAYED_MOVES);
    BASE_OPERATIONS + OPERATIONS_PER_MOVE * moves as u64
}

/// A solver that suits induction makes a few moves for each size and pair of pegs. One that makes more is replayed.
pub fn moves_under_induction(puzzle: &Puzzle) -> u32 {
    const MOVES_PER_DISK: u32 = 40;
    MOVES_PER_DISK * u32::from(puzzle.disks())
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
