//! Finds the smallest call that breaks its promise, and the first step in it that goes wrong.

use super::habits::tokens;
use super::promise::{Attempt, Deed, Need, attempts};
use super::reading::{Reading, Readings};
use super::{Diagnosis, blame, results, wording};
use crate::judge::Place;
use crate::script::{Function, Observation, Script};
use crate::trace::{Call, Event, StatementKind, Trace};
use std::collections::HashSet;

/// How an attempt departs from the textbook way.
pub enum Flaw<'a> {
    BaseCase,
    FallsThrough(&'a Deed<'a>),
    Wrong(&'a Deed<'a>, Need),
    BadSpare(&'a Deed<'a>),
    OutOfOrder(&'a Deed<'a>, Need),
    Missing(Need),
    /// A step that larger calls make is held back by this test.
    Guarded(Need, Place),
    Extra(&'a Deed<'a>),
}

/// `runs` starts with the smallest one that fails.
pub fn diagnose(script: &Script, source: &str, runs: &[Observation]) -> Option<Diagnosis> {
    let recursive = runs.iter().rev().map(|seen| recursive_calls(&seen.trace)).max_by_key(Vec::len)?;
    let entry = script.entry(&runs[0].puzzle).ok()?;
    let main = recursive.first().copied().or_else(|| runs[0].trace.calls.get(1).filter(|_| entry.is_some()));
    if recursive.is_empty()
        && let Some(diagnosis) = wording::fixed_moves(runs)
    {
        return Some(diagnosis);
    }
    let (main, trace) = (main?, &runs[0].trace);
    let defined = |name: &str| script.functions().iter().find(|function| function.name == name);
    let parameters = |name: &str| defined(name).map(|function| &function.parameters);
    // Other functions in the recursion either make promises of their own, or are only parts of the main one.
    let with = |reading: Reading| -> (usize, Readings) {
        let of = |name: &str| {
            if parameters(name) == parameters(&main.function) { Some(reading) } else { Reading::by_names(trace, name) }
        };
        let alone = Readings::from([(main.function.clone(), reading)]);
        let together: Readings =
            recursive.iter().filter_map(|call| Some((call.function.clone(), of(&call.function)?))).collect();
        let together = (together.len() > 1).then(|| (faulty_sites(runs, &together), together));
        let alone = (faulty_sites(runs, &alone), alone);
        together.filter(|together| together.0 < alone.0).unwrap_or(alone)
    };
    let candidates = Reading::candidates(main);
    let named = Reading::by_names(trace, &main.function);
    let readings = match entry.filter(|entry| entry.function.name == main.function) {
        Some(entry) => {
            let told = named?;
            let works = |other: &&Reading| other.offset == 0 && !other.agrees_with(told) && with(**other).0 == 0;
            if let Some(other) = candidates
                .iter()
                .find(works)
                .filter(|_| !recursive.is_empty() && runs.iter().all(|seen| seen.error.is_none()))
            {
                return Some(wording::argument_order(&entry, main, other));
            }
            with(told).1
        }
        // A helper's parameters mean whatever leaves the fewest lines at fault.
        None => {
            let is_unnamed = |reading: &Reading| !named.is_some_and(|named| named.agrees_with(*reading));
            let ranked = candidates.iter().map(|reading| (with(*reading), reading.offset != 0, is_unnamed(reading)));
            ranked
                .min_by_key(|((sites, _), is_offset, is_unnamed)| (*sites, *is_offset, *is_unnamed))
                .filter(|((sites, _), ..)| *sites <= 2)?
                .0
                .1
        }
    };
    let all: Vec<Attempt> = runs.iter().flat_map(|seen| attempts(seen, &readings)).collect();
    let in_failing_run = attempts(&runs[0], &readings).len();
    let smallest = all[..in_failing_run]
        .iter()
        .filter(|attempt| !attempt.is_kept())
        .min_by_key(|attempt| (attempt.is_misused(&all), attempt.disks < 0, attempt.disks))?;
    if smallest.is_misused(&all) {
        return Some(wording::misused(smallest));
    }
    // Where no size moves its largest disk, the base case is not what is wrong.
    let next_larger = all
        .iter()
        .find(|other| smallest.disks == 1 && smallest.deeds.is_empty() && other.disks == 2 && other.deeds.len() == 2);
    let culprit = next_larger
        .filter(|other| matches!(flaw(other, &all), Some(Flaw::Missing(need)) if need.is_move))
        .unwrap_or(smallest);
    let flaw = flaw(culprit, &all)
        .filter(|flaw| !culprit.was_cut_short || matches!(flaw, Flaw::Wrong(..) | Flaw::BadSpare(_)))?;
    let function = defined(&culprit.call.function);
    // Calls that are written and never made are held back by a test.
    let is_held_back = recursive.is_empty() && function.is_some_and(names_itself) && culprit.deciding_test().is_some();
    let flaw = if is_held_back && matches!(flaw, Flaw::Missing(_) | Flaw::Wrong(..)) { Flaw::BaseCase } else { flaw };
    let place = blame::place(culprit, &flaw, source);
    if blame::follows_a_changed_peg(culprit, source, function.map_or(&[], |function| &function.parameters)) {
        return None;
    }
    let diagnosis = wording::describe(culprit, &flaw, &all, place);
    let may_be_assembly = matches!(flaw, Flaw::Missing(_) | Flaw::OutOfOrder(..) | Flaw::Guarded(..));
    if let Some(lost) = function
        .filter(|_| may_be_assembly)
        .and_then(|function| results::misassembled(culprit, function, source, &diagnosis))
    {
        return Some(lost);
    }
    Some(match blame::early_return(culprit, source).filter(|_| matches!(flaw, Flaw::Missing(_))) {
        Some(place) => wording::early_return(diagnosis, place),
        None => diagnosis,
    })
}

fn names_itself(function: &Function) -> bool {
    function.source.lines().flat_map(tokens).filter(|&token| token == function.name).count() > 1
}

/// The outermost call of each function that is, at some point, called from within itself.
fn recursive_calls(trace: &Trace) -> Vec<&Call> {
    fn walk<'a>(trace: &'a Trace, call: &'a Call, open: &mut Vec<&'a Call>, found: &mut Vec<&'a Call>) {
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
    found.sort_by_key(|call| trace.calls.iter().position(|other| other.function == call.function));
    found
}

fn faulty_sites(runs: &[Observation], readings: &Readings) -> usize {
    let mut sites: HashSet<Option<Place>> = HashSet::new();
    for attempt in runs.iter().flat_map(|seen| attempts(seen, readings)).filter(|attempt| !attempt.is_kept()) {
        let needs = attempt.needs();
        let steps = attempt.steps();
        // With every need met by some step, only their order is wrong.
        let is_in_line =
            steps.len() == needs.len() && !needs.iter().all(|need| steps.iter().any(|deed| deed.fulfils(need)));
        let is_stray = |(index, deed): &(usize, &&Deed)| {
            if is_in_line { !deed.fulfils(&needs[*index]) } else { !needs.iter().any(|need| deed.fulfils(need)) }
        };
        let strays: Vec<&Deed> = steps.iter().enumerate().filter(is_stray).map(|(_, deed)| *deed).collect();
        if strays.is_empty() || attempt.disks <= 0 {
            sites.insert(None);
        } else {
            sites.extend(strays.iter().map(|deed| deed.site));
        }
    }
    sites.len()
}

fn flaw<'a>(attempt: &'a Attempt<'a>, all: &[Attempt]) -> Option<Flaw<'a>> {
    let (needs, makes_calls) =
        (attempt.needs(), |attempt: &Attempt| attempt.deeds.iter().any(|deed| deed.call.is_some()));
    let deeds = attempt.steps();
    let recurses = all.iter().any(|other| other.call.function == attempt.call.function && makes_calls(other));
    if attempt.has_loop() || deeds.len() > needs.len() + 1 && attempt.disks > 0 {
        return None;
    }
    // Two disks may have a base case of their own, which is then held to the three steps like any other call.
    let is_spelt_out = attempt.disks == 2 && deeds.len() >= 2;
    let suits_a_smaller_tower = deeds.len() > 1
        && attempt.deciding_test().is_some()
        && all.iter().any(|other| other.disks < attempt.disks && other.sites() == attempt.sites() && other.is_kept());
    if attempt.disks <= 0
        || (!makes_calls(attempt)
            && (attempt.disks > 1 && !is_spelt_out || deeds.is_empty())
            && (recurses || suits_a_smaller_tower || leaves_early(attempt, all)))
    {
        return attempt.deciding_test().map(|_| Flaw::BaseCase);
    }
    let Some(first) = (0..deeds.len().max(needs.len()))
        .find(|&index| !deeds.get(index).zip(needs.get(index)).is_some_and(|(deed, need)| deed.fulfils(need)))
    else {
        return Some(Flaw::BadSpare(&attempt.deeds[attempt.bad_spare?]));
    };
    let is_needed = |deed: &&Deed| needs.iter().any(|need| deed.fulfils(need));
    let is_done = |need: &Need| deeds.iter().any(|deed| deed.fulfils(need));
    if deeds.len() > needs.len() {
        let in_larger = |deed: &Deed| {
            all.iter()
                .any(|other| other.disks > attempt.disks && other.deeds.iter().any(|found| found.site == deed.site))
        };
        return Some(match deeds.iter().find(|deed| recurses && !in_larger(deed)) {
            Some(deed) => Flaw::FallsThrough(deed),
            None => Flaw::Extra(deeds[first]),
        });
    }
    Some(match deeds.get(first) {
        Some(deed) if deeds.len() == needs.len() && needs.iter().all(is_done) && deeds.iter().all(is_needed) => {
            let misplaced_move = deeds
                .iter()
                .zip(&needs)
                .find(|(deed, need)| deed.call.is_none() && !need.is_move && !deed.fulfils(need));
            Flaw::OutOfOrder(misplaced_move.map_or(deed, |(deed, _)| deed), needs[first])
        }
        Some(deed) if deeds.len() == needs.len() || deed.call.is_none() == needs[first].is_move && !is_needed(deed) => {
            Flaw::Wrong(deed, needs[first])
        }
        _ => guard(attempt, all).map_or(Flaw::Missing(needs[first]), |test| Flaw::Guarded(needs[first], test)),
    })
}

/// The test in front of a step that a larger call makes and this one does not.
fn guard(attempt: &Attempt, all: &[Attempt]) -> Option<Place> {
    let larger = all
        .iter()
        .find(|other| other.call.function == attempt.call.function && other.disks > attempt.disks && other.is_kept())?;
    let is_a_part_of_it = attempt.sites().iter().all(|site| larger.sites().contains(site));
    let skipped = larger
        .deeds
        .iter()
        .find(|deed| attempt.deeds.iter().all(|own| own.site != deed.site))?
        .site
        .filter(|_| is_a_part_of_it)?;
    let before = larger.statements.iter().take_while(|statement| statement.place != skipped);
    before.filter(|statement| statement.kind == StatementKind::Test).last().map(|statement| statement.place)
}

/// Whether it left early, by a way that larger calls do not take.
fn leaves_early(attempt: &Attempt, all: &[Attempt]) -> bool {
    let same_function = |other: &&Attempt| other.call.function == attempt.call.function && other.disks > attempt.disks;
    let ends_at_its_test = attempt.statements.last().is_some_and(|last| last.kind == StatementKind::Test);
    let has_unused_lines = || {
        attempt.statements.len() > 1
            && !ends_at_its_test
            && attempt.deeds.is_empty()
            && all.iter().all(|other| other.deeds.is_empty())
    };
    all.iter().filter(same_function).any(|other| other.statements != attempt.statements && attempt.deeds.is_empty())
        || has_unused_lines()
}
