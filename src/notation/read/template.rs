//! The shape of the commonest kind of move in a list.

use super::item::Raw;
use super::token::{Kind, Token};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cell {
    Fixed(String),
    Peg,
    Number,
    AnyWord,
}

#[derive(Clone, Debug)]
pub struct Template {
    pub cells: Vec<Cell>,
    pub from: Option<usize>,
    pub to: usize,
    pub disk: Option<usize>,
    /// False where the disk's slot is only a number that nothing else explains.
    pub is_sure_of_disks: bool,
    pub label_kind: Kind,
}

impl Template {
    pub fn matches(&self, tokens: &[Token]) -> bool {
        let fits = |(cell, token): (&Cell, &Token)| match cell {
            Cell::Fixed(key) => *key == token.key,
            Cell::Peg => !token.is_arrow(),
            Cell::Number => token.kind == Kind::Number,
            Cell::AnyWord => token.kind == Kind::Word,
        };
        tokens.len() == self.cells.len() && self.cells.iter().zip(tokens).all(fits)
    }

    pub fn read(&self, tokens: &[Token]) -> Raw {
        Raw {
            disk: self.disk.and_then(|at| tokens[at].number()),
            from: self.from.map(|at| tokens[at].written.to_owned()),
            to: tokens[self.to].written.to_owned(),
        }
    }

    pub fn fixed(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter_map(|cell| if let Cell::Fixed(key) = cell { Some(key.as_str()) } else { None })
    }

    pub fn has(&self, token: &Token) -> bool {
        self.fixed().any(|key| key == token.key)
    }

    pub fn is_bare(&self) -> bool {
        self.fixed().next().is_none()
    }

    /// Whether the token at `at` follows the same word as this cell does.
    pub fn introduces(&self, cell: Option<usize>, tokens: &[Token], at: usize) -> bool {
        let word = cell.and_then(|cell| self.cells.get(cell.checked_sub(1)?));
        at > 0 && matches!(word, Some(Cell::Fixed(key)) if *key == tokens[at - 1].key)
    }

    /// Whether the tokens are this shape with parts missing or spoiled.
    pub fn is_torn_in(&self, tokens: &[Token]) -> bool {
        let wanted = self.fixed().count();
        let mut rest = self.fixed();
        let (shared, others): (Vec<&Token>, Vec<&Token>) = tokens.iter().partition(|token| self.has(token));
        let in_order = shared.iter().all(|token| rest.any(|key| key == token.key) || token.is_letter());
        let strangers = others.iter().filter(|token| token.kind == Kind::Word && !token.is_label_like()).count();
        let has_value = others.iter().any(|token| token.kind == Kind::Number || token.is_label_like());
        let is_most = shared.len() >= 2 && shared.len() * 2 >= wanted;
        in_order && has_value && is_most && strangers <= usize::from(shared.len() == wanted)
    }
}
