//! Picks the cases for a solver in any language, runs it on them, and has a failure explained.

use super::{
    Demands, Extent, Method, Preview, Report, Settings, SolverWork, Work, mending, remarks,
};
use crate::check::diagnose::{self, Explanation, Nesting};
use crate::code::solver::{Death, PegChoice, Run, RunMode, Solver, TraceMode};
use crate::code::trace::Recording;
use crate::puzzle::judge::{Problem, ProblemKind, Verdict};
use crate::puzzle::{Goal, Peg, Puzzle, PuzzleOptions, Sizes};
use crate::system::words::{count, series};
use anyhow::{Result, bail};

/// The sizes at which a solver is also sent between the other pairs of pegs.
const SIZES_FOR_OTHER_PEGS: [u8; 2] = [3, 4];
const RUNAWAY_MOVES_FOLLOWED: usize = 200;
const MOST_MOVES_RECORDED: u128 = 1 << 20;

pub fn first_case(settings: &Settings) -> Result<Puzzle> {
    Ok(settings
        .puzzle
        .puzzle(settings.puzzle.sizes().unwrap_or(Sizes::DEFAULT).smallest)?)
}

/// Scattered starts of this size, the same in every run, with each of the first three pegs as a goal.
pub(super) fn scattered(options: &PuzzleOptions, disks: u8) -> impl Iterator<Item = Puzzle> {
    let case = move |(seed, peg): (u64, Peg)| {
        let (scramble, to) = (
            Some(10 * u64::from(disks) + seed),
            options.to.or(Some(Goal::Peg(peg))),
        );
        PuzzleOptions {
            scramble,
            to,
            from: None,
            ..options.clone()
        }
        .puzzle(disks)
        .ok()
    };
    (0..)
        .zip(Peg::all(3))
        .filter(move |_| disks > 1)
        .filter_map(case)
}

pub(super) fn cases(settings: &Settings, pegs: PegChoice) -> Result<Vec<Puzzle>> {
    let (options, mut cases) = (&settings.puzzle, Vec::new());
    for disks in options.sizes().unwrap_or(Sizes::DEFAULT).range() {
        let puzzle = options.puzzle(disks)?;
        cases.push(puzzle);
        let rules = puzzle.rules;
        let pegs_are_free = pegs == PegChoice::Told
            && options.from.is_none()
            && options.to.is_none()
            && !options.places_the_disks();
        if pegs_are_free
            && rules.is_classic()
            && rules.peg_count() == 3
            && SIZES_FOR_OTHER_PEGS.contains(&disks)
        {
            let others = rules
                .moves()
                .map(|pair| Puzzle::tower(rules, disks, pair.from, Goal::Peg(pair.to)));
            cases.extend(others.filter(|other| *other != puzzle));
        }
        cases.extend(scattered(options, disks).filter(|_| settings.demands.any_start));
    }
    Ok(cases)
}

pub fn check(
    solver: &dyn Solver,
    settings: &Settings,
    extent: Extent,
    preview: Preview,
) -> Result<Report> {
    let mut report = judge(solver, settings, extent)?;
    mending::mend(solver, settings, &mut report, preview)?;
    Ok(report)
}

/// The runs of a check's cases.
pub(super) struct Runs {
    judged: Vec<Run>,
    /// The sizes that a range check turned down.
    declined: Vec<u8>,
}

impl Runs {
    pub fn of(solver: &dyn Solver, settings: &Settings, extent: Extent) -> Result<Self> {
        let mut runs = Self {
            judged: Vec::new(),
            declined: Vec::new(),
        };
        for puzzle in cases(settings, solver.profile().pegs)? {
            let run = solver.run(
                puzzle,
                RunMode::Judged {
                    may_induce: !settings.replay,
                },
            )?;
            if run.is_declined {
                runs.declined.push(puzzle.disks());
                continue;
            }
            // To wait out the clock once more for each size would hold up a whole class.
            let is_out_of_time =
                run.death == Some(Death::ByTheClock) && run.outcome.verdict == Verdict::Unreadable;
            let is_last = is_out_of_time
                || (extent == Extent::FirstFailure && !run.outcome.verdict.reaches_goal());
            runs.judged.push(run);
            if is_last {
                break;
            }
        }
        if runs.judged.is_empty() {
            bail!(
                "the program turns down each size that was asked for ({}): choose others with --disks",
                runs.declined()
            );
        }
        Ok(runs)
    }

    fn one(run: Run) -> Self {
        Self {
            judged: vec![run],
            declined: Vec::new(),
        }
    }

    fn declined(&self) -> String {
        series(self.declined.iter().map(u8::to_string), "and")
    }

    pub fn report(&self, file: &str, work: Work, demands: Demands) -> Result<Report> {
        let mut report = Report::new(
            file,
            work,
            self.judged.iter().map(|run| run.outcome.clone()).collect(),
            demands,
        )?;
        report.hit_the_clock = self
            .judged
            .iter()
            .any(|run| run.death == Some(Death::ByTheClock));
        report.names = self
            .headline(&report)
            .map(|run| run.names.clone())
            .unwrap_or_default();
        Ok(report)
    }

    /// The run that the report is about.
    pub fn headline(&self, Report { outcome, .. }: &Report) -> Option<&Run> {
        self.judged.iter().find(|run| {
            (run.outcome.puzzle, run.outcome.verdict) == (outcome.puzzle, outcome.verdict)
        })
    }
}

/// The verdict and what the traces say of it, without the search for a repair.
pub(super) fn judge(solver: &dyn Solver, settings: &Settings, extent: Extent) -> Result<Report> {
    let cases = cases(settings, solver.profile().pegs)?;
    let runs = Runs::of(solver, settings, extent)?;
    let explanation = explain(solver, &runs.judged);
    let has_died = runs.judged.iter().any(|run| run.death.is_some());
    let recursive = (!has_died)
        .then(|| diagnose::is_recursive(solver, &cases[0], Nesting::OfMoves))
        .flatten();
    let mut report = report(solver, &runs, explanation, recursive, settings.demands)?;
    if !runs.declined.is_empty() {
        report.remarks.push(format!(
            "Sizes that it turns down, which do not count against it: {}.",
            runs.declined()
        ));
    }
    if report.outcome.verdict.reaches_goal()
        && !report.wastes_moves()
        && solver.profile().pegs != PegChoice::Own
    {
        report
            .remarks
            .extend(beyond_the_cases(solver, &cases, settings));
    }
    Ok(report)
}

fn beyond_the_cases(
    solver: &dyn Solver,
    cases: &[Puzzle],
    settings: &Settings,
) -> impl Iterator<Item = String> {
    let options = &settings.puzzle;
    let empty = options
        .puzzle(0)
        .ok()
        .filter(|_| cases[0].disks() > 0 && !options.places_the_disks());
    let goes_on = settings.looks_beyond
        && options.disks.is_none()
        && !settings.replay
        && !options.places_the_disks();
    let last = cases
        .iter()
        .rfind(|last| goes_on && last.rules.peg_count() == 3 && last.from.is_some());
    let on_none = empty.and_then(|empty| remarks::on_no_disks(solver, empty));
    let is_untried = solver.profile().takes_any_start
        && !settings.demands.any_start
        && !options.places_the_disks();
    let on_starts = is_untried
        .then(|| {
            remarks::on_scattered_starts(
                solver,
                (2..=4).flat_map(|disks| scattered(options, disks)),
            )
        })
        .flatten();
    on_none
        .into_iter()
        .chain(on_starts)
        .chain(last.and_then(|&last| remarks::on_larger_sizes(solver, last)))
}

fn explain(solver: &dyn Solver, runs: &[Run]) -> Explanation {
    let failed = runs
        .iter()
        .find(|run| !run.outcome.verdict.reaches_goal())
        .filter(|run| run.death.is_none());
    failed
        .map(|run| diagnose::explain(solver, run))
        .unwrap_or_default()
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
    let (source, place) = (solver.source().clone(), explanation.place);
    let work = Work::Solver(Box::new(SolverWork {
        source,
        fixed_size: solver.profile().fixed_size,
        reading: None,
        explanation,
        method,
        recursive,
    }));
    let mut report = runs.report(&solver.source().name, work, demands)?;
    if let (Some(run), Work::Solver(work)) = (runs.headline(&report), &mut report.work) {
        work.reading = run.reading.clone();
    }
    report.remarks.extend_from_slice(&solver.profile().remarks);
    let departure = (report.outcome.kind() == Some(ProblemKind::Detour))
        .then(|| diagnose::departure(solver, &report.outcome))
        .flatten();
    if let Some(problem) = &mut report.outcome.problem {
        problem.place = departure.or(problem.place).or(place);
    }
    if report.outcome.verdict.reaches_goal() {
        report.unmet_demand = unmet_demand(demands, recursive)?.or(report.unmet_demand);
    }
    Ok(report)
}

fn unmet_demand(demands: Demands, recursive: Option<bool>) -> Result<Option<Problem>> {
    let (kind, message) = match recursive {
        None if demands.recursive || demands.iterative => {
            bail!(
                "this solver's calls could not be followed, so there is no telling whether it recurses"
            )
        }
        _ if !demands.forbid(recursive) => return Ok(None),
        Some(false) => (
            ProblemKind::NotRecursive,
            "recursion was asked for, but the moves are made by a loop, not by calls that nest deeper as disks are added: let a function call itself for the smaller tower",
        ),
        _ => (
            ProblemKind::NotIterative,
            "a solver without recursion was asked for, but the calls that make the moves nest deeper as disks are added: use a loop",
        ),
    };
    Ok(Some(Problem::new(kind, message)))
}

pub fn run(
    solver: &dyn Solver,
    puzzle: Puzzle,
    settings: &Settings,
) -> Result<(Report, Recording)> {
    let mut runs = Runs::one(solver.run(puzzle, RunMode::Recorded)?);
    if runs.judged[0].is_declined {
        bail!(
            "the program turns down {}: choose another size with --disks",
            count(puzzle.disks(), "disk")
        );
    }
    let mut report = report(
        solver,
        &runs,
        explain(solver, &runs.judged),
        None,
        Demands::default(),
    )?;
    // A repair must hold at every size, not only at this one.
    let options = match (solver.profile().pegs, puzzle.from) {
        (PegChoice::Own, _) => PuzzleOptions {
            disks: None,
            ..settings.puzzle.clone()
        },
        (_, None) => PuzzleOptions::from_arguments(&puzzle.arguments())?,
        (_, Some(_)) => PuzzleOptions {
            disks: None,
            ..PuzzleOptions::from_arguments(&puzzle.arguments())?
        },
    };
    mending::mend(
        solver,
        &Settings {
            puzzle: options,
            ..settings.clone()
        },
        &mut report,
        &|_| {},
    )?;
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

/// The report on a run that has no goal to reach, so that only a slip in its language is worth explaining.
pub fn report_errors(solver: &dyn Solver, run: Run) -> Result<(Report, Recording)> {
    let diagnosis = run
        .failure
        .as_ref()
        .and_then(|failure| failure.slip.clone())
        .map(Into::into);
    let explanation = Explanation {
        diagnosis,
        ..Explanation::default()
    };
    let mut runs = Runs::one(run);
    let report = report(solver, &runs, explanation, None, Demands::default())?;
    Ok((
        Report {
            remarks: Vec::new(),
            ..report
        },
        runs.judged.remove(0).recording,
    ))
}

/// What a checked solver did in the report's case, as far as `moves_beyond` its problem. It is empty if that is too far.
pub fn record(solver: &dyn Solver, report: &Report, moves_beyond: usize) -> Recording {
    let (puzzle, before) = (report.outcome.puzzle, report.moves_before_problem());
    if before > MOST_MOVES_RECORDED || report.hit_the_clock {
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
