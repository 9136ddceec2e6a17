//! Moves that a script seems to make, and that never arrive.

use super::habits::tokens;
use crate::code::language::rhai::script::Script;
use crate::code::solver::{Code, Function, Observation, Run, Slip};
use crate::code::trace::StatementKind;
use crate::puzzle::judge::{Place, ProblemKind, Verdict};

pub fn diagnose(
    functions: &[Function],
    source: &str,
    run: &Run,
    seen: &Observation,
) -> Option<Slip> {
    exit(source, run, seen)
        .or_else(|| unfilled_text(source, run))
        .or_else(|| lost_moves(functions, run, seen))
}

/// Why a move that is written down is never reached.
pub fn kept_out(script: &Script, seen: &Observation) -> Option<String> {
    let line = script
        .first_move()
        .filter(|_| script.functions().iter().all(|own| own.name != "move_disk"))?
        .line;
    let holder = script
        .functions()
        .iter()
        .find(|function| function.holds(line))
        .map_or("", |function| &function.name);
    let own = seen.trace.calls.iter().find(|call| call.function == holder);
    let Some(call) = own.or(seen
        .trace
        .calls
        .last()
        .filter(|call| !call.statements.is_empty()))
    else {
        return Some(format!(
            "nothing calls {holder}, which holds the move_disk in line {line}"
        ))
        .filter(|_| seen.entry.is_some());
    };
    let test = call.statements.iter().rfind(|statement| {
        statement.kind != StatementKind::Other && (own.is_none() || statement.place.line <= line)
    });
    Some(match test {
        Some(test) => format!(
            "the test in line {} keeps it from the move_disk in line {line}",
            test.place.line
        ),
        None => format!("it never comes to the move_disk in line {line}"),
    })
}

fn exit(source: &str, run: &Run, seen: &Observation) -> Option<Slip> {
    let place = line_where(source, |line| {
        tokens(line).windows(2).any(|pair| pair == ["exit", "("])
    })?;
    let finding = "exit() ends the whole script, so the calls that were waiting never go on.";
    (run.outcome.verdict == Verdict::Unfinished && !seen.trace.unfinished_calls().is_empty()).then(
        || {
            Slip::new(
                Code::WrongBaseCase,
                Some(place),
                finding,
                "Which word ends only the present call?",
            )
        },
    )
}

fn unfilled_text(source: &str, run: &Run) -> Option<Slip> {
    run.recording
        .prints
        .iter()
        .find(|print| print.text.contains('{'))
        .filter(|_| run.outcome.moves == 0)?;
    let place = line_where(source, |line| {
        ["${from}", "{from}", "${n}"]
            .iter()
            .any(|gap| line.contains(gap))
            && !line.contains('`')
    })?;
    let finding = "Between double quotes, nothing is filled in.";
    Some(Slip::new(
        Code::OtherLanguage,
        Some(place),
        finding,
        "In rhai, text with values in it goes in backticks: `disk ${n}`",
    ))
}

fn lost_moves(functions: &[Function], run: &Run, seen: &Observation) -> Option<Slip> {
    let was_called = |function: &&Function| {
        seen.trace
            .calls
            .iter()
            .any(|call| call.function == function.name)
    };
    let is_stand_in = |function: &&Function| {
        ["move_disk", "move"].contains(&function.name.as_str())
            && matches!(function.parameters.len(), 2 | 3)
    };
    let is_silent = seen.trace.deepest_yield.is_none()
        && matches!(
            run.outcome.kind(),
            Some(ProblemKind::NoMoves | ProblemKind::TooDeep)
        );
    if let Some(function) = functions
        .iter()
        .filter(is_stand_in)
        .find(was_called)
        .filter(|_| is_silent && seen.trace.lost_change.is_none())
    {
        let finding = format!(
            "Your own {} is called in place of the built-in one, so no disk moves.",
            function.name
        );
        return Some(Slip::new(
            Code::HiddenMoveDisk,
            Some(function.place),
            finding,
            "Delete this function, or give it another name.",
        ));
    }
    let finding = "This adds to the function's own copy of the array. Rhai passes arrays by value, so the caller never sees the change.";
    let place = seen
        .trace
        .lost_change
        .filter(|_| run.outcome.kind() == Some(ProblemKind::NoMoves))?;
    Some(Slip::new(
        Code::ArrayByValue,
        Some(Place::line(place.line)),
        finding,
        "Return the array and keep what each call returns, or make each move with move_disk(from, to).",
    ))
}

fn line_where(source: &str, holds: impl Fn(&str) -> bool) -> Option<Place> {
    (1..)
        .zip(source.lines())
        .find(|(_, line)| holds(line))
        .map(|(number, _)| Place::line(number))
}
