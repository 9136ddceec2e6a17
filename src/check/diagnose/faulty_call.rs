//! Finds the smallest call that breaks its promise, and the first step in it that goes wrong.

use super::arguments::{ArgumentLayout, ArgumentLayouts};
use super::interpretation::RecursiveRuns;
use super::subproblem::{ActualStep, Need, Subproblem, subproblems};
use super::{Diagnosis, Finding, flaw_finding, flaw_line, simple_mistakes, spare_peg};
use crate::code::solver::{Entry, Function, Observation, PegChoice, Solver};
use crate::code::trace::{Call, Event, StatementKind, Trace};
use crate::puzzle::judge::Place;

/// How an subproblem departs from the textbook way.
pub enum Flaw<'a> {
    BaseCase,
    FallsThrough(&'a ActualStep<'a>),
    Wrong(&'a ActualStep<'a>, Need),
    BadSpare(&'a ActualStep<'a>),
    OutOfOrder(&'a ActualStep<'a>, Need),
    Missing(Need),
    /// A step that larger calls make is held back by this test.
    Guarded(Need, Place),
    Extra(&'a ActualStep<'a>),
}

/// `runs` starts with the smallest one that fails.
pub fn diagnose(solver: &dyn Solver, runs: &[Observation]) -> Option<Diagnosis> {
    let recursive = runs
        .iter()
        .rev()
        .map(|seen| recursive_calls(&seen.trace))
        .max_by_key(Vec::len)?;
    let entry = runs[0].entry.as_ref();
    let main = recursive.first().copied().or_else(|| {
        runs[0].trace.calls.get(1).filter(|first| {
            entry.is_some()
                || (solver.profile().pegs == PegChoice::Own && first.arguments.len() > 2)
        })
    });
    if recursive.is_empty()
        && let Some(diagnosis) = simple_mistakes::fixed_moves(runs)
    {
        return Some(diagnosis);
    }
    let recursion = RecursiveRuns {
        solver,
        runs,
        main: main?,
        calls: &recursive,
    };
    let readings = match entry.filter(|entry| entry.function.name == recursion.main.function) {
        Some(entry) => {
            let told = recursion.slots_by_names()?;
            let ran_through =
                !recursive.is_empty() && runs.iter().all(|seen| seen.failure.is_none());
            if ran_through && let Some(other) = recursion.faultless_slots_other_than(told) {
                return Some(argument_order(entry, &other));
            }
            vec![recursion.reading(told).meanings]
        }
        None => recursion.best_readings(),
    };
    let mut diagnoses = readings
        .iter()
        .map(|meanings| first_wrong_step(&recursion, meanings));
    let diagnosis = diagnoses.next()??;
    let is_agreed =
        diagnoses.all(|other| other.is_some_and(|other| other.place == diagnosis.place));
    is_agreed.then_some(diagnosis)
}

fn first_wrong_step(recursion: &RecursiveRuns, meanings: &ArgumentLayouts) -> Option<Diagnosis> {
    let RecursiveRuns { solver, runs, .. } = *recursion;
    let all: Vec<Subproblem> = runs
        .iter()
        .flat_map(|seen| subproblems(seen, meanings))
        .collect();
    let in_failing_run = subproblems(&runs[0], meanings).len();
    let smallest = all[..in_failing_run]
        .iter()
        .filter(|subproblem| !subproblem.is_kept())
        .min_by_key(|subproblem| {
            (
                subproblem.is_misused(&all),
                subproblem.disks < 0,
                subproblem.disks,
            )
        })?;
    if smallest.is_misused(&all) {
        return Some(misused(smallest));
    }
    // Where no size moves its largest disk, the base case is not what is wrong.
    let next_larger = all.iter().find(|other| {
        smallest.disks == 1
            && smallest.deeds.is_empty()
            && other.disks == 2
            && other.deeds.len() == 2
    });
    let culprit = next_larger
        .filter(|other| matches!(flaw(other, &all), Some(Flaw::Missing(need)) if need.is_move))
        .unwrap_or(smallest);
    let flaw = flaw(culprit, &all).filter(|flaw| {
        !culprit.was_cut_short || matches!(flaw, Flaw::Wrong(..) | Flaw::BadSpare(_))
    })?;
    let function = recursion.function(&culprit.call.function);
    // Calls that are written and never made are held back by a test.
    let is_held_back = recursion.calls.is_empty()
        && function.is_some_and(|function| names_itself(solver, function))
        && culprit.deciding_test().is_some();
    let flaw = if is_held_back && matches!(flaw, Flaw::Missing(_) | Flaw::Wrong(..)) {
        Flaw::BaseCase
    } else {
        flaw
    };
    let promised = flaw_finding::promised(culprit, &all);
    if let Flaw::Wrong(deed, need) = flaw
        && let Some((line, spare)) = spare_peg::origin(recursion, meanings, culprit, deed, need)
    {
        return Some(Diagnosis::new(
            Some(Place::line(line)),
            Finding::WrongSpare(promised, spare),
        ));
    }
    let place = flaw_line::place(culprit, &flaw, function, solver.source());
    Some(Diagnosis::new(
        place,
        Finding::BrokenPromise(promised, flaw_finding::breach(culprit, &flaw, &all)),
    ))
}

fn misused(subproblem: &Subproblem) -> Diagnosis {
    let Subproblem {
        call,
        journey,
        rules,
        ..
    } = *subproblem;
    let (function, is_straight) = (call.function.clone(), rules.allows(journey));
    Diagnosis::new(
        call.site,
        Finding::Misused {
            call: call.to_string(),
            function,
            journey,
            is_straight,
        },
    )
}

fn argument_order(entry: &Entry, meant: &ArgumentLayout) -> Diagnosis {
    let name = |slot: usize| {
        entry
            .function
            .parameters
            .get(slot)
            .cloned()
            .unwrap_or_else(|| "?".to_owned())
    };
    let (function, order) = (entry.function.name.clone(), entry.roles.clone());
    let finding = Finding::ArgumentOrder {
        function,
        from: name(meant.from),
        to: name(meant.to),
        order,
    };
    Diagnosis::new(Some(entry.function.place), finding)
}

fn names_itself(solver: &dyn Solver, function: &Function) -> bool {
    let lines =
        (function.place.line..=function.last_line).filter_map(|line| solver.source().words(line));
    lines
        .flatten()
        .filter(|&word| word == function.name)
        .count()
        > 1
}

/// The outermost call of each function that is, at some point, called from within itself.
pub fn recursive_calls(trace: &Trace) -> Vec<&Call> {
    fn walk<'a>(
        trace: &'a Trace,
        call: &'a Call,
        open: &mut Vec<&'a Call>,
        found: &mut Vec<&'a Call>,
    ) {
        let outer = open.iter().find(|outer| outer.function == call.function);
        found.extend(outer.filter(|_| found.iter().all(|known| known.function != call.function)));
        open.push(call);
        for event in &call.events {
            if let Event::Call(id) = event {
                walk(trace, &trace.calls[*id], open, found);
            }
        }
        open.pop();
    }
    let mut found = Vec::new();
    walk(trace, &trace.calls[0], &mut Vec::new(), &mut found);
    found.sort_by_key(|call| {
        trace
            .calls
            .iter()
            .position(|other| other.function == call.function)
    });
    found
}

fn flaw<'a>(subproblem: &'a Subproblem<'a>, all: &[Subproblem]) -> Option<Flaw<'a>> {
    let (needs, makes_calls) = (subproblem.needs(), |subproblem: &Subproblem| {
        subproblem.deeds.iter().any(|deed| deed.call.is_some())
    });
    let deeds = subproblem.steps();
    let recurses = all
        .iter()
        .any(|other| other.call.function == subproblem.call.function && makes_calls(other));
    if subproblem.has_loop() || deeds.len() > needs.len() + 1 && subproblem.disks > 0 {
        return None;
    }
    // Two disks may have a base case of their own, which is then held to the three steps like any other call.
    let is_spelt_out = subproblem.disks == 2 && deeds.len() >= 2;
    let suits_a_smaller_tower = deeds.len() > 1
        && subproblem.deciding_test().is_some()
        && all.iter().any(|other| {
            other.disks < subproblem.disks && other.sites() == subproblem.sites() && other.is_kept()
        });
    if subproblem.disks <= 0
        || (!makes_calls(subproblem)
            && (subproblem.disks > 1 && !is_spelt_out || deeds.is_empty())
            && (recurses || suits_a_smaller_tower || leaves_early(subproblem, all)))
    {
        return subproblem.deciding_test().map(|_| Flaw::BaseCase);
    }
    let Some(first) = (0..deeds.len().max(needs.len())).find(|&index| {
        !deeds
            .get(index)
            .zip(needs.get(index))
            .is_some_and(|(deed, need)| deed.fulfils(need))
    }) else {
        return Some(Flaw::BadSpare(&subproblem.deeds[subproblem.bad_spare?]));
    };
    let is_needed = |deed: &&ActualStep| needs.iter().any(|need| deed.fulfils(need));
    let is_done = |need: &Need| deeds.iter().any(|deed| deed.fulfils(need));
    if deeds.len() > needs.len() {
        let in_larger = |deed: &ActualStep| {
            all.iter().any(|other| {
                other.disks > subproblem.disks
                    && other.deeds.iter().any(|found| found.site == deed.site)
            })
        };
        return Some(
            match deeds.iter().find(|deed| recurses && !in_larger(deed)) {
                Some(deed) => Flaw::FallsThrough(deed),
                None => Flaw::Extra(deeds[first]),
            },
        );
    }
    Some(match deeds.get(first) {
        Some(deed)
            if deeds.len() == needs.len()
                && needs.iter().all(is_done)
                && deeds.iter().all(is_needed) =>
        {
            let misplaced_move = deeds
                .iter()
                .zip(&needs)
                .find(|(deed, need)| deed.call.is_none() && !need.is_move && !deed.fulfils(need));
            Flaw::OutOfOrder(misplaced_move.map_or(deed, |(deed, _)| deed), needs[first])
        }
        Some(deed)
            if deeds.len() == needs.len()
                || deed.call.is_none() == needs[first].is_move && !is_needed(deed) =>
        {
            Flaw::Wrong(deed, needs[first])
        }
        _ => guard(subproblem, all).map_or(Flaw::Missing(needs[first]), |test| {
            Flaw::Guarded(needs[first], test)
        }),
    })
}

/// The test in front of a step that a larger call makes and this one does not.
fn guard(subproblem: &Subproblem, all: &[Subproblem]) -> Option<Place> {
    let larger = all.iter().find(|other| {
        other.call.function == subproblem.call.function
            && other.disks > subproblem.disks
            && other.is_kept()
    })?;
    let is_a_part_of_it = subproblem
        .sites()
        .iter()
        .all(|site| larger.sites().contains(site));
    let skipped = larger
        .deeds
        .iter()
        .find(|deed| subproblem.deeds.iter().all(|own| own.site != deed.site))?
        .site
        .filter(|_| is_a_part_of_it)?;
    let before = larger
        .statements
        .iter()
        .take_while(|statement| statement.place != skipped);
    before
        .filter(|statement| statement.kind == StatementKind::Test)
        .last()
        .map(|statement| statement.place)
}

/// Whether it left early, by a way that larger calls do not take.
fn leaves_early(subproblem: &Subproblem, all: &[Subproblem]) -> bool {
    let same_function = |other: &&Subproblem| {
        other.call.function == subproblem.call.function && other.disks > subproblem.disks
    };
    let ends_at_its_test = subproblem
        .statements
        .last()
        .is_some_and(|last| last.kind == StatementKind::Test);
    let has_unused_lines = || {
        subproblem.statements.len() > 1
            && !ends_at_its_test
            && subproblem.deeds.is_empty()
            && all.iter().all(|other| other.deeds.is_empty())
    };
    all.iter()
        .filter(same_function)
        .any(|other| other.statements != subproblem.statements && subproblem.deeds.is_empty())
        || has_unused_lines()
}
