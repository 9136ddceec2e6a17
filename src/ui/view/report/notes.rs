//! What a report adds to its verdict.

use crate::check::{Remark, Report};
use crate::code::solver::RunRemark;
use crate::moves::list::{Assumed, Reading};
use crate::puzzle::judge::{ProblemKind, Verdict};
use crate::system::words::{count, series};

/// About the work. None of it bears on the verdict.
pub fn notes(report: &Report) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(reading) = report.list().and_then(|list| list.reading.as_ref()) {
        notes.push(how_it_was_read(reading));
        notes.extend(assumptions(report));
    }
    let remarks = report
        .remarks
        .iter()
        .filter(|remark| !is_about_the_tool(remark));
    notes.extend(remarks.map(ToString::to_string));
    notes
}

/// Only for a learner who wants to see a failure for themselves. After a pass they would take it for a fault.
pub fn how_it_was_run(report: &Report) -> Option<String> {
    if report.passed() || report.outcome.kind() == Some(ProblemKind::Syntax) {
        return None;
    }
    let disks = i64::from(report.outcome.puzzle.disks());
    let remarks = report.remarks.iter().filter(|remark| match remark {
        Remark::Run(RunRemark::SizeWrittenIn { size, .. }) => *size != disks,
        _ => is_about_the_tool(remark),
    });
    let mut sentences = Vec::from_iter(remarks.map(ToString::to_string));
    // A repair shows that the moves were read rightly.
    let may_be_misread = report.repair().is_none() && report.outcome.verdict != Verdict::Error;
    let reading = report.solver().and_then(|solver| solver.reading.as_ref());
    sentences.extend(reading.filter(|_| may_be_misread).map(how_it_was_read));
    (!sentences.is_empty()).then(|| format!("How it was tested: {}", sentences.join(" ")))
}

fn is_about_the_tool(remark: &Remark) -> bool {
    use RunRemark::*;
    matches!(
        remark,
        Remark::SpareBeforeGoal
            | Remark::Run(
                SizeWrittenIn { .. }
                    | Called(_)
                    | CommandLine(_)
                    | Answered(_)
                    | MovesFrom(_)
                    | OnlyCandidate { .. }
                    | OrderFromNames { .. }
            )
    )
}

fn how_it_was_read(reading: &Reading) -> String {
    let passed_over = match reading.lines_passed_over {
        0 => String::new(),
        1 => " 1 line was passed over.".to_owned(),
        lines => format!(" {} were passed over.", count(lines, "line")),
    };
    format!(
        "The first move, \"{}\", was read as: {}.{passed_over}",
        reading.first_move_as_written, reading.first_move_as_understood
    )
}

fn assumptions(report: &Report) -> Option<String> {
    let assumed = &report.list()?.assumed;
    if assumed.is_empty() || report.outcome.verdict == Verdict::Unreadable {
        return None;
    }
    let (puzzle, names) = (&report.outcome.puzzle, &report.names);
    let value = |part: &Assumed| match part {
        Assumed::Disks => count(puzzle.disks(), "disk"),
        Assumed::From => format!("the start {}", names.list(puzzle.from.into_iter(), "or")),
        Assumed::To => format!("the goal {}", names.list(puzzle.goal_pegs(), "or")),
    };
    let option = |part: &Assumed| match part {
        Assumed::Disks => "--disks",
        Assumed::From => "--from",
        Assumed::To => "--to",
    };
    Some(format!(
        "Assumed from the moves: {}. To insist, give {}.",
        series(assumed.iter().map(value), "and"),
        series(assumed.iter().map(option).map(str::to_owned), "or")
    ))
}
