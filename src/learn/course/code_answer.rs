//! Checks and runs a learner's code for a lesson.

use super::{CourseLanguage, Lesson, LessonKind};
use crate::check::diagnose::{self, Nesting};
use crate::check::{Extent, Preview, Report, Settings, Work, solver};
use crate::code::language::python;
use crate::code::language::rhai::{self, Proxy};
use crate::code::solver::{RunMode, RunOptions, Solver, TraceMode};
use crate::code::trace::{Call, Recording, TraceValue};
use crate::puzzle::judge::{Place, Problem, ProblemKind, Verdict};
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::system::process::Cancel;
use anyhow::{Context, Result};
use std::path::Path;

/// How many moves are recorded past a fault, for the stepper to show.
const MOVES_AFTER_A_PROBLEM: usize = 1_000;
/// The function that the helper of a `Functions` lesson defines.
const CHECK: &str = "lesson_check";
/// A function that the tool adds, to make one call of the learner's.
const PROBE: &str = "lesson_probe";

/// A learner's file, to be run as its lesson says.
pub struct CodeAnswer<'a> {
    pub lesson: &'a Lesson,
    pub path: &'a Path,
    /// What to run in place of that file's text.
    pub stand_in: Option<&'a str>,
    /// Only its sandbox counts, and whether it skips the repair.
    pub options: &'a Settings,
    pub cancel: &'a Cancel,
}

impl CodeAnswer<'_> {
    pub fn check(&self, preview: Preview) -> Result<Report> {
        let (lesson, mut last) = (self.lesson, None);
        if lesson.kind == LessonKind::Functions {
            let (mut report, _) = self.call(CHECK, &lesson.helper)?;
            if report.passed() {
                report.unmet_demand = self.unmet_recursion_demand()?;
            } else if rhai::HAS_A_SMALL_STACK
                && lesson.language == CourseLanguage::Rhai
                && report.outcome.kind() == Some(ProblemKind::TooDeep)
                && let Some(call) = self.failing_call()?
                && let Some(&TraceValue::Number(disks)) = call.arguments.first()
            {
                rhai::excuse_depth(disks)?;
            }
            return Ok(report);
        }
        for settings in lesson.checks()? {
            let settings = Settings {
                skips_repair: self.options.skips_repair,
                ..settings
            };
            let solver = self.open(&settings, &lesson.helper)?;
            let report = solver::check(&*solver, &settings, Extent::FirstFailure, preview)?;
            let (report, _) = without_helper(&*solver, (report, Recording::default()));
            if !last.insert(report).passed() {
                break;
            }
        }
        last.context("a lesson has a check")
    }

    /// Runs the case that fails, or else a small one. `checked` spares a second search for a repair.
    pub fn run(&self, checked: Option<Report>) -> Result<(Report, Recording)> {
        let lesson = self.lesson;
        if lesson.kind == LessonKind::Functions {
            let calls: Vec<&str> = lesson
                .recursion_demands
                .iter()
                .map(|demand| demand.call.as_str())
                .collect();
            let call = self
                .failing_call()?
                .map_or_else(|| calls.join("; "), |call| call.to_string());
            let (mut report, recording) = self.call(PROBE, &self.probe(&call))?;
            // No disk is meant to move, so an unfinished puzzle is no fault.
            if report.outcome.verdict == Verdict::Unfinished {
                report.outcome.problem = None;
            }
            return Ok((report, recording));
        }
        let checked = checked.map_or_else(|| self.check(&|_| {}), Ok)?;
        let own = lesson.checks()?.pop().unwrap_or_default();
        let settings = Settings {
            entry: own.entry,
            puzzle: own.puzzle,
            ..Settings::default()
        };
        let solver = self.open(&settings, &lesson.helper)?;
        let run = match checked.outcome.verdict {
            Verdict::Optimal => solver::run(&*solver, small_puzzle(lesson)?, &settings)?,
            _ => (
                checked.clone(),
                solver::record(&*solver, &checked, MOVES_AFTER_A_PROBLEM),
            ),
        };
        Ok(without_helper(&*solver, run))
    }

    fn open(&self, settings: &Settings, helper: &str) -> Result<Box<dyn Solver>> {
        let name = self.lesson.file;
        let settings = Settings {
            sandbox: self.options.sandbox.clone(),
            ..settings.clone()
        };
        let run_options = settings.run_options(small_puzzle(self.lesson)?, self.cancel);
        let helped = RunOptions {
            appendix: helper.to_owned(),
            ..run_options.clone()
        };
        if self.lesson.language == CourseLanguage::Python {
            return python::open_lesson(self.path, name, self.stand_in, &helped);
        }
        let source = match self.stand_in {
            Some(text) => rhai::source(name, text),
            None => rhai::source(name, rhai::read(self.path)?.text()),
        };
        let script = Proxy::open(source, &run_options)?;
        // A bracket that was left open would swallow the helper, and the error would be found there.
        let is_enough = helper.is_empty() || !script.is_readable();
        Ok(Box::new(if is_enough {
            script
        } else {
            Proxy::open(script.source().clone(), &helped)?
        }))
    }

    fn open_at(&self, entry: &str, helper: &str) -> Result<Box<dyn Solver>> {
        self.open(
            &Settings {
                entry: Some(entry.to_owned()),
                ..Settings::default()
            },
            helper,
        )
    }

    /// Runs a function of the lesson's own, which moves nothing.
    fn call(&self, entry: &str, helper: &str) -> Result<(Report, Recording)> {
        let solver = self.open_at(entry, helper)?;
        let puzzle = PuzzleOptions::default().puzzle(if entry == PROBE { 3 } else { 0 })?;
        let (report, mut recording) =
            solver::report_errors(&*solver, solver.run(puzzle, RunMode::Recorded)?)?;
        recording.trace = match entry {
            PROBE => solver
                .observe(puzzle, TraceMode::Explaining)
                .map(|seen| seen.trace),
            _ => None,
        };
        Ok(without_helper(&*solver, (report, recording)))
    }

    /// In a lesson of functions that gives a wrong result or an error: the last call that its check makes.
    pub fn failing_call(&self) -> Result<Option<Call>> {
        let solver = self.open_at(CHECK, &self.lesson.helper)?;
        let seen = solver.observe(
            PuzzleOptions::default().puzzle(0)?,
            TraceMode::Showing { moves: None },
        );
        let Some(seen) = seen.filter(|seen| seen.failure.is_some()) else {
            return Ok(None);
        };
        let is_ours = |call: &&Call| ["", CHECK].contains(&call.function.as_str());
        let made_by_us = seen
            .trace
            .calls
            .iter()
            .filter(is_ours)
            .flat_map(|call| seen.trace.callees(call));
        Ok(made_by_us.filter(|call| !is_ours(call)).last().cloned())
    }

    fn probe(&self, call: &str) -> String {
        match self.lesson.language {
            CourseLanguage::Rhai => format!("fn {PROBE}(n, to) {{ {call}; }}"),
            CourseLanguage::Python => format!("def {PROBE}(n, to): {call}"),
        }
    }

    fn unmet_recursion_demand(&self) -> Result<Option<Problem>> {
        for demand in &self.lesson.recursion_demands {
            let solver = self.open_at(PROBE, &self.probe(&demand.call))?;
            if diagnose::is_recursive(&*solver, &small_puzzle(self.lesson)?, Nesting::OfCalls)
                == Some(!demand.recurses)
            {
                let kind = if demand.recurses {
                    ProblemKind::NotRecursive
                } else {
                    ProblemKind::NotIterative
                };
                return Ok(Some(Problem::new(kind, &demand.otherwise)));
            }
        }
        Ok(None)
    }
}

/// The lesson's one size, or else 3 disks.
pub fn small_puzzle(lesson: &Lesson) -> Result<Puzzle> {
    let options = lesson
        .checks()?
        .into_iter()
        .next()
        .unwrap_or_default()
        .puzzle;
    Ok(options.puzzle(options.size().ok().flatten().unwrap_or(3))?)
}

/// The helper would give the next lesson away, so nothing shows it or points into it.
fn without_helper(
    solver: &dyn Solver,
    (mut report, mut recording): (Report, Recording),
) -> (Report, Recording) {
    let last_line = solver.source().text().lines().count() as u64;
    let is_own = |place: &Place| place.line <= last_line;
    let moves_a_disk = solver
        .source()
        .tokens()
        .iter()
        .any(|token| token.word(solver.source().text()) == "move_disk");
    if let Some(problem) = &mut report.outcome.problem {
        problem.place = problem.place.filter(is_own);
        if problem.kind == ProblemKind::NoMoves && !moves_a_disk {
            problem.message = "the script made no move: a disk is moved with move_disk".to_owned();
        }
    }
    if let Work::Solver(solver) = &mut report.work {
        solver
            .explanation
            .diagnosis
            .take_if(|diagnosis| diagnosis.place.is_some_and(|place| !is_own(&place)));
    }
    let helpers: Vec<&str> = solver
        .profile()
        .functions
        .iter()
        .filter(|function| !is_own(&function.place))
        .map(|function| function.name.as_str())
        .collect();
    if let Some(trace) = &mut recording.trace {
        trace.hide_beyond(last_line, |call| {
            helpers.contains(&call.function.as_str()) && call.site.is_none_or(|site| !is_own(&site))
        });
    }
    (report, recording)
}
