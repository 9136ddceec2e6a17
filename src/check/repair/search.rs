//! Tries single changes, and then pairs of which the first helped, until one passes or the budget is spent.

use super::candidates::{Leads, candidates};
use super::change::{ChangeKind, FAR_FETCHED, Repair, SourceChange, UNLIKELY};
use crate::code::solver::{Edit, PegChoice, Screening, Solver, TraceMode};
use crate::puzzle::Puzzle;
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::HashSet;

/// In a solver's units of work, of which a million take about a second.
const BUDGET: u64 = 3_000_000;
/// Unlikely changes leave a share of the budget to pairs of likely ones.
const BUDGET_BEFORE_PAIRS: u64 = BUDGET * 2 / 3;
/// Running every case costs about as much as this many screenings.
const COST_OF_CONFIRMING: u64 = 20;
const MOST_PARTIAL_REPAIRS: usize = 12;

/// Gives an edited copy a quick trial on some cases.
type Screen<'a> = &'a dyn Fn(&[Edit], &[Puzzle]) -> Result<Screening>;

pub struct Search<'a> {
    pub solver: &'a dyn Solver,
    /// A few small ones, the likeliest to fail first.
    pub cases: Vec<Puzzle>,
    pub screen: Screen<'a>,
    /// Whether an edited copy passes the whole check.
    pub passes: &'a dyn Fn(&dyn Solver) -> bool,
}

#[derive(Default)]
struct SearchState {
    spent: u64,
    /// It passes, but wastes moves or switches lines off, so it serves only if nothing better does.
    second_best: Option<Repair>,
}

enum Tried {
    Repairs(Repair),
    FallsShort(Screening),
}

/// A change that gets further than the source does, and so may be the first of two.
struct PartialRepair<'a> {
    change: &'a SourceChange,
    screening: Screening,
}

impl Search<'_> {
    pub fn find(&self, leads: &Leads) -> Result<Option<Repair>> {
        let changes = candidates(self.solver.source(), leads);
        if changes.is_empty() {
            return Ok(None);
        }
        let unchanged = (self.screen)(&[], &self.cases)?;
        let (mut state, mut partial) = (SearchState::default(), Vec::new());

        let firsts = changes.iter().filter(|change| may_be_first(change, leads));
        self.solver
            .expect_edits(&mut firsts.clone().map(|change| change.edits.clone()));
        for change in firsts {
            let yields_to_pairs = change.rarity >= UNLIKELY && !partial.is_empty();
            if state.spent > BUDGET || (yields_to_pairs && state.spent > BUDGET_BEFORE_PAIRS) {
                break;
            }
            let screening = match self.attempt(&[change], &mut state)? {
                Tried::Repairs(repair) => return Ok(Some(repair)),
                Tried::FallsShort(screening) => screening,
            };
            if screening.merit() > unchanged.merit() && may_begin_a_pair(change, leads) {
                partial.push(PartialRepair { change, screening });
            }
        }
        if state.second_best.is_some() {
            return Ok(state.second_best);
        }

        let pairs = pairs(&self.most_promising(partial, leads), &changes);
        self.solver
            .expect_edits(&mut pairs.iter().map(|pair| edits_of(pair)));
        for pair in pairs {
            if state.spent > BUDGET {
                break;
            }
            if let Tried::Repairs(repair) = self.attempt(&pair, &mut state)? {
                return Ok(Some(repair));
            }
        }
        Ok(None)
    }

    fn most_promising<'a>(
        &self,
        mut partial: Vec<PartialRepair<'a>>,
        leads: &Leads,
    ) -> Vec<&'a SourceChange> {
        // One that the screening cannot fault would have each of its pairs checked in full, and for a program that
        // means a new search for how it takes its size.
        if self.solver.profile().pegs == PegChoice::Own {
            partial.retain(|found| found.screening.passed < self.cases.len());
        }
        partial.sort_by_key(|PartialRepair { change, screening }| {
            (
                change.rarity >= FAR_FETCHED,
                Reverse(screening.passed),
                !leads.name_a_line_of(change),
                change.rarity,
                Reverse(screening.merit()),
            )
        });
        partial.truncate(MOST_PARTIAL_REPAIRS);
        partial.iter().map(|found| found.change).collect()
    }

    fn attempt(&self, changes: &[&SourceChange], state: &mut SearchState) -> Result<Tried> {
        let mut repair = Repair::of(changes.iter().copied().cloned().collect());
        let edits = edits_of(changes);
        let screening = (self.screen)(&edits, &self.cases)?;
        state.spent += screening.cost;
        let would_be_better = screening.is_shortest || state.second_best.is_none();
        if screening.passed != self.cases.len() || !would_be_better {
            return Ok(Tried::FallsShort(screening));
        }
        state.spent += COST_OF_CONFIRMING * screening.cost / self.cases.len() as u64;
        let Ok(edited) = self.solver.edited(&edits) else {
            return Ok(Tried::FallsShort(screening));
        };
        if !self.writes_the_size_in(changes, &*edited) && (self.passes)(&*edited) {
            repair.wastes_moves = !screening.is_shortest;
            repair.has_fixed_size = edited.profile().fixed_size.is_some();
            if screening.is_shortest && !self.switches_off(changes, &*edited) {
                return Ok(Tried::Repairs(repair));
            }
            state.second_best.get_or_insert(repair);
        }
        Ok(Tried::FallsShort(screening))
    }

    /// To exchange the size's variable with a number gets round a fault in reading the size, and mends nothing.
    fn writes_the_size_in(&self, changes: &[&SourceChange], edited: &dyn Solver) -> bool {
        let exchanges_a_number_and_a_name = |change: &&SourceChange| {
            let texts = || change.edits.iter().map(|edit| &edit.text);
            let puts_a_number = texts().any(|text| text.starts_with(char::is_numeric));
            let puts_a_name = texts().any(|text| text.starts_with(char::is_alphabetic));
            change.kind == ChangeKind::Exchange && puts_a_number && puts_a_name
        };
        let is_newly_fixed =
            edited.profile().fixed_size.is_some() && self.solver.profile().fixed_size.is_none();
        is_newly_fixed && changes.iter().any(exchanges_a_number_and_a_name)
    }

    /// Whether a changed test only keeps the run from a line that makes moves.
    fn switches_off(&self, changes: &[&SourceChange], edited: &dyn Solver) -> bool {
        let is_of_a_test = |change: &&SourceChange| {
            let words = self.solver.source().words(change.line).unwrap_or_default();
            let has_a_test = words.contains(&"if") || words.contains(&"elif");
            change.kind <= ChangeKind::Operator && has_a_test
        };
        if !changes.iter().all(is_of_a_test) {
            return false;
        }
        let before = self.lines_that_move(self.solver);
        !before.is_subset(&self.lines_that_move(edited))
    }

    fn lines_that_move(&self, solver: &dyn Solver) -> HashSet<u64> {
        self.cases
            .iter()
            .filter_map(|&case| solver.observe(case, TraceMode::Explaining))
            .flat_map(|seen| seen.trace.moves())
            .filter_map(|(_, place)| Some(place?.line))
            .collect()
    }
}

fn edits_of(changes: &[&SourceChange]) -> Vec<Edit> {
    changes
        .iter()
        .flat_map(|change| change.edits.clone())
        .collect()
}

/// Many a senseless edit gets past a slip in the language, so only a mend of the slip itself counts there.
fn may_be_first(change: &SourceChange, leads: &Leads) -> bool {
    let is_at_the_slip = change.kind == ChangeKind::Spelling || leads.name_a_line_of(change);
    is_at_the_slip || !leads.is_slip
}

fn may_begin_a_pair(change: &SourceChange, leads: &Leads) -> bool {
    use ChangeKind::{Addition, Exchange, Exit, Order, Removal, Shortcut};
    match change.kind {
        Removal | Shortcut => false,
        Order | Addition | Exchange | Exit => !leads.is_slip,
        _ => true,
    }
}

/// The likeliest first.
fn pairs<'a>(firsts: &[&'a SourceChange], all: &'a [SourceChange]) -> Vec<[&'a SourceChange; 2]> {
    let seconds = all
        .iter()
        .filter(|second| second.rarity < FAR_FETCHED && second.kind != ChangeKind::Removal);
    let mut pairs = Vec::new();
    for (rank, &first) in firsts.iter().enumerate() {
        for second in seconds.clone().filter(|second| !first.clashes_with(second)) {
            // The same slip is often made twice.
            let for_another_kind = if second.kind == first.kind { 0 } else { 2 };
            let weight = rank + 3 * usize::from(second.rarity) + for_another_kind;
            pairs.push((weight, [first, second]));
        }
    }
    pairs.sort_by_key(|&(weight, _)| weight);
    pairs.into_iter().map(|(_, pair)| pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use ChangeKind::{Name, Number, Removal};

    #[test]
    fn a_second_change_is_best_common_and_of_the_same_kind() {
        let kinds = [
            (Name, 0),
            (Name, 1),
            (Number, 0),
            (Name, 0),
            (Name, 3),
            (Removal, 0),
        ];
        let change = |(at, (kind, rarity)): (usize, _)| {
            SourceChange::new(kind, at as u64, rarity, [(at..at + 1, String::new())])
        };
        let all: Vec<SourceChange> = kinds.into_iter().enumerate().map(change).collect();
        let seconds = Vec::from_iter(pairs(&[&all[0]], &all).iter().map(|pair| pair[1].line));
        assert_eq!(seconds, [3, 2, 1]);
    }
}
