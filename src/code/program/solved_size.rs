//! Which sizes a run solved, read from what it did. Whether it solved them rightly does not matter here.

use super::execution::{Event, Execution, OutermostCall, Value};
use super::output::{JudgedOutput, MOST_CHANCE_MOVES};
use super::runtime::Routine;
use crate::code::trace::Role;
use crate::puzzle::Puzzle;
use crate::puzzle::solve::expected_moves;
use std::collections::BTreeSet;

/// A trial's budget holds no more moves than a tower of this size takes.
const LARGEST_COUNTED: u8 = 14;
/// The size and two pegs.
pub const FEWEST_ARGUMENTS: usize = 3;

/// From its outermost recursive calls and its moves, or failing both, from how it set to work.
/// `like` gives the rules, the start and the goal.
pub fn solved_sizes(
    execution: &Execution,
    output: &JudgedOutput,
    routines: &[Routine],
    sample_case: Puzzle,
) -> BTreeSet<i64> {
    let size_of = |call: &OutermostCall| size_of_call(execution, call, routines);
    let calls = solver_calls(execution, output, routines);
    let mut sizes: BTreeSet<i64> = calls.iter().filter_map(size_of).collect();
    let told_a_size =
        execution.outermost_calls(|function| size_parameter(function, routines).is_some());
    if let Some(main) = &output.main {
        if calls.is_empty() {
            // A function with a loop is a solver if it makes several moves.
            let moves = main.events_of_all_moves(execution);
            let makes_several = |call: &&OutermostCall| {
                let own = moves.iter().filter(|event| call.events.contains(event));
                own.count() > MOST_CHANCE_MOVES
            };
            sizes.extend(told_a_size.iter().filter(makes_several).filter_map(size_of));
        }
        sizes.extend(main.right_sizes.iter().copied().map(i64::from));
        sizes.extend(size_that_takes(main.count(), sample_case));
    }
    if sizes.is_empty() {
        sizes.extend(tallest_tower(execution));
    }
    if sizes.is_empty() && execution.recursive_functions().is_empty() {
        sizes.extend(told_a_size.iter().filter_map(size_of));
    }
    sizes
}

/// How much a call looks like one of a solver. The first field counts for more.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct SolverLikeness {
    makes_moves: bool,
    takes_pegs: bool,
}

/// The outermost recursive calls, but for those of other exercises in the same file.
pub fn solver_calls<'a>(
    execution: &'a Execution,
    output: &JudgedOutput,
    routines: &[Routine],
) -> Vec<OutermostCall<'a>> {
    let mut calls = execution.outermost_recursive_calls();
    let moves = output.move_events(execution);
    let likeness = |call: &OutermostCall| SolverLikeness {
        makes_moves: moves.iter().any(|event| call.events.contains(event)),
        takes_pegs: call.arguments.len() >= FEWEST_ARGUMENTS,
    };
    let best = calls.iter().map(likeness).max().unwrap_or_default();
    let takes_pegs = |routine: &Routine| routine.parameters.len() >= FEWEST_ARGUMENTS;
    if best == SolverLikeness::default() && routines.iter().any(takes_pegs) {
        // The function that looks like a solver has not been reached.
        return Vec::new();
    }
    let solvers: Vec<&str> = calls
        .iter()
        .filter(|call| likeness(call) == best)
        .map(|call| call.function)
        .collect();
    calls.retain(|call| solvers.contains(&call.function));
    calls
}

/// The argument that shrinks from call to call. A peg's number may shrink once, but not all the way down.
pub fn size_of_call(
    execution: &Execution,
    call: &OutermostCall,
    routines: &[Routine],
) -> Option<i64> {
    let descent = first_descent(execution, call);
    let has_recursed = descent.len() > 1;
    let number = |arguments: &[Value], at: usize| as_number(arguments.get(at)?);
    let shrinks = |&at: &usize| {
        let is_smaller = |pair: &[&[Value]]| match (number(pair[0], at), number(pair[1], at)) {
            (Some(outer), Some(inner)) => inner < outer,
            _ => false,
        };
        has_recursed && descent.windows(2).all(is_smaller)
    };
    let numeric: Vec<usize> = (0..call.arguments.len())
        .filter(|&at| number(call.arguments, at).is_some())
        .collect();
    let named = size_parameter(call.function, routines).filter(|at| numeric.contains(at));
    let shrinking = named.iter().chain(&numeric).copied().find(shrinks);
    let never_returned = has_recursed && call.result.is_none();
    let at = match shrinking.or(named) {
        Some(at) => at,
        None if numeric.len() == 1 || never_returned => *numeric.first()?,
        // Several numbers that neither shrink nor have a telling name may all be pegs.
        None => return None,
    };
    number(call.arguments, at)
}

/// The arguments of the call, of the first call that it makes of its own function, and so on inwards.
fn first_descent<'a>(execution: &'a Execution, call: &OutermostCall) -> Vec<&'a [Value]> {
    let (mut descent, mut open) = (Vec::new(), Vec::new());
    for event in &execution.events[call.events.clone()] {
        match event {
            Event::Call(function, arguments, _) => {
                open.push(function);
                if function == call.function {
                    descent.push(&arguments[..]);
                }
            }
            Event::Return(_) => {
                let returned = open.pop();
                if returned.is_some_and(|function| function == call.function) {
                    break;
                }
            }
            _ => {}
        }
    }
    descent
}

fn size_parameter(function: &str, routines: &[Routine]) -> Option<usize> {
    let mut namesakes = routines.iter().filter(|routine| routine.name == function);
    namesakes.find_map(|routine| {
        routine
            .parameters
            .iter()
            .position(|parameter| Role::of_name(&parameter.name) == Some(Role::Size))
    })
}

/// A beginner may pass the answer on as the text that it is.
fn as_number(value: &Value) -> Option<i64> {
    match value {
        Value::Number(number) => Some(*number),
        Value::Text(text) => text.trim().parse().ok(),
        _ => None,
    }
}

/// The size of the tower whose shortest solution has just this many moves.
fn size_that_takes(moves: usize, sample_case: Puzzle) -> Option<i64> {
    let from = sample_case.from?;
    for disks in 1..=LARGEST_COUNTED {
        let expected = expected_moves(&Puzzle::tower(
            sample_case.rules,
            disks,
            from,
            sample_case.goal,
        ));
        if expected >= moves as u128 {
            return (expected == moves as u128).then_some(disks.into());
        }
    }
    None
}

/// The longest list of numbers that count up or down by one.
fn tallest_tower(execution: &Execution) -> Option<i64> {
    let height = |event: &Event| {
        let Event::PegList(_, items) = event else {
            return None;
        };
        let disks: Vec<i64> = items.iter().map(as_number).collect::<Option<_>>()?;
        let is_tower = [1, -1].iter().any(|step| {
            disks
                .windows(2)
                .all(|pair| pair[1].wrapping_sub(pair[0]) == *step)
        });
        (is_tower && disks.len() > 1).then_some(disks.len() as i64)
    };
    execution.events.iter().filter_map(height).max()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::{call, default_options, finished, list};

    #[test]
    fn the_size_is_the_argument_that_shrinks_all_the_way_down() {
        let execution = finished(vec![
            call("f", &[3, 5]),
            call("f", &[2, 4]),
            call("f", &[3, 3]),
        ]);
        let calls = execution.outermost_recursive_calls();
        assert_eq!(size_of_call(&execution, &calls[0], &[]), Some(5));
    }

    #[test]
    fn only_the_exact_number_of_moves_tells_a_size() {
        let sizes = [7, 8, 15].map(|moves| size_that_takes(moves, default_options().first_case));
        assert_eq!(sizes, [Some(3), None, Some(4)]);
    }

    #[test]
    fn a_tower_counts_up_or_down_by_one() {
        let execution = finished(vec![list("a", &[3, 2, 1]), list("b", &[1, 2, 4, 8])]);
        assert_eq!(tallest_tower(&execution), Some(3));
    }
}
