//! Mistakes that show at a glance, with no need to weigh one call against another.

use super::{Diagnosis, Finding};
use crate::code::solver::{Cause, Observation, Run};
use crate::code::trace::{Role, StatementKind, Value};
use crate::puzzle::judge::{Place, ProblemKind};

/// An error that comes of a peg and the number of disks having changed places.
pub fn exchanged_arguments(seen: &Observation) -> Option<Diagnosis> {
    seen.failure
        .as_ref()
        .filter(|failure| failure.cause == Cause::TextAsNumber)?;
    let calls = seen.trace.unfinished_calls();
    let is_given_a_peg = |size: &Value| !matches!(size, Value::Number(_));
    if let Some(call) = calls.iter().find(|call| {
        seen.trace
            .argument(call, Role::Size)
            .is_some_and(is_given_a_peg)
    }) {
        return Some(Diagnosis::new(
            call.site,
            Finding::PegAsSize {
                call: call.to_string(),
            },
        ));
    }
    let ([call], Some(entry)) = (&calls[..], &seen.entry) else {
        return None;
    };
    let has_plain_names = entry
        .function
        .parameters
        .iter()
        .all(|name| Role::of_name(name).is_none());
    has_plain_names.then(|| {
        Diagnosis::new(
            Some(entry.function.place),
            Finding::CountsDownAPeg {
                call: call.to_string(),
            },
        )
    })
}

/// A solver that makes the same several moves at every size.
pub fn fixed_moves(runs: &[Observation]) -> Option<Diagnosis> {
    let same_pegs: Vec<&Observation> = runs
        .iter()
        .filter(|seen| {
            (seen.puzzle.from, seen.puzzle.goal) == (runs[0].puzzle.from, runs[0].puzzle.goal)
        })
        .collect();
    let first = runs[0].trace.moves();
    let [(_, place), _, _, ..] = first[..] else {
        return None;
    };
    let mut statements = runs[0].trace.calls.iter().flat_map(|call| &call.statements);
    let has_loop = statements.any(|statement| statement.kind == StatementKind::Loop);
    (same_pegs.len() > 2 && same_pegs.iter().all(|seen| seen.trace.moves() == first)).then(|| {
        Diagnosis::new(
            place.filter(|_| !has_loop),
            Finding::SameMovesAtEverySize { moves: first.len() },
        )
    })
}

pub fn pegs_from_zero(run: &Run, smallest: &Observation) -> Option<Diagnosis> {
    let first = smallest
        .trace
        .calls
        .iter()
        .find(|call| call.site.is_some())?;
    let is_given_zero =
        first.arguments.len() > 2 && first.arguments[1..].contains(&Value::Number(0));
    (is_given_zero && run.outcome.moves == 0 && run.outcome.kind() == Some(ProblemKind::UnknownPeg))
        .then(|| {
            Diagnosis::new(
                first.site,
                Finding::PegsFromZero {
                    call: first.to_string(),
                },
            )
        })
}

/// Every call keeps its promise, but a move names the wrong disk.
pub fn wrong_disk(run: &Run, place_of_move: Option<Place>) -> Option<Diagnosis> {
    let problem = run
        .outcome
        .problem
        .as_ref()
        .filter(|problem| problem.kind == ProblemKind::WrongDisk)?;
    Some(Diagnosis::new(
        Some(problem.place.or(place_of_move)?),
        Finding::WrongDisk,
    ))
}
