use super::Disk;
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

/// A wish to move the top disk of one peg to another. It may break the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    pub from: Peg,
    pub to: Peg,
}

impl FromStr for Move {
    type Err = String;

    /// Takes `A C`, `ac`, `1 3`, `A-C`, `A->C` and `from A to C`.
    fn from_str(text: &str) -> Result<Self, String> {
        let separator = |c: char| c.is_whitespace() || "->=→,".contains(c);
        let is_filler = |word: &str| {
            ["from", "to", "peg"]
                .iter()
                .any(|filler| word.eq_ignore_ascii_case(filler))
        };
        let mut names: Vec<String> = text
            .split(separator)
            .filter(|word| !word.is_empty() && !is_filler(word))
            .map(str::to_owned)
            .collect();
        if names.len() == 1 && names[0].chars().count() == 2 {
            names = names[0].chars().map(String::from).collect();
        }
        let peg = |name: &str| name.parse::<Peg>().map_err(|error| error.to_string());
        match names.as_slice() {
            [from, to] => Ok(Self { from: peg(from)?, to: peg(to)? }),
            _ => Err("a move names two pegs, the one to take the top disk from and the one to put it on, as in A-C"
                .to_owned()),
        }
    }
}

/// A legal move, with the disk it carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(Disk, Peg, Peg)", into = "(Disk, Peg, Peg)")]
pub struct Step {
    pub disk: Disk,
    pub from: Peg,
    pub to: Peg,
}

impl Step {
    pub fn as_move(self) -> Move {
        Move {
            from: self.from,
            to: self.to,
        }
    }
}

impl From<(Disk, Peg, Peg)> for Step {
    fn from((disk, from, to): (Disk, Peg, Peg)) -> Self {
        Self { disk, from, to }
    }
}

impl From<Step> for (Disk, Peg, Peg) {
    fn from(step: Step) -> Self {
        (step.disk, step.from, step.to)
    }
}
