//! Scripts run in a second copy of this binary, which takes one JSON request and answers in JSON lines.

mod jobs;
mod parent;
mod remarks;
mod serve;

pub use parent::{Answers, ask};
pub use serve::serve;

use super::Extent;
use crate::diagnose::Explanation;
use crate::judge::Outcome;
use crate::puzzle::Puzzle;
use crate::script::Function;
use crate::trace::{Recording, Trace};
use serde::{Deserialize, Serialize};

/// The first argument that makes the binary a worker.
pub const ARGUMENT: &str = "--internal-worker";

#[derive(Clone, Serialize, Deserialize)]
pub struct Request {
    pub source: String,
    pub entry: Option<String>,
    pub job: Job,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Job {
    Check(Checklist),
    Run(Puzzle),
    /// Runs a case that was already judged, for the sake of its first moves.
    Record {
        puzzle: Puzzle,
        moves: usize,
    },
    /// Runs the top level on a game in progress.
    Evaluate {
        present: Puzzle,
        earlier_moves: u128,
    },
    /// The puzzle only serves to report a syntax error.
    ListFunctions(Puzzle),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Checklist {
    pub cases: Vec<Case>,
    pub extent: Extent,
    pub may_induce: bool,
    /// A puzzle of no disks, to try for the sake of a remark.
    pub empty: Option<Puzzle>,
    /// The case to go on from by induction, also for the sake of a remark.
    pub beyond: Option<Puzzle>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Case {
    pub puzzle: Puzzle,
    /// It only makes sense for a function that is told its pegs.
    pub tests_other_pegs: bool,
}

#[derive(Serialize, Deserialize)]
enum Message {
    /// Sent before each case, so that the parent can time it, and name it after a crash.
    Begin(Puzzle),
    Outcome(Box<Outcome>),
    /// The verdict is complete. What follows only explains it, so a crash from here on costs the learner nothing.
    Settled,
    Refusal(String),
    Remark(String),
    Recording(Recording),
    Trace(Trace),
    Value(String),
    Functions(Vec<Function>),
    UsedInduction,
    Recursive(bool),
    Explanation(Explanation),
    Done,
}
