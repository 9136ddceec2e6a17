//! Reads move lists as people and programs write them.
//!
//! 1. The text is `cut` into records, and each record into tokens. Records of one shape form a `family`.
//! 2. In a family, a slot that takes a few values is a peg, one that counts up is a step, and another number is a disk.
//! 3. A word beside a slot ("disk", "from", an arrow, a column's title) fixes its role.
//! 4. Families and readings are ranked by a fixed order of such grounds. Whether the moves are legal is not among them.
//! 5. Every other record is read by its `wording`: as a move, a board, a `total`, a heading or prose.
//!    Lines that name pegs but only talk about the moves are `narration`, and are set aside before the ranking.
//! 6. A record that may be a move and fits no wording makes the list unclear, unless it stands outside the runs. So does
//!    a board that disagrees with its move, and a fault that rests on a number which may not be a disk.
//! 7. Where there is a `doubt` that the lines are moves at all, a fault makes the list unclear too.
//!
//! All this is learnt from the head of the list, as a `Layout`. The `Reader` then streams the whole list through it.

mod board_check;
mod boards;
mod cache;
mod column;
mod counting;
mod doubt;
mod ending;
mod fit;
mod hint;
mod item;
mod labels;
mod layout;
mod narration;
mod parameters;
mod parser;
mod pattern;
mod picture;
mod reader;
mod source;
mod split;
mod stacks;
mod tally;
mod template;
mod token;
mod tokeniser;
mod total;
mod vocabulary;
mod wording;

pub use cache::digit_runs;
pub use counting::Counting;
pub use item::{Attempt, Item, PegOrLabel, UnclearReason, WrittenMove, WrittenRoute};
pub use layout::Layout;
pub use reader::ReadEvent;
pub use source::{Reader, Skip, WholeLine};
pub use token::plain;
pub use total::stated_total;

use crate::puzzle::{Move, Peg, Puzzle};
use anyhow::{Result, bail};
use pattern::Pattern;

/// Whether a word such as `left` or `spare` tells which peg it is.
pub fn names_a_place(word: &str) -> bool {
    vocabulary::position(&word.to_lowercase()).is_some()
}

/// What is known before a list is read.
#[derive(Clone, Debug)]
pub struct ReadOptions {
    peg_count: u8,
    starts_as_tower: bool,
    /// The pegs that the start and the goal become, where the labels have no order of their own.
    roles: Move,
    labels: Vec<String>,
    pattern: Option<Pattern>,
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
            let named = crate::system::words::count(labels.len() as u64, "peg");
            bail!(
                "--labels names {named}, but there are {peg_count}: name each, as in --labels left,middle,right, or change --pegs"
            );
        }
        if labels.iter().any(String::is_empty) {
            bail!("--labels has an empty name: name each peg, as in --labels left,middle,right");
        }
        if let Some((label, _)) = tally::tally(labels.iter().map(|label| label.to_lowercase()))
            .first()
            .filter(|(_, count)| *count > 1)
        {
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

/// A line of a program's output, fit to stand in a message.
pub fn quoted_line(line: &str, longest: usize) -> String {
    crate::system::words::clipped(
        plain(line).replace(char::is_control, " ").trim_end(),
        longest,
    )
}
