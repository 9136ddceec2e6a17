//! What is handed back to a student.

use super::one_line;
use super::summary::out_of;
use crate::check::{Report, Work};
use crate::grade::{Class, PartMark, PartResult, StudentMark};
use crate::judge::Verdict;
use crate::view::{Look, Tone, paint, report, unpainted};
use crate::words::{capitalised, clipped, series};
use std::collections::HashSet;

pub fn feedback(title: &str, student: &StudentMark, look: Look) -> String {
    let total = match student.score() {
        Some(score) => out_of(Some(score), student.most()),
        None => "no mark yet, since a teacher needs to look".to_owned(),
    };
    let heading = format!("{}\n{}: {total}\n", paint(Tone::Strong, one_line(title)), one_line(&student.name));
    let part = |part: &PartMark| {
        let heading = paint(Tone::Strong, format!("{}: {}", one_line(&part.name), out_of(part.score(), part.most)));
        let heading = if student.parts.len() > 1 { format!("\n{heading}\n") } else { String::new() };
        format!("{heading}\n{}", on_part(part, look))
    };
    std::iter::once(heading).chain(student.parts.iter().map(part)).collect()
}

pub fn on_part(part: &PartMark, look: Look) -> String {
    let reason = match &part.result {
        PartResult::Graded { .. } => None,
        PartResult::Missing { reason } => Some(look.paragraph("", &format!("{}.", capitalised(reason)))),
        PartResult::Doubted { checked, .. } if checked.report.outcome.verdict == Verdict::Unreadable => {
            Some("To be reviewed:\n".to_owned())
        }
        PartResult::Doubted { reason, .. } | PartResult::Unchecked { reason, .. } => {
            Some(look.paragraph("", &format!("To be reviewed: {reason}.")))
        }
    };
    // The student knows the file by their own name for it, not by its place on the teacher's machine.
    let own = part.checked().map(|checked| Report { file: checked.file.clone(), ..Report::clone(&checked.report) });
    let credit = own.as_ref().and_then(|report| credit(part, report)).map(|text| look.paragraph("  ", &text));
    [reason, own.map(|report| report::draw(&report, look)), credit]
        .into_iter()
        .flatten()
        .collect::<Vec<String>>()
        .join("\n")
}

/// How a mark short of the full one came about.
fn credit(part: &PartMark, report: &Report) -> Option<String> {
    part.score().filter(|&score| score < part.most && report.unmet_demand.is_none())?;
    let by_size = report.cases.chunk_by(|a, b| a.puzzle.disks() == b.puzzle.disks());
    let tell = |cases: &[crate::judge::Outcome]| match cases.iter().filter(|case| case.verdict.reaches_goal()).count() {
        0 => None,
        all if all == cases.len() => Some(cases[0].puzzle.disks().to_string()),
        some => Some(format!("{} ({some} of {} pairs of pegs)", cases[0].puzzle.disks(), cases.len())),
    };
    let solved = series(by_size.filter_map(tell), "and");
    let sizes = (!matches!(report.work, Work::List(_)) && !report.outcome.verdict.reaches_goal() && !solved.is_empty())
        .then(|| format!("Sizes solved: {solved}. Each size counts as much as it has disks."));
    let longer = report.wastes_moves().then(|| "The full points are for a shortest solution.".to_owned());
    let is_fixed =
        report.passed() && longer.is_none() && report.solver().is_some_and(|solver| solver.fixed_size.is_some());
    let fixed =
        is_fixed.then(|| "The full points are for a program that takes the number of disks from its user.".to_owned());
    [sizes, longer, fixed].into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}

/// The name and the text of each student's file. Names are legal and distinct on every system.
pub fn feedback_files(class: &Class, look: Look) -> impl Iterator<Item = (String, String)> {
    let mut taken = HashSet::new();
    class.students.iter().map(move |student| {
        let stem = clipped(&student.name, 60).replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), "_");
        let name = |count: usize| if count == 1 { format!("{stem}.txt") } else { format!("{stem} ({count}).txt") };
        let free = (1..).map(name).find(|name| taken.insert(name.to_lowercase())).unwrap_or_default();
        (free, unpainted(&feedback(&class.title, student, look)))
    })
}
