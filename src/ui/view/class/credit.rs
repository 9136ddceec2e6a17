//! A mark and how it came about, in sentences that a student can check.

use super::words::percent;
use crate::check::{Report, Work};
use crate::grade::{Checked, CreditRule, LessonMark, PartMark, PartResult};
use crate::puzzle::judge::{CaseKind, Outcome, ProblemKind, Verdict};
use crate::system::words::{count, series};
use crate::ui::view::diagnosis::places_to_change;

/// As in "7.5 of 10: your program is right but for one slip, in line 6."
pub fn explain(part: &PartMark) -> String {
    let most = part.most;
    match &part.result {
        PartResult::Graded { score, checked } => {
            format!(
                "{score} of {most}: {}.{}",
                by_its_rule(checked),
                lateness(checked.late_share)
            )
        }
        PartResult::Course { score, lessons } => {
            format!(
                "{score} of {most}: {}.{}",
                lessons_passed(lessons),
                late_lessons(lessons)
            )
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

fn late_lessons(lessons: &[LessonMark]) -> String {
    let shares = Vec::from_iter(lessons.iter().filter_map(LessonMark::late_share));
    match shares.first() {
        Some(&share) if share < 1.0 => format!(
            " {} of those came late, and each keeps {} of its points.",
            shares.len(),
            percent(share)
        ),
        _ => String::new(),
    }
}

fn lateness(late_share: Option<f64>) -> String {
    match late_share {
        Some(share) if share < 1.0 => format!(
            " It was handed in late, and so keeps {} of its score.",
            percent(share)
        ),
        _ => String::new(),
    }
}

pub fn lessons_passed(lessons: &[LessonMark]) -> String {
    let passed = lessons.iter().filter(|lesson| lesson.passes()).count();
    format!(
        "{passed} of {} passed",
        count(lessons.len() as u64, "lesson")
    )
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
            format!("{work} {}", by_its_repair(report, slips, share))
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

fn by_its_repair(report: &Report, slips: u32, share: f64) -> String {
    let diagnosis = report.diagnosis();
    let places = diagnosis.map_or(String::new(), |found| places_to_change(found, report));
    let mut changes = report
        .repair()
        .into_iter()
        .flat_map(|repair| &repair.changes);
    let missing_step = match changes.any(|change| change.adds_a_step()) {
        true => " A step that is missing, or must be written anew, counts as two.",
        false => "",
    };
    let rule = format!(
        "{missing_step} Each slip keeps {} of the mark",
        percent(share)
    );
    match slips {
        1 => format!("is right but for one slip, in {places}"),
        2 => format!("is right but for 2 slips, in {places}.{rule}"),
        _ => format!("has {slips} slips, in {places}.{rule}"),
    }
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
