//! Tries single changes, and then pairs of which the first helped, until one passes or the budget is spent.

use super::candidates::candidates;
use super::change::{ChangeKind, FAR_FETCHED, Repair, SourceChange, UNLIKELY};
use super::fidelity::{Fidelity, Version};
use super::leads::Leads;
use crate::code::solver::{Edit, PegChoice, Screening, Solver};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::Outcome;
use anyhow::Result;
use std::cell::Cell;
use std::cmp::Reverse;

/// In a solver's units of work, of which a million take about a second.
const BUDGET: u64 = 2_000_000;
/// Unlikely changes leave a share of the budget to pairs of likely ones.
const BUDGET_BEFORE_PAIRS: u64 = BUDGET * 2 / 3;
/// Running every case costs about as much as this many screenings.
const COST_OF_CONFIRMING: u64 = 40;
const MOST_TESTS_TRIED_AFTER_AN_ADDITION: usize = 48;
const MOST_PARTIAL_REPAIRS: usize = 12;
/// After so many of the best partial repairs, what is still wrong is diagnosed again.
const MOST_DIAGNOSED_AGAIN: usize = 3;
/// Each of those is a build of its own. Where a build costs more than this, only the best is diagnosed again.
const DEAR_BUILD: u64 = BUDGET / 20;

/// Gives an edited copy a quick trial on some cases.
type Screen<'a> = &'a dyn Fn(&[Edit], &[Puzzle]) -> Result<Screening>;

/// The outcomes of an edited copy, if it passes the whole check.
type Check<'a> = &'a dyn Fn(&dyn Solver) -> Option<Vec<Outcome>>;

pub struct Search<'a> {
    pub solver: &'a dyn Solver,
    /// A few small ones, the likeliest to fail first.
    pub cases: Vec<Puzzle>,
    pub screen: Screen<'a>,
    pub check: Check<'a>,
    /// What the failure of an edited copy points at.
    pub leads_in: &'a dyn Fn(&dyn Solver) -> Option<Leads>,
    /// Those of the solver as it is.
    pub outcomes: &'a [Outcome],
    /// It counts on from what it holds.
    pub edits_tried: &'a Cell<u64>,
}

#[derive(Default)]
struct SearchState<'a> {
    spent: u64,
    /// Looked at only once some edit passes.
    original: Option<Version<'a>>,
    /// It passes, but wastes moves or may not be what was meant, so it serves only if nothing better does.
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
                Tried::Repairs(repair) if change.adds_a_step() => {
                    return Ok(self.by_a_test(&changes, &mut state)?.or(Some(repair)));
                }
                Tried::Repairs(repair) => return Ok(Some(repair)),
                Tried::FallsShort(screening) => screening,
            };
            // Behind a second slip, the mend of the first may get no further, or run into an error.
            let is_the_diagnosed_one =
                leads.rank(change) == 0 && screening.merit() != unchanged.merit();
            let helps = screening.merit() > unchanged.merit() || is_the_diagnosed_one;
            if helps && may_begin_a_pair(change, leads) {
                partial.push(PartialRepair { change, screening });
            }
        }
        if state.second_best.is_some() {
            return Ok(state.second_best);
        }

        let diagnosed_again = match self.solver.profile().cost_of_a_build {
            ..DEAR_BUILD => MOST_DIAGNOSED_AGAIN,
            _ => 1,
        };
        let firsts = self.most_promising(partial, leads);
        let firsts = firsts.into_iter().enumerate().map(|(rank, first)| {
            let further = (rank < diagnosed_again).then(|| self.leads_after(first));
            (first, further.flatten().unwrap_or_default())
        });
        let pairs = pairs(firsts, &changes);
        self.solver
            .expect_edits(&mut pairs.iter().map(|pair| edits_of(pair)));
        for pair in pairs {
            if state.spent > BUDGET {
                break;
            }
            if let Tried::Repairs(repair) = self.attempt(&pair, &mut state)? {
                // The budget may have kept the second from being tried alone, and one fault is not two slips.
                return Ok(Some(match self.attempt(&pair[1..], &mut state)? {
                    Tried::Repairs(by_the_second) => by_the_second,
                    Tried::FallsShort(_) => repair,
                }));
            }
        }
        Ok(state.second_best)
    }

    /// A step that seems to be missing may be there, behind a wrong test. That is the smaller slip.
    fn by_a_test<'a>(
        &'a self,
        all: &[SourceChange],
        state: &mut SearchState<'a>,
    ) -> Result<Option<Repair>> {
        let is_a_test =
            |change: &&SourceChange| change.kind == ChangeKind::Test && change.rarity < FAR_FETCHED;
        let tests = all
            .iter()
            .filter(is_a_test)
            .take(MOST_TESTS_TRIED_AFTER_AN_ADDITION);
        self.solver
            .expect_edits(&mut tests.clone().map(|change| change.edits.clone()));
        for change in tests {
            if let Tried::Repairs(repair) = self.attempt(&[change], state)? {
                return Ok(Some(repair));
            }
        }
        Ok(None)
    }

    fn leads_after(&self, change: &SourceChange) -> Option<Leads> {
        let edited = self.solver.edited(&change.edits).ok()?;
        Some((self.leads_in)(&*edited)?.before(change, self.solver.source()))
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
                // One more step nearly always gets a move further, and is seldom what is missing.
                change.kind == ChangeKind::Addition && !leads.lacks_a_step,
                !leads.name_a_line_of(change),
                change.rarity,
                Reverse(screening.merit()),
            )
        });
        partial.truncate(MOST_PARTIAL_REPAIRS);
        partial.iter().map(|found| found.change).collect()
    }

    fn attempt<'a>(
        &'a self,
        changes: &[&SourceChange],
        state: &mut SearchState<'a>,
    ) -> Result<Tried> {
        let edits = edits_of(changes);
        let screening = (self.screen)(&edits, &self.cases)?;
        state.spent += screening.cost;
        self.edits_tried.update(|tried| tried + 1);
        let would_be_better = screening.is_shortest || state.second_best.is_none();
        if screening.passed != self.cases.len() || !would_be_better {
            return Ok(Tried::FallsShort(screening));
        }
        state.spent += COST_OF_CONFIRMING * screening.cost / self.cases.len() as u64;
        let Ok(edited) = self.solver.edited(&edits) else {
            return Ok(Tried::FallsShort(screening));
        };
        let Some(outcomes) = (self.check)(&*edited) else {
            return Ok(Tried::FallsShort(screening));
        };
        let original = state
            .original
            .get_or_insert_with(|| Version::of(self.solver, self.outcomes, &self.cases));
        let fidelity =
            original.fidelity_of(&Version::of(&*edited, &outcomes, &self.cases), changes);
        let mut repair = Repair::of(
            changes
                .iter()
                .map(|change| change.made_in(self.solver.source()))
                .collect(),
        );
        repair.wastes_moves = !screening.is_shortest;
        repair.has_fixed_size = edited.profile().fixed_size.is_some();
        match fidelity {
            Fidelity::Kept if screening.is_shortest => return Ok(Tried::Repairs(repair)),
            Fidelity::Kept | Fidelity::Doubtful => _ = state.second_best.get_or_insert(repair),
            Fidelity::Lost => {}
        }
        Ok(Tried::FallsShort(screening))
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
        _ if leads.gap.is_some() => false,
        Removal | Shortcut => false,
        Order | Addition | Exchange | Exit => !leads.is_slip,
        _ => true,
    }
}

/// The likeliest first. Each first change comes with what points at the second.
fn pairs<'a>(
    firsts: impl IntoIterator<Item = (&'a SourceChange, Leads)>,
    all: &'a [SourceChange],
) -> Vec<[&'a SourceChange; 2]> {
    let seconds = all
        .iter()
        .filter(|second| second.rarity < FAR_FETCHED && second.kind != ChangeKind::Removal);
    let mut pairs = Vec::new();
    for (rank, (first, leads)) in firsts.into_iter().enumerate() {
        for second in seconds.clone().filter(|second| !first.clashes_with(second)) {
            // The same slip is often made twice.
            let for_another_kind = if second.kind == first.kind { 0 } else { 2 };
            let weight = rank + 2 * usize::from(leads.rank(second)) + for_another_kind;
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
        let seconds = Vec::from_iter(
            pairs([(&all[0], Leads::default())], &all)
                .iter()
                .map(|pair| pair[1].line),
        );
        assert_eq!(seconds, [3, 2, 1]);
    }
}
