//! Slips that raise no error: moves that a script seems to make, and that never arrive.

use super::lines::tokens;
use crate::code::language::rhai::parsed::Parsed;
use crate::code::solver::{Code, Function, Observation, Run, Slip, Source};
use crate::code::trace::{Call, StatementKind, Trace, TraceValue, TracedStatement};
use crate::puzzle::judge::{Place, ProblemKind, Verdict};

pub fn find(
    functions: &[Function],
    source: &Source,
    run: &Run,
    seen: &Observation,
) -> Option<Slip> {
    let trace = &seen.trace;
    early_exit(source.text(), run, trace)
        .or_else(|| unfilled_text(source.text(), run))
        .or_else(|| hidden_move_disk(functions, run, trace))
        .or_else(|| array_by_value(run, trace))
        .or_else(|| lost_result(source, trace))
}

/// Why the first `move_disk` that is written down is never reached.
pub fn why_move_is_not_reached(script: &Parsed, seen: &Observation) -> Option<String> {
    if script.functions.iter().any(|own| own.name == "move_disk") {
        return None;
    }
    let line = script.first_call_of("move_disk")?.line;
    // In a trace the top level is the call without a name.
    let holder = script
        .function_at(line)
        .map_or("", |function| &function.name);
    let calls = &seen.trace.calls;
    let is_test = |statement: &&TracedStatement| statement.kind != StatementKind::Other;
    let last_test = match (
        calls.iter().find(|call| call.function == holder),
        calls.last(),
    ) {
        (Some(call), _) => call
            .statements
            .iter()
            .filter(is_test)
            .rfind(|test| test.place.line <= line),
        (None, Some(last)) if !last.statements.is_empty() => last.statements.iter().rfind(is_test),
        _ if seen.entry.is_some() => {
            return Some(format!(
                "nothing calls {holder}, which holds the move_disk in line {line}"
            ));
        }
        _ => return None,
    };
    Some(match last_test {
        Some(test) => format!(
            "the test in line {} keeps it from the move_disk in line {line}",
            test.place.line
        ),
        None => format!("it never comes to the move_disk in line {line}"),
    })
}

fn early_exit(text: &str, run: &Run, trace: &Trace) -> Option<Slip> {
    if run.outcome.verdict != Verdict::Unfinished || trace.unfinished_calls().is_empty() {
        return None;
    }
    let calls_exit = |line: &str| tokens(line).windows(2).any(|pair| pair == ["exit", "("]);
    Some(Slip::new(
        Code::WrongBaseCase,
        Some(line_where(text, calls_exit)?),
        "exit() ends the whole script, so the calls that were waiting never go on.",
        "Use return, which ends only the present call.",
    ))
}

fn unfilled_text(text: &str, run: &Run) -> Option<Slip> {
    let mut prints = run.recording.prints.iter();
    if run.outcome.moves > 0 || !prints.any(|print| print.text.contains('{')) {
        return None;
    }
    let has_gap = |line: &str| line.contains("{from}") || line.contains("${n}");
    Some(Slip::new(
        Code::OtherLanguage,
        Some(line_where(text, |line| {
            has_gap(line) && !line.contains('`')
        })?),
        "Between double quotes, nothing is filled in.",
        "In rhai, text with values in it goes in backticks: `disk ${n}`",
    ))
}

fn hidden_move_disk(functions: &[Function], run: &Run, trace: &Trace) -> Option<Slip> {
    let has_moved_nothing = trace.deepest_yield.is_none()
        && matches!(
            run.outcome.kind(),
            Some(ProblemKind::NoMoves | ProblemKind::TooDeep)
        );
    if !has_moved_nothing || trace.lost_change.is_some() {
        return None;
    }
    let hides_builtin = |function: &&Function| {
        ["move_disk", "move"].contains(&function.name.as_str())
            && matches!(function.parameters.len(), 2 | 3)
    };
    let was_called = |function: &&Function| {
        trace
            .calls
            .iter()
            .any(|call| call.function == function.name)
    };
    let function = functions.iter().filter(hides_builtin).find(was_called)?;
    let finding = format!(
        "Your own {} is called in place of the built-in one, so no disk moves.",
        function.name
    );
    Some(Slip::new(
        Code::HiddenMoveDisk,
        Some(function.place),
        finding,
        "Delete this function, or give it another name.",
    ))
}

fn array_by_value(run: &Run, trace: &Trace) -> Option<Slip> {
    if run.outcome.kind() != Some(ProblemKind::NoMoves) {
        return None;
    }
    Some(Slip::new(
        Code::ArrayByValue,
        Some(Place::line(trace.lost_change?.line)),
        "This adds to the function's own copy of the array. Rhai passes arrays by value, so the caller never sees the change.",
        "Return the array and keep what each call returns, or make each move with move_disk(from, to).",
    ))
}

/// Rhai has no global variables, so moves that a call hands back to a bare statement are gone.
fn lost_result(source: &Source, trace: &Trace) -> Option<Slip> {
    let returns_a_new_list = |call: &&Call| {
        let was_given_one = call
            .arguments
            .iter()
            .any(|value| matches!(value, TraceValue::List(_)));
        !was_given_one && matches!(&call.result, Some(TraceValue::List(moves)) if !moves.is_empty())
    };
    let is_bare_statement = |call: &&Call| {
        let words = call
            .site
            .and_then(|site| source.words(site.line))
            .unwrap_or_default();
        words.first() == Some(&call.function.as_str()) && words.ends_with(&[")", ";"])
    };
    let call = trace
        .calls
        .iter()
        .filter(returns_a_new_list)
        .find(is_bare_statement)?;
    Some(Slip::new(
        Code::LostResult,
        call.site,
        "The call in this line gives back a list of moves, and that list is lost.",
        "Keep it, by adding it to the moves that you already have.",
    ))
}

fn line_where(text: &str, holds: impl Fn(&str) -> bool) -> Option<Place> {
    let index = text.lines().position(holds)?;
    Some(Place::line(index as u64 + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::rhai::dialect::source;
    use crate::code::language::rhai::testing::{SOLVER, observe, parse, run};

    #[test]
    fn each_way_of_losing_moves_is_named() {
        let in_place_of_the_move = |code| SOLVER.replace("move_disk(from, to)", code);
        for (text, code) in [
            (SOLVER.replace("return", "exit()"), Code::WrongBaseCase),
            (
                in_place_of_the_move(r#"print("${from} to ${to}")"#),
                Code::OtherLanguage,
            ),
            (
                format!("{SOLVER}fn move_disk(a, b) {{ a }}"),
                Code::HiddenMoveDisk,
            ),
            (
                in_place_of_the_move("add([])") + "fn add(list) { list.push(1); 0 }",
                Code::ArrayByValue,
            ),
            (
                in_place_of_the_move("pair()") + "fn pair() { [[1, 3]] }",
                Code::LostResult,
            ),
        ] {
            let slip = find(
                &parse(&text).functions,
                &source("", &text),
                &run(&text, 1),
                &observe(&text, 1),
            );
            assert_eq!(slip.map(|slip| slip.code), Some(code), "{text}");
        }
    }

    #[test]
    fn a_test_that_keeps_a_script_from_its_move_is_named() {
        let problem = run(&SOLVER.replace("n == 0", "n == 1"), 1)
            .outcome
            .problem
            .unwrap();
        assert!(
            problem
                .message
                .ends_with("the test in line 2 keeps it from the move_disk in line 4")
        );
    }
}
