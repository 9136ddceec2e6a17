//! What a worker does with a request.

use super::serve::send;
use super::{Checklist, Job, Message, Request, remarks};
use crate::check::Extent;
use crate::diagnose::{self, Explanation};
use crate::judge::{Outcome, ProblemKind, Verdict};
use crate::puzzle::Puzzle;
use crate::script::{Conduct, Detail, Run, Script, ScriptError, Wasted, limits};
use crate::words::{count, number};

/// Up to this size every move is made.
const ALWAYS_REPLAYED: u8 = 10;

pub fn perform(request: &Request) {
    let source = &request.source;
    let script = Script::compile(source, request.entry.as_deref());
    match (&request.job, &script) {
        (Job::Check(checklist), Ok(script)) => check(script, source, checklist),
        (Job::Run(puzzle), Ok(script)) => run(script, source, *puzzle),
        (Job::Record { puzzle, moves }, Ok(script)) => record(script, *puzzle, *moves),
        (Job::Record { .. }, Err(_)) => {}
        (Job::Evaluate { present, earlier_moves }, Ok(script)) => evaluate(script, source, *present, *earlier_moves),
        (Job::ListFunctions(_), Ok(script)) => send(&Message::Functions(script.functions().to_vec())),
        (Job::Check(checklist), Err(error)) => reject(source, error, checklist.cases.iter().map(|case| case.puzzle)),
        (Job::Run(puzzle) | Job::ListFunctions(puzzle) | Job::Evaluate { present: puzzle, .. }, Err(error)) => {
            reject(source, error, [*puzzle])
        }
    }
    send(&Message::Done);
    // Taking a script's values apart could take long, and the process is about to end.
    std::mem::forget(script);
}

fn reject(source: &str, error: &ScriptError, puzzles: impl IntoIterator<Item = Puzzle>) {
    for puzzle in puzzles {
        send(&Message::Outcome(Box::new(Outcome::failed(puzzle, error.problem.clone()))));
    }
    send(&Message::Explanation(Explanation {
        diagnosis: diagnose::explain_error(source, None, error),
        ..Explanation::default()
    }));
}

/// Judges one case, unless it is too large to judge.
fn attempt(script: &Script, puzzle: Puzzle, detail: Detail, may_induce: bool) -> Option<Run> {
    send(&Message::Begin(puzzle));
    let may_induce = may_induce && puzzle.disks() > ALWAYS_REPLAYED;
    let moves = limits::expected_moves(&puzzle);
    let can_replay = moves <= limits::REPLAYED_MOVES;
    let patience = limits::moves_under_induction(&puzzle) * if can_replay { 1 } else { 4 };
    let size = count(puzzle.disks(), "disk");
    let run = match may_induce.then(|| script.induce(puzzle, patience, Wasted::Found)).flatten() {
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
    };
    match &run {
        Ok(run) if run.by_induction => {
            [Message::UsedInduction, Message::Outcome(Box::new(run.outcome.clone()))].iter().for_each(send)
        }
        Ok(run) => send(&Message::Outcome(Box::new(run.outcome.clone()))),
        Err(reason) => send(&Message::Refusal(reason.clone())),
    }
    run.ok()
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
        && moves > limits::expected_moves(&puzzle)
        && puzzle.from.is_some_and(finishes_slowly)
}

fn check(script: &Script, source: &str, checklist: &Checklist) {
    let first = checklist.cases[0].puzzle;
    let is_told_pegs = script.entry(&first).is_ok_and(|entry| entry.is_some());
    script.remarks(&first).into_iter().for_each(remark);
    let mut failure = None;
    for case in checklist.cases.iter().filter(|case| is_told_pegs || !case.tests_other_pegs) {
        let Some(run) = attempt(script, case.puzzle, Detail::Verdict, checklist.may_induce) else { return };
        if !run.outcome.verdict.reaches_goal() {
            failure.get_or_insert(run);
            if checklist.extent == Extent::FirstFailure {
                break;
            }
        }
    }
    send(&Message::Settled);
    if let Some(run) = &failure {
        send(&Message::Explanation(diagnose::explain(script, source, run)));
    }
    if let Some(recursive) = diagnose::is_recursive(script, &first) {
        send(&Message::Recursive(recursive));
    }
    if failure.is_none() {
        checklist.empty.and_then(|empty| remarks::on_no_disks(script, empty)).into_iter().for_each(remark);
        checklist.beyond.and_then(|last| remarks::on_larger_sizes(script, last)).into_iter().for_each(remark);
    }
}

fn remark(text: String) {
    send(&Message::Remark(text));
}

fn run(script: &Script, source: &str, puzzle: Puzzle) {
    script.remarks(&puzzle).into_iter().for_each(remark);
    let Some(mut run) = attempt(script, puzzle, Detail::Moves, false) else { return };
    send(&Message::Recording(std::mem::take(&mut run.recording)));
    send(&Message::Settled);
    if !run.outcome.verdict.reaches_goal() {
        send(&Message::Explanation(diagnose::explain(script, source, &run)));
    }
    if run.outcome.kind() != Some(ProblemKind::TooLong)
        && let Some(seen) = script.observe(puzzle, Conduct::Stops, 2 * limits::operations(&puzzle))
    {
        send(&Message::Trace(seen.trace));
    }
}

fn record(script: &Script, puzzle: Puzzle, moves: usize) {
    send(&Message::Settled);
    let allowance = |per_move: u64| limits::operations(&puzzle).min(limits::TRIAL_OPERATIONS + per_move * moves as u64);
    let mut recording = script.replay(puzzle, Detail::Moves, allowance(1000)).recording;
    // Following a long run further than needed would take more calls than are kept.
    let operations = if recording.steps.len() > moves { allowance(150) } else { 2 * allowance(1000) };
    recording.steps.truncate(moves);
    send(&Message::Recording(recording));
    if let Some(seen) = script.observe(puzzle, Conduct::Stops, operations) {
        send(&Message::Trace(seen.trace));
    }
}

fn evaluate(script: &Script, source: &str, present: Puzzle, earlier_moves: u128) {
    send(&Message::Begin(present));
    let (run, value) = script.evaluate(present, earlier_moves);
    send(&Message::Outcome(Box::new(run.outcome)));
    send(&Message::Recording(run.recording));
    let diagnosis = run.error.and_then(|error| diagnose::explain_error(source, Some(script), &error));
    send(&Message::Explanation(Explanation { diagnosis, ..Explanation::default() }));
    if let Some(value) = value {
        send(&Message::Value(value));
    }
}
