//! Mistakes that show at a glance, with no need to weigh one call against another.

use super::{Diagnosis, Finding};
use crate::code::solver::{Cause, Observation, Run};
use crate::code::trace::{Call, Role, StatementKind, TraceValue};
use crate::puzzle::judge::{Place, ProblemKind};

/// Fewer runs do not show that the moves are the same at every size.
const FEWEST_RUNS_ALIKE: usize = 3;

/// An error that comes of a peg and the number of disks having changed places.
pub fn exchanged_arguments(seen: &Observation) -> Option<Diagnosis> {
    if seen.failure.as_ref()?.cause != Cause::TextAsNumber {
        return None;
    }
    let calls = seen.trace.unfinished_calls();
    for call in &calls {
        let size = seen.trace.argument(call, Role::Size);
        if size.is_some_and(|size| !matches!(size, TraceValue::Number(_))) {
            let (site, call) = (call.site, call.to_string());
            return Some(Diagnosis::new(site, Finding::PegAsSize { call }));
        }
    }
    let [call] = calls[..] else {
        return None;
    };
    let function = &seen.entry.as_ref()?.function;
    let tells_its_role = |name: &String| Role::of_name(name).is_some();
    if function.parameters.iter().any(tells_its_role) {
        return None;
    }
    let (place, call) = (Some(function.place), call.to_string());
    Some(Diagnosis::new(place, Finding::CountsDownAPeg { call }))
}

/// A call that hands back nothing, where its caller needs a result.
pub fn missing_return(Observation { failure, trace, .. }: &Observation) -> Option<Diagnosis> {
    if failure.as_ref()?.cause != Cause::NothingAsValue {
        return None;
    }
    let caller = trace.unfinished_calls().pop().or(trace.calls.first())?;
    // A recursive call is the likeliest, and then one with room for a size and two pegs.
    let rank = |call: &&Call| (call.function != caller.function, call.arguments.len() < 3);
    let callee = trace
        .callees(caller)
        .filter(|call| call.result == Some(TraceValue::Nothing))
        .min_by_key(rank)?;
    let last_statement = callee.statements.last().map(|last| last.place.line);
    let (line, call) = (callee.last_line.or(last_statement)?, callee.to_string());
    Some(Diagnosis::at_line(line, Finding::MissingReturn { call }))
}

/// A solver that makes the same three or more moves at every size.
pub fn fixed_moves(runs: &[Observation]) -> Option<Diagnosis> {
    let (failed, moves) = (&runs[0], runs[0].trace.moves());
    let [(_, first_move), _, _, ..] = moves[..] else {
        return None;
    };
    let pegs = |seen: &Observation| (seen.puzzle.from, seen.puzzle.goal);
    let mut alike = runs.iter().filter(|seen| pegs(seen) == pegs(failed));
    if alike.clone().count() < FEWEST_RUNS_ALIKE || alike.any(|seen| seen.trace.moves() != moves) {
        return None;
    }
    let mut statements = failed.trace.calls.iter().flat_map(|call| &call.statements);
    let has_loop = statements.any(|statement| statement.kind == StatementKind::Loop);
    let place = if has_loop { None } else { first_move };
    let finding = Finding::SameMovesAtEverySize { moves: moves.len() };
    Some(Diagnosis::new(place, finding))
}

/// The very first move names an unknown peg, and the solver's own first call has a 0 among its pegs.
pub fn pegs_from_zero(run: &Run, smallest: &Observation) -> Option<Diagnosis> {
    if run.outcome.moves > 0 || run.outcome.kind() != Some(ProblemKind::UnknownPeg) {
        return None;
    }
    let calls = &smallest.trace.calls;
    let first = calls.iter().find(|call| call.site.is_some())?;
    let (_size, pegs) = first.arguments.split_first()?;
    if pegs.len() < 2 || !pegs.contains(&TraceValue::Number(0)) {
        return None;
    }
    let call = first.to_string();
    Some(Diagnosis::new(first.site, Finding::PegsFromZero { call }))
}

/// Every call keeps its promise, but a move names the wrong disk.
pub fn wrong_disk(run: &Run, place_of_move: Option<Place>) -> Option<Diagnosis> {
    let problem = run.outcome.problem.as_ref()?;
    if problem.kind != ProblemKind::WrongDisk {
        return None;
    }
    let place = problem.place.or(place_of_move)?;
    Some(Diagnosis::new(Some(place), Finding::WrongDisk))
}
