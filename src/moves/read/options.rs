//! What the user and the puzzle tell the reader.

use super::pattern::Pattern;
use super::tally::tally;
use crate::puzzle::{Move, Peg, Puzzle};
use crate::system::words::count;
use anyhow::{Result, bail};

/// What is known before a list is read.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    pub(super) peg_count: u8,
    pub(super) starts_as_tower: bool,
    /// The pegs that the start and the goal become, where the labels have no order of their own.
    pub(super) roles: Move,
    pub(super) labels: Vec<String>,
    pub(super) pattern: Option<Pattern>,
    /// Pegs that are numbers must be counted from 0 or 1.
    pub counts_its_pegs: bool,
}

impl ReadOptions {
    pub fn new(
        peg_count: u8,
        starts_as_tower: bool,
        labels: &[String],
        pattern: Option<&str>,
    ) -> Result<Self> {
        let labels: Vec<String> = labels.iter().map(|label| label.trim().to_owned()).collect();
        if !labels.is_empty() && labels.len() != usize::from(peg_count) {
            let named = count(labels.len() as u64, "peg");
            bail!(
                "--labels names {named}, but there are {peg_count}: name each, as in --labels left,middle,right, or change --pegs"
            );
        }
        if labels.iter().any(String::is_empty) {
            bail!("--labels has an empty name: name each peg, as in --labels left,middle,right");
        }
        let counts = tally(labels.iter().map(|label| label.to_lowercase()));
        if let Some((label, 2..)) = counts.first() {
            bail!("--labels has \"{label}\" twice: give each peg a name of its own");
        }
        let roles = Move {
            from: Peg::A,
            to: Peg::last(peg_count),
        };
        Ok(Self {
            peg_count,
            starts_as_tower,
            roles,
            labels,
            counts_its_pegs: false,
            pattern: pattern.map(Pattern::parse).transpose()?,
        })
    }

    pub fn for_puzzle(puzzle: &Puzzle) -> Self {
        Self {
            peg_count: puzzle.rules.peg_count(),
            starts_as_tower: puzzle.from.is_some(),
            roles: Move {
                from: puzzle.from.unwrap_or(Peg::A),
                to: puzzle.target(),
            },
            labels: Vec::new(),
            pattern: None,
            counts_its_pegs: true,
        }
    }
}
