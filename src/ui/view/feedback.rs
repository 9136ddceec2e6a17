//! A report as the site shows it: sentences with no layout, and the line to mark in the editor.

use super::{course, inert, report};
use crate::check::Report;
use crate::check::diagnose::Diagnosis;
use crate::code::solver::Code;
use crate::learn::course::{Lesson, LessonKind};
use crate::puzzle::judge::Verdict;
use serde::Serialize;

#[derive(Serialize)]
pub struct Feedback {
    pub passed: bool,
    verdict: Verdict,
    headline: String,
    paragraphs: Vec<String>,
    notes: Vec<String>,
    /// None in a notebook, whose lines are those of a cell.
    line: Option<u64>,
    /// The diagnosis, by its name in `--json`.
    code: Option<Code>,
    /// The diff that mends it.
    fix: Option<String>,
}

impl Feedback {
    pub fn of_report(report: &Report) -> Self {
        let diagnosis = report.diagnosis();
        let place = diagnosis.and_then(|diagnosis| diagnosis.place);
        let place = place
            .or_else(|| report.problem()?.place)
            .map(|place| report.locate(place));
        let notes = report::notes(report)
            .into_iter()
            .chain(report::how_it_was_run(report));
        Self {
            passed: report.passed(),
            verdict: report.outcome.verdict,
            headline: inert(&report::headline(report)),
            paragraphs: report::in_sentences(report),
            notes: notes.map(|note| inert(&note)).collect(),
            line: place
                .filter(|place| place.cell.is_none())
                .map(|place| place.line),
            code: diagnosis.map(Diagnosis::code),
            fix: diagnosis
                .and_then(|diagnosis| diagnosis.fix.as_deref())
                .map(inert),
        }
    }

    /// Before the search for a repair, which may yet change the line.
    pub fn of_verdict(report: &Report) -> Self {
        Self {
            paragraphs: Vec::new(),
            notes: Vec::new(),
            line: None,
            ..Self::of_report(report)
        }
    }

    pub fn of_lesson(lesson: &Lesson, report: &Report) -> Self {
        let mut feedback = Self::of_report(report);
        let pitfall = course::pitfall(lesson, report).map(str::to_owned);
        let message = report
            .problem()
            .map_or(String::new(), |problem| inert(&problem.message));
        match lesson.kind {
            _ if report.passed() => {
                feedback.headline = course::congratulation(lesson);
                feedback.paragraphs = Vec::from_iter(course::remark_on_waste(report));
                feedback.paragraphs.push(lesson.afterword.clone());
                feedback.notes.clear();
                feedback.line = None;
            }
            LessonKind::Prediction => {
                // Its last line asks the open question.
                let (standing, question) = message.rsplit_once('\n').unwrap_or(("", &message));
                feedback.headline = question.to_owned();
                feedback.paragraphs = standing.lines().map(str::to_owned).collect();
                feedback.notes.clear();
            }
            LessonKind::Functions => {
                feedback.headline = format!("{} {}", lesson.file, course::NOT_RIGHT_YET);
                feedback.paragraphs = vec![pitfall.unwrap_or(message)];
                feedback
                    .paragraphs
                    .extend(report::advice_in_sentences(report));
            }
            LessonKind::ByHand | LessonKind::Solver => feedback.paragraphs.extend(pitfall),
        }
        feedback
    }
}
