//! Pegs, and their letters and numbers.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

pub const MAX_PEGS: u8 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "char", try_from = "char")]
pub struct Peg(u8);

impl Peg {
    pub const A: Self = Self(0);
    pub const B: Self = Self(1);

    pub fn at(index: usize) -> Option<Self> {
        u8::try_from(index)
            .ok()
            .filter(|&index| index < MAX_PEGS)
            .map(Self)
    }

    pub fn all(peg_count: u8) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..peg_count).map(Self)
    }

    pub fn last(peg_count: u8) -> Self {
        Self(peg_count - 1)
    }

    /// The one of the first three pegs that is neither of these two.
    pub fn third(self, other: Self) -> Self {
        Self(3 - self.0 - other.0)
    }

    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn letter(self) -> char {
        char::from(b'A' + self.0)
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "there is no peg \"{0}\": name a peg by its letter (A, B, C...) or its number (1, 2, 3...)"
)]
pub struct NoSuchPeg(String);

impl TryFrom<char> for Peg {
    type Error = NoSuchPeg;

    fn try_from(name: char) -> Result<Self, NoSuchPeg> {
        match name.to_ascii_uppercase() {
            letter @ 'A'..='H' => Ok(Self(letter as u8 - b'A')),
            digit @ '1'..='8' => Ok(Self(digit as u8 - b'1')),
            _ => Err(NoSuchPeg(name.to_string())),
        }
    }
}

impl FromStr for Peg {
    type Err = NoSuchPeg;

    fn from_str(name: &str) -> Result<Self, NoSuchPeg> {
        name.parse::<char>()
            .map_err(|_| NoSuchPeg(name.to_owned()))?
            .try_into()
    }
}

impl From<Peg> for char {
    fn from(peg: Peg) -> char {
        peg.letter()
    }
}

impl fmt::Display for Peg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
