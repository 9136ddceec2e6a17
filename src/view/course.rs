//! Lessons, hints and progress.

use super::table::{self, Align};
use super::{Look, Tone, inert, paint, report};
use crate::check::Report;
use crate::course::{Course, Kind, Lesson, Stage};
use crate::judge::Verdict;

pub fn progress(course: &Course, look: Look) -> String {
    let sign = |lesson: &Lesson| match course.stage(lesson) {
        Stage::Passed => paint(Tone::Good, look.pick("●", "#")),
        _ if lesson.number == course.lesson().number => paint(Tone::Caution, look.pick("◉", ">")),
        _ => paint(Tone::Faint, look.pick("○", "-")),
    };
    let passed = course.lessons.iter().filter(|lesson| course.stage(lesson) == Stage::Passed).count();
    format!("{}  {passed} of {} passed\n", course.lessons.iter().map(sign).collect::<String>(), course.lessons.len())
}

pub fn lesson(course: &Course, look: Look) -> String {
    let Lesson { number, title, text, task, .. } = course.lesson();
    format!(
        "{}   {}\n{}\n{}\n",
        paint(Tone::Strong, format!("Lesson {number}: {title}")),
        progress(course, look),
        look.paragraph("", text),
        paint(Tone::Strong, look.paragraph("", &format!("Your task: {task}")).trim_end()),
    )
}

pub fn list(course: &Course, look: Look) -> String {
    let row = |lesson: &Lesson| {
        let stage = match course.stage(lesson) {
            Stage::Passed => paint(Tone::Good, "passed"),
            Stage::Skipped => paint(Tone::Caution, "skipped"),
            Stage::Open => String::new(),
        };
        let pointer = if lesson.number == course.lesson().number { look.pick("→", ">") } else { " " };
        vec![format!("{pointer} {:>2}", lesson.number), lesson.name().to_owned(), lesson.title.clone(), stage]
    };
    let columns = ["", "name", "lesson", ""].map(|title| (title, Align::Left));
    format!("{}\n{}", table::draw("", &columns, course.lessons.iter().map(row)), progress(course, look))
}

/// All that were revealed, since each builds on the one before.
pub fn hints(course: &Course, look: Look) -> String {
    let hints = &course.lesson().hints;
    let hint =
        |(number, hint): (usize, &String)| look.paragraph("", &format!("Hint {number} of {}: {hint}", hints.len()));
    (1..).zip(hints).take(course.hints_shown()).map(hint).collect()
}

pub fn solution(lesson: &Lesson, look: Look) -> String {
    let lines: String = match lesson.kind {
        Kind::ByHand => {
            let stage = |stage: &str| {
                let (comment, moves) = stage.trim().split_once('\n').unwrap_or_default();
                format!("  {comment}\n    {}\n", paint(Tone::Command, moves.replace('\n', ", ")))
            };
            lesson.solution.split('#').skip(1).map(stage).collect()
        }
        _ => lesson
            .solution
            .lines()
            .map(|line| format!("{}\n", paint(Tone::Command, format!("  {line}").trim_end())))
            .collect(),
    };
    format!("A worked solution:\n\n{lines}\n{}", look.paragraph("", &lesson.afterword))
}

pub fn verdict(course: &Course, report: &Report, is_untouched: bool, look: Look) -> String {
    let lesson = course.lesson();
    if report.passed() {
        let waste =
            report.problem().map(|problem| look.paragraph("  ", &format!("It could be shorter: {}.", problem.message)));
        let passed = paint(Tone::Good, format!("Lesson {} passed!", lesson.number));
        return format!(
            "{} {passed}   {}{}\n{}",
            look.tick(),
            progress(course, look),
            waste.unwrap_or_default(),
            solution(lesson, look)
        );
    }
    match (lesson.kind, report.problem()) {
        (Kind::Functions, Some(problem)) => {
            let message = look.paragraph("  ", &problem.message);
            format!(
                "{} {} is not right yet\n\n{message}{}",
                look.cross(),
                inert(&report.file),
                report::pointer(report, look).concat()
            )
        }
        (Kind::ByHand, _) if is_untouched => format!(
            "{} {} has no moves yet\n\n{}",
            look.cross(),
            lesson.file,
            look.paragraph("  ", "Write one on each line, as in A C, or run hanoi learn at a terminal and play.")
        ),
        _ if report.outcome.verdict == Verdict::Illegal && !lesson.pitfall.is_empty() => {
            format!("{}\n{}", report::draw(report, look), look.paragraph("  ", &lesson.pitfall))
        }
        _ => report::draw(report, look),
    }
}
