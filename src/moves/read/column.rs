//! What one position holds, over records of the same shape.

use super::tally::{FEWEST_REPEATS, share, tally};
use super::token::{Kind, TextToken};
use crate::puzzle::MAX_DISKS;

// A column has a property if more than this share of it has. The rest may be slips, titles, or gaps that records of
// another shape have left.
const LABEL_SHARE: f64 = 0.6;
const COUNTING_SHARE: f64 = 0.7;
const ALTERNATING_SHARE: f64 = 0.8;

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
        let is_label = |token: &&TextToken| {
            token.is_label_like()
                || given_labels
                    .iter()
                    .any(|label| label.to_lowercase() == token.key)
        };
        Self {
            counts: tally(keys.iter().copied()),
            keys,
            kind: tokens[0].kind,
            is_label_like: share(tokens.iter().map(is_label)) > LABEL_SHARE,
            numbers: tokens.iter().filter_map(|token| token.number()).collect(),
        }
    }

    pub fn is_numeric(&self) -> bool {
        self.kind == Kind::Number
    }

    pub fn commonest(&self) -> &str {
        self.counts[0].0
    }

    pub fn varies(&self) -> bool {
        self.counts.len() > 1
    }

    pub fn holds(&self, key: &str) -> bool {
        self.counts.iter().any(|&(other, _)| other == key)
    }

    /// Step numbers, counting up or down.
    pub fn is_counter(&self) -> bool {
        if self.numbers.len() < FEWEST_REPEATS {
            return false;
        }
        let counts_by = |step: i64| {
            let pairs = self.numbers.windows(2);
            share(pairs.map(|pair| pair[1] - pair[0] == step)) > COUNTING_SHARE
        };
        counts_by(1) || counts_by(-1) || self.numbers.is_sorted_by(|a, b| a < b)
    }

    pub fn never_falls(&self) -> bool {
        self.numbers.is_sorted()
    }

    /// One number on every other line and not between, as the smallest disk is: 1 2 1 3 1 2 1.
    pub fn alternates(&self) -> bool {
        let commonest = self.commonest();
        let changes = |pair: &[&str]| (pair[0] == commonest) != (pair[1] == commonest);
        self.numbers.len() >= FEWEST_REPEATS
            && share(self.keys.windows(2).map(changes)) > ALTERNATING_SHARE
    }

    /// The same, from the first line on and with no turn missed.
    pub fn alternates_exactly(&self) -> bool {
        self.keys.iter().step_by(2).all(|key| *key == self.keys[0]) && self.alternates()
    }

    pub fn could_be_sizes(&self) -> bool {
        let has_a_repeat = self.counts[0].1 > 1;
        has_a_repeat
            && self
                .numbers
                .iter()
                .all(|&number| number <= i64::from(MAX_DISKS))
    }
}

#[cfg(test)]
mod tests {
    use super::super::token::tokenise;
    use super::*;

    #[test]
    fn steps_count_and_disks_alternate_and_pegs_do_neither() {
        for (text, roles) in [
            ("1 2 3 5 6", (true, false)),
            ("1 2 1 3 1 2 1", (false, true)),
            ("1 1 3 1 2 2 1", (false, false)),
        ] {
            let tokens = tokenise(text);
            let column = Column::new(&tokens.iter().collect::<Vec<_>>(), &[]);
            assert_eq!((column.is_counter(), column.alternates()), roles, "{text}");
        }
    }
}
