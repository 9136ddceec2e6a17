//! Checks and runs a learner's answer to a lesson.

use super::{Kind, Lesson};
use crate::check::solver::{self, Source};
use crate::check::{Extent, Report, Settings, list};
use crate::files;
use crate::judge::{Place, Problem, ProblemKind, Verdict};
use crate::process::Cancel;
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::trace::Recording;
use anyhow::{Context, Result};
use std::path::Path;

/// The probe, the learner's function and two helpers of theirs.
const DEEPEST_WITHOUT_RECURSION: usize = 4;

pub fn check(lesson: &Lesson, path: &Path, cancel: &Cancel) -> Result<Report> {
    let mut last = None;
    if lesson.kind == Kind::Functions {
        let (mut report, _) = run(lesson, path, cancel)?;
        if report.passed {
            report.unmet_demand = wrong_shape(lesson, path, cancel)?;
            report.passed = report.unmet_demand.is_none();
        }
        return Ok(report);
    }
    for settings in lesson.checks()? {
        let report = match lesson.kind {
            Kind::ByHand => list::check(lesson.file, files::open(path)?, &settings, cancel)?,
            _ => {
                with_helper(lesson, path, cancel, |source| {
                    Ok((solver::check(source, &settings, Extent::FirstFailure, cancel)?, Recording::default()))
                })?
                .0
            }
        };
        if !last.insert(report).passed {
            break;
        }
    }
    last.context("a lesson has a check")
}

fn wrong_shape(lesson: &Lesson, path: &Path, cancel: &Cancel) -> Result<Option<Problem>> {
    let (own, puzzle) = (Source::read(path)?, PuzzleOptions::default().puzzle(0)?);
    let settings = Settings { entry: Some("lesson_probe".to_owned()), ..Settings::default() };
    for shape in &lesson.shapes {
        let probe = format!("{}\n;fn lesson_probe(n, to) {{ {}; }}", own.text(), shape.call);
        let (_, recording) = solver::run(&Source::new(lesson.file, &probe), puzzle, &settings, cancel)?;
        if recording.trace.is_some_and(|trace| (trace.deepest > DEEPEST_WITHOUT_RECURSION) != shape.recurses) {
            let kind = if shape.recurses { ProblemKind::NotRecursive } else { ProblemKind::NotIterative };
            return Ok(Some(Problem::new(kind, &shape.otherwise)));
        }
    }
    Ok(None)
}

/// Runs the case that fails, or else a small one.
pub fn run(lesson: &Lesson, path: &Path, cancel: &Cancel) -> Result<(Report, Recording)> {
    if lesson.kind == Kind::Functions {
        let evaluate = |source: &Source| {
            let (report, recording, _) = solver::evaluate(source, PuzzleOptions::default().puzzle(0)?, 0, cancel)?;
            Ok((Report { passed: report.outcome.verdict.reaches_goal(), ..report }, recording))
        };
        return with_helper(lesson, path, cancel, evaluate);
    }
    let outcome = check(lesson, path, cancel)?.outcome;
    let puzzle = if outcome.verdict == Verdict::Optimal { small_puzzle(lesson)? } else { outcome.puzzle };
    let settings =
        Settings { entry: lesson.checks()?.pop().and_then(|settings| settings.entry), ..Settings::default() };
    with_helper(lesson, path, cancel, |source| solver::run(source, puzzle, &settings, cancel))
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
    cancel: &Cancel,
    attempt: impl Fn(&Source) -> Result<(Report, Recording)>,
) -> Result<(Report, Recording)> {
    let own = Source::read(path)?.named(lesson.file);
    if lesson.helper.is_empty() {
        return attempt(&own);
    }
    // A bracket that was left open would swallow the helper, and the error would be found there.
    if let Err(syntax_error) = solver::functions(&own, small_puzzle(lesson)?, cancel)? {
        return Ok((*syntax_error, Recording::default()));
    }
    let (mut report, recording) = attempt(&Source::new(lesson.file, &format!("{}\n;{}", own.text(), lesson.helper)))?;
    let is_own = |place: &Place| place.line <= own.text().lines().count() as u64;
    report.excerpt.iter_mut().for_each(|excerpt| excerpt.text = own.text().to_owned());
    report.outcome.problem.iter_mut().for_each(|problem| problem.place = problem.place.filter(is_own));
    report.diagnosis = report.diagnosis.filter(|diagnosis| diagnosis.place.is_none_or(|place| is_own(&place)));
    Ok((report, recording))
}
