//! Tries small edits of a learner's own source until one passes every case. The line is then known, not guessed.
//!
//! The search is bounded by a count of work, so the same file always gets the same answer.

mod additions;
mod change;
mod expressions;
mod scope;
mod statements;

pub use change::{ChangeKind, SourceChange};

use crate::code::solver::{Edit, PegChoice, Screening, Solver, Source, TraceMode};
use crate::code::syntax::Outline;
use crate::puzzle::Puzzle;
use anyhow::Result;
use std::cmp::Reverse;
use std::collections::HashSet;

/// In a solver's units of work, of which a million take about a second.
const BUDGET: u64 = 3_000_000;
/// Running every case costs about as much as this many screenings.
const COST_OF_CONFIRMING: u64 = 20;
/// A longer source is no exercise in recursion, and would use up the budget on its first lines.
const MOST_TOKENS: usize = 4_000;
const MOST_FIRST_HALVES: usize = 12;

#[derive(Clone, Debug)]
pub struct Repair {
    /// One, or two where no single change is enough.
    pub changes: Vec<SourceChange>,
}

impl Repair {
    pub fn edits(&self) -> Vec<Edit> {
        self.changes
            .iter()
            .flat_map(|change| change.edits.clone())
            .collect()
    }
}

/// What the failed run points at.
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
    pub lacks_a_step: bool,
    pub never_stops: bool,
    /// The language's own mend.
    pub mend: Vec<Edit>,
}

pub struct Search<'a> {
    pub solver: &'a dyn Solver,
    /// A few small ones, the likeliest to fail first.
    pub cases: Vec<Puzzle>,
    /// Whether an edited copy passes the whole check.
    pub passes: &'a dyn Fn(&dyn Solver) -> bool,
}

struct SearchState {
    spent: u64,
    /// It passes, but wastes moves or switches lines off, so it serves only if nothing better does.
    second_best: Option<Repair>,
}

impl Search<'_> {
    pub fn find(&self, leads: &Leads) -> Result<Option<Repair>> {
        let changes = candidates(self.solver.source(), leads);
        let Some(unchanged) = (!changes.is_empty())
            .then(|| self.solver.screen(&[], &self.cases))
            .transpose()?
        else {
            return Ok(None);
        };
        let mut progress = SearchState {
            spent: 0,
            second_best: None,
        };
        let mut halves: Vec<(&SourceChange, Screening)> = Vec::new();
        // Many a senseless edit gets past a slip in the language, so only a mend of the slip itself counts there.
        let may_be_half = |change: &SourceChange| match change.kind {
            ChangeKind::Removal | ChangeKind::Shortcut => false,
            ChangeKind::Order | ChangeKind::Addition | ChangeKind::Exchange | ChangeKind::Exit => {
                !leads.is_slip
            }
            _ => true,
        };
        let is_at_the_slip = |change: &&SourceChange| {
            !leads.is_slip
                || change.kind == ChangeKind::Spelling
                || leads.named.is_some_and(|line| change.touches(line))
        };
        for change in changes.iter().filter(is_at_the_slip) {
            // Far-fetched changes leave a share of the budget to pairs of likely ones.
            if progress.spent
                > if change.rarity > 1 && !halves.is_empty() {
                    BUDGET * 2 / 3
                } else {
                    BUDGET
                }
            {
                break;
            }
            match self.attempt(&[change], &mut progress)? {
                Ok(repair) => return Ok(Some(repair)),
                Err(screening) if screening.merit() > unchanged.merit() && may_be_half(change) => {
                    halves.push((change, screening))
                }
                Err(_) => {}
            }
        }
        if progress.second_best.is_some() {
            return Ok(progress.second_best);
        }
        // A half that the screening cannot fault would have each of its pairs checked in full, and for a program that
        // means a new search for how it takes its size.
        if self.solver.profile().pegs == PegChoice::Own {
            halves.retain(|(_, screening)| screening.passed < self.cases.len());
        }
        halves.sort_by_key(|(change, screening)| {
            (
                change.rarity > 2,
                Reverse(screening.passed),
                !leads.named.is_some_and(|line| change.touches(line)),
                change.rarity,
                Reverse(screening.merit()),
            )
        });
        halves.truncate(MOST_FIRST_HALVES);
        let mut pairs: Vec<(usize, &SourceChange, &SourceChange)> = Vec::new();
        for (rank, &(first, _)) in halves.iter().enumerate() {
            // The same slip is often made twice.
            let weight = |second: &SourceChange| {
                rank + 3 * usize::from(second.rarity) + 2 * usize::from(second.kind != first.kind)
            };
            let seconds = changes.iter().filter(|second| {
                second.rarity < 3
                    && second.kind != ChangeKind::Removal
                    && !first.clashes_with(second)
            });
            pairs.extend(seconds.map(|second| (weight(second), first, second)));
        }
        pairs.sort_by_key(|&(weight, ..)| weight);
        for (_, first, second) in pairs {
            if progress.spent > BUDGET {
                break;
            } else if let Ok(repair) = self.attempt(&[first, second], &mut progress)? {
                return Ok(Some(repair));
            }
        }
        Ok(None)
    }

    fn attempt(
        &self,
        changes: &[&SourceChange],
        progress: &mut SearchState,
    ) -> Result<Result<Repair, Screening>> {
        let repair = Repair {
            changes: changes.iter().map(|&change| change.clone()).collect(),
        };
        let screening = self.solver.screen(&repair.edits(), &self.cases)?;
        progress.spent += screening.cost;
        if screening.passed == self.cases.len()
            && (screening.is_shortest || progress.second_best.is_none())
        {
            progress.spent += COST_OF_CONFIRMING * screening.cost / self.cases.len() as u64;
            let edited = self.solver.edited(&repair.edits()).ok();
            match edited.filter(|edited| {
                !self.writes_the_size_in(changes, &**edited) && (self.passes)(&**edited)
            }) {
                Some(edited) if screening.is_shortest && !self.switches_off(changes, &*edited) => {
                    return Ok(Ok(repair));
                }
                Some(_) => _ = progress.second_best.get_or_insert(repair),
                None => {}
            }
        }
        Ok(Err(screening))
    }

    /// To exchange the size's variable with a number gets round a fault in reading the size, and mends nothing.
    fn writes_the_size_in(&self, changes: &[&SourceChange], edited: &dyn Solver) -> bool {
        let moves_a_number_over_a_name = |change: &&SourceChange| {
            let puts = |starts: fn(char) -> bool| {
                change
                    .edits
                    .iter()
                    .any(|edit| edit.text.starts_with(starts))
            };
            change.kind == ChangeKind::Exchange
                && puts(char::is_numeric)
                && puts(char::is_alphabetic)
        };
        let is_newly_fixed =
            edited.profile().fixed_size.is_some() && self.solver.profile().fixed_size.is_none();
        is_newly_fixed && changes.iter().any(moves_a_number_over_a_name)
    }

    /// Whether a changed test only keeps the run from a line that makes moves.
    fn switches_off(&self, changes: &[&SourceChange], edited: &dyn Solver) -> bool {
        let moving_lines = |solver: &dyn Solver| -> HashSet<u64> {
            let seen = self
                .cases
                .iter()
                .filter_map(|&case| solver.observe(case, TraceMode::Explaining));
            seen.flat_map(|seen| seen.trace.moves())
                .filter_map(|(_, place)| Some(place?.line))
                .collect()
        };
        let is_of_a_test = |change: &&SourceChange| {
            let words = self.solver.source().words(change.line).unwrap_or_default();
            change.kind <= ChangeKind::Operator
                && words.iter().any(|word| ["if", "elif"].contains(word))
        };
        changes.iter().all(is_of_a_test)
            && !moving_lines(self.solver).is_subset(&moving_lines(edited))
    }
}

/// Those that the trace points at come first, and then the commonest slips.
fn candidates(source: &Source, leads: &Leads) -> Vec<SourceChange> {
    if source.tokens().len() > MOST_TOKENS {
        return Vec::new();
    }
    let outline = Outline::of(source);
    let scopes = scope::Scopes::of(&outline);
    let mut changes = expressions::changes(&outline, &scopes);
    changes.extend(statements::changes(&outline, &scopes));
    changes.retain(|change| {
        !(change.kind == ChangeKind::Removal && leads.raised == Some(change.line))
    });
    changes.sort_by_key(|change| {
        let distance = match leads.named {
            Some(line) if change.touches(line) => 0,
            // A step that seems to be missing may be there, and only lost on its way.
            _ if leads.lacks_a_step
                && matches!(
                    change.kind,
                    ChangeKind::Result | ChangeKind::EarlyReturn | ChangeKind::Nesting
                ) =>
            {
                0
            }
            _ if leads.never_stops
                && change.edits.iter().any(|edit| edit.text.contains("return"))
                && change.kind == ChangeKind::Addition =>
            {
                1
            }
            _ if leads.near.iter().any(|&line| change.touches(line)) => {
                3 * u8::from(change.kind != ChangeKind::Nesting)
            }
            _ => 4,
        };
        (distance + 2 * change.rarity, change.kind)
    });
    let mend = leads
        .named
        .filter(|_| !leads.mend.is_empty())
        .map(|line| SourceChange {
            kind: ChangeKind::Spelling,
            line,
            also: None,
            edits: leads.mend.clone(),
            rarity: 0,
        });
    let mut seen = HashSet::new();
    let is_new = |change: &SourceChange| {
        change
            .edits
            .iter()
            .any(|edit| source.text()[edit.span.clone()] != edit.text)
            && seen.insert(change.edits.clone())
    };
    mend.into_iter().chain(changes).filter(is_new).collect()
}
