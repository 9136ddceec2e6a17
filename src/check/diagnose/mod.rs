//! From traces of runs to a cause. A wrong diagnosis is worse than none, so every part may answer None.

mod arguments;
mod assignments;
mod detour;
mod faulty_call;
mod finding;
mod flaw_finding;
mod flaw_line;
mod interpretation;
mod loop_pass;
mod mending;
mod nesting;
mod parity;
mod quoted_names;
mod results;
mod runaway;
mod simple_mistakes;
mod spare_peg;
mod subproblem;
mod task_stack;
#[cfg(test)]
mod testing;

pub use detour::departure;
pub use finding::{Breach, Diagnosis, Done, Finding, ParityCause, Promised, SpareFault};
pub use loop_pass::Pass;
pub use nesting::{Nesting, is_recursive};
pub use subproblem::Need;

use crate::code::solver::{Cause, Code, Observation, PegChoice, Run, RunMode, Solver, TraceMode};
use crate::puzzle::judge::{Place, ProblemKind, Verdict};
use crate::puzzle::{Goal, Puzzle};

/// Larger runs are not followed call by call.
const LARGEST_SIZE_FOLLOWED: u8 = 10;
/// The smallest size at which n - 1, n - 2 and 1 all differ.
const TELLING_SIZE: u8 = 4;

#[derive(Clone, Debug, Default)]
pub struct Explanation {
    pub diagnosis: Option<Diagnosis>,
    /// The calls under way at the fault, outermost first.
    pub calls: Vec<String>,
    /// The lines that those calls were made from.
    pub call_lines: Vec<u64>,
    /// The line of a fault in moves that were printed, which only a followed run can tell.
    pub place: Option<Place>,
    /// Given where a loop made the move that breaks the rules.
    pub pass: Option<Pass>,
}

/// Explains a run that did not reach the goal.
pub fn explain(solver: &dyn Solver, run: &Run) -> Explanation {
    let puzzle = run.outcome.puzzle;
    if let Some(Cause::FixedSize(disks)) = run.failure.as_ref().map(|failure| failure.cause) {
        return Explanation {
            diagnosis: Some(Diagnosis::new(None, Finding::OnlySize { disks })),
            ..Explanation::default()
        };
    }
    if run.outcome.kind() == Some(ProblemKind::Unclear) && run.failure.is_some() {
        // The fault may be the tool's own, so there is nothing to explain.
        return Explanation::default();
    }
    let is_small = run.outcome.moves < 1 << LARGEST_SIZE_FOLLOWED
        && run.outcome.kind() != Some(ProblemKind::TooLong);
    let followed = is_small
        .then(|| solver.observe(puzzle, TraceMode::Locating))
        .flatten();
    let calls = match &followed {
        Some(followed) => followed
            .trace
            .unfinished_calls()
            .iter()
            .map(ToString::to_string)
            .collect(),
        None => run.calls_at_failure.clone(),
    };
    let slip = run
        .failure
        .as_ref()
        .and_then(|failure| failure.slip.clone());
    // Moves that were returned as one text belong to no call, and every call would seem to leave them out.
    let is_opaque = run.outcome.moves > 0
        && followed
            .as_ref()
            .is_some_and(|followed| followed.trace.moves().is_empty());
    let place = followed.as_ref().and_then(|followed| {
        followed
            .trace
            .place_of_move(run.outcome.problem.as_ref()?.move_number?)
    });
    let diagnosis = slip
        .or_else(|| solver.quiet_slip(run, followed.as_ref()?))
        .map(Diagnosis::from)
        .or_else(|| quoted_names::diagnose(solver, followed.as_ref()?))
        .or_else(
            || match from_runs(solver, run, place).filter(|_| !is_opaque) {
                Some(diagnosis) if diagnosis.place.is_some() => Some(diagnosis),
                without_a_line => followed
                    .as_ref()
                    .and_then(|seen| in_a_loop(solver, run, seen))
                    .or(without_a_line),
            },
        );
    // Where no move could be read, only their absence can be explained.
    let is_absence = |diagnosis: &Diagnosis| {
        matches!(diagnosis.finding, Finding::Slip(_))
            || matches!(diagnosis.code(), Code::MissingMove | Code::MissingCall)
    };
    let diagnosis = diagnosis
        .filter(|diagnosis| run.outcome.verdict != Verdict::Unreadable || is_absence(diagnosis));
    let call_lines = followed
        .iter()
        .flat_map(|seen| seen.trace.unfinished_calls())
        .filter_map(|call| Some(call.site?.line))
        .take(8)
        .collect();
    let pass = followed
        .filter(|seen| {
            run.outcome.verdict == Verdict::Illegal
                && seen.trace.moves().len() as u128 == run.outcome.moves + 1
        })
        .and_then(|seen| loop_pass::pass(solver.source(), &seen.trace));
    Explanation {
        diagnosis,
        calls,
        call_lines,
        place,
        pass,
    }
}

/// A solver without recursion makes no promises to check, so only the usual slips of the classic loops are known.
fn in_a_loop(solver: &dyn Solver, run: &Run, followed: &Observation) -> Option<Diagnosis> {
    let Puzzle {
        rules, from, goal, ..
    } = run.outcome.puzzle;
    let is_classic =
        rules.is_classic() && rules.peg_count() == 3 && !matches!(goal, Goal::Position(_));
    let is_a_loop = !followed.trace.calls.is_empty()
        && faulty_call::recursive_calls(&followed.trace).is_empty();
    if !is_classic || !is_a_loop {
        return None;
    }
    let from = from?;
    task_stack::diagnose(solver.source()).or_else(|| {
        parity::diagnose(solver, &run.outcome, |disks| {
            Puzzle::tower(rules, disks, from, goal)
        })
    })
}

fn from_runs(solver: &dyn Solver, run: &Run, place_of_move: Option<Place>) -> Option<Diagnosis> {
    let failed = run.outcome.puzzle;
    let observe = |puzzle: Puzzle| {
        solver
            .observe(puzzle, TraceMode::Explaining)
            .filter(|seen| !seen.trace.calls.is_empty())
    };
    let Some(from) = failed
        .from
        .filter(|_| failed.rules.peg_count() == 3 && !matches!(failed.goal, Goal::Position(_)))
    else {
        return runaway::diagnose(
            solver,
            &observe(failed).filter(|_| failed.disks() <= TELLING_SIZE)?,
        );
    };
    let sized = |disks: u8| Puzzle::tower(failed.rules, disks, from, failed.goal);
    // A fault is clearest at the smallest size that shows it, which `--disks` may have left out.
    let fails = |&disks: &u8| {
        disks == failed.disks()
            || solver
                .run(sized(disks), RunMode::Trial)
                .is_ok_and(|run| !run.outcome.verdict.reaches_goal() && !run.is_declined)
    };
    let size = (failed.disks().min(1)..=failed.disks().min(8)).find(fails)?;
    let smallest = observe(sized(size))?;
    if let Some(failure) = &smallest.failure {
        let slip = simple_mistakes::exchanged_arguments(&smallest)
            .or_else(|| results::missing_return(&smallest));
        match (failure.problem.kind, slip) {
            (ProblemKind::TooDeep, _) if size <= TELLING_SIZE => {
                return runaway::diagnose(solver, &smallest);
            }
            (ProblemKind::Runtime, None) => {}
            (_, diagnosis) => return diagnosis,
        }
    }
    let other_sizes = (1..=TELLING_SIZE).filter(|&disks| disks != size).map(sized);
    let other_pegs = failed.rules.pegs().flat_map(|from| {
        failed
            .rules
            .pegs()
            .filter(move |&to| to != from)
            .map(move |to| Puzzle::tower(failed.rules, 2, from, Goal::Peg(to)))
    });
    let is_told_pegs = solver.profile().pegs == PegChoice::Told;
    // Where an error cut the playing of gathered moves short, they may belong to no call, and seem to be left out.
    let has_moves = !smallest.trace.moves().is_empty();
    let has_lost_its_moves =
        |seen: &Observation| has_moves && seen.failure.is_some() && seen.trace.moves().is_empty();
    let others = other_sizes
        .chain(other_pegs.filter(|_| is_told_pegs))
        .filter_map(observe)
        .filter(|seen| !has_lost_its_moves(seen))
        .filter(|seen| {
            seen.failure
                .as_ref()
                .is_none_or(|failure| failure.problem.kind == ProblemKind::Runtime)
        });
    let runs: Vec<Observation> = std::iter::once(smallest).chain(others).collect();
    simple_mistakes::pegs_from_zero(run, &runs[0])
        .or_else(|| faulty_call::diagnose(solver, &runs))
        .or_else(|| simple_mistakes::wrong_disk(run, place_of_move))
}
