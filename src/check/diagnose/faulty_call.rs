//! Finds the smallest call that breaks its promise, and turns its flaw into a diagnosis.

use super::arguments::{ArgumentLayout, ArgumentLayouts};
use super::flaw::{self, Flaw};
use super::interpretation::RecursiveRuns;
use super::subproblem::{Subproblem, subproblems};
use super::{Diagnosis, Finding, flaw_finding, flaw_line, simple_mistakes, spare_peg};
use crate::code::solver::{Entry, Function, Observation, PegChoice, Solver, Source};
use crate::code::trace::{Call, Trace};

/// `runs` starts with the smallest one that fails.
pub fn diagnose(solver: &dyn Solver, runs: &[Observation]) -> Option<Diagnosis> {
    // Reversed, so that the earliest run wins a tie.
    let in_each_run = runs.iter().rev().map(|seen| recursive_calls(&seen.trace));
    let recursive = in_each_run.max_by_key(Vec::len)?;
    let main = match recursive.first() {
        Some(call) => call,
        None => match simple_mistakes::fixed_moves(runs) {
            Some(diagnosis) => return Some(diagnosis),
            None => call_meant_to_recurse(solver, &runs[0])?,
        },
    };
    let recursion = RecursiveRuns {
        solver,
        runs,
        main,
        recursive_calls: &recursive,
    };
    match &runs[0].entry {
        Some(entry) if entry.function.name == main.function => diagnose_entry(&recursion, entry),
        _ => diagnose_if_agreed(&recursion),
    }
}

/// In a solver that never calls itself: the first call, if the tool made it or it has room for a size and two pegs.
fn call_meant_to_recurse<'a>(solver: &dyn Solver, seen: &'a Observation) -> Option<&'a Call> {
    let first = seen.trace.calls.get(1)?;
    let may_move_a_tower = solver.profile().pegs == PegChoice::Own && first.arguments.len() > 2;
    (seen.entry.is_some() || may_move_a_tower).then_some(first)
}

/// The tool called the main function itself, so it knows what it meant by each argument.
fn diagnose_entry(recursion: &RecursiveRuns, entry: &Entry) -> Option<Diagnosis> {
    let told = recursion.layout_by_names()?;
    let ran_through = recursion.runs.iter().all(|seen| seen.failure.is_none());
    let may_be_right = ran_through && !recursion.recursive_calls.is_empty();
    if may_be_right && let Some(meant) = recursion.faultless_layout_other_than(told) {
        return Some(argument_order(entry, meant));
    }
    first_wrong_step(recursion, &recursion.interpret(told).layouts)
}

/// The meaning of the arguments must be guessed, so each of the best guesses must name the same place.
fn diagnose_if_agreed(recursion: &RecursiveRuns) -> Option<Diagnosis> {
    let guesses = recursion.best_layouts();
    let (best, others) = guesses.split_first()?;
    let diagnosis = first_wrong_step(recursion, best)?;
    for other in others {
        if first_wrong_step(recursion, other)?.place != diagnosis.place {
            return None;
        }
    }
    Some(diagnosis)
}

fn first_wrong_step(recursion: &RecursiveRuns, layouts: &ArgumentLayouts) -> Option<Diagnosis> {
    let (failed, others) = recursion.runs.split_first()?;
    let mut all = subproblems(failed, layouts);
    let in_failed_run = all.len();
    all.extend(others.iter().flat_map(|seen| subproblems(seen, layouts)));

    let smallest = all[..in_failed_run]
        .iter()
        .filter(|found| !found.keeps_its_promise())
        .min_by_key(|found| (found.is_misused(&all), found.disks < 0, found.disks))?;
    if smallest.is_misused(&all) {
        return Some(misused(smallest));
    }
    let faulty = lacks_the_same_move(smallest, &all).unwrap_or(smallest);
    let function = recursion.function(&faulty.call.function);
    let source = recursion.solver.source();

    let mut flaw = flaw::find(faulty, &all)?;
    // After an error, only the steps that were taken can be judged.
    if faulty.was_cut_short && !matches!(flaw, Flaw::Wrong(..) | Flaw::BadSpare(_)) {
        return None;
    }
    // Calls that are written and never made are held back by a test.
    let has_unmade_calls = recursion.recursive_calls.is_empty()
        && function.is_some_and(|function| names_itself(source, function));
    let is_held_back = has_unmade_calls && faulty.deciding_test().is_some();
    if is_held_back && matches!(flaw, Flaw::Missing(_) | Flaw::Wrong(..)) {
        flaw = Flaw::BaseCase;
    }

    let layout = layouts.get(&faulty.call.function);
    let pegs = function
        .zip(layout)
        .map(|(function, layout)| layout.peg_parameters(function, faulty.call, faulty.journey));
    let promised = flaw_finding::promised(faulty, &all, pegs.unwrap_or_default());
    if let Flaw::Wrong(step, expected) = flaw
        && let Some((line, fault)) = spare_peg::origin(recursion, layouts, faulty, step, expected)
    {
        let finding = Finding::WrongSpare(promised, fault);
        return Some(Diagnosis::at_line(line, finding));
    }
    let place = flaw_line::place(faulty, &flaw, function, source);
    let finding = Finding::BrokenPromise(promised, flaw_finding::describe(faulty, &flaw, &all));
    Some(Diagnosis::new(place, finding))
}

/// A call for one disk that does nothing looks like a wrong base case. It is none if the call for two lacks its move too.
fn lacks_the_same_move<'a>(
    smallest: &Subproblem,
    all: &'a [Subproblem<'a>],
) -> Option<&'a Subproblem<'a>> {
    if smallest.disks != 1 || !smallest.steps.is_empty() {
        return None;
    }
    let is_a_step_short = |other: &&Subproblem| other.disks == 2 && other.steps.len() == 2;
    let larger = all.iter().find(is_a_step_short)?;
    match flaw::find(larger, all)? {
        Flaw::Missing(expected) if expected.is_move => Some(larger),
        _ => None,
    }
}

fn misused(subproblem: &Subproblem) -> Diagnosis {
    let Subproblem { call, journey, .. } = *subproblem;
    let finding = Finding::Misused {
        call: call.to_string(),
        function: call.function.clone(),
        journey,
        is_straight: subproblem.is_straight(),
    };
    Diagnosis::new(call.site, finding)
}

fn argument_order(Entry { function, roles }: &Entry, meant: ArgumentLayout) -> Diagnosis {
    let name = |index: usize| function.parameters.get(index).map_or("?", String::as_str);
    let finding = Finding::ArgumentOrder {
        function: function.name.clone(),
        from: name(meant.from).to_owned(),
        to: name(meant.to).to_owned(),
        order: roles.clone(),
    };
    Diagnosis::new(Some(function.place), finding)
}

/// Whether its name stands in it anywhere but in its heading.
fn names_itself(source: &Source, function: &Function) -> bool {
    let lines = function.place.line..=function.last_line;
    let words = lines.filter_map(|line| source.words(line)).flatten();
    words.filter(|&word| word == function.name).count() > 1
}

/// The outermost call of each function that is, at some point, called from within itself.
pub fn recursive_calls(trace: &Trace) -> Vec<&Call> {
    fn walk<'a>(
        trace: &'a Trace,
        call: &'a Call,
        open: &mut Vec<&'a Call>,
        found: &mut Vec<&'a Call>,
    ) {
        let is_alike = |other: &&Call| other.function == call.function;
        if !found.iter().any(is_alike) {
            found.extend(open.iter().copied().find(is_alike));
        }
        open.push(call);
        for callee in trace.callees(call) {
            walk(trace, callee, open, found);
        }
        open.pop();
    }
    let mut found = Vec::new();
    walk(trace, &trace.calls[0], &mut Vec::new(), &mut found);
    let functions = || trace.calls.iter().map(|call| &call.function);
    found.sort_by_key(|call| functions().position(|name| *name == call.function));
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::trace::CallEvent;

    #[test]
    fn functions_that_recurse_are_listed_in_the_order_of_their_first_calls() {
        // Each calls the next.
        let names = ["", "main", "outer", "inner", "inner", "outer", "show"];
        let call = |(id, name): (usize, &&str)| Call {
            function: name.to_string(),
            events: Vec::from_iter((id + 1 < names.len()).then_some(CallEvent::Call(id + 1))),
            ..Call::default()
        };
        let trace = Trace {
            calls: names.iter().enumerate().map(call).collect(),
            ..Trace::default()
        };
        let found = recursive_calls(&trace);
        let found: Vec<&str> = found.iter().map(|call| &*call.function).collect();
        assert_eq!(found, ["outer", "inner"]);
    }
}
