//! What a report must say about how a solver was run. None of it bears on the verdict.

use super::source::Whereabouts;
use crate::code::trace::Role;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum RunRemark {
    SizeWrittenIn {
        size: i64,
        lines: Vec<Whereabouts>,
    },
    /// The tool's own call, as in `hanoi(n, from, via, to)`.
    Called(String),
    /// These two hold `{n}` for the size.
    CommandLine(Vec<String>),
    Answered(Vec<String>),
    InputNeverRead,
    MainNeverCalled,
    OtherSize {
        given: u8,
        solved: u8,
    },
    PlacesItsOwnDisks,
    /// The moves that were judged are not printed ones.
    MovesFrom(MoveSource),
    /// These moves are right, and those that were judged are not.
    RightElsewhere(MoveSource),
    /// How a command ended, after a whole solution.
    BadExit(String),
    OnlyCandidate {
        signature: String,
    },
    OrderFromNames {
        signature: String,
        order: Vec<Role>,
    },
    /// A script's own call at its top level, which the tool does not need, would not work.
    WrongTrialCall {
        function: String,
        line: u64,
        trouble: String,
    },
}

/// Where a program's moves may be found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum MoveSource {
    Prints,
    /// A file that it writes.
    File(String),
    /// The lists that serve as pegs.
    PegLists(Vec<String>),
    /// What this function returns. The tool's own call has an empty name.
    Returned(String),
    /// A list that holds the moves when the program ends.
    LeftInList(String),
}
