//! Lessons, hints and progress.

use super::report::Priority;
use super::table::{self, Align};
use super::{Tone, Viewport, inert, paint, report};
use crate::check::Report;
use crate::learn::course::{Course, Lesson, LessonKind, LessonState};
use crate::puzzle::judge::{ProblemKind, Verdict};

pub fn progress(course: &Course, viewport: Viewport) -> String {
    let sign = |lesson: &Lesson| match course.stage(lesson) {
        LessonState::Passed => paint(Tone::Good, viewport.pick("●", "#")),
        _ if lesson.number == course.lesson().number => {
            paint(Tone::Caution, viewport.pick("◉", ">"))
        }
        _ => paint(Tone::Faint, viewport.pick("○", "-")),
    };
    let passed = course
        .lessons
        .iter()
        .filter(|lesson| course.stage(lesson) == LessonState::Passed)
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
        let stage = match course.stage(lesson) {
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
    let lines: String = match lesson.kind {
        LessonKind::ByHand => {
            let stage = |stage: &str| {
                let (comment, moves) = stage.trim().split_once('\n').unwrap_or_default();
                format!(
                    "  {comment}\n    {}\n",
                    paint(Tone::Command, moves.replace('\n', ", "))
                )
            };
            lesson.solution.split('#').skip(1).map(stage).collect()
        }
        LessonKind::Prediction => code(
            &lesson
                .solution
                .lines()
                .filter(|line| !line.starts_with('#'))
                .collect::<Vec<&str>>()
                .join("\n"),
        ),
        LessonKind::Solver | LessonKind::Functions => code(lesson.solution),
    };
    let whole = format!(
        "A worked solution:\n\n{lines}\n{}",
        viewport.paragraph("", &lesson.afterword)
    );
    if whole.lines().count() < viewport.rows || !viewport.is_screen {
        whole
    } else {
        lines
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
    let (lesson, fits) = (course.lesson(), |text: &String| {
        rows.is_none_or(|rows| text.lines().count() <= rows)
    });
    if report.passed() {
        let waste = report.problem().map(|problem| {
            viewport.paragraph("  ", &format!("It could be shorter: {}.", problem.message))
        });
        let passed = paint(Tone::Good, format!("Lesson {} passed!", lesson.number));
        let heading = format!(
            "{} {passed}   {}{}",
            viewport.tick(),
            progress(course, viewport),
            waste.unwrap_or_default()
        );
        let run_options = || {
            format!(
                "{heading}\n{}\nType solution to compare yours with ours.\n",
                viewport.paragraph("", &lesson.afterword)
            )
        };
        return Some(format!(
            "{heading}\n{}",
            solution(
                lesson,
                Viewport {
                    rows: usize::MAX,
                    ..viewport
                }
            )
        ))
        .filter(fits)
        .unwrap_or_else(run_options);
    }
    let not_yet = |what: &str, why: &str| {
        format!(
            "{} {} {what}\n\n{}",
            viewport.cross(),
            inert(&report.file),
            viewport.paragraph("  ", why)
        )
    };
    match (lesson.kind, report.problem()) {
        (LessonKind::Prediction, Some(problem)) => viewport.paragraph("", &problem.message),
        (LessonKind::Functions, Some(problem))
            if matches!(problem.kind, ProblemKind::TooLong | ProblemKind::TooBig)
                && !lesson.pitfall.is_empty() =>
        {
            not_yet("is not right yet", &lesson.pitfall)
        }
        (LessonKind::Functions, Some(problem)) => {
            not_yet("is not right yet", &problem.message)
                + report::line_to_look_at(report, viewport).as_str()
        }
        (LessonKind::ByHand, _) if course.is_untouched() => not_yet(
            "has no moves yet",
            "Write one on each line, as in A C, or run hanoi learn at a terminal and play.",
        ),
        _ => {
            let blocks = fault(&lesson.pitfall, report, viewport);
            let levels = [
                Priority::Aside,
                Priority::Background,
                Priority::OtherBoard,
                Priority::Board,
            ];
            let fitting = levels
                .into_iter()
                .map(|least| report::joined(&blocks, least))
                .find(fits);
            fitting.unwrap_or_else(|| report::joined(&blocks, Priority::Essential))
        }
    }
}

fn fault(pitfall: &str, report: &Report, viewport: Viewport) -> Vec<(Priority, String)> {
    let is_confirmed = report
        .diagnosis()
        .is_some_and(|diagnosis| diagnosis.repair.is_some());
    let has_pitfall =
        report.outcome.verdict == Verdict::Illegal && !pitfall.is_empty() && !is_confirmed;
    let pitfall = has_pitfall.then(|| (Priority::Essential, viewport.paragraph("  ", pitfall)));
    report::blocks(report, viewport)
        .into_iter()
        .chain(pitfall)
        .collect()
}
