//! From traces of runs to a cause.

use crate::judge::Place;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    WrongPegsInCall,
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
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnosis {
    pub code: Code,
    /// The line to change.
    pub place: Option<Place>,
    /// What is known to work, and so where the fault must lie.
    pub context: String,
    /// What that line did, and what was needed.
    pub finding: String,
    /// A question that leads to the fix, or plain advice where there is nothing to discover.
    pub prompt: String,
}

impl Diagnosis {
    pub fn message(&self) -> String {
        [self.context.as_str(), &self.finding, &self.prompt].join(" ").trim().to_owned()
    }
}
