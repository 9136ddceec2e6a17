//! One small change to a source, as a learner might make it.

use crate::code::solver::Edit;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct SourceChange {
    pub kind: ChangeKind,
    /// The line to name.
    pub line: u64,
    /// The other line, where two are exchanged.
    pub also: Option<u64>,
    pub edits: Vec<Edit>,
    /// From 0 for the commonest slips to 3 for the far-fetched.
    pub rarity: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    /// The language's own mend for a slip in it.
    Spelling,
    /// Names that were put in quotes.
    Quotes,
    Exchange,
    Name,
    Number,
    Test,
    Operator,
    Order,
    Nesting,
    /// A `return` that comes too soon.
    EarlyReturn,
    /// A `return` that is left out.
    Exit,
    Return,
    Result,
    Addition,
    Removal,
    /// One step in place of two.
    Shortcut,
}

impl SourceChange {
    pub fn new(
        kind: ChangeKind,
        line: u64,
        rarity: u8,
        edits: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Self {
        Self {
            kind,
            line,
            also: None,
            rarity,
            edits: edits
                .into_iter()
                .map(|(span, text)| Edit { span, text })
                .collect(),
        }
    }

    pub fn touches(&self, line: u64) -> bool {
        self.line == line || self.also == Some(line)
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        self.edits
            .iter()
            .any(|own| other.edits.iter().any(|edit| own.overlaps(edit)))
    }
}
