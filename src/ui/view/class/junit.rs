//! Marks for a CI system: a suite for each student, and a case for each part.

use super::feedback::part_feedback;
use super::summary::{cause, verdict};
use super::words::{one_line, out_of};
use crate::grade::{Class, PartMark, Standing};
use crate::ui::view::{Viewport, templates, unpainted};
use serde::Serialize;
use std::collections::HashSet;

#[derive(Serialize)]
struct JunitReport {
    name: String,
    counts: JunitCounts,
    suites: Vec<JunitSuite>,
}

#[derive(Serialize)]
struct JunitSuite {
    name: String,
    counts: JunitCounts,
    cases: Vec<JunitCase>,
}

#[derive(Serialize)]
struct JunitCase {
    name: String,
    mark: String,
    problem: Option<JunitProblem>,
}

#[derive(Serialize)]
struct JunitProblem {
    tag: JunitTag,
    verdict: String,
    cause: String,
    feedback: String,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
enum JunitTag {
    /// Short of full marks.
    Failure,
    /// Up for review.
    Error,
}

#[derive(Default, Serialize)]
struct JunitCounts {
    tests: usize,
    failures: usize,
    errors: usize,
}

impl JunitCounts {
    fn of<'a>(cases: impl IntoIterator<Item = &'a JunitCase>) -> Self {
        let mut counts = Self::default();
        for case in cases {
            counts.tests += 1;
            match case.problem.as_ref().map(|problem| problem.tag) {
                Some(JunitTag::Failure) => counts.failures += 1,
                Some(JunitTag::Error) => counts.errors += 1,
                None => {}
            }
        }
        counts
    }
}

pub fn junit(class: &Class, viewport: Viewport) -> String {
    // GitLab drops a case whose name it has seen.
    let mut taken = HashSet::new();
    let mut suites = Vec::new();
    for student in &class.students {
        let mut cases = Vec::new();
        for part in &student.parts {
            let mut name = one_line(&format!("{}: {}", student.name, part.name));
            while !taken.insert(name.clone()) {
                name.push('+');
            }
            cases.push(JunitCase {
                name,
                mark: out_of(part.score(), part.most),
                problem: problem(part, viewport),
            });
        }
        suites.push(JunitSuite {
            name: one_line(&student.name),
            counts: JunitCounts::of(&cases),
            cases,
        });
    }
    let report = JunitReport {
        name: one_line(&class.title),
        counts: JunitCounts::of(suites.iter().flat_map(|suite| &suite.cases)),
        suites,
    };
    templates::render("junit.xml", &report)
}

fn problem(part: &PartMark, viewport: Viewport) -> Option<JunitProblem> {
    if part.is_full() {
        return None;
    }
    Some(JunitProblem {
        tag: match part.standing() {
            Standing::Review => JunitTag::Error,
            _ => JunitTag::Failure,
        },
        verdict: verdict(part),
        cause: one_line(&cause(part)),
        feedback: unpainted(&part_feedback(part, viewport)),
    })
}
