//! What a failed run points at, and how near to that each change lies.

use super::change::{ChangeKind, SourceChange};
use crate::code::solver::{Edit, Source};
use std::ops::Range;

#[derive(Default)]
pub struct Leads {
    /// The line that the diagnosis names.
    pub named: Option<u64>,
    /// The line at which the fault showed, and those that the calls under way had reached.
    pub near: Vec<u64>,
    /// The line that raised an error, which it would be no repair to take out.
    pub raised: Option<u64>,
    /// It is a slip in the language, so the first change must be at the line named.
    pub is_slip: bool,
    /// The teacher has said how its function is called.
    pub is_call_fixed: bool,
    pub lacks_a_step: bool,
    pub never_stops: bool,
    /// A call was taken out of this line, and only a step in its place is wanted.
    pub gap: Option<u64>,
    /// The language's own mend.
    pub mend: Vec<Edit>,
    /// The lines of the teacher's files, which no repair may touch.
    pub provided: Vec<Range<u64>>,
}

impl Leads {
    pub(super) fn name_a_line_of(&self, change: &SourceChange) -> bool {
        self.named.is_some_and(|line| change.touches(line))
    }

    /// Those of the copy that a change makes of `source`, with the lines of `source` itself.
    pub(super) fn before(mut self, change: &SourceChange, source: &Source) -> Self {
        for line in self.named.iter_mut().chain(&mut self.near) {
            *line = change.line_before_it(*line, source);
        }
        self
    }

    /// The least is the likeliest to be the repair.
    pub(super) fn rank(&self, change: &SourceChange) -> u8 {
        let has_another_cause = self.named.is_some() && !self.lacks_a_step && !self.never_stops;
        let is_belied = change.adds_a_step() && has_another_cause;
        self.distance(change) + 2 * (change.rarity + u8::from(is_belied))
    }

    /// From 0 for a change that they point at, to 4 for one that has nothing to do with them.
    fn distance(&self, change: &SourceChange) -> u8 {
        use ChangeKind::{Addition, EarlyReturn, Nesting, Result};
        let adds_a_return = change.edits.iter().any(|edit| edit.text.contains("return"));
        let is_near = self.near.iter().any(|&line| change.touches(line));
        match change.kind {
            _ if self.name_a_line_of(change) => 0,
            // A step that seems to be missing may be there, and only lost on its way.
            Result | EarlyReturn | Nesting if self.lacks_a_step => 0,
            Nesting if is_near => 0,
            Addition if self.never_stops && adds_a_return => 1,
            _ if is_near => 3,
            _ => 4,
        }
    }
}
