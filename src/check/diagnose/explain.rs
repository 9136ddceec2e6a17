//! Chooses the runs to follow, and asks for each kind of cause in turn.

use super::loop_pass::{self, LoopPass};
use super::{Diagnosis, Finding};
use super::{faulty_call, parity, quoted_names, runaway, simple_mistakes, task_stack};
use crate::code::solver::{Cause, Observation, PegChoice, Run, RunMode, Solver, TraceMode};
use crate::code::trace::Trace;
use crate::puzzle::judge::{CaseKind, Place, ProblemKind, Verdict};
use crate::puzzle::{Goal, Peg, Puzzle};
use serde::{Deserialize, Serialize};

/// A run of this many moves is not followed call by call.
pub const TOO_MANY_MOVES_TO_FOLLOW: u128 = 1 << 10;
/// The smallest size at which n - 1, n - 2 and 1 all differ.
const TELLING_SIZE: u8 = 4;
/// The search for the smallest size that fails ends here.
const LARGEST_SIZE_TRIED: u8 = 8;
const MOST_CALL_LINES: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Explanation {
    pub diagnosis: Option<Diagnosis>,
    /// The calls under way at the fault, outermost first.
    pub calls: Vec<String>,
    /// The lines that those calls were made from.
    pub call_lines: Vec<u64>,
    /// The line of a fault in moves that were printed, which only a followed run can tell.
    pub place: Option<Place>,
    /// Given where a loop made the move that breaks the rules.
    pub pass: Option<LoopPass>,
}

/// Explains a run that did not reach the goal.
pub fn explain(solver: &dyn Solver, run: &Run) -> Explanation {
    let outcome = &run.outcome;
    let mut explanation = Explanation::default();
    if let Some(failure) = &run.failure {
        if let Cause::FixedSize(disks) = failure.cause {
            explanation.diagnosis = Some(Diagnosis::new(None, Finding::OnlySize { disks }));
            return explanation;
        } else if outcome.kind() == Some(ProblemKind::Unclear) {
            // The fault may be the tool's own, so there is nothing to explain.
            return explanation;
        }
        let is_beside_the_moves = matches!(
            outcome.kind(),
            Some(ProblemKind::WrongOutput | ProblemKind::WrongCall)
        );
        if is_beside_the_moves || outcome.case != CaseKind::Moves {
            explanation.diagnosis = failure.slip.clone().map(Into::into);
            return explanation;
        }
    }

    let followed = follow(solver, run);
    let trace = followed.as_ref().map(|seen| &seen.trace);
    if let Some(trace) = trace {
        let calls = trace.unfinished_calls();
        let lines = calls.iter().filter_map(|call| Some(call.site?.line));
        explanation.calls = calls.iter().map(ToString::to_string).collect();
        explanation.call_lines = lines.take(MOST_CALL_LINES).collect();
        explanation.place = place_of_problem(run, trace);
        let ends_at_an_illegal_move =
            outcome.verdict == Verdict::Illegal && trace.moves().len() as u128 == outcome.moves + 1;
        if ends_at_an_illegal_move {
            explanation.pass = loop_pass::at_the_end(solver.source(), trace);
        }
    } else {
        explanation.calls = run.calls_at_failure.clone();
    }

    let diagnosis = mistake_in_language(solver, run, followed.as_ref())
        .or_else(|| mistake_in_logic(solver, run, followed.as_ref(), explanation.place));
    // Where no move could be read, only their absence can be explained.
    let is_absence = |found: &Diagnosis| found.slip().is_some() || found.lacks_a_step();
    explanation.diagnosis = match outcome.verdict {
        Verdict::Unreadable => diagnosis.filter(is_absence),
        _ => diagnosis,
    };
    explanation
}

fn follow(solver: &dyn Solver, Run { outcome, .. }: &Run) -> Option<Observation> {
    if outcome.moves >= TOO_MANY_MOVES_TO_FOLLOW || outcome.kind() == Some(ProblemKind::TooLong) {
        return None;
    }
    solver.observe(outcome.puzzle, TraceMode::Locating)
}

fn place_of_problem(run: &Run, trace: &Trace) -> Option<Place> {
    trace.place_of_move(run.outcome.problem.as_ref()?.move_number?)
}

fn mistake_in_language(
    solver: &dyn Solver,
    run: &Run,
    followed: Option<&Observation>,
) -> Option<Diagnosis> {
    let raised = run.failure.as_ref().and_then(|error| error.slip.clone());
    match raised.or_else(|| solver.quiet_slip(run, followed)) {
        Some(slip) => Some(slip.into()),
        None => quoted_names::diagnose(solver, followed?),
    }
}

fn mistake_in_logic(
    solver: &dyn Solver,
    run: &Run,
    followed: Option<&Observation>,
    place_of_move: Option<Place>,
) -> Option<Diagnosis> {
    let in_calls = mistake_in_calls(solver, run, place_of_move);
    let Some(followed) = followed else {
        return in_calls;
    };
    // Moves that were returned as one text belong to no call, and every call would seem to leave them out.
    let hides_its_moves = run.outcome.moves > 0 && followed.trace.moves().is_empty();
    match in_calls {
        _ if hides_its_moves => mistake_in_loop(solver, run, followed),
        Some(diagnosis) if diagnosis.place.is_some() => Some(diagnosis),
        without_a_line => mistake_in_loop(solver, run, followed).or(without_a_line),
    }
}

/// The peg that it starts on, if the puzzle is to move one tower to another of three pegs.
fn start_of_tower(puzzle: &Puzzle) -> Option<Peg> {
    let is_usual = puzzle.rules.peg_count() == 3 && !matches!(puzzle.goal, Goal::Position(_));
    if is_usual { puzzle.from } else { None }
}

fn mistake_in_loop(solver: &dyn Solver, run: &Run, followed: &Observation) -> Option<Diagnosis> {
    let (failed, trace) = (run.outcome.puzzle, &followed.trace);
    let from = start_of_tower(&failed)?;
    let is_a_loop = !trace.calls.is_empty() && faulty_call::recursive_calls(trace).is_empty();
    if !failed.rules.is_classic() || !is_a_loop {
        return None;
    }
    let sized = |disks| Puzzle::tower(failed.rules, disks, from, failed.goal);
    task_stack::diagnose(solver.source()).or_else(|| parity::diagnose(solver, &run.outcome, sized))
}

fn mistake_in_calls(
    solver: &dyn Solver,
    run: &Run,
    place_of_move: Option<Place>,
) -> Option<Diagnosis> {
    let failed = run.outcome.puzzle;
    let Some(from) = start_of_tower(&failed) else {
        let seen = observe_calls(solver, failed)?;
        if failed.disks() > TELLING_SIZE {
            return None;
        }
        return runaway::diagnose(solver, &seen);
    };
    let sized = |disks: u8| Puzzle::tower(failed.rules, disks, from, failed.goal);

    // A fault is clearest at the smallest size that shows it, which `--disks` may have left out.
    let mut sizes = failed.disks().min(1)..=failed.disks().min(LARGEST_SIZE_TRIED);
    let size = sizes.find(|&disks| disks == failed.disks() || fails(solver, sized(disks)))?;
    let smallest = observe_calls(solver, sized(size))?;
    if let Some(failure) = &smallest.failure {
        let mistake = simple_mistakes::exchanged_arguments(&smallest)
            .or_else(|| simple_mistakes::missing_return(&smallest));
        match failure.problem.kind {
            ProblemKind::TooDeep if size <= TELLING_SIZE => {
                return runaway::diagnose(solver, &smallest);
            }
            ProblemKind::Runtime if mistake.is_none() => {}
            _ => return mistake,
        }
    }

    let other_sizes = (1..=TELLING_SIZE).filter(|&disks| disks != size);
    let mut others: Vec<Puzzle> = other_sizes.map(sized).collect();
    if solver.profile().pegs == PegChoice::Told {
        let two_disks = |from, to| Puzzle::tower(failed.rules, 2, from, Goal::Peg(to));
        for from in failed.rules.pegs() {
            let goals = failed.rules.pegs().filter(|&to| to != from);
            others.extend(goals.map(|to| two_disks(from, to)));
        }
    }
    let runs = with_comparable_runs(solver, smallest, others);
    simple_mistakes::pegs_from_zero(run, &runs[0])
        .or_else(|| faulty_call::diagnose(solver, &runs))
        .or_else(|| simple_mistakes::wrong_disk(run, place_of_move))
}

fn fails(solver: &dyn Solver, puzzle: Puzzle) -> bool {
    let run = solver.run(puzzle, RunMode::Trial);
    run.is_ok_and(|run| !run.outcome.verdict.reaches_goal() && !run.is_declined)
}

fn observe_calls(solver: &dyn Solver, puzzle: Puzzle) -> Option<Observation> {
    let seen = solver.observe(puzzle, TraceMode::Explaining);
    seen.filter(|seen| !seen.trace.calls.is_empty())
}

/// The failed run, and after it those of the other puzzles that show what its calls were meant to do.
fn with_comparable_runs(
    solver: &dyn Solver,
    failed: Observation,
    others: Vec<Puzzle>,
) -> Vec<Observation> {
    let has_moves = !failed.trace.moves().is_empty();
    let is_comparable = |seen: &Observation| {
        let Some(failure) = &seen.failure else {
            return true;
        };
        // Where an error cut the playing of gathered moves short, they may belong to no call, and seem to be left out.
        let has_lost_its_moves = has_moves && seen.trace.moves().is_empty();
        failure.problem.kind == ProblemKind::Runtime && !has_lost_its_moves
    };
    let mut runs = vec![failed];
    for puzzle in others {
        runs.extend(observe_calls(solver, puzzle).filter(is_comparable));
    }
    runs
}
