//! What comes of running a solver on one case.

use super::printout::Printout;
use super::profile::Entry;
use super::slip::Failure;
use crate::code::trace::{Recording, Trace};
use crate::moves::list::{Excerpt, KeptMoves, Reading};
use crate::puzzle::judge::Outcome;
use crate::puzzle::{Names, Puzzle};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub outcome: Outcome,
    pub names: Names,
    /// How its printed moves were understood.
    #[serde(skip)]
    pub reading: Option<Reading>,
    #[serde(skip)]
    pub command_output: CommandOutput,
    /// Its range check turned the size down. That is no fault, and no solution.
    pub is_declined: bool,
    pub recording: Recording,
    /// Only where it is compared with a model.
    pub printout: Option<Printout>,
    pub failure: Option<Failure>,
    pub by_induction: bool,
    /// The calls under way at a fault, for a run that is too long to be followed again.
    pub calls_at_failure: Vec<String>,
    /// Set where it was ended from outside, so that running it again would tell no more.
    pub death: Option<Death>,
}

impl From<Outcome> for Run {
    fn from(outcome: Outcome) -> Self {
        let recording = Recording::default();
        Self {
            outcome,
            names: Names::default(),
            reading: None,
            command_output: CommandOutput::default(),
            is_declined: false,
            recording,
            printout: None,
            failure: None,
            by_induction: false,
            calls_at_failure: Vec::new(),
            death: None,
        }
    }
}

/// What a report shows of a run where it has no source to point into.
#[derive(Clone, Default)]
pub struct CommandOutput {
    /// The line of the output that the problem points at.
    pub excerpt: Option<Excerpt>,
    pub kept_moves: Option<KeptMoves>,
    /// The first and last lines of standard error, if the run failed.
    pub stderr: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Death {
    /// A less busy machine might judge it otherwise.
    ByTheClock,
    Crash,
}

/// A run that was followed call by call, and not judged.
#[derive(Serialize, Deserialize)]
pub struct Observation {
    pub puzzle: Puzzle,
    pub trace: Trace,
    pub failure: Option<Failure>,
    /// None where the solver's own top level made the first call.
    pub entry: Option<Entry>,
    /// Its first call may go between any pegs.
    pub picks_its_pegs: bool,
}
