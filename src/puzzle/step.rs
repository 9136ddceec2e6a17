//! Moves: as somebody asks for them, and as the rules allow them.

use super::{Disk, Peg};
use serde::{Deserialize, Serialize};
use std::str::FromStr;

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
