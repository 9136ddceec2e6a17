//! What is handed back to a student. It begins with the mark.

use super::credit;
use super::words::one_line;
use crate::check::{Remark, Report, Work};
use crate::code::solver::RunRemark;
use crate::grade::{PartMark, Standing, StudentMark};
use crate::puzzle::judge::Verdict;
use crate::ui::view::{Tone, Viewport, paint, report};

pub fn feedback(title: &str, student: &StudentMark, viewport: Viewport) -> String {
    let paragraph = |text: &str| viewport.paragraph("", text);
    let heading = |words: &str| format!("{}\n", paint(Tone::Strong, one_line(words)));
    let most = student.most();
    let mark = match (student.total, student.score(), &student.parts[..]) {
        (Some(total), ..) => format!("{total} of {most}: your teacher set this mark."),
        (None, _, [only]) => credit::explain(only),
        (None, Some(score), _) => format!("{score} of {most}: the sum of the parts below."),
        (None, None, _) => "No mark yet, since a teacher needs to look.".to_owned(),
    };
    let mut blocks =
        vec![paragraph(&mark) + heading(&format!("{title}, {}", student.name)).as_str()];
    for comment in &student.comments {
        blocks.push(paragraph(&format!(
            "From your teacher: {}",
            comment.replace('\r', "")
        )));
    }
    for part in &student.parts {
        let report = match student.total {
            Some(total) => drawn_report(part, Some(total < most), viewport),
            None if student.parts.len() == 1 => own_report(part, viewport),
            None => Some(part_feedback(part, viewport)),
        };
        if let Some(report) = report {
            blocks.extend((student.parts.len() > 1).then(|| heading(&part.name)));
            blocks.push(report);
        }
    }
    blocks.join("\n")
}

pub fn part_feedback(part: &PartMark, viewport: Viewport) -> String {
    let mut blocks = vec![viewport.paragraph("", &credit::explain(part))];
    blocks.extend(own_report(part, viewport));
    blocks.join("\n")
}

fn own_report(part: &PartMark, viewport: Viewport) -> Option<String> {
    let by_hand = part.score().filter(|_| part.standing() == Standing::Marked);
    drawn_report(part, by_hand.map(|score| score < part.most), viewport)
}

/// `teacher_took_points` is given for a mark that was set by hand. A report that would contradict it is left out.
fn drawn_report(
    part: &PartMark,
    teacher_took_points: Option<bool>,
    viewport: Viewport,
) -> Option<String> {
    let checked = part.checked()?;
    let has_a_verdict = checked.report.outcome.verdict != Verdict::Unreadable;
    let agrees = |took_points: bool| has_a_verdict && took_points != checked.report.passed();
    if teacher_took_points.is_some_and(|took_points| !agrees(took_points)) {
        return None;
    }
    // The student knows the file by their own name for it, not by its place on the teacher's machine.
    let mut shown = Report {
        file: checked.file.clone(),
        ..Report::clone(&checked.report)
    };
    drop_what_does_not_matter(&mut shown);
    Some(report::draw(&shown, viewport))
}

/// How the tool ran a program matters only to a student who wants to see its failure for themselves.
fn drop_what_does_not_matter(report: &mut Report) {
    let (has_passed, disks) = (report.passed(), report.outcome.puzzle.disks());
    report.remarks.retain(|remark| match remark {
        Remark::Run(RunRemark::SizeWrittenIn { size, .. }) => {
            !has_passed && *size != i64::from(disks)
        }
        Remark::Run(
            RunRemark::Called(_)
            | RunRemark::CommandLine(_)
            | RunRemark::Answered(_)
            | RunRemark::MovesFrom(_),
        ) => !has_passed,
        _ => true,
    });
    let is_about_its_moves = !has_passed && report.outcome.verdict != Verdict::Error;
    if let (Work::Solver(work), false) = (&mut report.work, is_about_its_moves) {
        work.reading = None;
    }
}
