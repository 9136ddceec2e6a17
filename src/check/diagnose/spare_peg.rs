//! Follows a spare peg that was worked out wrongly back from the call that was handed it to the line that made it.

use super::arguments::{ArgumentLayouts, flat_arguments};
use super::assignments;
use super::finding::SpareFault;
use super::interpretation::RecursiveRuns;
use super::subproblem::{ActualStep, Need, Subproblem};
use crate::code::solver::Source;
use crate::code::syntax::{Outline, closing, items};
use crate::code::trace::{Call, Value};
use std::ops::Range;

/// None unless `deed` needed the spare peg, and got a value that another line worked out from the subproblem's two pegs.
pub fn origin(
    recursion: &RecursiveRuns,
    meanings: &ArgumentLayouts,
    subproblem: &Subproblem,
    deed: &ActualStep,
    need: Need,
) -> Option<(u64, SpareFault)> {
    let (caller, (callee, _)) = (subproblem.call, deed.call?);
    let (own_slots, slots) = (
        meanings.get(&caller.function)?,
        meanings.get(&callee.function)?,
    );
    let spare = subproblem.journey.from.third(subproblem.journey.to);
    let (slot, _) = [(slots.from, need.journey.from), (slots.to, need.journey.to)]
        .into_iter()
        .find(|&(slot, needed)| needed == spare && slots.peg_at(callee, slot) != Some(spare))?;
    let own_pegs = [
        *flat_arguments(caller).get(own_slots.from)?,
        *flat_arguments(caller).get(own_slots.to)?,
    ];

    let source = recursion.solver.source();
    let outline = Outline::of(source);
    let earlier: Vec<&Call> = recursion.runs[0]
        .trace
        .callees(caller)
        .take_while(|&call| !std::ptr::eq(call, callee))
        .collect();
    let argument = argument_as_written(&outline, callee, &earlier, slot)?;
    let (mut line, mut expression) = (callee.site?.line, argument.clone());
    if argument.len() == 1 {
        let has_run = |line: u64| {
            caller
                .statements
                .iter()
                .any(|statement| statement.place.line == line)
        };
        let mut assignments = assignments::all(&outline);
        assignments.retain(|assignment| assignment.line < line && has_run(assignment.line));
        let assignment = assignments
            .into_iter()
            .rfind(|found| found.targets.last() == Some(&outline.text(&argument)))?;
        (line, expression) = (assignment.line, assignment.value);
    }

    let got_the_spare_from_it = |(index, call): (usize, &&Call)| {
        let written = argument_as_written(&outline, call, &earlier[..index], slots.to);
        let is_same_variable = argument.len() == 1
            && written.is_some_and(|other| outline.text(&other) == outline.text(&argument));
        let ran_after_it_was_set = call.site.is_some_and(|site| site.line > line);
        is_same_variable && ran_after_it_was_set && slots.peg_at(call, slots.to) == Some(spare)
    };
    if earlier.iter().enumerate().any(got_the_spare_from_it) {
        let (variable, value) = (
            outline.text(&argument).to_owned(),
            callee.arguments[slot].to_string(),
        );
        return Some((line, SpareFault::Overwritten { variable, value }));
    }

    let mentions = |name: &str| expression.clone().any(|at| outline.word(at) == name);
    let computed = |name: String| SpareFault::Miscalculated {
        name,
        value: callee.arguments[slot].to_string(),
        own_pegs: own_pegs.map(Value::to_string),
    };
    if let Some(helper) = earlier
        .iter()
        .rfind(|call| call.function != callee.function && mentions(&call.function))
    {
        let was_asked_rightly = own_pegs
            .iter()
            .all(|peg| flat_arguments(helper).contains(peg));
        let line = if was_asked_rightly {
            line_of_result(source, helper)?
        } else {
            return None;
        };
        return Some((line, computed(helper.to_string())));
    }
    let parameters = &recursion.function(&caller.function)?.parameters;
    let is_formula = parameters.iter().filter(|name| mentions(name)).count() >= own_pegs.len();
    (argument.len() == 1 && is_formula)
        .then(|| (line, computed(outline.text(&argument).to_owned())))
}

/// The pieces of one argument at the place of a call. `earlier` are the calls that its caller made before it.
fn argument_as_written(
    outline: &Outline,
    call: &Call,
    earlier: &[&Call],
    slot: usize,
) -> Option<Range<usize>> {
    let line = call.site?.line;
    let before_it_in_the_line = earlier
        .iter()
        .filter(|other| other.site == call.site && other.function == call.function);
    let opens_the_call = |&at: &usize| {
        outline.pieces[at].line == line
            && outline.word(at) == "("
            && outline.word(at - 1) == call.function
    };
    let open = (1..outline.pieces.len())
        .filter(opens_the_call)
        .nth(before_it_in_the_line.count())?;
    let written = items(&outline.pieces, open);
    let has_named_arguments =
        (open..closing(&outline.pieces, open)?).any(|at| outline.word(at) == "=");
    let has_one_for_each_slot =
        written.len() == call.arguments.len() && written.len() == flat_arguments(call).len();
    if has_named_arguments || !has_one_for_each_slot {
        None
    } else {
        written.get(slot).cloned()
    }
}

/// The last line of a call, or the one before if the last only hands back a variable.
fn line_of_result(source: &Source, call: &Call) -> Option<u64> {
    let mut lines = call
        .statements
        .iter()
        .rev()
        .map(|statement| statement.place.line);
    let last = lines.next()?;
    let is_name = |word: &str| word.starts_with(char::is_alphabetic);
    match source.words(last)?[..] {
        ["return", name] | ["return", name, ";"] if is_name(name) => lines.next().or(Some(last)),
        _ => Some(last),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::diagnose::testing::python;
    use crate::code::trace::{Statement, StatementKind};
    use crate::puzzle::judge::Place;

    #[test]
    fn two_calls_in_one_line_are_told_apart() {
        let source = python("moves = go(a, free(a, b)) + go(rest, b)\n");
        let outline = Outline::of(&source);
        let (function, arguments) = ("go".to_owned(), vec![Value::Number(1); 2]);
        let call = Call {
            function,
            arguments,
            site: Some(Place::line(1)),
            ..Call::default()
        };
        let written = |earlier, slot| {
            outline.text(&argument_as_written(&outline, &call, earlier, slot).unwrap())
        };
        let first = [&call];
        assert_eq!(
            (written(&[], 1), written(&first, 0)),
            ("free(a, b)", "rest")
        );
    }

    #[test]
    fn a_result_comes_from_the_line_that_works_it_out() {
        let statements = [1, 2].map(|line| Statement {
            kind: StatementKind::Other,
            place: Place::line(line),
        });
        let call = Call {
            statements: statements.to_vec(),
            ..Call::default()
        };
        assert_eq!(
            line_of_result(&python("peg = 5 - a - b\nreturn peg\n"), &call),
            Some(1)
        );
        assert_eq!(
            line_of_result(&python("used = a + b\nreturn 5 - used\n"), &call),
            Some(2)
        );
    }
}
