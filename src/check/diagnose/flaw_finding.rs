//! From a flaw in one call to a finding that stands without the traces.

use super::finding::{PromiseViolation, Promised, ShownStep};
use super::flaw::Flaw;
use super::subproblem::{ActualStep, ExpectedStep, Subproblem};
use crate::puzzle::{Move, Peg};
use std::collections::HashSet;

pub fn promised(faulty: &Subproblem, all: &[Subproblem], pegs: Vec<(Peg, String)>) -> Promised {
    let function = &faulty.call.function;
    let is_top_level = function.is_empty();
    let works_for_one_fewer = all
        .iter()
        .filter(|other| other.has_function_of(faulty) && other.disks == faulty.disks - 1)
        .any(|other| other.disks > 0 && other.keeps_its_promise());
    Promised {
        call: (!is_top_level).then(|| faulty.call.to_string()),
        disks: faulty.disks,
        journey: faulty.journey,
        trusted: (!is_top_level && works_for_one_fewer).then(|| function.clone()),
        delegates: faulty.delegates(),
        is_straight: faulty.is_straight(),
        pegs,
    }
}

pub fn describe(faulty: &Subproblem, flaw: &Flaw, all: &[Subproblem]) -> PromiseViolation {
    match *flaw {
        Flaw::BaseCase if faulty.disks <= 0 => PromiseViolation::MovesNoDisk,
        Flaw::BaseCase => PromiseViolation::StopsEarly {
            moves: faulty.steps.len(),
        },
        Flaw::FallsThrough(_) => PromiseViolation::FallsThrough,
        Flaw::BadSpare(step) => PromiseViolation::BadSpare(shown(step)),
        Flaw::OutOfOrder(step, expected) if step.is_move() && expected.is_move => {
            PromiseViolation::TooLate(shown(step))
        }
        Flaw::OutOfOrder(step, expected) => PromiseViolation::TooEarly(shown(step), expected),
        Flaw::Missing(expected) => PromiseViolation::Missing(expected),
        Flaw::Guarded(expected, _) => PromiseViolation::Guarded(expected),
        Flaw::Extra(step) => PromiseViolation::Extra(shown(step)),
        Flaw::Wrong(step, expected) => wrong_step(faulty, step, expected, all),
    }
}

fn shown(step: &ActualStep) -> ShownStep {
    ShownStep {
        call: step.call.map(|(call, _)| (call.to_string(), step.disks())),
        journey: step.journey,
    }
}

/// What the same line does in other calls tells a value that is written in from one that is worked out wrongly.
fn wrong_step(
    faulty: &Subproblem,
    step: &ActualStep,
    expected: ExpectedStep,
    all: &[Subproblem],
) -> PromiseViolation {
    let steps = all.iter().flat_map(|other| &other.steps);
    let alike: Vec<&ActualStep> = steps.filter(|other| other.site == step.site).collect();
    let callers = all.iter().filter(|other| other.has_step_at(step.site));
    let starts: HashSet<Peg> = callers.map(|other| other.journey.from).collect();
    let is_fixed_and_wrong = |peg_of: fn(Move) -> Peg| {
        let peg = step.journey.map(peg_of);
        let is_wrong = peg.is_some_and(|peg| peg != peg_of(expected.journey));
        is_wrong && alike.iter().all(|other| other.journey.map(peg_of) == peg)
    };
    let has_fixed_peg = is_fixed_and_wrong(|way| way.from) || is_fixed_and_wrong(|way| way.to);
    let was_seen_from_every_peg = starts.len() == 3;
    let has_fixed_size = alike.iter().all(|other| other.disks() == step.disks());
    let kind = match step.call {
        _ if has_fixed_peg && was_seen_from_every_peg => PromiseViolation::FixedPegs,
        None if expected.disks > 1 => PromiseViolation::MoveForATower,
        None => PromiseViolation::WrongPegs,
        Some(_) if step.disks() == expected.disks => PromiseViolation::WrongPegs,
        Some(_) if has_fixed_size && faulty.delegates() => PromiseViolation::FixedSize,
        Some(_) => PromiseViolation::WrongSize,
    };
    kind(shown(step), expected)
}
