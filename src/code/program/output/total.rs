//! The number of moves that a program claims to have made.

use super::judged::JudgedMoves;
use crate::code::program::execution::{Event, Execution, Value};
use crate::code::solver::MoveSource;
use crate::moves::read::stated_total;

pub fn printed_total(execution: &Execution, moves: &JudgedMoves) -> Option<u128> {
    let are_printed = moves.source == MoveSource::Prints;
    let is_already_read = are_printed || moves.outcome().stated_total.is_some();
    if is_already_read && !moves.has_several_runs {
        return moves.outcome().stated_total;
    }
    let own = if moves.has_several_runs {
        moves.events.clone()
    } else {
        0..execution.events.len()
    };
    // Of several runs, each has the lines up to the next call.
    let after = execution.events[own.end..]
        .iter()
        .take_while(|event| !event.is_call())
        .count();
    let text = MoveSource::Prints
        .transcript(execution, own.start..own.end + after)
        .text;
    let is_move = |line: &str| are_printed && moves.layout.read(line).as_move().is_some();
    let lines = text
        .lines()
        .filter(|line| !line.trim().is_empty() && !is_move(line));
    stated_total(
        &lines.map(str::to_owned).collect::<Vec<String>>(),
        moves.outcome().puzzle.disks(),
    )
}

/// The number that the tool's own call returned, or else the outermost call that made these moves.
pub fn returned_total(execution: &Execution, moves: &JudgedMoves) -> Option<u128> {
    let of_the_tool = execution.events.iter().rev().find_map(|event| match event {
        Event::Result(function, result) if function.is_empty() => Some(result),
        _ => None,
    });
    let calls = execution
        .outermost_calls(|_| true)
        .into_iter()
        .chain(execution.outermost_recursive_calls());
    let of_the_run = calls
        .filter(|call| moves.events.contains(&call.events.start))
        .filter_map(|call| call.result);
    let as_total = |result: &Value| match *result {
        Value::Number(total) => u128::try_from(total).ok(),
        _ => None,
    };
    of_the_run
        .chain(of_the_tool)
        .filter_map(as_total)
        .next_back()
}
