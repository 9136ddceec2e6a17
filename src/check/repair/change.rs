//! One small change to a source, as a learner might make it.

use super::language_slip::LanguageSlip;
use crate::code::solver::{Edit, Profile, Source, line_breaks};
use crate::puzzle::judge::{Outcome, ProblemKind};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

/// How seldom learners make the mistake that a change undoes. Rarities are added up to rank changes.
pub type Rarity = u8;
pub const COMMON: Rarity = 0;
pub const LIKELY: Rarity = 1;
pub const UNLIKELY: Rarity = 2;
pub const FAR_FETCHED: Rarity = 3;

/// For a whole call, move or base case.
const SLIPS_OF_A_MISSING_STEP: u32 = 2;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
        self.changes.insert(0, first.made_in(source));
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

    /// This repair, which adds a step to the text that `removal` leaves, as one that writes the removed line anew.
    pub fn in_place_of(mut self, removal: SourceChange) -> Self {
        for change in &mut self.changes {
            (change.line, change.also) = (removal.line, None);
        }
        self.steps.insert(0, removal.edits);
        self
    }

    /// The same small slip in several places is one, and so are two wrong names in one line. No line costs more than
    /// it would if it were left out.
    pub fn slips(&self) -> u32 {
        let (mut for_steps, mut by_line) = (0, BTreeMap::<u64, u32>::new());
        for (index, change) in self.changes.iter().enumerate() {
            let mut earlier = self.changes[..index].iter();
            if change.adds_a_step() {
                for_steps += SLIPS_OF_A_MISSING_STEP;
            } else if !earlier.any(|other| other.is_one_slip_with(change)) {
                *by_line.entry(change.line).or_default() += 1;
            }
        }
        let capped = by_line
            .into_values()
            .map(|slips| slips.min(SLIPS_OF_A_MISSING_STEP));
        for_steps + capped.sum::<u32>()
    }

    pub fn touches(&self, line: u64) -> bool {
        self.changes.iter().any(|change| change.touches(line))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SourceChange {
    pub kind: ChangeKind,
    /// The line to name.
    pub line: u64,
    /// A second line that it involves, which may be the same one.
    pub also: Option<u64>,
    pub edits: Vec<Edit>,
    pub rarity: Rarity,
    /// Set by a mend of the language that knows what it mends.
    pub slip: Option<LanguageSlip>,
    /// The learner's own code that it takes out. It is filled once the change is part of a repair.
    pub replaced: Vec<String>,
}

/// Changes that are equally likely are tried in this order. Those up to `Operator` stay inside one statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum ChangeKind {
    /// A slip in the language, such as a missing semicolon or import.
    Language,
    /// A value in the wrong form, such as text in place of a number, or a language's own mend of a slip.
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
            slip: None,
            replaced: Vec::new(),
            edits: edits.collect(),
        }
    }

    /// The same change, with what it takes out of this source.
    pub fn made_in(&self, source: &Source) -> Self {
        let mut spans = Vec::from_iter(self.edits.iter().map(|edit| edit.span.clone()));
        spans.sort_by_key(|span| span.start);
        let mut replaced: Vec<String> = Vec::new();
        for old in spans.into_iter().map(|span| source.text()[span].trim()) {
            if !old.is_empty() && !replaced.iter().any(|known| known == old) {
                replaced.push(old.to_owned());
            }
        }
        Self {
            replaced,
            ..self.clone()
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

    pub fn new_text(&self) -> String {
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
    fn a_line_costs_no_more_than_a_missing_step() {
        let kinds = [
            ChangeKind::Language,
            ChangeKind::Number,
            ChangeKind::Exchange,
        ];
        let changes = kinds.map(|kind| change(kind, 4, 0, "x"));
        assert_eq!(Repair::of(changes.into()).slips(), 2);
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
        assert_eq!(
            Vec::from_iter(repair.changes.iter().map(|change| change.line)),
            [1, 2]
        );
    }
}
