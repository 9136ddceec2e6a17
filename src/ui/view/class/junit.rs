//! Marks for a CI system: a suite for each student, and a case for each part.

use super::feedback::on_part;
use super::one_line;
use super::summary::{cause, out_of, verdict};
use crate::grade::{Class, PartMark, Standing};
use crate::ui::view::{Viewport, unpainted};
use anyhow::Result;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use std::collections::HashSet;

fn status(part: &PartMark, viewport: Viewport) -> TestCaseStatus {
    if part.is_full() {
        return TestCaseStatus::success();
    }
    let kind = if part.standing() == Standing::Review {
        NonSuccessKind::Error
    } else {
        NonSuccessKind::Failure
    };
    let mut status = TestCaseStatus::non_success(kind);
    status
        .set_type(verdict(part))
        .set_message(one_line(&cause(part)))
        .set_description(unpainted(&on_part(part, viewport)));
    status
}

pub fn junit(class: &Class, viewport: Viewport) -> Result<String> {
    let mut report = Report::new(one_line(&class.title));
    // GitLab drops a case whose name it has seen.
    let mut taken = HashSet::new();
    for student in &class.students {
        let mut suite = TestSuite::new(one_line(&student.name));
        for part in &student.parts {
            let mut name = one_line(&format!("{}: {}", student.name, part.name));
            while !taken.insert(name.clone()) {
                name.push('+');
            }
            let mut case = TestCase::new(name, status(part, viewport));
            case.set_classname(one_line(&student.name))
                .set_system_out(out_of(part.score(), part.most));
            suite.add_test_case(case);
        }
        report.add_test_suite(suite);
    }
    Ok(report.to_string()?)
}
