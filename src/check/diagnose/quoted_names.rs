//! An error that comes of a call being handed the name of a list in quotes, in place of the list.

use super::{Diagnosis, Finding, assignments};
use crate::code::solver::{Function, Observation, Solver, Source, TokenKind};
use crate::code::syntax::Outline;
use crate::code::trace::Call;
use crate::puzzle::judge::ProblemKind;

/// What a list is asked to do, and a text cannot.
const LIST_METHODS: [&str; 9] = [
    "append",
    "appendleft",
    "insert",
    "peek",
    "pop",
    "popleft",
    "push",
    "shift",
    "unshift",
];

pub fn diagnose(solver: &dyn Solver, seen: &Observation) -> Option<Diagnosis> {
    let problem = &seen.failure.as_ref()?.problem;
    if problem.kind != ProblemKind::Runtime {
        return None;
    }
    let (source, calls) = (solver.source(), seen.trace.unfinished_calls());
    let innermost = calls.last()?;
    let mut functions = solver.profile().functions.iter();
    let function = functions.find(|function| function.name == innermost.function)?;
    texts_used_as_lists(source, function, innermost, problem.place?.line)
        .iter()
        .find_map(|text| call_that_quotes(source, &calls, text))
}

/// The arguments of this call that are texts, and on which the line calls a method of lists.
fn texts_used_as_lists(
    source: &Source,
    function: &Function,
    call: &Call,
    line: u64,
) -> Vec<String> {
    let words = source.words(line).unwrap_or_default();
    let is_used_as_a_list = |name: &str| {
        words
            .windows(3)
            .any(|three| three[..2] == [name, "."] && LIST_METHODS.contains(&three[2]))
    };
    // From the end, since the object of a method may stand in front of the arguments.
    let arguments = function
        .parameters
        .iter()
        .rev()
        .zip(call.arguments.iter().rev());
    let shown = arguments
        .filter(|(name, _)| is_used_as_a_list(name))
        .map(|(_, value)| value.to_string());
    shown
        .filter_map(|shown| Some(shown.strip_prefix('"')?.strip_suffix('"')?.to_owned()))
        .collect()
}

/// The call whose line has this text written in it, if a variable has that name.
fn call_that_quotes(source: &Source, calls: &[&Call], text: &str) -> Option<Diagnosis> {
    let outline = Outline::of(source);
    let mut variables = assignments::all(&outline)
        .into_iter()
        .flat_map(|assignment| assignment.targets);
    let variable = variables
        .find(|name| name.eq_ignore_ascii_case(text))?
        .to_owned();
    let quotes_it = |line: u64| {
        let mut pieces = outline.pieces.iter().filter(|piece| piece.line == line);
        pieces.any(|piece| {
            piece.kind == TokenKind::Text && piece.text.trim_matches(['"', '\'']) == text
        })
    };
    let site = calls
        .iter()
        .filter_map(|call| call.site)
        .find(|site| quotes_it(site.line))?;
    Some(Diagnosis::new(
        Some(site),
        Finding::QuotedName {
            text: text.to_owned(),
            variable,
        },
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::python;
    use crate::puzzle::judge::Place;

    fn line_named(text: &str) -> Option<u64> {
        let call = Call {
            site: Some(Place::line(2)),
            ..Call::default()
        };
        Some(
            call_that_quotes(&python(text), &[&call], "left")?
                .place?
                .line,
        )
    }

    #[test]
    fn the_call_is_named_only_if_a_variable_has_the_name() {
        assert_eq!(
            line_named("left, right = [1], []\ngo('left', 'right')\n"),
            Some(2)
        );
        assert_eq!(
            line_named("pegs = {'left': [1], 'right': []}\ngo('left', 'right')\n"),
            None
        );
    }
}
