//! What a language reports of a solver's failure.

use super::source::Edit;
use crate::puzzle::judge::{Place, Problem};
use serde::{Deserialize, Serialize};

/// The error or the limit that ended a run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Failure {
    pub problem: Problem,
    pub cause: Cause,
    pub slip: Option<Slip>,
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self {
            problem,
            cause: Cause::Other,
            slip: None,
        }
    }
}

/// The errors that mean the same in every language, and whose origin a trace can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cause {
    TextAsNumber,
    NothingAsValue,
    Overflow,
    /// It is right for this many disks, and cannot be run with another number.
    FixedSize(u8),
    /// The sandbox refused it something.
    Refused,
    Other,
}

/// A slip in the language rather than in the recursion. Only the language can put it into words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Slip {
    pub code: Code,
    pub place: Option<Place>,
    pub what: String,
    pub advice: String,
    /// The edit that most likely mends it, if the language knows one.
    pub mend: Vec<Edit>,
}

impl Slip {
    pub fn new(
        code: Code,
        place: Option<Place>,
        what: impl Into<String>,
        advice: impl Into<String>,
    ) -> Self {
        Self {
            code,
            place,
            what: what.into(),
            advice: advice.into(),
            mend: Vec::new(),
        }
    }
}

/// The name of a mistake in JSON and in a class's summary.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    WrongPegsInCall,
    WrongSizeInCall,
    WrongMove,
    MoveOutOfOrder,
    MissingCall,
    MissingMove,
    NoBaseCase,
    WrongBaseCase,
    BaseCaseFallsThrough,
    NoProgress,
    ArgumentOrder,
    FixedPegs,
    FixedSize,
    OuterVariable,
    OtherLanguage,
    UnknownName,
    ReservedWord,
    MissingReturn,
    MissingSemicolon,
    UnclosedBracket,
    WrongArguments,
    ArrayByValue,
    HiddenMoveDisk,
    Syntax,
    Indentation,
    TextAsNumber,
    NumberAsText,
    UnfilledText,
    WrongValue,
    WrongTest,
    WrongNesting,
    LostResult,
    MissingStatement,
    ExtraStatement,
    WastedMoves,
    WrongText,
}
