//! Has a repair searched for, and says which cases it must pass.

use super::{Report, Settings, Work, solver};
use crate::check::diagnose::{self, Diagnosis, Finding, Nesting};
use crate::check::repair::Search;
use crate::code::solver::{PegChoice, RunMode, Solver};
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};
use crate::puzzle::{Goal, Puzzle, PuzzleOptions};
use anyhow::Result;

/// A fault that shows only above this size would make each try too dear.
const LARGEST_SCREENED: u8 = 8;

/// Is shown the verdict before a search for a repair, which can take seconds.
pub type Preview<'a> = &'a dyn Fn(&Report);

pub fn mend(
    solver: &dyn Solver,
    settings: &Settings,
    report: &mut Report,
    preview: Preview,
) -> Result<()> {
    let failed = &report.outcome;
    let is_in_doubt =
        failed.verdict == Verdict::Unreadable && failed.kind() == Some(ProblemKind::Unclear);
    let is_hopeless =
        is_in_doubt || report.hit_the_clock || failed.kind() == Some(ProblemKind::TooBig);
    if report.demands.accept(failed) || is_hopeless {
        return Ok(());
    }
    preview(report);
    let Work::Solver(work) = &mut report.work else {
        return Ok(());
    };
    let all = solver::cases(settings, solver.profile().pegs)?;
    let passes = |edited: &dyn Solver| {
        let is_right = |&puzzle: &Puzzle| {
            let run = edited.run(
                puzzle,
                RunMode::Judged {
                    may_induce: !settings.replay,
                },
            );
            run.is_ok_and(|run| {
                settings.demands.accept(&run.outcome)
                    || (run.is_declined
                        && report
                            .cases
                            .iter()
                            .all(|case| case.puzzle.disks() != puzzle.disks()))
            })
        };
        let has_demand = settings.demands.recursive || settings.demands.iterative;
        let cases = solver::cases(settings, edited.profile().pegs).unwrap_or_default();
        cases.iter().all(is_right)
            && !(has_demand
                && settings.demands.forbid(diagnose::is_recursive(
                    edited,
                    &all[0],
                    Nesting::OfMoves,
                )))
    };
    let search = Search {
        solver,
        cases: screened(solver, settings, failed, &all)?,
        passes: &passes,
    };
    if let Some(repair) = search.find(&work.explanation.leads(failed))? {
        work.explanation.confirm(repair);
    }
    work.explanation.point_at_the_gap(solver);
    if let Some(detour) = report
        .outcome
        .problem
        .as_ref()
        .filter(|problem| problem.kind == ProblemKind::Detour && problem.place.is_some())
    {
        work.explanation
            .diagnosis
            .get_or_insert_with(|| Diagnosis::new(detour.place, Finding::Detour));
    }
    Ok(())
}

/// Small cases that few wrong edits get past. Where only one case is asked for, others like it keep out lucky edits.
fn screened(
    solver: &dyn Solver,
    settings: &Settings,
    failed: &Outcome,
    all: &[Puzzle],
) -> Result<Vec<Puzzle>> {
    let (options, puzzle) = (&settings.puzzle, failed.puzzle);
    if (solver.profile().pegs == PegChoice::Asked && all.len() == 1) || options.goal.is_some() {
        return Ok(all.to_vec());
    }
    let mut cases = Vec::from_iter(
        (puzzle.disks() <= LARGEST_SCREENED && (puzzle.disks() > 1 || puzzle.from.is_none()))
            .then_some(puzzle),
    );
    match puzzle.from {
        Some(from) => {
            let sizes = [2, 1, 3, 4].into_iter().filter(|&disks| {
                all.iter().any(|case| case.disks() <= disks) || all[0].disks() > LARGEST_SCREENED
            });
            cases.extend(
                sizes
                    .filter(|&disks| disks != puzzle.disks() || disks == 1)
                    .map(|disks| Puzzle::tower(puzzle.rules, disks, from, puzzle.goal)),
            );
            cases.extend(all.iter().rfind(|case| {
                case.disks() == 3
                    && case.from.is_some_and(|other| other != from)
                    && case.goal != Goal::Any
            }));
        }
        None => {
            let scattered = |seed| {
                PuzzleOptions {
                    start: None,
                    goal: None,
                    scramble: Some(seed),
                    pegs: Some(puzzle.rules.peg_count()),
                    ..options.clone()
                }
                .puzzle(4)
            };
            cases.extend((1..=4).map(scattered).collect::<Result<Vec<Puzzle>, _>>()?);
        }
    }
    Ok(if cases.is_empty() {
        vec![puzzle]
    } else {
        cases
    })
}
