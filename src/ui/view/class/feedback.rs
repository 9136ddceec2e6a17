//! What is handed back to a student.

use super::words::{one_line, out_of, part_heading, percent};
use crate::check::{Report, Work};
use crate::grade::{PartMark, PartResult, StudentMark};
use crate::puzzle::judge::CaseKind;
use crate::puzzle::judge::{Outcome, Verdict};
use crate::system::words::{capitalised, series};
use crate::ui::view::{Tone, Viewport, paint, report};

const NO_MARK: &str = "no mark yet, since a teacher needs to look";
const SET_BY_TEACHER: &str = "Your teacher set this mark.\n";

/// Whether a mark short of the full one comes with the rules that led to it.
#[derive(Clone, Copy, PartialEq)]
pub enum MarkingRules {
    Stated,
    Omitted,
}

pub fn feedback(title: &str, student: &StudentMark, viewport: Viewport) -> String {
    let title = paint(Tone::Strong, one_line(title));
    let total = match student.score() {
        Some(score) => out_of(Some(score), student.most()),
        None => NO_MARK.to_owned(),
    };
    let mut text = format!("{title}\n{}: {total}\n", one_line(&student.name));
    if student.total.is_some() {
        text += &format!("\n{SET_BY_TEACHER}");
    }
    for comment in &student.comments {
        let comment = format!("\nFrom your teacher: {}", comment.replace('\r', ""));
        text += &viewport.paragraph("", &comment);
    }
    let heading = |words: String| format!("{}\n\n", paint(Tone::Strong, words));
    for part in &student.parts {
        text.push('\n');
        if student.total.is_some() {
            // The parts' own marks no longer count.
            text += &heading(one_line(&part.name));
            text.extend(drawn_report(part, viewport));
        } else {
            if student.parts.len() > 1 {
                text += &heading(part_heading(part));
            }
            text += &part_feedback(part, MarkingRules::Stated, viewport);
        }
    }
    text
}

pub fn part_feedback(part: &PartMark, rules: MarkingRules, viewport: Viewport) -> String {
    let mut blocks = Vec::new();
    blocks.extend(why_not_graded(part, viewport));
    blocks.extend(drawn_report(part, viewport));
    let credit = partial_credit(part, rules);
    if !credit.is_empty() {
        blocks.push(viewport.paragraph("  ", &credit.join(" ")));
    }
    blocks.join("\n")
}

fn why_not_graded(part: &PartMark, viewport: Viewport) -> Option<String> {
    Some(match &part.result {
        PartResult::Graded { .. } => return None,
        PartResult::Marked { .. } => SET_BY_TEACHER.to_owned(),
        PartResult::Missing { reason } => {
            viewport.paragraph("", &format!("{}.", capitalised(&reason.to_string())))
        }
        PartResult::Doubted { checked, .. }
            if checked.report.outcome.verdict == Verdict::Unreadable =>
        {
            "To be reviewed:\n".to_owned()
        }
        PartResult::Doubted { reason, .. }
        | PartResult::Unchecked { reason, .. }
        | PartResult::Changed { reason, .. } => {
            viewport.paragraph("", &format!("To be reviewed: {reason}."))
        }
    })
}

/// The student knows the file by their own name for it, not by its place on the teacher's machine.
fn drawn_report(part: &PartMark, viewport: Viewport) -> Option<String> {
    let checked = part.checked()?;
    let renamed = Report {
        file: checked.file.clone(),
        ..Report::clone(&checked.report)
    };
    Some(report::draw(&renamed, viewport))
}

/// Sentences on how a mark short of the full one came about.
fn partial_credit(part: &PartMark, rules: MarkingRules) -> Vec<String> {
    let PartResult::Graded { score, checked } = &part.result else {
        return Vec::new();
    };
    let report = &checked.report;
    if *score >= part.most || report.unmet_demand.is_some() {
        return Vec::new();
    }
    let states_rules = rules == MarkingRules::Stated;
    let mut sentences = Vec::new();
    if let Some(sizes) = sizes_solved(report) {
        let extra_cases = report
            .cases
            .iter()
            .filter(|case| matches!(case.case, CaseKind::Extra(_)));
        let (solved, rule) = match extra_cases.count() {
            0 => ("Sizes solved", "Each size counts as much as it has disks."),
            all if all == report.cases.len() => ("Solved", "Each case counts the same."),
            _ => (
                "Sizes and cases solved",
                "Each size counts as much as it has disks, and a case as much as the middle size.",
            ),
        };
        sentences.push(format!("{solved}: {sizes}."));
        sentences.extend(states_rules.then(|| rule.to_owned()));
    }
    if states_rules && checked.lost_more_than_lateness(*score, part.most) {
        sentences.extend(rule_for_full_points(report).map(str::to_owned));
    }
    if let Some(share) = checked.late_share.filter(|&share| share < 1.0) {
        let kept = percent(share);
        sentences.push(format!(
            "It was handed in late, and so keeps {kept} of its score."
        ));
    }
    sentences
}

/// The sizes that a failing solver got right, if there are any.
fn sizes_solved(report: &Report) -> Option<String> {
    if matches!(report.work, Work::List(_)) || report.outcome.verdict.reaches_goal() {
        return None;
    }
    let describe = |cases: &[Outcome]| {
        let size = match cases[0].case {
            CaseKind::Extra(number) => format!("case {number}"),
            _ => cases[0].puzzle.disks().to_string(),
        };
        let tried = cases.len();
        match cases
            .iter()
            .filter(|case| case.verdict.reaches_goal())
            .count()
        {
            0 => None,
            solved if solved == tried => Some(size),
            solved => Some(format!("{size} ({solved} of {tried} pairs of pegs)")),
        }
    };
    let by_size = report
        .cases
        .chunk_by(|a, b| a.puzzle.disks() == b.puzzle.disks() && a.puzzle.disks() > 0);
    let sizes = series(by_size.filter_map(describe), "and");
    (!sizes.is_empty()).then_some(sizes)
}

fn rule_for_full_points(report: &Report) -> Option<&'static str> {
    let has_fixed_size = report
        .solver()
        .is_some_and(|solver| solver.fixed_size.is_some());
    if report.wastes_moves() {
        Some("The full points are for a shortest solution.")
    } else if report.passed() && has_fixed_size {
        Some("The full points are for a program that takes the number of disks from its user.")
    } else {
        None
    }
}
