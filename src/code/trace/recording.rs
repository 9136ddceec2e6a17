//! What is kept of a run in order to show it.

use super::Trace;
use crate::puzzle::Step;
use crate::puzzle::judge::Place;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Print {
    pub moves_before: usize,
    /// The moves that have been made once it is on the screen. It may itself tell of the last.
    pub moves_shown: usize,
    pub text: String,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Recording {
    pub steps: Vec<Step>,
    pub prints: Vec<Print>,
    pub prints_dropped: bool,
    /// The moves were read from the prints, so listing both would show each twice.
    pub moves_are_printed: bool,
    pub trace: Option<Trace>,
    /// The trace holds only the run's beginning.
    pub is_cut: bool,
}
