//! What a worker does with a request, and how much work it allows for each.

use super::limits::{self, ALWAYS_REPLAYED_DISKS, TRIAL_OPERATIONS};
use super::script::{CompiledScript, Detail};
use super::{errors, slips};
use crate::code::solver::{Observation, OutputRequest, Run, RunMode, Screening, TraceMode};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};
use crate::puzzle::solve::expected_moves;
use crate::system::words::{count, number};

/// The allowances, in operations, for runs that give no verdict.
const TRIAL_WITH_DISKS: u64 = 5 * TRIAL_OPERATIONS;
const LOCATING: u64 = 10 * TRIAL_OPERATIONS;
const NESTING: u64 = 20 * TRIAL_OPERATIONS;
const PER_OPENING_MOVE: u64 = 1000;
/// Following a long run further than needed would take more calls than are kept.
const PER_SHOWN_MOVE: u64 = 150;

/// Where replay is out of the question, induction may make this many times as many moves.
const LAST_RESORT_FACTOR: u32 = 4;
/// The size at which a solver that was cut off is tried again, to see whether it ever finishes.
const SMALL_DISKS: u8 = 5;

/// The error is the reason why the case is too large to judge.
pub fn run(script: &CompiledScript, puzzle: Puzzle, mode: RunMode) -> Result<Run, String> {
    let mut run = match mode {
        RunMode::Judged { may_induce } => judge(script, puzzle, Detail::Verdict, may_induce)?,
        RunMode::Recorded => judge(script, puzzle, Detail::Moves, false)?,
        RunMode::Opening { moves } => {
            let operations = allowance(&puzzle, moves, PER_OPENING_MOVE);
            let mut run = script.replay(puzzle, Detail::Moves, operations);
            run.recording.steps.truncate(moves);
            run
        }
        RunMode::Trial if puzzle.disks() == 0 => {
            script.replay(puzzle, Detail::Verdict, TRIAL_OPERATIONS)
        }
        RunMode::Trial => script.replay(puzzle, Detail::Verdict, TRIAL_WITH_DISKS),
    };
    if let Some(problem) = &mut run.outcome.problem
        && problem.kind == ProblemKind::NoMoves
        && let Some(reason) = why_no_move(script, puzzle)
    {
        problem.message = errors::no_moves(&reason).message;
    }
    Ok(run)
}

fn why_no_move(script: &CompiledScript, puzzle: Puzzle) -> Option<String> {
    let seen = observe(script, puzzle, TraceMode::Explaining)?;
    slips::quiet::why_move_is_not_reached(&script.parsed, &seen)
}

pub fn observe(script: &CompiledScript, puzzle: Puzzle, mode: TraceMode) -> Option<Observation> {
    let operations = match mode {
        TraceMode::Explaining => TRIAL_OPERATIONS,
        TraceMode::Locating => LOCATING,
        TraceMode::Nesting => NESTING,
        TraceMode::Showing { moves: None } => 2 * limits::operations(&puzzle),
        TraceMode::Showing { moves: Some(moves) } => allowance(&puzzle, moves, PER_SHOWN_MOVE),
    };
    script.observe(puzzle, mode, operations)
}

pub fn induce(script: &CompiledScript, puzzle: Puzzle) -> Option<Run> {
    script.induce(puzzle, limits::moves_under_induction(&puzzle))
}

/// None if the edited copy cannot be read.
pub fn run_for_output(
    script: &CompiledScript,
    request: &OutputRequest,
    edited: Option<&str>,
) -> Option<Run> {
    Some(match edited {
        Some(text) => script.with_text(text)?.run_for_output(request),
        None => script.run_for_output(request),
    })
}

pub fn screen(script: &CompiledScript, text: &str, cases: &[Puzzle]) -> Screening {
    // The allowance for a case.
    const BASE_OPERATIONS: u64 = 1_000;
    const OPERATIONS_PER_MOVE: u64 = 400;
    const MOST_MOVES: u128 = 1 << 12;
    // What parsing and running cost, in the units of `Screening::cost`.
    const COST_OF_A_COPY: u64 = 100;
    const BYTES_PER_UNIT: u64 = 4;
    const COST_OF_A_RUN: u64 = 20;
    const OPERATIONS_PER_UNIT: u64 = 8;

    let mut screening = Screening::costing(COST_OF_A_COPY + text.len() as u64 / BYTES_PER_UNIT);
    let Some(edited) = script.with_text(text) else {
        return screening;
    };
    for puzzle in cases {
        let moves = expected_moves(puzzle).min(MOST_MOVES) as u64;
        let operations = BASE_OPERATIONS + OPERATIONS_PER_MOVE * moves;
        let outcome = edited.replay(*puzzle, Detail::Verdict, operations).outcome;
        let used = operations - edited.operations_left();
        screening.cost += COST_OF_A_RUN + used / OPERATIONS_PER_UNIT;
        if !screening.note(&outcome) {
            break;
        }
    }
    // Moving on from a syntax error is progress, even to another error.
    screening.moves += 1;
    screening
}

/// For a run's first moves.
fn allowance(puzzle: &Puzzle, moves: usize, per_move: u64) -> u64 {
    limits::operations(puzzle).min(TRIAL_OPERATIONS + per_move * moves as u64)
}

/// By induction if that is allowed and works, or else move by move.
fn judge(
    script: &CompiledScript,
    puzzle: Puzzle,
    detail: Detail,
    may_induce: bool,
) -> Result<Run, String> {
    let tries_induction = may_induce && puzzle.disks() > ALWAYS_REPLAYED_DISKS;
    let moves = expected_moves(&puzzle);
    let can_replay = moves <= limits::REPLAYED_MOVES;
    if tries_induction {
        let factor = if can_replay { 1 } else { LAST_RESORT_FACTOR };
        let most_moves = factor * limits::moves_under_induction(&puzzle);
        if let Some(run) = script.induce_and_find_detour(puzzle, most_moves) {
            return Ok(run);
        }
    }
    let size = count(puzzle.disks(), "disk");
    if !can_replay {
        let why = if tries_induction {
            "; induction does not apply to this one"
        } else {
            ""
        };
        return Err(format!(
            "{size} take {} moves, and a script is replayed for at most {}{why}: use fewer disks",
            number(moves),
            number(limits::REPLAYED_MOVES)
        ));
    }
    let run = script.replay(puzzle, detail, limits::operations(&puzzle));
    if is_only_roundabout(script, &run.outcome) {
        return Err(format!(
            "this solver takes the long way round, and with {size} that is too far to replay: use fewer disks"
        ));
    }
    Ok(run)
}

/// Whether a run was cut off while making legal moves, by a solver that finishes at a smaller size, if slowly.
fn is_only_roundabout(script: &CompiledScript, outcome: &Outcome) -> bool {
    let puzzle = outcome.puzzle;
    if outcome.kind() != Some(ProblemKind::TooLong) || puzzle.disks() <= ALWAYS_REPLAYED_DISKS {
        return false;
    }
    let finishes_slowly = |from| {
        let small = Puzzle::tower(puzzle.rules, SMALL_DISKS, from, puzzle.goal);
        let run = script.replay(small, Detail::Verdict, limits::operations(&small));
        run.outcome.verdict == Verdict::Solved
    };
    outcome.moves > expected_moves(&puzzle) && puzzle.from.is_some_and(finishes_slowly)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::rhai::testing::{SOLVER, compile, tower};

    #[test]
    fn screening_stops_at_the_first_case_that_an_edit_fails() {
        let passed = |text: &str| screen(&compile(""), text, &[1, 2, 3].map(tower)).passed;
        assert_eq!(passed(SOLVER), 3);
        assert_eq!(passed(&SOLVER.replace("n == 0", "n == 0 || n == 2")), 1);
        assert_eq!(passed("fn ("), 0);
    }
}
