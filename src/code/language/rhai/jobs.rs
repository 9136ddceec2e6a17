//! What a worker does with a request, and how much work it allows for each.

use super::script::{Detail, Script, Wasted};
use super::worker::Opening;
use super::{limits, slips};
use crate::code::solver::{Failure, Observation, Run, RunMode, Screening, TraceMode};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::{Outcome, ProblemKind, Verdict};
use crate::puzzle::solve::expected_moves;
use crate::system::words::{count, number};

/// Up to this size every move is made.
const ALWAYS_REPLAYED: u8 = 10;
const NESTING_OPERATIONS: u64 = 2_000_000;

pub fn open(opening: &Opening) -> Result<Script, Box<Failure>> {
    let text = &opening.text;
    Script::compile(text, opening.entry.as_deref(), &opening.order)
        .map_err(|error| Box::new(slips::explained(text, None, *error)))
}

/// The error is the reason why the case is too large to judge.
pub fn run(script: &Script, puzzle: Puzzle, mode: RunMode) -> Result<Run, String> {
    let mut run = run_in(script, puzzle, mode)?;
    if let Some(problem) = run
        .outcome
        .problem
        .as_mut()
        .filter(|problem| problem.kind == ProblemKind::NoMoves)
        && let Some(reason) = observe(script, puzzle, TraceMode::Explaining)
            .and_then(|seen| slips::quiet::kept_out(script, &seen))
    {
        problem.message = format!("the script made no move: {reason}");
    }
    Ok(run)
}

fn run_in(script: &Script, puzzle: Puzzle, mode: RunMode) -> Result<Run, String> {
    match mode {
        RunMode::Judged { may_induce } => judge(script, puzzle, Detail::Verdict, may_induce),
        RunMode::Recorded => judge(script, puzzle, Detail::Moves, false),
        RunMode::Opening { moves } => {
            let mut run = script.replay(puzzle, Detail::Moves, allowance(&puzzle, moves, 1000));
            run.recording.steps.truncate(moves);
            Ok(run)
        }
        RunMode::Trial => {
            let operations = limits::TRIAL_OPERATIONS * if puzzle.disks() == 0 { 1 } else { 5 };
            Ok(script.replay(puzzle, Detail::Verdict, operations))
        }
    }
}

pub fn observe(script: &Script, puzzle: Puzzle, trace_mode: TraceMode) -> Option<Observation> {
    let operations = match trace_mode {
        TraceMode::Explaining => limits::TRIAL_OPERATIONS,
        TraceMode::Locating => 10 * limits::TRIAL_OPERATIONS,
        TraceMode::Nesting => NESTING_OPERATIONS,
        TraceMode::Showing { moves: None } => 2 * limits::operations(&puzzle),
        // Following a long run further than needed would take more calls than are kept.
        TraceMode::Showing { moves: Some(moves) } => allowance(&puzzle, moves, 150),
    };
    script.observe(puzzle, trace_mode, operations)
}

pub fn induce(script: &Script, puzzle: Puzzle) -> Option<Run> {
    script.induce(
        puzzle,
        limits::moves_under_induction(&puzzle),
        Wasted::Ignored,
    )
}

pub fn screen(script: &Script, text: &str, cases: &[Puzzle]) -> Screening {
    let mut screening = Screening::costing(100 + text.len() as u64 / 4);
    let Some(edited) = script.with_text(text) else {
        return screening;
    };
    for puzzle in cases {
        let operations = 1_000 + 400 * expected_moves(puzzle).min(1 << 12) as u64;
        let outcome = edited.replay(*puzzle, Detail::Verdict, operations).outcome;
        screening.cost += 20 + (operations - edited.operations_left()) / 8;
        if !screening.note(&outcome) {
            break;
        }
    }
    // Moving on from a syntax error is progress, even to another error.
    Screening {
        moves: screening.moves + 1,
        ..screening
    }
}

fn allowance(puzzle: &Puzzle, moves: usize, per_move: u64) -> u64 {
    limits::operations(puzzle).min(limits::TRIAL_OPERATIONS + per_move * moves as u64)
}

fn judge(script: &Script, puzzle: Puzzle, detail: Detail, may_induce: bool) -> Result<Run, String> {
    let may_induce = may_induce && puzzle.disks() > ALWAYS_REPLAYED;
    let moves = expected_moves(&puzzle);
    let can_replay = moves <= limits::REPLAYED_MOVES;
    let patience = limits::moves_under_induction(&puzzle) * if can_replay { 1 } else { 4 };
    let size = count(puzzle.disks(), "disk");
    match may_induce.then(|| script.induce(puzzle, patience, Wasted::Found)).flatten() {
        Some(run) => Ok(run),
        None if can_replay => Some(script.replay(puzzle, detail, limits::operations(&puzzle)))
            .filter(|run| !is_only_roundabout(script, run))
            .ok_or_else(|| {
                format!(
                    "this solver takes the long way round, and with {size} that is too far to replay: use fewer disks"
                )
            }),
        None => {
            let why = if may_induce { "; induction does not apply to this one" } else { "" };
            Err(format!(
                "{size} take {} moves, and a script is replayed for at most {}{why}: use fewer disks",
                number(moves),
                number(limits::REPLAYED_MOVES)
            ))
        }
    }
}

/// Whether a run was cut off while making legal moves, by a solver that finishes at a smaller size, if slowly.
fn is_only_roundabout(script: &Script, run: &Run) -> bool {
    let Outcome { puzzle, moves, .. } = run.outcome;
    let finishes_slowly = |from| {
        let small = Puzzle::tower(puzzle.rules, 5, from, puzzle.goal);
        script
            .replay(small, Detail::Verdict, limits::operations(&small))
            .outcome
            .verdict
            == Verdict::Solved
    };
    run.outcome.kind() == Some(ProblemKind::TooLong)
        && puzzle.disks() > ALWAYS_REPLAYED
        && moves > expected_moves(&puzzle)
        && puzzle.from.is_some_and(finishes_slowly)
}
