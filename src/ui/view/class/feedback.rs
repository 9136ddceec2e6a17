//! What is handed back to a student. It begins with the mark.

use super::credit;
use super::words::one_line;
use crate::check::Report;
use crate::grade::{LessonMark, LessonVerdict, PartMark, PartResult, Standing, StudentMark};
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
        vec![paragraph(&mark) + heading(&format!("{title}, {}", student.shown_name())).as_str()];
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
    if let PartResult::Course { lessons, .. } = &part.result {
        return Some(
            lessons
                .iter()
                .map(|lesson| viewport.paragraph("  ", &lesson_line(lesson)))
                .collect(),
        );
    }
    let by_hand = part.score().filter(|_| part.standing() == Standing::Marked);
    drawn_report(part, by_hand.map(|score| score < part.most), viewport)
}

fn lesson_line(
    LessonMark {
        number,
        title,
        verdict,
    }: &LessonMark,
) -> String {
    let verdict = match verdict {
        LessonVerdict::Passed { .. } => "passed".to_owned(),
        LessonVerdict::NotDone => "not done".to_owned(),
        LessonVerdict::Failed { file, message } => {
            format!("{file} does not pass: {}", message.trim_end_matches('.'))
        }
    };
    format!("Lesson {number} ({title}): {verdict}.")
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
    let shown = Report {
        file: checked.file.clone(),
        ..Report::clone(&checked.report)
    };
    Some(report::draw(&shown, viewport))
}
