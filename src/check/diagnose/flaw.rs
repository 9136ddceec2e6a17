//! Compares the steps of a call that breaks its promise with the textbook's.
//!
//! `all` is every subproblem of every run that was followed. Calls for other sizes show what the code was meant to do.

use super::subproblem::{ActualStep, ExpectedStep, Subproblem};
use crate::code::trace::StatementKind;
use crate::puzzle::judge::Place;
use std::cmp::Ordering;

/// A `Need` is the step that the textbook has in that place.
pub enum Flaw<'a> {
    BaseCase,
    /// The base case takes this step, and then goes on.
    FallsThrough(&'a ActualStep<'a>),
    Wrong(&'a ActualStep<'a>, ExpectedStep),
    BadSpare(&'a ActualStep<'a>),
    OutOfOrder(&'a ActualStep<'a>, ExpectedStep),
    Missing(ExpectedStep),
    /// A step that larger calls make is held back by this test.
    Guarded(ExpectedStep, Place),
    Extra(&'a ActualStep<'a>),
}

/// None where the call is too unlike the textbook's to tell.
pub fn find<'a>(faulty: &'a Subproblem<'a>, all: &[Subproblem]) -> Option<Flaw<'a>> {
    let (steps, expected) = (faulty.compared_steps(), faulty.expected_steps());
    let has_many_more_steps = faulty.disks > 0 && steps.len() > expected.len() + 1;
    if faulty.has_loop() || has_many_more_steps {
        return None;
    }
    if faulty.disks <= 0 || stops_too_early(faulty, all) {
        return faulty.deciding_test().and(Some(Flaw::BaseCase));
    }
    let first_wrong = faulty.right_steps().len();
    let is_expected = |step: &ActualStep| step.is_among(&expected);
    Some(match steps.len().cmp(&expected.len()) {
        Ordering::Equal if first_wrong == steps.len() => {
            Flaw::BadSpare(&faulty.steps[faulty.bad_spare?])
        }
        Ordering::Equal
            if faulty.takes_every_expected_step() && steps.iter().all(|step| is_expected(step)) =>
        {
            let step = misplaced_move(&steps, &expected).unwrap_or(steps[first_wrong]);
            Flaw::OutOfOrder(step, expected[first_wrong])
        }
        Ordering::Equal => Flaw::Wrong(steps[first_wrong], expected[first_wrong]),
        Ordering::Greater => match step_of_base_case(faulty, all) {
            Some(step) => Flaw::FallsThrough(step),
            None => Flaw::Extra(steps[first_wrong]),
        },
        Ordering::Less => {
            let wanted = expected[first_wrong];
            match steps.get(first_wrong) {
                Some(step) if step.is_move() == wanted.is_move && !is_expected(step) => {
                    Flaw::Wrong(step, wanted)
                }
                _ => match test_before_skipped_step(faulty, all) {
                    Some(test) => Flaw::Guarded(wanted, test),
                    None => Flaw::Missing(wanted),
                },
            }
        }
    })
}

/// Whether it took the base case for a tower that needs more.
fn stops_too_early(faulty: &Subproblem, all: &[Subproblem]) -> bool {
    let steps = faulty.compared_steps().len();
    let does_too_little = match faulty.disks {
        1 => steps == 0,
        // Two disks may have a base case of their own, which is then held to the three steps like any other call.
        2 => steps < 2,
        _ => true,
    };
    if faulty.makes_calls() || !does_too_little {
        return false;
    }
    let is_right_for = |other: &Subproblem| other.has_sites_of(faulty) && other.keeps_its_promise();
    let mut smaller = all.iter().filter(|other| other.disks < faulty.disks);
    let suits_a_smaller_tower = steps > 1 && smaller.any(is_right_for);
    let is_a_base_case = suits_a_smaller_tower && faulty.deciding_test().is_some();
    is_a_base_case || function_recurses(faulty, all) || returns_early(faulty, all)
}

fn function_recurses(faulty: &Subproblem, all: &[Subproblem]) -> bool {
    let recurses = |other: &Subproblem| other.has_function_of(faulty) && other.makes_calls();
    all.iter().any(recurses)
}

/// Whether it left without a step, by a way that larger calls do not take or that every call takes.
fn returns_early(faulty: &Subproblem, all: &[Subproblem]) -> bool {
    if !faulty.steps.is_empty() {
        return false;
    }
    let mut larger = all.iter().filter(|other| other.is_larger_call_than(faulty));
    let goes_past_its_test =
        matches!(faulty.statements[..], [_, .., last] if last.kind != StatementKind::Test);
    let no_call_takes_a_step = all.iter().all(|other| other.steps.is_empty());
    larger.any(|other| other.statements != faulty.statements)
        || (goes_past_its_test && no_call_takes_a_step)
}

/// A move that stands where a call should.
fn misplaced_move<'a>(
    steps: &[&'a ActualStep<'a>],
    expected: &[ExpectedStep],
) -> Option<&'a ActualStep<'a>> {
    let mut moves = steps
        .iter()
        .zip(expected)
        .filter(|(step, _)| step.is_move());
    let (step, _) = moves.find(|(step, wanted)| !wanted.is_move && !step.fulfils(wanted))?;
    Some(step)
}

/// A step of a recursive function that no larger call takes.
fn step_of_base_case<'a>(
    faulty: &'a Subproblem<'a>,
    all: &[Subproblem],
) -> Option<&'a ActualStep<'a>> {
    if !function_recurses(faulty, all) {
        return None;
    }
    let larger = || all.iter().filter(|other| other.disks > faulty.disks);
    let mut steps = faulty.compared_steps().into_iter();
    steps.find(|step| !larger().any(|other| other.has_step_at(step.site)))
}

/// The test in front of a step that a larger call takes and this one does not.
fn test_before_skipped_step(faulty: &Subproblem, all: &[Subproblem]) -> Option<Place> {
    let larger = all
        .iter()
        .find(|other| other.is_larger_call_than(faulty) && other.keeps_its_promise())?;
    if !faulty.sites().all(|site| larger.has_step_at(site)) {
        return None;
    }
    let skipped = larger.sites().find(|&site| !faulty.has_step_at(site))??;
    let statements = larger.statements.iter();
    let before = statements.take_while(|statement| statement.place != skipped);
    let tests = before.filter(|statement| statement.kind == StatementKind::Test);
    Some(tests.last()?.place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::diagnose::arguments::Promise;
    use crate::code::trace::{Call, TracedStatement};
    use crate::puzzle::{Move, Peg, Rules};

    /// A call that is to go from A to C after a test in line 1. The step `2:AB` is a move in line 2, and `2:AB3` a call for 3 disks.
    fn subproblem<'a>(call: &'a Call, disks: i64, steps: &str) -> Subproblem<'a> {
        let step = |text: &str| {
            let peg = |at: usize| text[at..=at].parse::<Peg>().unwrap();
            let (from, to) = (peg(2), peg(3));
            let journey = Some(Move { from, to });
            let promise = |disks| Promise {
                disks,
                journey,
                has_spare: true,
            };
            ActualStep {
                journey,
                call: text[4..].parse().ok().map(|disks| (call, promise(disks))),
                site: Some(Place::line(text[..1].parse().unwrap())),
                helpers: Vec::new(),
            }
        };
        let (from, to) = (Peg::A, Peg::last(3));
        let (kind, place) = (StatementKind::Test, Place::line(1));
        Subproblem {
            call,
            was_cut_short: false,
            rules: Rules::new(3, Default::default()),
            disks,
            journey: Move { from, to },
            steps: steps.split_whitespace().map(step).collect(),
            statements: vec![TracedStatement { kind, place }],
            bad_spare: None,
        }
    }

    /// Beside a call for four disks that is right.
    fn flaw(disks: i64, steps: &str) -> Option<String> {
        let call = Call::default();
        let all = [(disks, steps), (4, "3:AB3 4:AC 5:BC3")];
        let all = all.map(|(disks, steps)| subproblem(&call, disks, steps));
        assert!(!all[0].keeps_its_promise() && all[1].keeps_its_promise());
        let at = |name: &str, step: &ActualStep| format!("{name} {}", step.site.unwrap().line);
        Some(match find(&all[0], &all)? {
            Flaw::BaseCase => "base case".to_owned(),
            Flaw::FallsThrough(step) => at("falls through", step),
            Flaw::Wrong(step, _) => at("wrong", step),
            Flaw::BadSpare(step) => at("bad spare", step),
            Flaw::OutOfOrder(step, _) => at("out of order", step),
            Flaw::Extra(step) => at("extra", step),
            Flaw::Missing(expected) => format!("missing {}", expected.disks),
            Flaw::Guarded(_, test) => format!("guarded {}", test.line),
        })
    }

    #[test]
    fn each_departure_from_the_textbook_is_told_apart() {
        for (disks, steps, found) in [
            (0, "2:AC", "base case"),
            (1, "", "base case"),
            (3, "2:AC", "base case"),
            (1, "2:AC 4:AC", "falls through 2"),
            (3, "3:AB2 4:AC 5:BA2", "wrong 5"),
            (3, "3:AB2 4:AB", "wrong 4"),
            (3, "3:AB2 5:BC2 4:AC", "out of order 4"),
            (3, "4:AC 3:AB2 5:BC2", "out of order 4"),
            (3, "3:AB2 4:AC 4:AC 5:BC2", "extra 4"),
            (3, "3:AB2 4:AC", "guarded 1"),
            (3, "3:AB2 6:BC2", "missing 1"),
        ] {
            assert_eq!(flaw(disks, steps).as_deref(), Some(found), "{steps}");
        }
    }

    #[test]
    fn a_call_with_many_more_steps_gets_no_guess() {
        assert_eq!(flaw(1, "2:AB 3:BC 4:CA"), None);
    }
}
