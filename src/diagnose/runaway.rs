//! Recursion that does not stop.

use super::reading::leaves;
use super::{Code, Diagnosis, blame};
use crate::judge::ProblemKind;
use crate::script::{Observation, Script};
use crate::trace::{Call, Event, Role, Statement, StatementKind, Value};

pub fn diagnose(script: &Script, source: &str, seen: &Observation) -> Option<Diagnosis> {
    seen.error.as_ref().filter(|error| error.problem.kind == ProblemKind::TooDeep)?;
    let open = seen.trace.unfinished_calls();
    let repeated =
        &open.iter().find(|call| open.iter().filter(|other| other.function == call.function).count() > 8)?.function;
    let chain: Vec<&Call> = open.iter().copied().filter(|call| &call.function == repeated).collect();
    let sizes = sizes(&chain, seen.puzzle.disks())?;
    let site = |index: usize| chain[index].site.map(|site| blame::size_variable(source, site));
    let moves_for_none = |call: &&Call| {
        seen.trace.argument(call, Role::Size) == Some(&Value::Number(0)) && matches!(call.events[..], [Event::Move(..)])
    };
    if let Some(call) = seen.trace.calls.iter().find(moves_for_none)
        && let Some(test) = call.statements.first().filter(|first| first.kind == StatementKind::Test)
    {
        let finding = format!(
            "This test lets {call} make a move, though it has no disk to move, and it does not stop the call for one disk."
        );
        return Some(Diagnosis::new(
            Code::WrongBaseCase,
            Some(test.place),
            finding,
            "For which number of disks is one move the whole answer?",
        ));
    }
    // A call that stands still or climbs is the cause only if that goes on for ever.
    let stalls = |index: &usize| sizes[*index] >= sizes[index - 1];
    if (sizes.len() / 2..sizes.len()).any(|index| stalls(&index)) {
        let late = (sizes.len() / 2..sizes.len())
            .filter(stalls)
            .max_by_key(|&index| sizes[index].saturating_sub(sizes[index - 1]))?;
        let index = (1..sizes.len()).filter(stalls).find(|&index| chain[index].site == chain[late].site)?;
        let finding =
            format!("Here {} calls {}, which is no smaller, so the calls never end.", chain[index - 1], chain[index]);
        return Some(Diagnosis::new(
            Code::NoProgress,
            site(index),
            finding,
            "How many disks lie on top of the largest one?",
        ));
    }
    if let Some(index) = (1..sizes.len()).find(|&index| sizes[index - 1] >= 1 && sizes[index] < sizes[index - 1] - 1) {
        let finding = format!(
            "Here {} calls {}: it leaves out a size, and jumps past the base case.",
            chain[index - 1],
            chain[index]
        );
        return Some(Diagnosis::new(
            Code::WrongSizeInCall,
            site(index),
            finding,
            "How many disks lie on top of the largest one?",
        ));
    }
    let routine = &chain[chain.len() / 2].statements;
    let is_special =
        |statement: &&Statement| statement.kind == StatementKind::EmptyTest || !routine.contains(statement);
    let mut small = chain.iter().zip(&sizes).filter(|(_, size)| (0..=1).contains(*size));
    let went_on = small.find_map(|(call, _)| {
        // Later statements belong to the recursive step, which the calls further down have not yet come to.
        let opening =
            &call.statements[..call.statements.iter().position(|statement| Some(statement) == routine.last())?];
        Some((call, opening.iter().rfind(is_special)?))
    });
    if let Some((call, statement)) = went_on {
        let finding =
            format!("{call} comes to this base case, and then goes on to the lines below it and calls itself again.");
        return Some(Diagnosis::new(
            Code::BaseCaseFallsThrough,
            Some(statement.place),
            finding,
            "Once the base case has done its work, what should the function do?",
        ));
    }
    let counting = format!("{}, {}, {}, {}...", sizes[0], sizes[1], sizes[2], sizes[3]);
    let round = open.iter().skip(open.len() / 2).take(4).flat_map(|call| &call.statements);
    let tests = routine.iter().chain(round).filter(|statement| statement.kind == StatementKind::Test);
    match tests.map(|statement| statement.place).next() {
        Some(place) => {
            let finding = format!("The number of disks goes {counting} and this test never stops the calls.");
            Some(Diagnosis::new(
                Code::WrongBaseCase,
                Some(place),
                finding,
                "For which number of disks is there nothing left to do?",
            ))
        }
        None => {
            let place =
                script.functions().iter().find(|function| &function.name == repeated).map(|function| function.place);
            let finding = format!(
                "{repeated} calls itself before it tests anything, so the number of disks goes {counting} without end."
            );
            Some(Diagnosis::new(
                Code::NoBaseCase,
                place,
                finding,
                "Which tower is so small that moving it needs no further call?",
            ))
        }
    }
}

/// The values of the argument that began as the number of disks.
fn sizes(chain: &[&Call], disks: u8) -> Option<Vec<i64>> {
    let column = |slot: usize| -> Option<Vec<i64>> {
        chain
            .iter()
            .map(|call| if let Value::Number(number) = leaves(call).get(slot)? { Some(*number) } else { None })
            .collect()
    };
    let columns: Vec<Vec<i64>> = (0..leaves(chain[0]).len()).filter_map(column).collect();
    // A peg given as a number may begin at the same value, but it stays small and positive.
    let leaves_the_pegs = |column: &&Vec<i64>| column.iter().any(|number| !(0..=8).contains(number));
    let candidates =
        || columns.iter().filter(|column| column[0] == i64::from(disks) || column[0] == i64::from(disks) - 1);
    candidates().find(leaves_the_pegs).or_else(|| candidates().next()).cloned()
}
