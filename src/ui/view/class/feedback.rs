//! What is handed back to a student.

use super::one_line;
use super::summary::out_of;
use crate::check::{Report, Work};
use crate::grade::{PartMark, PartResult, StudentMark};
use crate::puzzle::judge::{Outcome, Verdict};
use crate::system::words::{capitalised, series};
use crate::ui::view::{Tone, Viewport, paint, report};

const NO_MARK: &str = "no mark yet, since a teacher needs to look";

pub fn feedback(title: &str, student: &StudentMark, viewport: Viewport) -> String {
    let total = student.score().map_or(NO_MARK.to_owned(), |score| {
        out_of(Some(score), student.most())
    });
    let heading = format!(
        "{}\n{}: {total}\n",
        paint(Tone::Strong, one_line(title)),
        one_line(&student.name)
    );
    let comments = student.comments.iter().map(|comment| {
        viewport.paragraph(
            "",
            &format!("\nFrom your teacher: {}", comment.replace('\r', "")),
        )
    });
    let settled = student
        .total
        .map(|_| "\nYour teacher set this mark.\n".to_owned());
    let part = |part: &PartMark| match (student.total, student.parts.len()) {
        (Some(_), _) => {
            format!(
                "\n{}\n\n{}",
                paint(Tone::Strong, one_line(&part.name)),
                found(part, viewport).unwrap_or_default()
            )
        }
        (None, 1) => format!("\n{}", on_part(part, viewport)),
        (None, _) => {
            let heading = paint(
                Tone::Strong,
                format!(
                    "{}: {}",
                    one_line(&part.name),
                    out_of(part.score(), part.most)
                ),
            );
            format!("\n{heading}\n\n{}", on_part(part, viewport))
        }
    };
    std::iter::once(heading)
        .chain(settled)
        .chain(comments)
        .chain(student.parts.iter().map(part))
        .collect()
}

pub fn on_part(part: &PartMark, viewport: Viewport) -> String {
    account(part, true, viewport)
}

/// What became of a part, and perhaps the rules behind a mark short of the full one.
pub fn account(part: &PartMark, tells_rules: bool, viewport: Viewport) -> String {
    let reason = match &part.result {
        PartResult::Graded { .. } => None,
        PartResult::Marked { .. } => Some("Your teacher set this mark.\n".to_owned()),
        PartResult::Missing { reason } => {
            Some(viewport.paragraph("", &format!("{}.", capitalised(reason))))
        }
        PartResult::Doubted { checked, .. }
            if checked.report.outcome.verdict == Verdict::Unreadable =>
        {
            Some("To be reviewed:\n".to_owned())
        }
        PartResult::Doubted { reason, .. }
        | PartResult::Unchecked { reason, .. }
        | PartResult::Changed { reason, .. } => {
            Some(viewport.paragraph("", &format!("To be reviewed: {reason}.")))
        }
    };
    let credit = credit(part, tells_rules).map(|text| viewport.paragraph("  ", &text));
    [reason, found(part, viewport), credit]
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join("\n")
}

/// The student knows the file by their own name for it, not by its place on the teacher's machine.
fn found(part: &PartMark, viewport: Viewport) -> Option<String> {
    part.checked().map(|checked| {
        report::draw(
            &Report {
                file: checked.file.clone(),
                ..Report::clone(&checked.report)
            },
            viewport,
        )
    })
}

pub fn percent(share: f64) -> String {
    format!("{}%", (share * 1000.0).round() / 10.0)
}

/// How a mark short of the full one came about.
fn credit(part: &PartMark, tells_rules: bool) -> Option<String> {
    let PartResult::Graded { score, checked } = &part.result else {
        return None;
    };
    let report = Some(&checked.report)
        .filter(|report| *score < part.most && report.unmet_demand.is_none())?;
    let by_size = report
        .cases
        .chunk_by(|a, b| a.puzzle.disks() == b.puzzle.disks());
    let tell = |cases: &[Outcome]| match cases
        .iter()
        .filter(|case| case.verdict.reaches_goal())
        .count()
    {
        0 => None,
        all if all == cases.len() => Some(cases[0].puzzle.disks().to_string()),
        some => Some(format!(
            "{} ({some} of {} pairs of pegs)",
            cases[0].puzzle.disks(),
            cases.len()
        )),
    };
    let solved = series(by_size.filter_map(tell), "and");
    let has_sizes = !matches!(report.work, Work::List(_))
        && !report.outcome.verdict.reaches_goal()
        && !solved.is_empty();
    let late = checked.late_share.filter(|&share| share < 1.0);
    let is_fixed = report.passed()
        && !report.wastes_moves()
        && report
            .solver()
            .is_some_and(|solver| solver.fixed_size.is_some());
    let rules = [
        (has_sizes, "Each size counts as much as it has disks."),
        (
            report.wastes_moves() && checked.lost_more_than_lateness(*score, part.most),
            "The full points are for a shortest solution.",
        ),
        (
            is_fixed && checked.lost_more_than_lateness(*score, part.most),
            "The full points are for a program that takes the number of disks from its user.",
        ),
    ];
    let rules = rules
        .into_iter()
        .filter(|&(applies, _)| applies && tells_rules)
        .map(|(_, rule)| rule.to_owned());
    let late = late.map(|share| {
        format!(
            "It was handed in late, and so keeps {} of its score.",
            percent(share)
        )
    });
    has_sizes
        .then(|| format!("Sizes solved: {solved}."))
        .into_iter()
        .chain(rules)
        .chain(late)
        .reduce(|first, second| format!("{first} {second}"))
}
