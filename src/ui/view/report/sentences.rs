//! What a report says, as plain text with no layout.

use crate::check::{Method, Report, Work};
use crate::puzzle::judge::{CaseKind, Outcome, Place, Problem, ProblemKind, Verdict};
use crate::system::words::{capitalised, count, number, series};
use crate::ui::view::diagnosis::Advice;
use crate::ui::view::game::describe;
use crate::ui::view::inert;

pub fn headline(report: &Report) -> String {
    let outcome = &report.outcome;
    let size = match outcome.case {
        CaseKind::Extra(number) => format!("the assignment's case {number}"),
        _ => count(outcome.puzzle.disks(), "disk"),
    };
    let kind = report.problem().map(|problem| problem.kind);
    let is_unproven = outcome.minimum.is_some_and(|minimum| !minimum.proven);
    let is_list = matches!(report.work, Work::List(_));
    let finding = match (outcome.verdict, kind) {
        (_, Some(ProblemKind::NotRecursive)) => "solves the puzzle, but not by recursion",
        (_, Some(ProblemKind::NotIterative)) => "solves the puzzle, but by recursion",
        (_, Some(ProblemKind::WrongTotal)) => {
            "solves the puzzle, but does not state its true total"
        }
        (_, Some(ProblemKind::WrongOutput)) => &format!("gives the wrong output with {size}"),
        (_, Some(ProblemKind::WrongCall)) => "cannot be called as the assignment asks",
        (Verdict::Optimal, _) if outcome.case != CaseKind::Moves => "gives the right output",
        (Verdict::Optimal, _) if is_unproven => "solves the puzzle in the fewest moves known",
        (Verdict::Optimal, _) => "solves the puzzle in the fewest moves",
        (Verdict::Solved, None) => "solves the puzzle",
        (Verdict::Solved, _) => &format!("solves the puzzle, but wastes moves with {size}"),
        (Verdict::Unfinished, _) => &format!("does not finish with {size}"),
        (Verdict::Illegal, _) => &format!("breaks the rules with {size}"),
        (Verdict::Error, Some(ProblemKind::Syntax)) => "has a syntax error",
        (Verdict::Error, _) => &format!("fails with {size}"),
        (Verdict::Unreadable, _) if is_list => "could not be read as moves",
        (Verdict::Unreadable, _) => "could not be judged",
    };
    format!("{} {finding}", report.file)
}

/// What the headline rests on, for a place that has no use for a board of characters.
pub fn in_sentences(report: &Report) -> Vec<String> {
    let Some(problem) = report.problem() else {
        return success(report).lines().map(inert).collect();
    };
    let cause = capitalised(&cause(report, problem));
    let puzzle = describe(&report.outcome.puzzle, &report.names);
    let stop = if cause.ends_with(['.', '?']) { "" } else { "." };
    let first = match report.outcome.case {
        CaseKind::Moves => format!("{cause}{stop} The puzzle: {puzzle}."),
        _ => format!("{cause}{stop}"),
    };
    [vec![inert(&first)], advice_in_sentences(report)].concat()
}

/// The line to change, why, and what to try.
pub fn advice_in_sentences(report: &Report) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Some(diagnosis) = report.diagnosis() {
        let advice = Advice::of(diagnosis, report);
        let line = match diagnosis.place {
            Some(place) => capitalised(&report.locate(place).to_string()) + ":",
            None => String::new(),
        };
        let finding = format!("{line} {}", advice.finding).trim().to_owned();
        sentences.extend([advice.context, finding, advice.prompt]);
        sentences.retain(|sentence| !sentence.is_empty());
        sentences.extend(advice.further);
    }
    sentences.extend(loop_pass(report));
    sentences.iter().map(|sentence| inert(sentence)).collect()
}

/// The problem in one line.
pub fn cause(report: &Report, problem: &Problem) -> String {
    let message = &problem.message;
    match (problem.move_number, problem.place) {
        // Its own line is one of the output.
        _ if problem.kind == ProblemKind::WrongOutput => message.clone(),
        (Some(move_number), _) => format!("move {}: {message}", number(move_number)),
        (None, Some(place)) => format!("{}: {message}", report.locate(place)),
        (None, None) => message.clone(),
    }
}

pub fn success(report: &Report) -> String {
    let outcome = &report.outcome;
    if outcome.case != CaseKind::Moves {
        return format!("Right in {}.", count(report.cases.len() as u64, "case"));
    }
    let puzzle = describe(&outcome.puzzle, &report.names);
    let mut text = cases_passed(report).unwrap_or_default();
    text += &format!("{puzzle}: {}.", count(outcome.moves, "move"));
    if outcome.minimum.is_none() {
        text += "\nThe shortest way for this puzzle is not known, so the length was not judged.";
    }
    if report.method() == Method::Induction {
        text += "\nVerified by induction: a call already seen to work was not run again.";
    }
    text
}

/// A line on what was tried, if that was more than one size.
fn cases_passed(report: &Report) -> Option<String> {
    let is_sized = |case: &&Outcome| !matches!(case.case, CaseKind::Extra(_));
    let puzzles = || {
        report
            .cases
            .iter()
            .filter(is_sized)
            .map(|case| &case.puzzle)
    };
    let mut sizes: Vec<u8> = puzzles().map(|puzzle| puzzle.disks()).collect();
    sizes.sort_unstable();
    sizes.dedup();
    if sizes.len() < 2 {
        return None;
    }
    let mut text = format!("Right for {} disks", range_or_series(&sizes));
    if report.demands.any_start {
        text += ", also from scattered starts";
    }
    let towers = puzzles().filter(|puzzle| puzzle.from.is_some()).count();
    if report.solver().is_some() && towers > sizes.len() {
        text += ", and between every pair of pegs";
    }
    let extra_cases = report.cases.len() - puzzles().count();
    if extra_cases > 0 {
        text += &format!(", and in {}", count(extra_cases as u64, "more case"));
    }
    Some(text + ".\n")
}

/// The sizes are distinct and in order.
fn range_or_series(sizes: &[u8]) -> String {
    match *sizes {
        [first, _, .., last] if usize::from(last - first) + 1 == sizes.len() => {
            format!("{first} to {last}")
        }
        _ => series(sizes.iter().map(u8::to_string), "and"),
    }
}

/// What is known of a loop that no repair mends.
pub fn loop_pass(report: &Report) -> Option<String> {
    if report
        .diagnosis()
        .is_some_and(|diagnosis| diagnosis.repair.is_some())
    {
        return None;
    }
    let pass = report.solver()?.explanation.pass.as_ref()?;
    let line = report.locate(Place::line(pass.line));
    let mut text = format!(
        "The wrong move is made in round {} of the loop that starts in {line}",
        pass.number
    );
    if !pass.variables.is_empty() {
        let values = pass
            .variables
            .iter()
            .map(|(name, value)| format!("{name} = {value}"));
        text += &format!(", with {}", series(values, "and"));
    }
    Some(text + ". Compare that move with the board: which disk can move now, and where to?")
}

#[cfg(test)]
mod tests {
    use super::range_or_series;

    #[test]
    fn only_three_or_more_sizes_without_a_gap_are_a_range() {
        assert_eq!(range_or_series(&[1, 2, 3]), "1 to 3");
        assert_eq!(range_or_series(&[1, 2]), "1 and 2");
        assert_eq!(range_or_series(&[1, 2, 4]), "1, 2 and 4");
    }
}
