//! A loop that is right for odd numbers of disks and wrong for even ones, or the other way round.

use super::finding::ParityCause;
use super::{Diagnosis, Finding, assignments};
use crate::code::solver::{RunMode, Solver, Source, TokenKind, TraceMode};
use crate::code::syntax::{Outline, items};
use crate::code::trace::{Role, Trace};
use crate::puzzle::judge::{Outcome, ProblemKind};
use crate::puzzle::{Peg, Puzzle};
use std::collections::BTreeMap;
use std::ops::Range;

/// Two sizes of each parity, so that a fault at one size is not taken for a pattern. One disk is often a case apart.
const EVEN_SIZES: [u8; 2] = [2, 4];
const ODD_SIZES: [u8; 2] = [3, 5];

/// How often each line was begun in a run.
type Visits = BTreeMap<u64, u32>;

/// `sized` gives the failed puzzle with another number of disks.
pub fn diagnose(
    solver: &dyn Solver,
    failed: &Outcome,
    sized: impl Fn(u8) -> Puzzle,
) -> Option<Diagnosis> {
    let fails_when_even = failed.puzzle.disks().is_multiple_of(2);
    let (failing, passing) = if fails_when_even {
        (EVEN_SIZES, ODD_SIZES)
    } else {
        (ODD_SIZES, EVEN_SIZES)
    };
    let passes = |disks: u8| {
        let run = solver.run(sized(disks), RunMode::Trial).ok()?;
        (!run.is_declined).then(|| run.outcome.verdict.reaches_goal())
    };
    let follows_parity = passing.iter().all(|&disks| passes(disks) == Some(true))
        && failing.iter().all(|&disks| passes(disks) == Some(false));
    if !follows_parity {
        return None;
    }
    let failing = solver.observe(sized(failing[0]), TraceMode::Explaining)?;
    let passing = solver.observe(sized(passing[0]), TraceMode::Explaining)?;
    let only_misses_its_goal = failed.kind() == Some(ProblemKind::WrongGoal);
    // A program that picks its goal is held to its first one, but its author most likely meant the last peg.
    let ends_on_the_last_peg = only_misses_its_goal && failed.ended_on == Some(Peg::last(3));
    let failed_as_meant = failing.picks_its_pegs && ends_on_the_last_peg;
    let (wrong, right) = if failed_as_meant {
        (passing, failing)
    } else {
        (failing, passing)
    };
    let (line, cause) = locate(
        solver.source(),
        &visits(&wrong.trace),
        &visits(&right.trace),
        only_misses_its_goal,
    )?;
    let finding = Finding::Parity {
        is_wrong_when_even: fails_when_even != failed_as_meant,
        only_misses_its_goal,
        cause,
    };
    Some(Diagnosis::at_line(line, finding))
}

fn visits(trace: &Trace) -> Visits {
    let mut visits = Visits::new();
    for call in &trace.calls {
        for (place, count) in &call.visits {
            *visits.entry(place.line).or_default() += count;
        }
        // Not every language counts visits in every run, but each keeps a call's first statements.
        if call.visits.is_empty() {
            for statement in &call.statements {
                *visits.entry(statement.place.line).or_default() += 1;
            }
        }
    }
    visits
}

/// `wrong` is of a run with the parity that goes wrong, and `right` of one with the other.
fn locate(
    source: &Source,
    wrong: &Visits,
    right: &Visits,
    only_misses_its_goal: bool,
) -> Option<(u64, ParityCause)> {
    if let Some(line) = first_line_for_one_parity(source, wrong, right) {
        return Some((line, ParityCause::OwnLines));
    }
    let has_lines_for_the_other = first_line_for_one_parity(source, right, wrong).is_some();
    let tests: Vec<u64> = wrong
        .keys()
        .copied()
        .filter(|&line| tests_parity_of_size(source, line, wrong, right))
        .collect();
    match tests[..] {
        [line] if !has_lines_for_the_other => Some((line, ParityCause::Choice)),
        // Legal moves that end on the wrong peg are just what one order for every size gives.
        [] if only_misses_its_goal => Some((order_of_pegs(source, wrong)?, ParityCause::OneOrder)),
        _ => None,
    }
}

/// The first line under a test of the size's parity that runs in `own` and not in `other`.
fn first_line_for_one_parity(source: &Source, own: &Visits, other: &Visits) -> Option<u64> {
    let is_a_branch = |line: u64| {
        let words = source.words(line).unwrap_or_default();
        let opens_an_else = words.contains(&"else") && words.last() == Some(&"{");
        opens_an_else || words.contains(&"elif")
    };
    let is_under_the_test = |line: u64| {
        let last_shared = own
            .range(..line)
            .rfind(|(above, _)| other.contains_key(above));
        last_shared.is_some_and(|(&above, _)| tests_parity_of_size(source, above, own, other))
    };
    let mut own_lines = own.keys().copied().filter(|line| !other.contains_key(line));
    own_lines.find(|&line| !is_a_branch(line) && is_under_the_test(line))
}

/// A loop also asks whether its turn is odd, but it does so more often with more disks.
fn tests_parity_of_size(source: &Source, line: u64, one_run: &Visits, other_run: &Visits) -> bool {
    let words = source.words(line).unwrap_or_default();
    let is_asked_alike = one_run.get(&line) == other_run.get(&line);
    let takes_remainder = |three: &[&str]| {
        let is_of_the_size = is_asked_alike || Role::of_name(three[0]) == Some(Role::Size);
        matches!(three, [_, "%", "2"] | [_, "&", "1"]) && is_of_the_size
    };
    let names_parity = |word: &&str| {
        ["even", "odd"]
            .iter()
            .any(|name| word.to_lowercase().ends_with(name))
    };
    let tests_by_name = words.contains(&"if") && words.iter().any(names_parity);
    tests_by_name || words.windows(3).any(takes_remainder)
}

/// A table of three pairs of pegs, or else the first line that goes round the pegs with `% 3`.
fn order_of_pegs(source: &Source, run: &Visits) -> Option<u64> {
    let outline = Outline::of(source);
    let is_pair = |item: &Range<usize>| match outline.pieces[item.start].kind {
        TokenKind::Text => outline.text(item).trim_matches(['"', '\'']).chars().count() == 2,
        _ => outline.pieces[item.start].opens() && items(&outline.pieces, item.start).len() >= 2,
    };
    let opens_a_table = |at: usize| {
        if !outline.pieces[at].opens() {
            return false;
        }
        let rows = items(&outline.pieces, at);
        rows.len() == 3 && rows.iter().all(is_pair)
    };
    let table = assignments::all(&outline)
        .into_iter()
        .find(|found| found.value.clone().any(opens_a_table));
    let goes_round = |line: &u64| {
        let words = source.words(*line).unwrap_or_default();
        words.windows(2).any(|two| two == ["%", "3"])
    };
    table
        .map(|table| table.line)
        .or_else(|| run.keys().copied().find(goes_round))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::python;

    fn once(lines: &[u64]) -> Visits {
        lines.iter().map(|&line| (line, 1)).collect()
    }

    #[test]
    fn the_branch_of_the_wrong_parity_is_named() {
        let source = python("if k % 2:\n    way = 2\nelse:\n    way = 2\nplay(way)\n");
        assert_eq!(
            locate(&source, &once(&[1, 4, 5]), &once(&[1, 2, 5]), true),
            Some((4, ParityCause::OwnLines))
        );
    }

    #[test]
    fn a_choice_in_one_line_is_named() {
        let source = python("way = 2 if k % 2 else 3\nplay(way)\n");
        assert_eq!(
            locate(&source, &once(&[1, 2]), &once(&[1, 2]), false),
            Some((1, ParityCause::Choice))
        );
    }

    #[test]
    fn a_line_that_only_reports_the_failure_is_not_named() {
        let source = python("if turn % 2 and not peg:\n    print('stuck')\n");
        assert_eq!(
            locate(
                &source,
                &Visits::from([(1, 3), (2, 1)]),
                &Visits::from([(1, 7)]),
                false
            ),
            None
        );
    }

    #[test]
    fn with_no_test_the_order_is_named_only_if_the_moves_are_legal() {
        let (source, lines) = (
            python("turn = 0\nways = ['AC', 'AB', 'BC']\nplay(ways[turn % 3])\n"),
            once(&[1, 2, 3]),
        );
        assert_eq!(
            locate(&source, &lines, &lines, true),
            Some((2, ParityCause::OneOrder))
        );
        assert_eq!(locate(&source, &lines, &lines, false), None);
    }
}
