//! What a worker does with a request, and how much work it allows for each.

use super::script::{Detail, Script, Wasted};
use super::worker::Opening;
use super::{limits, silence, slips};
use crate::code::solver::{Failure, Manner, Observation, Purpose, Run, Screening};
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
pub fn run(script: &Script, puzzle: Puzzle, manner: Manner) -> Result<Run, String> {
    let mut run = run_in(script, puzzle, manner)?;
    if let Some(problem) = run.outcome.problem.as_mut().filter(|problem| problem.kind == ProblemKind::NoMoves)
        && let Some(reason) =
            observe(script, puzzle, Purpose::Explaining).and_then(|seen| silence::kept_out(script, &seen))
    {
        problem.message = format!("the script made no move: {reason}");
    }
    Ok(run)
}

fn run_in(script: &Script, puzzle: Puzzle, manner: Manner) -> Result<Run, String> {
    match manner {
        Manner::Judged { may_induce } => judge(script, puzzle, Detail::Verdict, may_induce),
        Manner::Recorded => judge(script, puzzle, Detail::Moves, false),
        Manner::Opening { moves } => {
            let mut run = script.replay(puzzle, Detail::Moves, allowance(&puzzle, moves, 1000));
            run.recording.steps.truncate(moves);
            Ok(run)
        }
        Manner::Trial => {
            let operations = limits::TRIAL_OPERATIONS * if puzzle.disks() == 0 { 1 } else { 5 };
            Ok(script.replay(puzzle, Detail::Verdict, operations))
        }
    }
}

pub fn observe(script: &Script, puzzle: Puzzle, purpose: Purpose) -> Option<Observation> {
    let operations = match purpose {
        Purpose::Explaining => limits::TRIAL_OPERATIONS,
        Purpose::Locating => 10 * limits::TRIAL_OPERATIONS,
        Purpose::Nesting => NESTING_OPERATIONS,
        Purpose::Showing { moves: None } => 2 * limits::operations(&puzzle),
        // Following a long run further than needed would take more calls than are kept.
        Purpose::Showing { moves: Some(moves) } => allowance(&puzzle, moves, 150),
    };
    script.observe(puzzle, purpose, operations)
}

pub fn induce(script: &Script, puzzle: Puzzle) -> Option<Run> {
    script.induce(puzzle, limits::moves_under_induction(&puzzle), Wasted::Ignored)
}

pub fn screen(script: &Script, text: &str, cases: &[Puzzle]) -> Screening {
    let mut screening = Screening::costing(100 + text.len() as u64 / 4);
    let Some(edited) = script.with_text(text) else { return screening };
    for puzzle in cases {
        let operations = 1_000 + 400 * expected_moves(puzzle).min(1 << 12) as u64;
        let outcome = edited.replay(*puzzle, Detail::Verdict, operations).outcome;
        screening.cost += 20 + (operations - edited.operations_left()) / 8;
        if !screening.note(&outcome) {
            break;
        }
    }
    // Moving on from a syntax error is progress, even to another error.
    Screening { moves: screening.moves + 1, ..screening }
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
        script.replay(small, Detail::Verdict, limits::operations(&small)).outcome.verdict == Verdict::Solved
    };
    run.outcome.kind() == Some(ProblemKind::TooLong)
        && puzzle.disks() > ALWAYS_REPLAYED
        && moves > expected_moves(&puzzle)
        && puzzle.from.is_some_and(finishes_slowly)
}
