//! Marks for programs: one student's line of JSON, and Gradescope's results.

use super::feedback::part_feedback;
use crate::grade::{PartMark, Points, Standing, StudentMark};
use crate::ui::view::json::{self, CaseObject, ReportObject, SCHEMA};
use crate::ui::view::{Viewport, unpainted};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
struct StudentObject<'a> {
    schema: u32,
    student: &'a str,
    status: Standing,
    score: Option<Points>,
    max_score: Points,
    reason: Option<String>,
    late: bool,
    comments: &'a [String],
    alike: &'a [&'a str],
    parts: Vec<PartObject<'a>>,
}

#[derive(Serialize)]
struct PartObject<'a> {
    name: &'a str,
    status: Standing,
    score: Option<Points>,
    max_score: Points,
    reason: Option<String>,
    slips: Option<u32>,
    suggested: Option<Points>,
    verdict: Option<ReportObject<'a>>,
    cases: Vec<CaseObject<'a>>,
    command: Option<&'a str>,
    /// Whether each lesson passes, by its number.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    lessons: BTreeMap<usize, bool>,
}

impl<'a> From<&'a PartMark> for PartObject<'a> {
    fn from(part: &'a PartMark) -> Self {
        let mut cases = Vec::new();
        if let Some(report) = part.report() {
            for case in &report.cases {
                let passed = report.demands.accept(case);
                cases.push(CaseObject::new(report, case, case.problem.as_ref(), passed));
            }
        }
        Self {
            name: &part.name,
            status: part.standing(),
            score: part.score(),
            max_score: part.most,
            reason: part.reason().map(ToString::to_string),
            slips: part.slips(),
            suggested: part.suggested(),
            verdict: part.report().map(ReportObject::from),
            cases,
            command: part.command(),
            lessons: part
                .result
                .lessons()
                .iter()
                .map(|lesson| (lesson.number, lesson.passes()))
                .collect(),
        }
    }
}

/// `alike` are the students whose work shares rare text with this one's.
pub fn json_line(student: &StudentMark, alike: &[&str]) -> String {
    let status = student.standing();
    json::line(&StudentObject {
        schema: SCHEMA,
        student: &student.name,
        status,
        score: student.score(),
        max_score: student.most(),
        reason: student
            .parts
            .iter()
            .find(|part| part.standing() == status)
            .and_then(|part| Some(part.reason()?.to_string())),
        late: student.parts.iter().any(PartMark::is_late),
        comments: &student.comments,
        alike,
        parts: student.parts.iter().map(PartObject::from).collect(),
    })
}

#[derive(Serialize)]
struct GradescopeResults<'a> {
    score: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<&'a str>,
    /// Without it Gradescope takes the output for HTML.
    output_format: &'static str,
    tests: Vec<GradescopeTest<'a>>,
}

#[derive(Serialize)]
struct GradescopeTest<'a> {
    name: &'a str,
    score: Points,
    max_score: Points,
    status: &'static str,
    output: String,
    output_format: &'static str,
}

/// Gradescope knows no mark that is still open, so a part that is up for review shows its suggested score, or 0, and says so.
pub fn gradescope(student: &StudentMark, viewport: Viewport) -> String {
    const NOT_FINAL: &str = "This score is not final: a teacher needs to look at a part of it. Mend what its report names, or ask your teacher.";
    let tests: Vec<GradescopeTest> = student
        .parts
        .iter()
        .map(|part| GradescopeTest {
            name: &part.name,
            score: part.score().or(part.suggested()).unwrap_or(Points::ZERO),
            max_score: part.most,
            status: if part.is_full() { "passed" } else { "failed" },
            output: unpainted(&part_feedback(part, viewport)),
            output_format: "text",
        })
        .collect();
    let output = (student.standing() == Standing::Review).then_some(NOT_FINAL);
    json::line(&GradescopeResults {
        score: tests.iter().map(|test| test.score).sum(),
        output,
        output_format: "text",
        tests,
    })
}

/// Without a results file, Gradescope would show the student a bare failure.
pub fn gradescope_failure(cause: &str) -> String {
    let output = format!(
        "This score is not final: the autograder could not run, which is not your fault. Please tell your teacher.\n\n{cause}"
    );
    json::line(&GradescopeResults {
        score: Points::ZERO,
        output: Some(&output),
        output_format: "text",
        tests: Vec::new(),
    })
}
