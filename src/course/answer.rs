//! Checks and runs a learner's answer to a lesson.

use super::{Kind, Lesson};
use crate::check::{Extent, Preview, Report, Settings, Work, list, solver};
use crate::diagnose::{self, Nesting};
use crate::files;
use crate::judge::{Place, Problem, ProblemKind, Verdict};
use crate::language::rhai::{self, Proxy};
use crate::process::Cancel;
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::subject::{Brief, Subject};
use crate::trace::Recording;
use anyhow::{Context, Result};
use std::path::Path;

pub fn check(lesson: &Lesson, path: &Path, cancel: &Cancel, preview: Preview) -> Result<Report> {
    let mut last = None;
    if lesson.kind == Kind::Functions {
        let (mut report, _) = run(lesson, path, cancel)?;
        if report.passed() {
            report.unmet_demand = wrong_shape(lesson, path, cancel)?;
        }
        return Ok(report);
    }
    for settings in lesson.checks()? {
        let report = match lesson.kind {
            Kind::ByHand => list::check(lesson.file, files::open(path)?, &settings, cancel)?,
            _ => {
                with_helper(lesson, path, &settings, cancel, |script| {
                    Ok((solver::check(script, &settings, Extent::FirstFailure, preview)?, Recording::default()))
                })?
                .0
            }
        };
        if !last.insert(report).passed() {
            break;
        }
    }
    last.context("a lesson has a check")
}

fn wrong_shape(lesson: &Lesson, path: &Path, cancel: &Cancel) -> Result<Option<Problem>> {
    let (own, puzzle) = (rhai::read(path)?, PuzzleOptions::default().puzzle(0)?);
    let settings = Settings { entry: Some("lesson_probe".to_owned()), ..Settings::default() };
    for shape in &lesson.shapes {
        let probe = format!("{}\n;fn lesson_probe(n, to) {{ {}; }}", own.text(), shape.call);
        let script = Proxy::open(rhai::source(lesson.file, &probe), &settings.brief(puzzle, cancel))?;
        if diagnose::is_recursive(&script, &puzzle, Nesting::OfCalls) == Some(!shape.recurses) {
            let kind = if shape.recurses { ProblemKind::NotRecursive } else { ProblemKind::NotIterative };
            return Ok(Some(Problem::new(kind, &shape.otherwise)));
        }
    }
    Ok(None)
}

/// Runs the case that fails, or else a small one.
pub fn run(lesson: &Lesson, path: &Path, cancel: &Cancel) -> Result<(Report, Recording)> {
    if lesson.kind == Kind::Functions {
        let evaluate =
            |script: &Proxy| solver::report_errors(script, script.evaluate(PuzzleOptions::default().puzzle(0)?, 0)?.0);
        return with_helper(lesson, path, &Settings::default(), cancel, evaluate);
    }
    let outcome = check(lesson, path, cancel, &|_| {})?.outcome;
    let puzzle = if outcome.verdict == Verdict::Optimal { small_puzzle(lesson)? } else { outcome.puzzle };
    let settings =
        Settings { entry: lesson.checks()?.pop().and_then(|settings| settings.entry), ..Settings::default() };
    with_helper(lesson, path, &settings, cancel, |script| solver::run(script, puzzle, &settings))
}

/// The lesson's one size, or else 3 disks.
pub fn small_puzzle(lesson: &Lesson) -> Result<Puzzle> {
    let options = lesson.checks()?.into_iter().next().unwrap_or_default().puzzle;
    Ok(options.puzzle(options.size().ok().flatten().unwrap_or(3))?)
}

/// The helper would give the next lesson away, so no report shows it or points into it.
fn with_helper(
    lesson: &Lesson,
    path: &Path,
    settings: &Settings,
    cancel: &Cancel,
    attempt: impl Fn(&Proxy) -> Result<(Report, Recording)>,
) -> Result<(Report, Recording)> {
    let brief = settings.brief(small_puzzle(lesson)?, cancel);
    let script = Proxy::open(rhai::source(lesson.file, rhai::read(path)?.text()), &brief)?;
    // A bracket that was left open would swallow the helper, and the error would be found there.
    if lesson.helper.is_empty() || !script.is_readable() {
        return attempt(&script);
    }
    let own = script.source();
    let (mut report, recording) =
        attempt(&Proxy::open(own.clone(), &Brief { appendix: lesson.helper.clone(), ..brief })?)?;
    let is_own = |place: &Place| place.line <= own.text().lines().count() as u64;
    report.outcome.problem.iter_mut().for_each(|problem| problem.place = problem.place.filter(is_own));
    if let Work::Solver(solver) = &mut report.work {
        solver.explanation.diagnosis.take_if(|diagnosis| diagnosis.place.is_some_and(|place| !is_own(&place)));
    }
    Ok((report, recording))
}
