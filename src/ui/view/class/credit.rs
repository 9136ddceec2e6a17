//! A mark and how it came about, in sentences that a student can check.

use super::words::percent;
use crate::check::{Report, Work};
use crate::grade::{Checked, CreditRule, PartMark, PartResult};
use crate::puzzle::judge::{CaseKind, Outcome, Place, ProblemKind, Verdict};
use crate::system::words::{count, series};

/// As in "7.5 of 10: your program is right but for one slip, in line 6."
pub fn explain(part: &PartMark) -> String {
    let most = part.most;
    match &part.result {
        PartResult::Graded { score, checked } => {
            let mut text = format!("{score} of {most}: {}.", by_its_rule(checked));
            if let Some(share) = checked.late_share.filter(|&share| share < 1.0) {
                text += &format!(
                    " It was handed in late, and so keeps {} of its score.",
                    percent(share)
                );
            }
            text
        }
        PartResult::Marked { score, .. } => {
            format!("{score} of {most}: your teacher set this mark.")
        }
        PartResult::Missing { reason } => format!("0 of {most}: {reason}."),
        // The report gives the reason.
        PartResult::Doubted { checked, .. }
            if checked.report.outcome.verdict == Verdict::Unreadable =>
        {
            "No mark yet, since a teacher needs to look.".to_owned()
        }
        PartResult::Doubted { reason, .. }
        | PartResult::Unchecked { reason, .. }
        | PartResult::Changed { reason, .. } => {
            format!("No mark yet, since a teacher needs to look: {reason}.")
        }
    }
}

fn by_its_rule(Checked { report, credit, .. }: &Checked) -> String {
    let work = if matches!(report.work, Work::List(_)) {
        "your list"
    } else {
        "your program"
    };
    let share = percent(credit.share);
    match credit.rule {
        CreditRule::Solved if credit.share == 1.0 => format!("{work} is right"),
        CreditRule::Solved if report.wastes_moves() => {
            format!("{work} solves the puzzle, but the full points are for a shortest solution")
        }
        CreditRule::Solved => {
            format!(
                "{work} solves the puzzle, but the full points are for one that takes the number of disks from its user"
            )
        }
        CreditRule::OffTask => format!(
            "{work} solves the puzzle, but {}, which earns {share}",
            not_as_asked(report)
        ),
        CreditRule::Mended { slips, share } => {
            format!("{work} is right but for {}", slips_in(report, slips, share))
        }
        CreditRule::NoAttempt => format!("{work} has no solver in it yet"),
        CreditRule::PartlySolved => match cases_solved(report) {
            Some(solved) => format!("{work} is right only for {solved}"),
            None => format!("{work} is not right"),
        },
    }
}

fn not_as_asked(report: &Report) -> &'static str {
    match report.problem().map(|problem| problem.kind) {
        Some(ProblemKind::NotRecursive) => "not by recursion",
        Some(ProblemKind::NotIterative) => "by recursion, where a loop was asked for",
        Some(ProblemKind::WrongTotal) => "does not state its true total",
        Some(ProblemKind::WrongOutput) => "not with the output that was asked for",
        Some(ProblemKind::WrongCall) => "not with the function that was asked for",
        _ => "not in the way that was asked for",
    }
}

fn slips_in(report: &Report, slips: u32, share: f64) -> String {
    let (lines, changes) = report
        .repair()
        .map(|repair| (repair.lines(), repair.changes.len()))
        .unwrap_or_default();
    let places = match report.diagnosis().and_then(|diagnosis| diagnosis.place) {
        Some(place) if changes == 1 => report.locate(place).to_string(),
        _ => series(
            lines
                .into_iter()
                .map(|line| report.locate(Place::line(line)).to_string()),
            "and",
        ),
    };
    if slips == 1 {
        return format!("one slip, in {places}");
    }
    let missing_step = if slips as usize > changes {
        " A step that is missing counts as two."
    } else {
        ""
    };
    format!(
        "{}, in {places}.{missing_step} Each slip keeps {} of the mark",
        count(slips, "slip"),
        percent(share)
    )
}

/// The sizes and cases that a failing solver got right, and what each weighs. None if there are none.
fn cases_solved(report: &Report) -> Option<String> {
    if matches!(report.work, Work::List(_)) {
        return None;
    }
    let describe = |cases: &[Outcome]| {
        let name = match cases[0].case {
            CaseKind::Extra(number) => format!("case {number}"),
            _ => count(cases[0].puzzle.disks(), "disk"),
        };
        match cases
            .iter()
            .filter(|case| case.verdict.reaches_goal())
            .count()
        {
            0 => None,
            solved if solved == cases.len() => Some(name),
            solved => Some(format!(
                "{name} ({solved} of {} pairs of pegs)",
                cases.len()
            )),
        }
    };
    let by_size = report
        .cases
        .chunk_by(|a, b| a.puzzle.disks() == b.puzzle.disks() && a.puzzle.disks() > 0);
    let solved = series(by_size.filter_map(describe), "and");
    let extra_cases = report
        .cases
        .iter()
        .filter(|case| matches!(case.case, CaseKind::Extra(_)));
    let weights = match extra_cases.count() {
        0 => "Each size counts as much as it has disks",
        all if all == report.cases.len() => "Each case counts the same",
        _ => "Each size counts as much as it has disks, and a case as much as the middle size",
    };
    (!solved.is_empty()).then(|| format!("{solved}. {weights}"))
}
