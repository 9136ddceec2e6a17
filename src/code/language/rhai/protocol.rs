//! What a proxy says to its worker, each as a line of JSON.

use super::entry::EntryOptions;
use crate::code::solver::{OutputRequest, RunMode, TraceMode};
use crate::puzzle::Puzzle;
use serde::{Deserialize, Serialize};

/// The first line. It is answered with the script's profile, or with why it cannot be read.
#[derive(Serialize, Deserialize)]
pub struct WorkerSetup {
    pub text: String,
    pub entry: EntryOptions,
    pub first_case: Puzzle,
}

/// Each is answered with what the function of its name returns.
#[derive(Serialize, Deserialize)]
pub enum WorkerRequest {
    Run(Puzzle, RunMode),
    Observe(Puzzle, TraceMode),
    Induce(Puzzle),
    /// With the text of an edited copy, if there is one.
    RunForOutput(OutputRequest, Option<String>),
    /// With the text of an edited copy.
    Screen(String, Vec<Puzzle>),
    /// Runs the top level on a game in progress.
    Evaluate {
        present: Puzzle,
        earlier_moves: u128,
    },
}
