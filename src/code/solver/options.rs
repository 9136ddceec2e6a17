//! What a solver is told: once before it is opened, and then for each run.

use super::test_run::{SIZE, TestRun};
use super::uploads::Upload;
use crate::code::trace::Role;
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::system::process::Cancel;
use crate::system::process::sandbox::SandboxOptions;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// What a solver is told before it is run.
#[derive(Clone)]
pub struct RunOptions {
    pub first_case: Puzzle,
    pub puzzle: PuzzleOptions,
    pub entry: Option<String>,
    /// The order of the entry's pegs, if that is insisted on.
    pub order: Vec<Role>,
    pub labels: Vec<String>,
    pub pattern: Option<String>,
    pub input: Option<String>,
    /// The teacher's way to run it, which leaves nothing to be guessed.
    pub stated_run: Option<TestRun>,
    /// The teacher's call for every case, in the batches that a compiled language builds at once.
    pub calls: Vec<Vec<String>>,
    /// The teacher's files, which replace the student's of the same name.
    pub provided: Vec<Upload>,
    /// What it prints is compared with a model. Standard error is then no part of that.
    pub keeps_output: bool,
    pub needs_total: bool,
    /// Code of the tool's own that goes after the learner's.
    pub appendix: String,
    pub timeout: Duration,
    pub sandbox: SandboxOptions,
    pub cancel: Cancel,
}

impl RunOptions {
    /// A teacher's run that has no place for the size is for just one.
    pub fn can_be_run_with(&self, disks: u8) -> bool {
        self.stated_run
            .as_ref()
            .is_none_or(|run| run.mentions(SIZE))
            || disks == self.first_case.disks()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunMode {
    Judged {
        may_induce: bool,
    },
    /// Judged, with its moves and prints kept.
    Recorded,
    /// Only for the sake of its first moves.
    Opening {
        moves: usize,
    },
    /// On a small allowance, for the sake of a remark or an explanation.
    Trial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TraceMode {
    /// A small case, which goes on past an illegal move to show what was meant.
    Explaining,
    /// A case that failed, up to its fault.
    Locating,
    /// To see how deeply its calls nest.
    Nesting,
    /// To show its calls: all of them, or those behind its first moves.
    Showing { moves: Option<usize> },
}
