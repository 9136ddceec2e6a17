//! What is worth saying about a solver that passed, beyond the sizes it was asked for.

use super::{Remark, Settings, cases};
use crate::code::solver::{Cause, RunMode, Solver};
use crate::puzzle::judge::Verdict;
use crate::puzzle::{MAX_DISKS, Puzzle, PuzzleOptions};

const SIZES_SCATTERED: [u8; 3] = [2, 3, 4];

pub fn beyond_the_cases(solver: &dyn Solver, cases: &[Puzzle], settings: &Settings) -> Vec<Remark> {
    let (options, mut remarks) = (&settings.puzzle, Vec::new());
    if options.places_the_disks() {
        return remarks;
    }
    if cases[0].disks() > 0
        && let Ok(empty) = options.puzzle(0)
    {
        remarks.extend(on_no_disks(solver, empty));
    }
    if solver.profile().takes_any_start && !settings.demands.any_start {
        remarks.extend(on_scattered_starts(solver, options));
    }
    let may_go_on = settings.looks_beyond && options.disks.is_none() && !settings.replay;
    let is_usual_tower = |case: &&Puzzle| case.rules.peg_count() == 3 && case.from.is_some();
    if may_go_on && let Some(&last) = cases.iter().rfind(is_usual_tower) {
        remarks.extend(on_larger_sizes(solver, last));
    }
    remarks
}

fn on_no_disks(solver: &dyn Solver, empty: Puzzle) -> Option<Remark> {
    let run = solver.run(empty, RunMode::Trial).ok()?;
    run.outcome.kind().map(Remark::FailsWithNoDisks)
}

fn on_scattered_starts(solver: &dyn Solver, options: &PuzzleOptions) -> Option<Remark> {
    let fails = |&case: &Puzzle| {
        let run = solver.run(case, RunMode::Trial);
        run.is_ok_and(|run| !run.outcome.verdict.reaches_goal())
    };
    let sizes = SIZES_SCATTERED.into_iter();
    let mut cases = sizes.flat_map(|disks| cases::scattered(options, disks));
    let Puzzle { start, goal, .. } = cases.find(fails)?;
    Some(Remark::FailsFromScattered { start, goal })
}

/// Goes on from the last case by induction, as far as that works.
fn on_larger_sizes(solver: &dyn Solver, last: Puzzle) -> Option<Remark> {
    let mut largest = None;
    let mut is_shortest = true;
    for disks in last.disks() + 1..=MAX_DISKS {
        let puzzle = Puzzle::tower(last.rules, disks, last.from?, last.goal);
        let run = solver.induce(puzzle)?;
        if run.failure.map(|failure| failure.cause) == Some(Cause::Overflow) {
            return Some(Remark::OverflowsAbove { disks: disks - 1 });
        }
        let outcome = run.outcome;
        if !outcome.verdict.reaches_goal() {
            return Some(Remark::FailsWithMore { disks });
        }
        if !run.by_induction {
            return None;
        }
        is_shortest &= outcome.verdict == Verdict::Optimal;
        largest = Some(outcome);
    }
    let moves = largest?.moves;
    Some(Remark::WorksForAllSizes { moves, is_shortest })
}
