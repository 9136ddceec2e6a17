//! What a script may use up.

use crate::puzzle::Puzzle;
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::puzzle::solve::expected_moves;
use std::time::Duration;

pub const SOURCE_BYTES: usize = 1 << 20;
pub const MEMORY_BYTES: usize = 256 << 20;
/// One call can take 660 KB of stack.
pub const STACK_BYTES: usize = 256 << 20;
pub const PRINTED_BYTES: usize = 1 << 20;
/// A browser's stack cannot be made larger, and Chromium's holds about 180 plain calls.
pub const HAS_A_SMALL_STACK: bool = cfg!(target_family = "wasm");
/// Rhai's own defaults for these two differ between debug and release builds.
pub const CALL_DEPTH: usize = if HAS_A_SMALL_STACK { 100 } else { 256 };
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

/// For a run that nested too many calls. Fails if that may say more about the browser than about the script.
pub fn excuse_depth(disks: i64) -> anyhow::Result<()> {
    /// A right solver may nest a call for each move, and a runaway shows itself sooner.
    const FAIR_DISKS: i64 = 5;
    anyhow::ensure!(
        !HAS_A_SMALL_STACK || disks <= FAIR_DISKS,
        "with {disks} disks, the calls are nested more deeply than a browser allows, so there is no verdict: check it with the installed hanoi"
    );
    Ok(())
}

/// What a script went past.
#[derive(Clone, Copy)]
pub enum Limit {
    Operations(u64),
    /// This is never a verdict.
    Time(Duration),
    Depth,
    Memory,
    Printing,
    SourceSize,
    NotText,
}

impl Limit {
    pub fn problem(self) -> Problem {
        let kind = match self {
            Self::Operations(_) => ProblemKind::TooLong,
            Self::Time(_) => ProblemKind::Unclear,
            Self::Depth => ProblemKind::TooDeep,
            Self::Memory | Self::Printing | Self::SourceSize => ProblemKind::TooBig,
            Self::NotText => ProblemKind::Syntax,
        };
        Problem::new(kind, self)
    }
}
