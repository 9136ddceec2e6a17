//! One small change to a source, as a learner might make it.

use crate::code::solver::{Edit, Profile, Source, line_breaks};
use crate::puzzle::judge::{Outcome, ProblemKind};
use std::collections::BTreeSet;
use std::ops::Range;

/// How seldom learners make the mistake that a change undoes. Rarities are added up to rank changes.
pub type Rarity = u8;
pub const COMMON: Rarity = 0;
pub const LIKELY: Rarity = 1;
pub const UNLIKELY: Rarity = 2;
pub const FAR_FETCHED: Rarity = 3;

#[derive(Clone, Debug, Default)]
pub struct Repair {
    /// Their lines are those of the source as it was handed in.
    pub changes: Vec<SourceChange>,
    /// Each group of edits applies to the text that the one before it leaves.
    steps: Vec<Vec<Edit>>,
    /// The mended solver is right, but not in the fewest moves.
    pub wastes_moves: bool,
    /// It has its size written in.
    pub has_fixed_size: bool,
}

impl Repair {
    /// Changes that are made together.
    pub fn of(changes: Vec<SourceChange>) -> Self {
        let edits = changes.iter().flat_map(|change| change.edits.clone());
        Self {
            steps: vec![edits.collect()],
            changes,
            ..Self::default()
        }
    }

    /// For a solver that passed these cases as it is.
    pub fn nothing_more(cases: &[Outcome], profile: &Profile) -> Self {
        Self {
            wastes_moves: cases
                .iter()
                .any(|case| case.kind() == Some(ProblemKind::Detour)),
            has_fixed_size: profile.fixed_size.is_some(),
            ..Self::default()
        }
    }

    /// This repair of the text that `first` makes of `source`, as one of `source` itself.
    pub fn after(mut self, first: SourceChange, source: &Source) -> Self {
        let earlier = |line| first.line_before_it(line, source);
        for change in &mut self.changes {
            (change.line, change.also) = (earlier(change.line), change.also.map(earlier));
        }
        self.steps.insert(0, first.edits.clone());
        self.changes.insert(0, first);
        self
    }

    pub fn lines_added(edits: &[Edit]) -> u64 {
        edits.iter().map(|edit| line_breaks(&edit.text)).sum()
    }

    pub fn apply_to(&self, source: &Source) -> Source {
        self.steps
            .iter()
            .fold(source.clone(), |source, edits| source.edited(edits))
    }

    /// To add a whole call, move or base case is two slips. The same small slip in several places is one, and so are
    /// two wrong names in one line.
    pub fn slips(&self) -> u32 {
        let slips = |(index, change): (usize, &SourceChange)| {
            let earlier = &self.changes[..index];
            if change.adds_a_step() {
                2
            } else {
                u32::from(!earlier.iter().any(|other| other.is_one_slip_with(change)))
            }
        };
        self.changes.iter().enumerate().map(slips).sum()
    }

    /// In order, and each once.
    pub fn lines(&self) -> Vec<u64> {
        Vec::from_iter(BTreeSet::from_iter(
            self.changes.iter().map(|change| change.line),
        ))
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
    /// A slip in the language, such as a missing semicolon or import.
    Language,
    /// A value of the wrong kind, such as text in place of a number.
    Spelling,
    /// A variable or a parameter that is declared in the wrong way.
    Declaration,
    /// Names that were put in quotes.
    Quotes,
    Exchange,
    /// A function's parameters in another order.
    Parameters,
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

    /// The number in `source` of a line in the text that this change makes of it.
    pub fn line_before_it(&self, mut line: u64, source: &Source) -> u64 {
        for edit in &self.edits {
            let own = 1 + line_breaks(&source.text()[..edit.span.start]);
            if line > own {
                line = line.saturating_sub(line_breaks(&edit.text)).max(own);
            }
        }
        line
    }

    fn new_text(&self) -> String {
        self.edits.iter().map(|edit| edit.text.as_str()).collect()
    }

    pub fn adds_a_step(&self) -> bool {
        self.kind == ChangeKind::Addition && self.new_text().contains(['(', '<', ':', '{'])
    }

    fn is_one_slip_with(&self, other: &Self) -> bool {
        let is_of_names =
            |change: &Self| matches!(change.kind, ChangeKind::Name | ChangeKind::Exchange);
        let is_repeated = self.kind == other.kind && self.new_text() == other.new_text();
        let is_one_mix_up = self.line == other.line && is_of_names(self) && is_of_names(other);
        is_one_mix_up || (is_repeated && self.kind != ChangeKind::Removal)
    }

    pub fn clashes_with(&self, other: &Self) -> bool {
        let clashes = |own: &Edit| other.edits.iter().any(|edit| own.overlaps(edit));
        self.edits.iter().any(clashes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::python;

    fn change(kind: ChangeKind, line: u64, at: usize, text: &str) -> SourceChange {
        SourceChange::new(kind, line, COMMON, [(at..at, text.to_owned())])
    }

    #[test]
    fn a_repeated_slip_is_one_and_a_missing_step_is_two() {
        let colon = |line| change(ChangeKind::Language, line, 0, ":");
        assert_eq!(Repair::of(vec![colon(1), colon(3)]).slips(), 1);
        assert_eq!(
            Repair::of(vec![
                colon(1),
                change(ChangeKind::Addition, 2, 0, "move(a, b)")
            ])
            .slips(),
            3
        );
    }

    #[test]
    fn two_wrong_names_are_one_slip_only_in_one_line() {
        let slips = |line| {
            Repair::of(vec![
                change(ChangeKind::Name, 1, 0, "a"),
                change(ChangeKind::Name, line, 5, "b"),
            ])
            .slips()
        };
        assert_eq!([1, 2].map(slips), [1, 2]);
    }

    #[test]
    fn a_change_behind_an_import_keeps_the_line_that_its_author_sees() {
        let source = python("a\nb");
        let import = change(ChangeKind::Language, 1, 0, "import x\n");
        let repair = Repair::of(vec![change(ChangeKind::Name, 3, 12, "c")]).after(import, &source);
        assert_eq!(repair.apply_to(&source).text(), "import x\na\nbc");
        assert_eq!(repair.lines(), [1, 2]);
    }
}
