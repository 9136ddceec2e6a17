//! Checks a solver in any language: runs it on its cases, and has a failure explained and repaired.

use super::case::Case;
use super::diagnose::{self, Explanation};
use super::repairing::{add_repair, nesting};
use super::runs::Runs;
use super::specification::Model;
use super::{
    Demands, Extent, Method, Preview, Remark, Report, Settings, SolverWork, UnmetDemand, Work,
    cases, remarks,
};
use crate::code::solver::{PegChoice, Run, RunMode, Solver, TraceMode};
use crate::code::trace::Recording;
use crate::puzzle::judge::{CaseKind, Problem, ProblemKind};
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::system::words::count;
use anyhow::{Result, bail};

pub use super::cases::first_case;

const RUNAWAY_MOVES_FOLLOWED: usize = 200;
const MOST_MOVES_RECORDED: u128 = 1 << 20;

pub fn check(
    solver: &dyn Solver,
    settings: &Settings,
    extent: Extent,
    preview: Preview,
) -> Result<Report> {
    let mut report = judge(solver, settings, extent)?;
    add_repair(solver, settings, &mut report, preview)?;
    Ok(report)
}

/// The verdict and what the traces say of it, without the search for a repair.
pub(super) fn judge(solver: &dyn Solver, settings: &Settings, extent: Extent) -> Result<Report> {
    let cases = cases::all(settings, solver.profile().pegs)?;
    let runs = Runs::of(solver, settings, extent)?;
    let explanation = explain(solver, &runs);
    let recursive = if runs.judged.iter().any(|run| run.death.is_some()) {
        None
    } else {
        diagnose::is_recursive(solver, &cases[0], nesting(settings))
    };
    let mut report = report(solver, &runs, explanation, recursive, settings.demands)?;
    drop_provided_functions(&mut report, settings);
    if settings
        .specification
        .as_ref()
        .is_some_and(|own| own.model != Model::None)
    {
        // The model says which numbers are right, and one that looks like a total need not be one.
        report
            .remarks
            .retain(|remark| !matches!(remark, Remark::FalseTotal(_)));
    }
    if !runs.declined.is_empty() {
        report.remarks.push(Remark::Declined(runs.declined));
    }
    let is_right = report.outcome.verdict.reaches_goal() && !report.wastes_moves();
    if is_right && solver.profile().pegs != PegChoice::Own && settings.specification.is_none() {
        let remarks = remarks::beyond_the_cases(solver, &cases, settings);
        report.remarks.extend(remarks);
    }
    Ok(report)
}

fn drop_provided_functions(report: &mut Report, settings: &Settings) {
    if let Work::Solver(work) = &mut report.work {
        let provided = work.source.lines_of(settings.provided());
        work.functions.retain(|function| {
            !provided
                .iter()
                .any(|lines| lines.contains(&function.place.line))
        });
    }
}

fn explain(solver: &dyn Solver, runs: &Runs) -> Explanation {
    let has_failed = |run: &&Run| !run.outcome.verdict.reaches_goal();
    match runs.judged.iter().find(has_failed) {
        Some(run) if run.death.is_none() => diagnose::explain(solver, run),
        _ => Explanation::default(),
    }
}

fn report(
    solver: &dyn Solver,
    runs: &Runs,
    explanation: Explanation,
    recursive: Option<bool>,
    demands: Demands,
) -> Result<Report> {
    let method = if runs.judged.iter().any(|run| run.by_induction) {
        Method::Induction
    } else {
        Method::Replay
    };
    let place = explanation.place;
    let work = Work::Solver(Box::new(SolverWork {
        source: solver.source().clone(),
        functions: solver.profile().functions.clone(),
        fixed_size: solver.profile().fixed_size,
        reading: None,
        explanation,
        edits_tried: 0,
        method,
        recursive,
    }));
    let mut report = runs.report(&solver.source().name, work, demands)?;
    if let (Some(run), Work::Solver(work)) = (runs.headline(&report), &mut report.work) {
        work.reading = run.reading.clone();
    }
    report.add_remarks_on(solver);
    let detour = match report.outcome.kind() {
        Some(ProblemKind::Detour) => diagnose::start_of_detour(solver, &report.outcome),
        _ => None,
    };
    if let Some(problem) = &mut report.outcome.problem {
        problem.place = detour.or(problem.place).or(place);
    }
    if report.outcome.verdict.reaches_goal() {
        report.unmet_demand = unmet_demand(demands, recursive)?.or(report.unmet_demand);
    }
    Ok(report)
}

fn unmet_demand(demands: Demands, recursive: Option<bool>) -> Result<Option<Problem>> {
    match recursive {
        None if demands.concern_recursion() => {
            bail!(
                "this solver's calls could not be followed, so there is no telling whether it recurses"
            )
        }
        Some(false) if demands.recursive => Ok(Some(UnmetDemand::Recursion.into())),
        Some(true) if demands.iterative => Ok(Some(UnmetDemand::Iteration.into())),
        _ => Ok(None),
    }
}

/// One recorded run, to be shown, with the report on it.
pub fn run(
    solver: &dyn Solver,
    puzzle: Puzzle,
    settings: &Settings,
) -> Result<(Report, Recording)> {
    let run = solver.run(puzzle, RunMode::Recorded)?;
    if run.is_declined {
        bail!(
            "the program turns down {}: choose another size with --disks",
            count(puzzle.disks(), "disk")
        );
    }
    let mut runs = Runs::default();
    let case = Case::sized(settings, puzzle);
    // A size that the assignment does not ask for has no output to be compared with.
    match case.expectation() {
        Ok(_) => runs.add(&case, case.settle(solver, run)?),
        Err(_) => runs = Runs::one(run),
    }
    let explanation = explain(solver, &runs);
    let mut report = report(solver, &runs, explanation, None, Demands::default())?;
    let settings = at_every_size(solver.profile().pegs, puzzle, settings)?;
    add_repair(solver, &settings, &mut report, &|_| {})?;
    let Run {
        mut recording,
        death,
        ..
    } = runs.judged.remove(0);
    if death.is_none() {
        recording.is_cut = report.outcome.kind() == Some(ProblemKind::TooLong);
        let moves = recording.is_cut.then_some(RUNAWAY_MOVES_FOLLOWED);
        recording.trace = solver
            .observe(puzzle, TraceMode::Showing { moves })
            .map(|seen| seen.trace);
    }
    Ok((report, recording))
}

/// A repair must hold at every size, not only at that of this puzzle. A scattered start has no other.
fn at_every_size(pegs: PegChoice, puzzle: Puzzle, settings: &Settings) -> Result<Settings> {
    let mut settings = settings.clone();
    if settings.specification.is_some() {
        return Ok(settings);
    }
    if pegs != PegChoice::Own {
        settings.puzzle = PuzzleOptions::from_arguments(&puzzle.arguments())?;
    }
    if pegs == PegChoice::Own || puzzle.from.is_some() {
        settings.puzzle.disks = None;
    }
    Ok(settings)
}

/// The report on a run that has no goal to reach, so that only a slip in its language is worth explaining.
pub fn report_errors(solver: &dyn Solver, run: Run) -> Result<(Report, Recording)> {
    let slip = run.failure.as_ref().and_then(|error| error.slip.clone());
    let explanation = Explanation {
        diagnosis: slip.map(Into::into),
        ..Explanation::default()
    };
    let mut runs = Runs::one(run);
    let mut report = report(solver, &runs, explanation, None, Demands::default())?;
    report.remarks.clear();
    Ok((report, runs.judged.remove(0).recording))
}

/// What a checked solver did in the report's case, as far as `moves_beyond` its problem. It is empty if that is too far.
pub fn record(solver: &dyn Solver, report: &Report, moves_beyond: usize) -> Recording {
    let (puzzle, before) = (report.outcome.puzzle, report.moves_before_problem());
    if before > MOST_MOVES_RECORDED
        || report.hit_the_clock
        || matches!(report.outcome.case, CaseKind::Extra(_))
    {
        return Recording::default();
    }
    let moves = before as usize + moves_beyond;
    let mut recording = solver
        .run(puzzle, RunMode::Opening { moves })
        .map(|run| run.recording)
        .unwrap_or_default();
    recording.is_cut =
        recording.steps.len() == moves || report.outcome.kind() == Some(ProblemKind::TooLong);
    let trace_mode = TraceMode::Showing {
        moves: recording.is_cut.then_some(moves),
    };
    recording.trace = solver.observe(puzzle, trace_mode).map(|seen| seen.trace);
    recording
}
