//! Lessons, hints and progress.

use super::report::Priority;
use super::table::{self, Align};
use super::{Tone, Viewport, inert, paint, report};
use crate::check::Report;
use crate::learn::course::{Course, Lesson, LessonKind, LessonState};
use crate::puzzle::judge::{ProblemKind, Verdict};

pub const NOT_RIGHT_YET: &str = "is not right yet";

pub fn progress(course: &Course, viewport: Viewport) -> String {
    let sign = |lesson: &Lesson| match course.state_of(lesson) {
        LessonState::Passed => paint(Tone::Good, viewport.pick("●", "#")),
        _ if lesson.number == course.lesson().number => {
            paint(Tone::Caution, viewport.pick("◉", ">"))
        }
        _ => paint(Tone::Faint, viewport.pick("○", "-")),
    };
    let passed = course
        .lessons
        .iter()
        .filter(|lesson| course.state_of(lesson) == LessonState::Passed)
        .count();
    format!(
        "{}  {passed} of {} passed\n",
        course.lessons.iter().map(sign).collect::<String>(),
        course.lessons.len()
    )
}

pub fn lesson(course: &Course, viewport: Viewport) -> String {
    let Lesson {
        number,
        title,
        text,
        task,
        ..
    } = course.lesson();
    let solver = course
        .subject_of_questions()
        .map(|solved| code(solved.solution) + "\n")
        .unwrap_or_default();
    format!(
        "{}   {}\n{}\n{solver}{}\n",
        paint(Tone::Strong, format!("Lesson {number}: {title}")),
        progress(course, viewport),
        viewport.paragraph("", text),
        paint(
            Tone::Strong,
            viewport
                .paragraph("", &format!("Your task: {task}"))
                .trim_end()
        ),
    )
}

pub fn list(course: &Course, viewport: Viewport) -> String {
    let row = |lesson: &Lesson| {
        let stage = match course.state_of(lesson) {
            LessonState::Passed => paint(Tone::Good, "passed"),
            LessonState::Skipped => paint(Tone::Caution, "skipped"),
            LessonState::Open => String::new(),
        };
        let pointer = if lesson.number == course.lesson().number {
            viewport.pick("→", ">")
        } else {
            " "
        };
        vec![
            format!("{pointer} {:>2}", lesson.number),
            lesson.name().to_owned(),
            lesson.title.clone(),
            stage,
        ]
    };
    let columns = ["", "name", "lesson", ""].map(|title| (title, Align::Left));
    format!(
        "{}\n{}",
        table::draw("", &columns, course.lessons.iter().map(row)),
        progress(course, viewport)
    )
}

/// All that were revealed, since each builds on the one before.
pub fn hints(course: &Course, viewport: Viewport) -> String {
    let hints = &course.lesson().hints;
    let hint = |(number, hint): (usize, &String)| {
        viewport.paragraph("", &format!("Hint {number} of {}: {hint}", hints.len()))
    };
    (1..)
        .zip(hints)
        .take(course.hints_shown())
        .map(hint)
        .collect()
}

pub fn solution(lesson: &Lesson, viewport: Viewport) -> String {
    let whole = solution_with_afterword(lesson, viewport);
    if viewport.is_screen && whole.lines().count() >= viewport.rows {
        bare_solution(lesson)
    } else {
        whole
    }
}

fn solution_with_afterword(lesson: &Lesson, viewport: Viewport) -> String {
    let afterword = viewport.paragraph("", &lesson.afterword);
    format!(
        "A worked solution:\n\n{}\n{afterword}",
        bare_solution(lesson)
    )
}

pub fn bare_solution(lesson: &Lesson) -> String {
    match lesson.kind {
        LessonKind::ByHand => {
            // Each stage is a comment, and then its moves.
            let stage = |stage: &str| {
                let (comment, moves) = stage.trim().split_once('\n').unwrap_or_default();
                let moves = paint(Tone::Command, moves.replace('\n', ", "));
                format!("  {comment}\n    {moves}\n")
            };
            lesson.solution.split('#').skip(1).map(stage).collect()
        }
        LessonKind::Prediction => {
            let answers = lesson
                .solution
                .lines()
                .filter(|line| !line.starts_with('#'));
            code(&Vec::from_iter(answers).join("\n"))
        }
        LessonKind::Solver | LessonKind::Functions => code(lesson.solution),
    }
}

fn code(text: &str) -> String {
    text.lines()
        .map(|line| format!("{}\n", paint(Tone::Command, format!("  {line}").trim_end())))
        .collect()
}

/// Where there are only so many `rows`, what matters least is left out.
pub fn verdict(
    course: &Course,
    report: &Report,
    rows: Option<usize>,
    viewport: Viewport,
) -> String {
    if report.passed() {
        return passed(course, report, rows, viewport);
    }
    let lesson = course.lesson();
    let not_yet = |what: &str, why: &str| {
        let (file, why) = (inert(&report.file), viewport.paragraph("  ", why));
        format!("{} {file} {what}\n\n{why}", viewport.cross())
    };
    match (lesson.kind, report.problem()) {
        (LessonKind::Prediction, Some(problem)) => viewport.paragraph("", &problem.message),
        (LessonKind::Functions, Some(problem)) => {
            if let Some(pitfall) = pitfall(lesson, report) {
                return not_yet(NOT_RIGHT_YET, pitfall);
            }
            not_yet(NOT_RIGHT_YET, &problem.message)
                + report::line_to_look_at(report, viewport).as_str()
        }
        (LessonKind::ByHand, _) if course.is_untouched() => not_yet(
            "has no moves yet",
            "Write one on each line, as in A C, or run hanoi learn at a terminal and play.",
        ),
        _ => shortened_report(pitfall(lesson, report), report, rows, viewport),
    }
}

/// The lesson's own remark, where the report alone would mislead.
pub fn pitfall<'a>(lesson: &'a Lesson, report: &Report) -> Option<&'a str> {
    let kind = report.problem().map(|problem| problem.kind);
    let applies = match lesson.kind {
        LessonKind::Functions => matches!(kind, Some(ProblemKind::TooLong | ProblemKind::TooBig)),
        _ => report.outcome.verdict == Verdict::Illegal && report.repair().is_none(),
    };
    (applies && !lesson.pitfall.is_empty()).then_some(&lesson.pitfall)
}

pub fn congratulation(lesson: &Lesson) -> String {
    format!("Lesson {} passed!", lesson.number)
}

/// For an answer that passes.
pub fn remark_on_waste(report: &Report) -> Option<String> {
    Some(format!(
        "It could be shorter: {}.",
        report.problem()?.message
    ))
}

fn fits(text: &str, rows: Option<usize>) -> bool {
    rows.is_none_or(|rows| text.lines().count() <= rows)
}

fn passed(course: &Course, report: &Report, rows: Option<usize>, viewport: Viewport) -> String {
    let lesson = course.lesson();
    let passed = paint(Tone::Good, congratulation(lesson));
    let mut heading = format!(
        "{} {passed}   {}",
        viewport.tick(),
        progress(course, viewport)
    );
    if let Some(remark) = remark_on_waste(report) {
        heading += &viewport.paragraph("  ", &remark);
    }
    let whole = format!("{heading}\n{}", solution_with_afterword(lesson, viewport));
    if fits(&whole, rows) {
        return whole;
    }
    let afterword = viewport.paragraph("", &lesson.afterword);
    format!("{heading}\n{afterword}\nType solution to compare yours with ours.\n")
}

fn shortened_report(
    pitfall: Option<&str>,
    report: &Report,
    rows: Option<usize>,
    viewport: Viewport,
) -> String {
    let mut blocks = report::blocks(report, viewport);
    if let Some(pitfall) = pitfall {
        blocks.add(Priority::Essential, viewport.paragraph("  ", pitfall));
    }
    for least in [
        Priority::Aside,
        Priority::Background,
        Priority::OtherBoard,
        Priority::Board,
    ] {
        let text = blocks.joined(least);
        if fits(&text, rows) {
            return text;
        }
    }
    blocks.joined(Priority::Essential)
}
