//! The seam between the languages and the checker: anything that can be run on a case.

mod slip;
mod source;
mod tokens;

pub use slip::{Cause, Code, Failure, Slip};
pub use source::Source;
pub use tokens::{Comments, words};

use crate::judge::{Outcome, Place};
use crate::puzzle::Puzzle;
use crate::trace::{Recording, Role, Trace};
use anyhow::Result;
use serde::{Deserialize, Serialize};

/// An error is a fault of the tool or the machine, or a case too large to judge. It is never the learner's.
pub trait Subject {
    fn source(&self) -> &Source;

    fn profile(&self) -> &Profile;

    fn run(&self, puzzle: Puzzle, manner: Manner) -> Result<Run>;

    /// Follows a run call by call. None if that cannot be done, or costs too much.
    fn observe(&self, puzzle: Puzzle, purpose: Purpose) -> Option<Observation>;

    /// Judges a large case cheaply, where the language allows calls to be skipped.
    fn induce(&self, puzzle: Puzzle) -> Option<Run>;

    /// A slip in the language that raised no error, and that explains this failed run.
    fn quiet_slip(&self, run: &Run, seen: &Observation) -> Option<Slip>;
}

/// What is known of a subject before any case is judged.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Profile {
    pub functions: Vec<Function>,
    pub pegs: PegChoice,
    /// What the report must say about how it is called.
    pub remarks: Vec<String>,
}

/// How a subject comes by its start and its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PegChoice {
    /// They are its arguments, so it can be sent between any two.
    #[default]
    Told,
    /// It may ask for them, or take the usual ones for granted.
    Asked,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    pub place: Place,
    pub last_line: u64,
    pub source: String,
}

impl Function {
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub fn holds(&self, line: u64) -> bool {
        (self.place.line..=self.last_line).contains(&line)
    }
}

/// The function that the tool calls, and what it passes for each parameter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub function: Function,
    pub roles: Vec<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Manner {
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
pub enum Purpose {
    /// A small case, which goes on past an illegal move to show what was meant.
    Explaining,
    /// A case that failed, up to its fault.
    Locating,
    /// To see how deeply its calls nest.
    Nesting,
    /// To show its calls: all of them, or those behind its first moves.
    Showing { moves: Option<usize> },
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub outcome: Outcome,
    pub recording: Recording,
    pub failure: Option<Failure>,
    pub by_induction: bool,
    /// The calls under way at a fault, for a run that is too long to be followed again.
    pub calls_at_failure: Vec<String>,
    /// Set where it was ended from outside, so that running it again would tell no more.
    pub death: Option<Death>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Death {
    /// A less busy machine might judge it otherwise.
    ByTheClock,
    Crash,
}

impl From<Outcome> for Run {
    fn from(outcome: Outcome) -> Self {
        let recording = Recording::default();
        Self { outcome, recording, failure: None, by_induction: false, calls_at_failure: Vec::new(), death: None }
    }
}

/// A run that was followed call by call, and not judged.
#[derive(Serialize, Deserialize)]
pub struct Observation {
    pub puzzle: Puzzle,
    pub trace: Trace,
    pub failure: Option<Failure>,
    /// None where the subject's own top level made the first call.
    pub entry: Option<Entry>,
}
