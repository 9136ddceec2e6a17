//! The shape of the commonest kind of move in a list.

use super::item::RawMove;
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
    pub from: Option<usize>,
    pub to: usize,
    pub disk: Option<usize>,
    /// False where the disk's slot is only a number that nothing else explains.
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

    pub fn fixed(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter_map(|cell| {
            if let Cell::Fixed(key) = cell {
                Some(key.as_str())
            } else {
                None
            }
        })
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
    pub fn introduces(&self, cell: Option<usize>, tokens: &[TextToken], at: usize) -> bool {
        let word = cell.and_then(|cell| self.cells.get(cell.checked_sub(1)?));
        at > 0 && matches!(word, Some(Cell::Fixed(key)) if *key == tokens[at - 1].key)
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
