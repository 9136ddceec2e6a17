//! The three ways in which a record may be read.

use super::boards::BoardReader;
use super::item::{Item, RawMove};
use super::pattern::Pattern;
use super::wording::Wording;

#[derive(Clone, Debug)]
pub enum Grammar {
    /// The moves are written out, in words that were learnt from the list.
    Wording(Wording),
    /// The user has said how they are written.
    Pattern(Pattern),
    /// Only positions are shown.
    Boards(BoardReader),
}

impl Grammar {
    pub fn read_all(&self, records: &[String]) -> Vec<Item<RawMove>> {
        match self {
            Self::Boards(boards) => boards.read_all(records),
            _ => records.iter().map(|text| self.read_alone(text)).collect(),
        }
    }

    /// A board alone is no move: that takes the board before it.
    pub fn read_alone(&self, text: &str) -> Item<RawMove> {
        match self {
            _ if text.trim().is_empty() => Item::Blank,
            Self::Wording(wording) => wording.read(text),
            Self::Pattern(pattern) => pattern.read(text),
            Self::Boards(_) => Item::Ignored,
        }
    }
}
