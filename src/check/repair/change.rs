//! One small change to a source, as a learner might make it.

use crate::code::solver::Edit;
use std::ops::Range;

/// How seldom learners make the mistake that a change undoes. Rarities are added up to rank changes.
pub type Rarity = u8;
pub const COMMON: Rarity = 0;
pub const LIKELY: Rarity = 1;
pub const UNLIKELY: Rarity = 2;
pub const FAR_FETCHED: Rarity = 3;

#[derive(Clone, Debug)]
pub struct Repair {
    /// One, or two where no single change is enough.
    pub changes: Vec<SourceChange>,
}

impl Repair {
    pub fn edits(&self) -> Vec<Edit> {
        let changes = self.changes.iter();
        changes.flat_map(|change| change.edits.clone()).collect()
    }

    pub fn touches(&self, line: u64) -> bool {
        self.changes.iter().any(|change| change.touches(line))
    }
}

#[derive(Clone, Debug)]
pub struct SourceChange {
    pub kind: ChangeKind,
    /// The line to name.
    pub line: u64,
    /// A second line that it involves, which may be the same one.
    pub also: Option<u64>,
    pub edits: Vec<Edit>,
    pub rarity: Rarity,
}

/// Changes that are equally likely are tried in this order. Those up to `Operator` stay inside one statement.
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
    /// A value that is not handed back.
    Return,
    /// A call's result that is not kept.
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
        rarity: Rarity,
        edits: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Self {
        let edits = edits.into_iter().map(|(span, text)| Edit { span, text });
        Self {
            kind,
            line,
            also: None,
            rarity,
            edits: edits.collect(),
        }
    }

    pub fn also_at(mut self, line: u64) -> Self {
        self.also = Some(line);
        self
    }

    pub fn touches(&self, line: u64) -> bool {
        self.line == line || self.also == Some(line)
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        let clashes = |own: &Edit| other.edits.iter().any(|edit| own.overlaps(edit));
        self.edits.iter().any(clashes)
    }
}
