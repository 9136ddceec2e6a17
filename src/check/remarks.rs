//! What is worth saying about a solver that passed, beyond the sizes it was asked for.

use crate::code::solver::{Cause, RunMode, Solver};
use crate::puzzle::judge::{ProblemKind, Verdict};
use crate::puzzle::{MAX_DISKS, Puzzle};
use crate::system::words::number;

pub fn on_no_disks(solver: &dyn Solver, empty: Puzzle) -> Option<String> {
    let trouble = match solver.run(empty, RunMode::Trial).ok()?.outcome.kind()? {
        ProblemKind::TooDeep | ProblemKind::TooLong => "never stops",
        ProblemKind::EmptyPeg => "moves a disk that is not there",
        _ => "fails",
    };
    Some(format!(
        "With 0 disks it {trouble}. That does not count against it here, but the best answer to no disks is to do nothing."
    ))
}

pub fn on_scattered_starts(
    solver: &dyn Solver,
    mut cases: impl Iterator<Item = Puzzle>,
) -> Option<String> {
    let fails = |&case: &Puzzle| {
        solver
            .run(case, RunMode::Trial)
            .is_ok_and(|run| !run.outcome.verdict.reaches_goal())
    };
    let Puzzle { start, goal, .. } = cases.find(fails)?;
    Some(format!(
        "But it does not work from every start, which this check did not ask for. To see how, add --start {start} --to {goal}, or --any-start."
    ))
}

/// Goes on from the last case by induction, as far as that works.
pub fn on_larger_sizes(solver: &dyn Solver, last: Puzzle) -> Option<String> {
    let mut largest = None;
    let mut is_shortest = true;
    for disks in last.disks() + 1..=MAX_DISKS {
        let puzzle = Puzzle::tower(last.rules, disks, last.from?, last.goal);
        let run = solver.induce(puzzle)?;
        if run
            .failure
            .is_some_and(|failure| failure.cause == Cause::Overflow)
        {
            return Some(format!(
                "It also works for every size up to {} disks. Beyond that, a number in it outgrows the language's whole numbers.",
                disks - 1
            ));
        }
        let outcome =
            (run.by_induction || !run.outcome.verdict.reaches_goal()).then_some(run.outcome)?;
        if !outcome.verdict.reaches_goal() {
            return Some(format!(
                "But it goes wrong with {disks} disks, which this check did not ask for. To see how, add --disks {disks}."
            ));
        }
        is_shortest &= outcome.verdict == Verdict::Optimal;
        largest = Some(outcome);
    }
    Some(format!(
        "It also works{} for every size up to {MAX_DISKS} disks, where it takes {} moves. Nobody could wait for those, so this was shown by induction: \
         once a call has been seen to move a small tower rightly, it can be trusted whenever a larger call makes it again.",
        if is_shortest {
            ", in the fewest moves,"
        } else {
            ""
        },
        number(largest?.moves)
    ))
}
