//! Follows a spare peg that was worked out wrongly back from the call that was handed it to the line that made it.

use super::arguments::{ArgumentLayouts, flat_arguments};
use super::assignments::{self, Binding};
use super::finding::SpareFault;
use super::interpretation::RecursiveRuns;
use super::subproblem::{ActualStep, ExpectedStep, Subproblem};
use crate::code::solver::Source;
use crate::code::syntax::{Outline, closing, items};
use crate::code::trace::{Call, TraceValue};
use crate::puzzle::Move;
use std::ops::Range;

/// None unless `step` needed the spare peg, and got a value that another line worked out from its caller's two pegs.
pub fn origin(
    recursion: &RecursiveRuns,
    layouts: &ArgumentLayouts,
    faulty: &Subproblem,
    step: &ActualStep,
    expected: ExpectedStep,
) -> Option<(u64, SpareFault)> {
    let (caller, (callee, _)) = (faulty.call, step.call?);
    let own_layout = layouts.get(&caller.function)?;
    let layout = layouts.get(&callee.function)?;
    let spare = faulty.journey.from.third(faulty.journey.to);
    let Move { from, to } = expected.journey;
    let (index, _) = [(layout.from, from), (layout.to, to)]
        .into_iter()
        .find(|&(index, peg)| peg == spare && layout.peg_at(callee, index) != Some(spare))?;
    let own = flat_arguments(caller);
    let own_pegs = [*own.get(own_layout.from)?, *own.get(own_layout.to)?];

    let source = recursion.solver.source();
    let outline = Outline::of(source);
    let callees = recursion.runs[0].trace.callees(caller);
    let earlier = Vec::from_iter(callees.take_while(|&call| !std::ptr::eq(call, callee)));
    let argument = argument_as_written(&outline, callee, &earlier, index)?;
    let (written, value) = (outline.text(&argument), callee.arguments[index].to_string());
    let is_variable = argument.len() == 1;
    let (line, expression) = if is_variable {
        let assignment = last_assignment(&outline, caller, written, callee.site?.line)?;
        (assignment.line, assignment.value)
    } else {
        (callee.site?.line, argument)
    };

    let got_the_spare_from_it = |(count, call): (usize, &&Call)| {
        let goal = argument_as_written(&outline, call, &earlier[..count], layout.to);
        let is_same_variable = goal.is_some_and(|goal| outline.text(&goal) == written);
        let ran_after_it_was_set = call.site.is_some_and(|site| site.line > line);
        let was_right = layout.peg_at(call, layout.to) == Some(spare);
        is_same_variable && ran_after_it_was_set && was_right
    };
    if is_variable && earlier.iter().enumerate().any(got_the_spare_from_it) {
        let variable = written.to_owned();
        return Some((line, SpareFault::Overwritten { variable, value }));
    }

    let mentions = |name: &str| expression.clone().any(|at| outline.word(at) == name);
    let is_helper = |call: &&&Call| call.function != callee.function && mentions(&call.function);
    let (line, name) = if let Some(helper) = earlier.iter().rfind(is_helper) {
        let given = flat_arguments(helper);
        if !own_pegs.iter().all(|peg| given.contains(peg)) {
            return None;
        }
        (line_of_result(source, helper)?, helper.to_string())
    } else {
        let parameters = &recursion.function(&caller.function)?.parameters;
        let is_formula = parameters.iter().filter(|name| mentions(name)).count() >= own_pegs.len();
        if !is_variable || !is_formula {
            return None;
        }
        (line, written.to_owned())
    };
    let fault = SpareFault::Miscalculated {
        name,
        value,
        own_pegs: own_pegs.map(TraceValue::to_string),
    };
    Some((line, fault))
}

/// The last assignment to a variable that this call ran above a line.
fn last_assignment<'a>(
    outline: &Outline<'a>,
    call: &Call,
    variable: &str,
    line: u64,
) -> Option<Binding<'a>> {
    let has_run = |line: u64| call.statements.iter().any(|own| own.place.line == line);
    assignments::all(outline)
        .into_iter()
        .filter(|found| found.line < line && has_run(found.line))
        .rfind(|found| found.targets.last() == Some(&variable))
}

/// The pieces of one argument at the place of a call. `earlier` are the calls that its caller made before it.
fn argument_as_written(
    outline: &Outline,
    call: &Call,
    earlier: &[&Call],
    index: usize,
) -> Option<Range<usize>> {
    let line = call.site?.line;
    let before_it_in_the_line = earlier
        .iter()
        .filter(|other| other.site == call.site && other.function == call.function);
    let open = (1..outline.pieces.len())
        .filter(|&at| outline.pieces[at].line == line)
        .filter(|&at| outline.word(at - 1) == call.function && outline.word(at) == "(")
        .nth(before_it_in_the_line.count())?;
    let written = items(&outline.pieces, open);
    let has_named_arguments =
        (open..closing(&outline.pieces, open)?).any(|at| outline.word(at) == "=");
    let is_one_for_one =
        written.len() == call.arguments.len() && written.len() == flat_arguments(call).len();
    if has_named_arguments || !is_one_for_one {
        return None;
    }
    written.get(index).cloned()
}

/// The last line of a call, or the one before if the last only hands back a variable.
fn line_of_result(source: &Source, call: &Call) -> Option<u64> {
    let mut lines = call.statements.iter().rev().map(|own| own.place.line);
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
    use crate::check::testing::python;
    use crate::code::trace::{StatementKind, TracedStatement};
    use crate::puzzle::judge::Place;

    #[test]
    fn two_calls_in_one_line_are_told_apart() {
        let source = python("moves = go(a, free(a, b)) + go(rest, b)\n");
        let outline = Outline::of(&source);
        let (function, arguments) = ("go".to_owned(), vec![TraceValue::Number(1); 2]);
        let call = Call {
            function,
            arguments,
            site: Some(Place::line(1)),
            ..Call::default()
        };
        let written = |earlier, index| {
            outline.text(&argument_as_written(&outline, &call, earlier, index).unwrap())
        };
        let first = [&call];
        assert_eq!(
            (written(&[], 1), written(&first, 0)),
            ("free(a, b)", "rest")
        );
    }

    #[test]
    fn a_result_comes_from_the_line_that_works_it_out() {
        let statements = [1, 2].map(|line| TracedStatement {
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
