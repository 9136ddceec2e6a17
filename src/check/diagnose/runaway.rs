//! Recursion that does not stop.

use super::arguments::flat_arguments;
use super::{Diagnosis, Finding};
use crate::code::solver::{Observation, Solver};
use crate::code::trace::{Call, Event, Role, Statement, StatementKind, Value};
use crate::puzzle::judge::ProblemKind;

pub fn diagnose(solver: &dyn Solver, seen: &Observation) -> Option<Diagnosis> {
    seen.failure
        .as_ref()
        .filter(|failure| failure.problem.kind == ProblemKind::TooDeep)?;
    let open = seen.trace.unfinished_calls();
    let repeated = &open
        .iter()
        .find(|call| {
            open.iter()
                .filter(|other| other.function == call.function)
                .count()
                > 8
        })?
        .function;
    let chain: Vec<&Call> = open
        .iter()
        .copied()
        .filter(|call| &call.function == repeated)
        .collect();
    let sizes = sizes(&chain, seen.puzzle.disks())?;
    let site = |index: usize| chain[index].site;
    let moves_for_none = |call: &&Call| {
        seen.trace.argument(call, Role::Size) == Some(&Value::Number(0))
            && matches!(call.events[..], [Event::Move(..)])
    };
    if let Some(call) = seen.trace.calls.iter().find(moves_for_none)
        && let Some(test) = call
            .statements
            .first()
            .filter(|first| first.kind == StatementKind::Test)
    {
        return Some(Diagnosis::new(
            Some(test.place),
            Finding::MoveForNoDisk {
                call: call.to_string(),
            },
        ));
    }
    // A call that stands still or climbs is the cause only if that goes on for ever.
    let stalls = |index: &usize| sizes[*index] >= sizes[index - 1];
    if (sizes.len() / 2..sizes.len()).any(|index| stalls(&index)) {
        let late = (sizes.len() / 2..sizes.len())
            .filter(stalls)
            .max_by_key(|&index| sizes[index].saturating_sub(sizes[index - 1]))?;
        let index = (1..sizes.len())
            .filter(stalls)
            .find(|&index| chain[index].site == chain[late].site)?;
        let (caller, callee) = (chain[index - 1].to_string(), chain[index].to_string());
        return Some(Diagnosis::new(
            site(index),
            Finding::NoProgress { caller, callee },
        ));
    }
    if let Some(index) =
        (1..sizes.len()).find(|&index| sizes[index - 1] >= 1 && sizes[index] < sizes[index - 1] - 1)
    {
        let (caller, callee) = (chain[index - 1].to_string(), chain[index].to_string());
        return Some(Diagnosis::new(
            site(index),
            Finding::SkipsASize { caller, callee },
        ));
    }
    let routine = &chain[chain.len() / 2].statements;
    let is_special = |statement: &&Statement| {
        statement.kind == StatementKind::EmptyTest || !routine.contains(statement)
    };
    let mut small = chain
        .iter()
        .zip(&sizes)
        .filter(|(_, size)| (0..=1).contains(*size));
    let went_on = small.find_map(|(call, _)| {
        // Later statements belong to the recursive step, which the calls further down have not yet come to.
        let opening = &call.statements[..call
            .statements
            .iter()
            .position(|statement| Some(statement) == routine.last())?];
        Some((call, opening.iter().rfind(is_special)?))
    });
    if let Some((call, statement)) = went_on {
        return Some(Diagnosis::new(
            Some(statement.place),
            Finding::PassesItsBaseCase {
                call: call.to_string(),
            },
        ));
    }
    let sizes = sizes[..4].to_vec();
    let round = open
        .iter()
        .skip(open.len() / 2)
        .take(4)
        .flat_map(|call| &call.statements);
    let tests = routine
        .iter()
        .chain(round)
        .filter(|statement| statement.kind == StatementKind::Test);
    Some(match tests.map(|statement| statement.place).next() {
        Some(place) => Diagnosis::new(Some(place), Finding::NeverStopped { sizes }),
        None => {
            let function = solver
                .profile()
                .functions
                .iter()
                .find(|function| &function.name == repeated);
            Diagnosis::new(
                function.map(|function| function.place),
                Finding::NoBaseCase {
                    function: repeated.clone(),
                    sizes,
                },
            )
        }
    })
}

/// The values of the argument that began as the number of disks.
fn sizes(chain: &[&Call], disks: u8) -> Option<Vec<i64>> {
    let column = |slot: usize| -> Option<Vec<i64>> {
        chain
            .iter()
            .map(|call| {
                if let Value::Number(number) = flat_arguments(call).get(slot)? {
                    Some(*number)
                } else {
                    None
                }
            })
            .collect()
    };
    let columns: Vec<Vec<i64>> = (0..flat_arguments(chain[0]).len())
        .filter_map(column)
        .collect();
    // A peg given as a number may begin at the same value, but it stays small and positive.
    let leaves_the_pegs =
        |column: &&Vec<i64>| column.iter().any(|number| !(0..=8).contains(number));
    let candidates = || {
        columns
            .iter()
            .filter(|column| column[0] == i64::from(disks) || column[0] == i64::from(disks) - 1)
    };
    candidates()
        .find(leaves_the_pegs)
        .or_else(|| candidates().next())
        .cloned()
}
