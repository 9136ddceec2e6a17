//! What one position holds, over lines of the same shape.

use super::tally::{share, tally};
use super::token::{Kind, TextToken};

pub struct Column<'a> {
    pub keys: Vec<&'a str>,
    /// The commonest first.
    pub counts: Vec<(&'a str, usize)>,
    pub kind: Kind,
    pub is_label_like: bool,
    /// Empty unless the column holds numbers.
    pub numbers: Vec<i64>,
}

impl<'a> Column<'a> {
    pub fn new(tokens: &[&'a TextToken<'a>], given_labels: &[String]) -> Self {
        let keys: Vec<&str> = tokens.iter().map(|token| &*token.key).collect();
        let is_given = |token: &TextToken| {
            given_labels
                .iter()
                .any(|label| label.to_lowercase() == token.key)
        };
        Self {
            counts: tally(keys.iter().copied()),
            keys,
            kind: tokens[0].kind,
            is_label_like: share(
                tokens
                    .iter()
                    .map(|token| token.is_label_like() || is_given(token)),
            ) > 0.6,
            numbers: tokens.iter().filter_map(|token| token.number()).collect(),
        }
    }

    pub fn varies(&self) -> bool {
        self.counts.len() > 1
    }

    pub fn holds(&self, key: &str) -> bool {
        self.counts.iter().any(|&(other, _)| other == key)
    }

    /// Step numbers, counting up or down. Lines of another shape leave gaps in them.
    pub fn is_counter(&self) -> bool {
        let steady = |step: i64| {
            share(
                self.numbers
                    .windows(2)
                    .map(|pair| pair[1] - pair[0] == step),
            ) > 0.7
        };
        self.numbers.len() >= 3
            && (steady(1) || steady(-1) || self.numbers.is_sorted_by(|a, b| a < b))
    }

    pub fn never_falls(&self) -> bool {
        self.numbers.is_sorted()
    }

    /// One value on every other line and never between, as the smallest disk is: 1 2 1 3 1 2 1.
    pub fn alternates(&self) -> bool {
        let commonest = self.counts[0].0;
        let changes = self
            .keys
            .windows(2)
            .map(|pair| (pair[0] == commonest) != (pair[1] == commonest));
        self.kind == Kind::Number && self.keys.len() >= 3 && share(changes) > 0.8
    }

    pub fn could_be_sizes(&self) -> bool {
        self.numbers.iter().all(|&number| number <= 64) && self.counts[0].1 > 1
    }
}
