//! What a beginner may not see in two lines that differ.

use super::difference::{Difference, lines, words};
use crate::code::solver::{Printout, TestRun};
use serde::{Deserialize, Serialize};
use std::collections::BinaryHeap;

/// What the languages print for the result of a function that returns nothing.
const NOTHING: [&str; 4] = ["None", "undefined", "null", "()"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OutputHint {
    PrintsInsteadOfReturning,
    ReturnsNothing,
    ReturnsInsteadOfPrinting,
    PrintsNothing,
    LongerSolution,
    /// The same lines, with the number at the other end.
    CountComesFirst,
    CountComesLast,
    OtherOrder,
    Prompt,
    /// The expected lines are all there, among others.
    ExtraLines,
    FirstLineMissing,
    Capitals,
    Spacing,
    /// The same words in other brackets or quotes, where the call prints a result.
    OtherKindOfValue,
    Punctuation,
    Fraction,
}

pub fn of(
    difference: &Difference,
    expected: &str,
    printout: &Printout,
    stated: Option<&TestRun>,
) -> Option<OutputHint> {
    let has_a_call = stated.is_some_and(|run| run.call.is_some());
    let (expected, got) = (lines(expected), lines(&printout.text));
    let shows_nothing = |line: &&str| NOTHING.iter().any(|word| line.ends_with(word));
    if has_a_call && got.iter().any(shows_nothing) && !expected.iter().any(shows_nothing) {
        // Where the task is to print as well, only the line for the result differs.
        let is_not_in_its_place = difference.line == 1 || difference.expected.is_none();
        let prints_itself = printout.first_origin().is_some();
        return Some(if prints_itself && got.len() > 1 && is_not_in_its_place {
            OutputHint::PrintsInsteadOfReturning
        } else {
            OutputHint::ReturnsNothing
        });
    }
    match (&difference.expected, &difference.got) {
        _ if got.is_empty() && printout.has_returned_a_value => {
            Some(OutputHint::ReturnsInsteadOfPrinting)
        }
        _ if got.is_empty() => Some(OutputHint::PrintsNothing),
        (Some(wanted), Some(found)) => {
            let reads_input = stated.is_none_or(|run| !run.input.is_empty());
            if reads_input && is_prompted(wanted, found) {
                return Some(OutputHint::Prompt);
            }
            in_the_order(&expected, &got).or(in_the_line(wanted, found, has_a_call))
        }
        _ => in_the_order(&expected, &got),
    }
}

fn is_prompted(expected: &str, got: &str) -> bool {
    let front = got.strip_suffix(expected).unwrap_or(got).trim_end();
    front.ends_with([':', '?']) && !expected.ends_with([':', '?'])
}

fn in_the_order(expected: &[&str], got: &[&str]) -> Option<OutputHint> {
    let has_a_number = |line: &str| line.contains(|c: char| c.is_ascii_digit());
    let moves_to_the_end =
        |one: &[&str], other: &[&str]| match (one.split_first(), other.split_last()) {
            (Some((first, rest)), Some((last, front))) => {
                first == last && rest == front && has_a_number(first)
            }
            _ => false,
        };
    let (mut sorted_expected, mut sorted_got) = (expected.to_vec(), got.to_vec());
    sorted_expected.sort_unstable();
    sorted_got.sort_unstable();
    let mut rest = got.iter();
    if moves_to_the_end(expected, got) && is_a_count(expected[0]) {
        Some(OutputHint::CountComesFirst)
    } else if moves_to_the_end(got, expected) && is_a_count(got[0]) {
        Some(OutputHint::CountComesLast)
    } else if sorted_expected == sorted_got {
        Some(OutputHint::OtherOrder)
    } else if expected.get(1..) == Some(got) {
        Some(OutputHint::FirstLineMissing)
    } else {
        let has_them_all = expected.iter().all(|line| rest.any(|other| other == line));
        has_them_all.then_some(OutputHint::ExtraLines)
    }
}

/// A move names two pegs, and a count has one number and no single letter.
fn is_a_count(line: &str) -> bool {
    let is_short = |word: &String| word.chars().count() == 1 || word.parse::<u128>().is_ok();
    words(line).iter().filter(|word| is_short(word)).count() == 1
}

fn in_the_line(expected: &str, got: &str, has_a_call: bool) -> Option<OutputHint> {
    let without_spaces = |line: &str| line.replace(char::is_whitespace, "");
    let brackets = |line: &str| {
        BinaryHeap::from_iter(line.matches(['[', '(', '{', '"', '\'']))
            .into_sorted_vec()
            .concat()
    };
    let is_a_fraction = |line: &str| line.contains(".0") || line.to_lowercase().contains("e+");
    if expected.to_lowercase() == got.to_lowercase() {
        Some(OutputHint::Capitals)
    } else if without_spaces(expected) == without_spaces(got) {
        Some(OutputHint::Spacing)
    } else if words(expected) != words(got) {
        (is_a_fraction(got) && !is_a_fraction(expected)).then_some(OutputHint::Fraction)
    } else if expected.starts_with('(') || expected.contains(['[', '{']) {
        // With the same brackets, things only stand in other places, as on a board.
        (has_a_call && brackets(expected) != brackets(got)).then_some(OutputHint::OtherKindOfValue)
    } else {
        Some(OutputHint::Punctuation)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::specification::Strictness;
    use OutputHint::*;

    #[test]
    fn each_kind_of_difference_has_its_hint() {
        let run = TestRun {
            call: Some("print(solve(1))".to_owned()),
            input: "1\n".to_owned(),
            arguments: Vec::new(),
        };
        for (expected, got, hint) in [
            ("[('A', 'C')]", "A C\nNone", Some(PrintsInsteadOfReturning)),
            ("[('A', 'C')]", "None", Some(ReturnsNothing)),
            ("[('A', 'C')]", "['A C']", Some(OtherKindOfValue)),
            ("A C", "", Some(PrintsNothing)),
            ("1\n1 3", "1 3\n1", Some(CountComesFirst)),
            ("1 3\nTotal: 1", "Total: 1\n1 3", Some(CountComesLast)),
            ("1 2\n1 3", "1 3\n1 2", Some(OtherOrder)),
            ("1\n1 3", "How many? 1\n1 3", Some(Prompt)),
            ("1 3", "Welcome\n1 3\nBye", Some(ExtraLines)),
            ("1\n1 3", "1 3", Some(FirstLineMissing)),
            ("disc 1", "Disc 1", Some(Capitals)),
            ("A -> C", "A->C", Some(Spacing)),
            ("A to C.", "A to C", Some(Punctuation)),
            ("7", "7.0", Some(Fraction)),
            ("7", "8", None),
            ("[] [1]", "[1] []", None),
            ("[[2], [1]]", "[[], [2, 1]]", None),
        ] {
            let mut printout = Printout::default();
            printout.write(got, 2);
            let difference = Difference::first(expected, got, Strictness::Exact, true).unwrap();
            assert_eq!(
                of(&difference, expected, &printout, Some(&run)),
                hint,
                "{got}"
            );
        }
    }
}
