//! The shape of the commonest kind of move in a list.

use super::item::RawMove;
use super::tally::tally;
use super::token::{Kind, TextToken};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Fixed(String),
    Peg,
    Number,
    AnyWord,
}

impl Cell {
    fn takes(&self, token: &TextToken) -> bool {
        match self {
            Self::Fixed(key) => *key == token.key,
            Self::Peg => !token.is_arrow(),
            Self::Number => token.kind == Kind::Number,
            Self::AnyWord => token.kind == Kind::Word,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Template {
    pub cells: Vec<Cell>,
    /// These three are places in `cells`.
    pub from: Option<usize>,
    pub to: usize,
    pub disk: Option<usize>,
    /// False where the disk's cell is only a number that nothing else explains.
    pub is_sure_of_disks: bool,
    /// It has a verb of moving, a word for "from" or "to", or an arrow.
    pub is_plainly_worded: bool,
    pub label_kind: Kind,
}

impl Template {
    pub fn matches(&self, tokens: &[TextToken]) -> bool {
        tokens.len() == self.cells.len()
            && self
                .cells
                .iter()
                .zip(tokens)
                .all(|(cell, token)| cell.takes(token))
    }

    pub fn read(&self, tokens: &[TextToken]) -> RawMove {
        RawMove {
            disk: self.disk.and_then(|at| tokens[at].number()),
            from: self.from.map(|at| tokens[at].written.to_owned()),
            to: tokens[self.to].written.to_owned(),
        }
    }

    /// The places of the pegs, the source first.
    pub fn pegs(&self) -> impl Iterator<Item = usize> {
        self.from.into_iter().chain([self.to])
    }

    /// The words and arrows that every move has.
    pub fn fixed(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter_map(|cell| match cell {
            Cell::Fixed(key) => Some(key.as_str()),
            _ => None,
        })
    }

    /// False if a link between pegs comes twice, so that it may be several moves side by side.
    pub fn is_one_move(&self) -> bool {
        let is_link =
            |key: &&str| matches!(*key, "->" | "<-" | "to") || self.label_kind == Kind::Number;
        let links = tally(self.fixed().filter(is_link));
        links.iter().all(|&(_, count)| count == 1)
    }

    pub fn has(&self, token: &TextToken) -> bool {
        self.fixed().any(|key| key == token.key)
    }

    pub fn holds_a_peg(&self, at: usize) -> bool {
        self.cells.get(at) == Some(&Cell::Peg)
    }

    pub fn is_bare(&self) -> bool {
        self.fixed().next().is_none()
    }

    /// Whether the token at `at` follows the same word as this cell does.
    pub fn introduces(&self, cell: usize, tokens: &[TextToken], at: usize) -> bool {
        match (self.cells[..cell].last(), tokens[..at].last()) {
            (Some(Cell::Fixed(word)), Some(before)) => *word == before.key,
            _ => false,
        }
    }

    /// How many of its cells the tokens fill, in order: their longest common subsequence.
    pub fn filled_by(&self, tokens: &[TextToken], is_peg: impl Fn(&TextToken) -> bool) -> usize {
        let mut best = vec![0; self.cells.len() + 1];
        for token in tokens {
            let before = best.clone();
            for (at, cell) in self.cells.iter().enumerate() {
                let fills = cell.takes(token) && (*cell != Cell::Peg || is_peg(token));
                best[at + 1] = (before[at] + usize::from(fills))
                    .max(before[at + 1])
                    .max(best[at]);
            }
        }
        best[self.cells.len()]
    }
}
