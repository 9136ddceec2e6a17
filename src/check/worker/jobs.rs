//! What a worker does with a request.

use super::serve::send;
use super::{Checklist, Job, Message, Request};
use crate::judge::{Outcome, ProblemKind};
use crate::puzzle::Puzzle;
use crate::script::{Detail, Run, Script, ScriptError, limits};
use crate::words::{count, number};

pub fn perform(request: &Request) {
    let script = Script::compile(&request.source, request.entry.as_deref());
    match (&request.job, &script) {
        (Job::ListFunctions, _) => send(&Message::Functions(
            script.as_ref().map(|script| script.functions().to_vec()).map_err(|error| error.problem.clone()),
        )),
        (Job::Check(checklist), Ok(script)) => check(script, checklist),
        (Job::Run(puzzle), Ok(script)) => run(script, *puzzle),
        (Job::Evaluate { present, earlier_moves }, Ok(script)) => evaluate(script, *present, *earlier_moves),
        (Job::Check(checklist), Err(error)) => reject(error, checklist.cases.iter().map(|case| case.puzzle)),
        (Job::Run(puzzle) | Job::Evaluate { present: puzzle, .. }, Err(error)) => reject(error, [*puzzle]),
    }
    send(&Message::Done);
    // Taking a script's values apart could take long, and the process is about to end.
    std::mem::forget(script);
}

fn reject(error: &ScriptError, puzzles: impl IntoIterator<Item = Puzzle>) {
    for puzzle in puzzles {
        send(&Message::Outcome(Box::new(Outcome::failed(puzzle, error.problem.clone()))));
    }
}

/// Judges one case, unless it is too large to judge.
fn attempt(script: &Script, puzzle: Puzzle, detail: Detail) -> Option<Run> {
    send(&Message::Begin(puzzle));
    let moves = limits::expected_moves(&puzzle);
    if moves > limits::REPLAYED_MOVES {
        let size = count(puzzle.disks(), "disk");
        send(&Message::Refusal(format!(
            "{size} take {} moves, and a script is replayed for at most {}: use fewer disks",
            number(moves),
            number(limits::REPLAYED_MOVES)
        )));
        return None;
    }
    let run = script.run(puzzle, detail, limits::operations(&puzzle));
    send(&Message::Outcome(Box::new(run.outcome.clone())));
    Some(run)
}

fn check(script: &Script, checklist: &Checklist) {
    let first = checklist.cases[0].puzzle;
    let is_told_pegs = script.entry(&first).is_ok_and(|entry| entry.is_some());
    remark_on_entry(script, &first);
    let mut all_reach_goal = true;
    for case in checklist.cases.iter().filter(|case| is_told_pegs || !case.tests_other_pegs) {
        let Some(run) = attempt(script, case.puzzle, Detail::Verdict) else { return };
        all_reach_goal &= run.outcome.verdict.reaches_goal();
        if !all_reach_goal && checklist.extent == crate::check::Extent::FirstFailure {
            break;
        }
    }
    send(&Message::Settled);
    if let Some(empty) = checklist.empty.filter(|_| all_reach_goal) {
        remark_on_no_disks(&script.run(empty, Detail::Verdict, limits::TRIAL_OPERATIONS).outcome);
    }
}

fn remark_on_entry(script: &Script, puzzle: &Puzzle) {
    for remark in script.remarks(puzzle) {
        send(&Message::Remark(remark));
    }
}

fn remark_on_no_disks(outcome: &Outcome) {
    let trouble = match outcome.kind() {
        None => return,
        Some(ProblemKind::TooDeep | ProblemKind::TooLong) => "never stops",
        Some(ProblemKind::EmptyPeg) => "moves a disk that is not there",
        Some(_) => "fails",
    };
    send(&Message::Remark(format!(
        "With 0 disks it {trouble}. That does not count against it here, but the best answer to no disks is to do nothing."
    )));
}

fn run(script: &Script, puzzle: Puzzle) {
    remark_on_entry(script, &puzzle);
    let Some(run) = attempt(script, puzzle, Detail::Moves) else { return };
    send(&Message::Recording(run.recording));
    send(&Message::Settled);
    if let Some(trace) = script.run(puzzle, Detail::Calls, limits::operations(&puzzle)).recording.trace {
        send(&Message::Trace(trace));
    }
}

fn evaluate(script: &Script, present: Puzzle, earlier_moves: u128) {
    send(&Message::Begin(present));
    let (run, value) = script.evaluate(present, earlier_moves);
    send(&Message::Outcome(Box::new(run.outcome)));
    send(&Message::Recording(run.recording));
    if let Some(value) = value {
        send(&Message::Value(value));
    }
}
