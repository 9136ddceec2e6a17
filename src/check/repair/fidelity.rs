//! An edit that passes may still be no repair. A repair keeps what the student meant.

use super::change::{ChangeKind, SourceChange};
use crate::check::findings::FalseTotal;
use crate::code::solver::{MoveSource, Observation, PegChoice, RunRemark, Solver, TraceMode};
use crate::code::trace::{CallEvent, Role, Trace, TraceValue};
use crate::puzzle::judge::Outcome;
use crate::puzzle::{Peg, Puzzle};
use std::cmp::Reverse;
use std::collections::HashSet;

pub enum Fidelity {
    /// It only gets round the fault.
    Lost,
    /// It serves if no other edit does.
    Doubtful,
    Kept,
}

/// A solver as far as it shows what was meant.
pub struct Version<'a> {
    solver: &'a dyn Solver,
    /// Of the cases that were judged.
    outcomes: &'a [Outcome],
    /// Small cases, followed call by call.
    runs: Vec<Observation>,
}

impl<'a> Version<'a> {
    pub fn of(solver: &'a dyn Solver, outcomes: &'a [Outcome], cases: &[Puzzle]) -> Self {
        let observe = |&case| solver.observe(case, TraceMode::Explaining);
        let mut cases = cases.to_vec();
        cases.sort_by_key(|case| Reverse(case.disks()));
        cases.dedup_by_key(|case| case.disks());
        // One even size and one odd.
        cases.truncate(2);
        Self {
            solver,
            outcomes,
            runs: cases.iter().filter_map(observe).collect(),
        }
    }

    /// Of the copy that these changes make of it, which passes.
    pub fn fidelity_of(&self, edited: &Version, changes: &[&SourceChange]) -> Fidelity {
        let has_a_false_total = edited.states_a_false_total();
        let gets_round_the_fault = self.has_its_size_written_in_by(edited, changes)
            || self.is_switched_off_by(edited, changes)
            || self.starts_elsewhere_than(edited);
        if gets_round_the_fault || (has_a_false_total && self.states_a_true_total()) {
            Fidelity::Lost
        } else if self.ends_elsewhere_than(edited) || has_a_false_total {
            Fidelity::Doubtful
        } else {
            Fidelity::Kept
        }
    }

    fn solved(&self) -> impl Iterator<Item = &Outcome> {
        let outcomes = self.outcomes.iter();
        outcomes.filter(|outcome| outcome.verdict.reaches_goal())
    }

    fn states_a_false_total(&self) -> bool {
        self.outcomes
            .iter()
            .any(|case| FalseTotal::of(case).is_some())
    }

    fn states_a_true_total(&self) -> bool {
        self.solved().any(|case| case.stated_total.is_some()) && !self.states_a_false_total()
    }

    /// To exchange the size's variable with a number gets round a fault in reading the size.
    fn has_its_size_written_in_by(&self, edited: &Version, changes: &[&SourceChange]) -> bool {
        let exchanges_a_number_and_a_name = |change: &&SourceChange| {
            let texts = || change.edits.iter().map(|edit| &edit.text);
            let puts_a_number = texts().any(|text| text.starts_with(char::is_numeric));
            let puts_a_name = texts().any(|text| text.starts_with(char::is_alphabetic));
            change.kind == ChangeKind::Exchange && puts_a_number && puts_a_name
        };
        let is_fixed = |version: &Version| version.solver.profile().fixed_size.is_some();
        is_fixed(edited) && !is_fixed(self) && changes.iter().any(exchanges_a_number_and_a_name)
    }

    /// Whether a line that made moves is left as it is, and now makes none.
    fn is_switched_off_by(&self, edited: &Version, changes: &[&SourceChange]) -> bool {
        let after = edited.lines_that_move();
        let still_there: HashSet<&str> = edited
            .solver
            .source()
            .text()
            .lines()
            .map(str::trim)
            .collect();
        let is_off = |text: &&str| still_there.contains(text) && !after.contains(text);
        let takes_a_step_out = changes
            .iter()
            .any(|change| matches!(change.kind, ChangeKind::Removal | ChangeKind::Shortcut));
        // Moves that are gathered, and shown later, belong to other lines once they are all gathered.
        let gathers_moves = changes
            .iter()
            .any(|change| change.kind == ChangeKind::Result);
        let are_comparable = !gathers_moves && self.moves_by_lists() == edited.moves_by_lists();
        let can_tell = are_comparable && !after.is_empty() && !takes_a_step_out;
        can_tell && self.lines_that_move().iter().any(is_off)
    }

    /// Its moves then belong to the lines that change the lists, and not to those that print.
    fn moves_by_lists(&self) -> bool {
        let mut remarks = self.solver.profile().remarks.iter();
        remarks.any(|remark| matches!(remark, RunRemark::MovesFrom(MoveSource::PegLists(_))))
    }

    /// By their text, since an edit may shift their numbers. With those that call a function which moves.
    fn lines_that_move(&self) -> HashSet<&'a str> {
        let lines: Vec<&str> = self.solver.source().text().lines().collect();
        let mut moving = HashSet::new();
        for call in self.runs.iter().flat_map(|run| &run.trace.calls) {
            for event in &call.events {
                if let CallEvent::Move(_, place) = event {
                    moving.extend([place, &call.site].into_iter().flatten().map(|at| at.line));
                }
            }
        }
        let texts = moving
            .iter()
            .filter_map(|&line| lines.get(line as usize - 1));
        texts.map(|text| text.trim()).collect()
    }

    /// Its largest run, if it is a program that chooses its own start and goal.
    fn own_choice(&self) -> Option<&Observation> {
        let is_free =
            |run: &&Observation| run.picks_its_pegs && self.solver.profile().pegs == PegChoice::Own;
        let runs = self.runs.iter().filter(is_free);
        runs.max_by_key(|run| run.puzzle.disks())
    }

    fn starts_elsewhere_than(&self, edited: &Version) -> bool {
        let Some((run, start)) = edited
            .own_choice()
            .and_then(|run| Some((run, run.puzzle.from?)))
        else {
            return false;
        };
        let before = self.own_choice().map(|run| &run.trace);
        let named = named_peg(&run.trace, Role::From);
        if let Some(named) = named {
            let meant = before.and_then(|trace| named_peg(trace, Role::From));
            let is_renamed = meant.is_some_and(|meant| meant.to_string() != named.to_string());
            return is_renamed || named.as_peg() != Some(start);
        }
        let has_started_there = self.solved().any(|case| case.puzzle.from == Some(start));
        start != Peg::A && !has_started_there && first_peg(&run.trace) != Some(start)
    }

    /// With no name to go by, a tower that has once ended on the last peg was meant to.
    fn ends_elsewhere_than(&self, edited: &Version) -> bool {
        let Some(run) = edited.own_choice() else {
            return false;
        };
        let last = run.puzzle.rules.pegs().last();
        let reached = last.filter(|&last| self.solved().any(|case| case.puzzle.target() == last));
        let named = named_peg(&run.trace, Role::To).and_then(TraceValue::as_peg);
        named
            .or(reached)
            .is_some_and(|meant| meant != run.puzzle.target())
    }
}

/// The peg that the outermost function of the solver is given under a name such as `source`.
fn named_peg(trace: &Trace, role: Role) -> Option<&TraceValue> {
    let has_every_role = |call: &&_| {
        Role::USUAL_ORDER[..3]
            .iter()
            .all(|&role| trace.argument(call, role).is_some())
    };
    let call = trace.calls.iter().find(has_every_role)?;
    trace
        .argument(call, role)
        .filter(|value| matches!(value, TraceValue::Peg(..)))
}

fn first_peg(trace: &Trace) -> Option<Peg> {
    let mut arguments = trace.calls.iter().flat_map(|call| &call.arguments);
    arguments.find_map(|value| match value {
        TraceValue::Peg(peg, _) => Some(*peg),
        _ => None,
    })
}
