//! Whether a call keeps its promise, supposing that the calls it makes keep theirs.

use super::arguments::{ArgumentLayouts, Promise};
use crate::code::solver::Observation;
use crate::code::trace::{Call, CallEvent, StatementKind, TracedStatement};
use crate::puzzle::judge::Place;
use crate::puzzle::{Board, DiskRange, MAX_DISKS, Move, Rules};
use serde::{Deserialize, Serialize};

/// Three calls and two moves take a tower round by the third peg.
const STEPS_OF_THE_LONG_WAY: usize = 5;

/// One thing that a call does: a move, or a call that makes a promise. Other calls are looked through.
pub struct ActualStep<'a> {
    pub journey: Option<Move>,
    /// None for a move.
    pub call: Option<(&'a Call, Promise)>,
    pub site: Option<Place>,
    /// The calls that were looked through, outermost first.
    pub helpers: Vec<&'a Call>,
}

impl ActualStep<'_> {
    pub fn is_move(&self) -> bool {
        self.call.is_none()
    }

    pub fn disks(&self) -> i64 {
        self.call.map_or(1, |(_, promise)| promise.disks)
    }

    pub fn fulfils(&self, expected: &ExpectedStep) -> bool {
        self.journey == Some(expected.journey) && self.disks() == expected.disks
    }

    pub fn is_among(&self, expected: &[ExpectedStep]) -> bool {
        expected.iter().any(|one| self.fulfils(one))
    }
}

/// One step of the textbook way to keep a promise.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ExpectedStep {
    pub journey: Move,
    pub disks: i64,
    pub is_move: bool,
}

/// A call with a sensible promise, and what it did about it.
pub struct Subproblem<'a> {
    pub call: &'a Call,
    /// An error ended the run inside it.
    pub was_cut_short: bool,
    pub rules: Rules,
    pub disks: i64,
    pub journey: Move,
    pub steps: Vec<ActualStep<'a>>,
    /// Its own statements and those of the calls that were looked through.
    pub statements: Vec<TracedStatement>,
    /// The first step that hands a call the wrong spare peg, where that matters.
    pub bad_spare: Option<usize>,
}

/// All those of a run, the outermost first. Calls that were given nonsense are not to blame, and are left out.
pub fn subproblems<'a>(seen: &'a Observation, layouts: &ArgumentLayouts) -> Vec<Subproblem<'a>> {
    let Some(from) = seen.puzzle.from else {
        return Vec::new();
    };
    let (calls, reader) = (&seen.trace.calls, PromiseReader { seen, layouts });
    let is_called_by_the_tool = seen.entry.is_some() && calls.len() > 1;
    let outermost = &calls[usize::from(is_called_by_the_tool)];
    if let Some(own) = reader.promise(outermost)
        && let Some(journey) = own.journey
    {
        return reader.subproblems(outermost, own.disks, journey);
    }
    // With no promise of its own, it is held to the puzzle.
    let to = seen.puzzle.target();
    let journey = match calls.iter().find_map(|call| reader.promise(call)?.journey) {
        Some(first) if seen.picks_its_pegs && first.from != first.to => first,
        _ => Move { from, to },
    };
    reader.subproblems(outermost, seen.puzzle.disks().into(), journey)
}

struct PromiseReader<'a, 'b> {
    seen: &'a Observation,
    layouts: &'b ArgumentLayouts,
}

impl<'a> PromiseReader<'a, '_> {
    fn promise(&self, call: &Call) -> Option<Promise> {
        let layout = self.layouts.get(&call.function)?;
        layout.promise(call, self.seen.puzzle.disks())
    }

    /// That of this call, and then those inside it.
    fn subproblems(&self, call: &'a Call, disks: i64, journey: Move) -> Vec<Subproblem<'a>> {
        let mut outer = Subproblem {
            call,
            was_cut_short: self.seen.failure.is_some() && !call.returned,
            rules: self.seen.puzzle.rules,
            disks,
            journey,
            steps: Vec::new(),
            statements: Vec::new(),
            bad_spare: None,
        };
        self.add_steps(&mut outer, call, &[]);
        let mut found = Vec::new();
        for (index, step) in outer.steps.iter().enumerate() {
            let (Some((callee, promise)), Some(journey)) = (step.call, step.journey) else {
                continue;
            };
            let is_the_next_size = promise.disks == disks - 1 || outer.delegates();
            let has_sensible_size = promise.disks > 0 || is_the_next_size;
            if journey.from == journey.to || !has_sensible_size {
                continue;
            }
            let inner = self.subproblems(callee, promise.disks, journey);
            if promise.has_spare {
                found.extend(inner);
            } else if promise.disks > 1 && !inner.iter().all(Subproblem::keeps_its_promise) {
                outer.bad_spare.get_or_insert(index);
            }
        }
        found.insert(0, outer);
        found
    }

    fn add_steps(&self, outer: &mut Subproblem<'a>, call: &'a Call, helpers: &[&'a Call]) {
        outer.statements.extend(&call.statements);
        for event in &call.events {
            let (journey, call, site) = match *event {
                CallEvent::Move(journey, site) => (journey, None, site),
                CallEvent::Call(id) => {
                    let callee = &self.seen.trace.calls[id];
                    let Some(promise) = self.promise(callee) else {
                        self.add_steps(outer, callee, &[helpers, &[callee]].concat());
                        continue;
                    };
                    (promise.journey, Some((callee, promise)), callee.site)
                }
            };
            outer.steps.push(ActualStep {
                journey,
                call,
                site,
                helpers: helpers.to_vec(),
            });
        }
    }
}

impl<'a> Subproblem<'a> {
    fn moving_steps(&self) -> impl Iterator<Item = &ActualStep<'a>> {
        self.steps.iter().filter(|step| step.disks() > 0)
    }

    /// The steps to hold against the textbook's. A call for too few disks is still the step that it was meant to be.
    pub fn compared_steps(&self) -> Vec<&ActualStep<'a>> {
        if self.disks > 1 || self.delegates() {
            self.steps.iter().collect()
        } else {
            self.moving_steps().collect()
        }
    }

    /// The compared steps, as far as they agree with the textbook's.
    pub fn right_steps(&self) -> Vec<&ActualStep<'a>> {
        let pairs = self.compared_steps().into_iter().zip(self.expected_steps());
        let right = pairs.take_while(|(step, expected)| step.fulfils(expected));
        right.map(|(step, _)| step).collect()
    }

    /// In whatever order.
    pub fn takes_every_expected_step(&self) -> bool {
        let steps = self.compared_steps();
        let is_taken = |expected: &ExpectedStep| steps.iter().any(|step| step.fulfils(expected));
        self.expected_steps().iter().all(is_taken)
    }

    pub fn expected_steps(&self) -> Vec<ExpectedStep> {
        let Move { from, to } = self.journey;
        let via = from.third(to);
        let step = |from, to, disks, is_move| ExpectedStep {
            journey: Move { from, to },
            disks,
            is_move,
        };
        let smaller = |from, to| step(from, to, self.disks - 1, false);
        let largest = |from, to| step(from, to, 1, true);
        let mut steps = if self.disks <= 0 {
            Vec::new()
        } else if self.delegates() {
            vec![step(from, to, self.disks, false)]
        } else if self.is_straight() && self.steps.len() < STEPS_OF_THE_LONG_WAY {
            vec![smaller(from, via), largest(from, to), smaller(via, to)]
        } else {
            vec![
                smaller(from, to),
                largest(from, via),
                smaller(to, from),
                largest(via, to),
                smaller(from, to),
            ]
        };
        steps.retain(|step| step.disks > 0);
        steps
    }

    pub fn keeps_its_promise(&self) -> bool {
        let Ok(disks @ 1..=MAX_DISKS) = u8::try_from(self.disks) else {
            return self.moving_steps().next().is_none();
        };
        let start = Board::tower(3, disks, self.journey.from);
        let mut steps = self.moving_steps();
        let Some(end) = steps.try_fold(start, |board, step| self.carry_out(board, step)) else {
            return false;
        };
        let has_arrived = end.tower_peg() == Some(self.journey.to);
        self.bad_spare.is_none() && (has_arrived || self.was_cut_short)
    }

    /// None if the step cannot be taken from this position.
    fn carry_out(&self, mut board: Board, step: &ActualStep) -> Option<Board> {
        let (journey, disks) = (step.journey?, u8::try_from(step.disks()).ok()?);
        if disks == 1 {
            // A call for one disk finds its own way where the rules forbid the straight one.
            let classic = Rules::new(3, Default::default());
            let rules = if step.is_move() { self.rules } else { classic };
            return Some(board.after(rules.check(&board, journey, None).ok()?));
        }
        if disks > board.disk_count() || journey.from == journey.to {
            return None;
        }
        let tower = DiskRange::smallest(disks);
        if board.peg_holding(tower)? != journey.from {
            return None;
        }
        board.gather(tower, journey.to);
        Some(board)
    }

    /// Whether it hands its whole task to another function.
    pub fn delegates(&self) -> bool {
        let [only] = &self.steps[..] else {
            return false;
        };
        only.call
            .is_some_and(|(callee, _)| callee.function != self.call.function)
    }

    /// Whether the rules let a disk make its journey in one move.
    pub fn is_straight(&self) -> bool {
        self.rules.allows(self.journey)
    }

    /// Whether its steps are right for journeys of one length, and it was sent on one of the other.
    pub fn is_misused(&self, all: &[Subproblem]) -> bool {
        if self.call.site.is_none() || self.keeps_its_promise() {
            return false;
        }
        all.iter()
            .filter(|other| other.has_function_of(self) && other.has_sites_of(self))
            .filter(|other| other.is_straight() != self.is_straight())
            .any(|other| other.disks > 0 && other.keeps_its_promise())
    }

    pub fn sites(&self) -> impl Iterator<Item = Option<Place>> {
        self.steps.iter().map(|step| step.site)
    }

    pub fn has_step_at(&self, site: Option<Place>) -> bool {
        self.sites().any(|own| own == site)
    }

    pub fn has_sites_of(&self, other: &Subproblem) -> bool {
        self.sites().eq(other.sites())
    }

    pub fn has_function_of(&self, other: &Subproblem) -> bool {
        self.call.function == other.call.function
    }

    pub fn is_larger_call_than(&self, other: &Subproblem) -> bool {
        self.has_function_of(other) && self.disks > other.disks
    }

    pub fn makes_calls(&self) -> bool {
        !self.steps.iter().all(ActualStep::is_move)
    }

    pub fn has_loop(&self) -> bool {
        let is_loop = |statement: &TracedStatement| statement.kind == StatementKind::Loop;
        self.statements.iter().any(is_loop)
    }

    /// The last test before it gave up or went on, which for a small tower is the base case.
    pub fn deciding_test(&self) -> Option<Place> {
        let mut tests = self
            .statements
            .iter()
            .filter(|found| matches!(found.kind, StatementKind::Test | StatementKind::EmptyTest))
            .map(|test| test.place);
        // Where each call has a guard of its own, a call for no disks was let through by its guard.
        let guard_of = |site: Place| {
            let is_just_above = |test: &Place| (test.line..=test.line + 1).contains(&site.line);
            tests.clone().find(is_just_above)
        };
        match self.call.site.and_then(guard_of) {
            Some(guard) if self.disks <= 0 => Some(guard),
            _ if self.makes_calls() => tests.next(),
            _ => tests.next_back(),
        }
    }
}
