//! Why a part has no score of the tool's. Files are named as in "a.py, b.py and 2 more".

use super::points::Points;
use crate::code::solver::Whereabouts;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Reason {
    NothingHandedIn,
    /// They are known only from the gradebook.
    NoHandInMatches,
    NoCourseFolder,
    EmptyFiles(String),
    NoFileNamed(String),
    // Which file is the answer is in doubt.
    PickedFileAbsent {
        picked: String,
        files: String,
    },
    EmptyBesideOthers {
        empty: String,
        others: String,
    },
    OtherName {
        wanted: String,
        others: String,
    },
    AttemptsDiffer(String),
    SeveralAnswers(String),
    // The answer cannot be checked.
    CodeNotRun(String),
    LinksNotFollowed(String),
    UnknownFormat(String),
    ListWithoutSize(String),
    NotCode(String),
    /// The part has no call in its language, or it is a script and the part gives input.
    NotAsStated(String),
    OnlyProvided(String),
    Overdue,
    ToolFailed,
    /// The message of an error that stopped the check.
    Error(String),
    // The verdict is in doubt.
    NoVerdict {
        file: String,
        place: Option<Whereabouts>,
        message: String,
    },
    /// A platform's form may have spoilt the code.
    TypedSyntaxError(String),
    AnswerMayBeElsewhere {
        file: String,
        others: String,
    },
    FailsAfterFinishing {
        file: String,
        message: String,
    },
    Unmended(String),
    UntestedCall(String),
    // The marker's row cannot stand.
    FaultyOverride,
    /// This score was given before a change.
    ScoreOutdated {
        change: Change,
        score: Points,
        comment: String,
        is_for_all_parts: bool,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Change {
    Work,
    /// From these.
    Points(Points),
}
