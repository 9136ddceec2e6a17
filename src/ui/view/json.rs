//! A report, for programs. Fields may be added, but never renamed or dropped.

use super::diagnosis::Advice;
use crate::check::{Method, Report};
use crate::code::solver::{Code, Whereabouts};
use crate::moves::list::Assumed;
use crate::puzzle::judge::{CaseKind, Outcome, Place, Problem, ProblemKind, Verdict};
use crate::puzzle::{Goal, Peg};
use serde::Serialize;

pub const SCHEMA: u32 = 1;

#[derive(Serialize)]
pub struct ReportObject<'a> {
    schema: u32,
    file: &'a str,
    language: Option<&'static str>,
    #[serde(flatten)]
    headline: CaseObject<'a>,
    diagnosis: Option<DiagnosisObject>,
    method: Method,
    recursive: Option<bool>,
    fixed_size: Option<u64>,
    assumed: &'a [Assumed],
    remarks: Vec<String>,
}

#[derive(Serialize)]
pub struct CaseObject<'a> {
    verdict: Verdict,
    passed: bool,
    disks: u8,
    pegs: u8,
    from: Option<Peg>,
    to: Option<Peg>,
    moves: u128,
    stated_total: Option<u128>,
    minimum: Option<u128>,
    minimum_proven: bool,
    problem: Option<ProblemObject<'a>>,
    /// The number of a `[[part.case]]`.
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<usize>,
}

#[derive(Serialize)]
struct ProblemObject<'a> {
    kind: ProblemKind,
    #[serde(rename = "move")]
    move_number: Option<u128>,
    #[serde(flatten)]
    place: PlaceObject,
    message: &'a str,
}

#[derive(Serialize)]
struct DiagnosisObject {
    code: Code,
    #[serde(flatten)]
    place: PlaceObject,
    message: String,
    confirmed: bool,
    fix: Option<String>,
}

#[derive(Serialize)]
struct PlaceObject {
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
}

impl PlaceObject {
    fn new(report: &Report, place: Option<Place>) -> Self {
        let whereabouts = place.map(|place| report.locate(place));
        let line = whereabouts.as_ref().map(|whereabouts| whereabouts.line);
        let Whereabouts { file, cell, .. } = whereabouts.unwrap_or_default();
        Self { line, cell, file }
    }
}

impl<'a> CaseObject<'a> {
    pub fn new(
        report: &Report,
        outcome: &'a Outcome,
        problem: Option<&'a Problem>,
        passed: bool,
    ) -> Self {
        let puzzle = &outcome.puzzle;
        let to = match puzzle.goal {
            Goal::Position(_) => None,
            Goal::Any if outcome.verdict.reaches_goal() => {
                outcome.ended_on.or_else(|| Some(puzzle.target()))
            }
            _ => Some(puzzle.target()),
        };
        Self {
            verdict: outcome.verdict,
            passed,
            case: match outcome.case {
                CaseKind::Extra(number) => Some(number),
                _ => None,
            },
            disks: puzzle.disks(),
            pegs: puzzle.rules.peg_count(),
            from: puzzle.from,
            to,
            moves: outcome.moves,
            stated_total: outcome.stated_total,
            minimum: outcome.minimum.map(|minimum| minimum.moves),
            minimum_proven: outcome.minimum.is_some_and(|minimum| minimum.proven),
            problem: problem.map(|problem| ProblemObject {
                kind: problem.kind,
                move_number: problem.move_number,
                place: PlaceObject::new(report, problem.place),
                message: &problem.message,
            }),
        }
    }
}

impl<'a> From<&'a Report> for ReportObject<'a> {
    fn from(report: &'a Report) -> Self {
        let diagnosis = report.diagnosis();
        Self {
            schema: SCHEMA,
            file: &report.file,
            language: report.solver().map(|solver| solver.source.dialect.language),
            fixed_size: report.solver().and_then(|solver| solver.fixed_size),
            headline: CaseObject::new(report, &report.outcome, report.problem(), report.passed()),
            diagnosis: diagnosis.map(|diagnosis| DiagnosisObject {
                code: diagnosis.code(),
                place: PlaceObject::new(report, diagnosis.place),
                message: Advice::of(diagnosis, report).message(),
                confirmed: diagnosis.repair.is_some(),
                fix: diagnosis.fix.clone(),
            }),
            method: report.method(),
            recursive: report.recursive(),
            assumed: report.list().map_or(&[], |list| &list.assumed),
            remarks: report.remarks.iter().map(ToString::to_string).collect(),
        }
    }
}

pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types have only string keys") + "\n"
}
