//! A quick trial of an edited copy, in the way that was found for the program itself.

use super::budget::DEEPEST;
use super::execution::{Ending, Execution};
use super::homework::Homework;
use super::launcher::Launcher;
use super::lesson::LessonDriver;
use super::output::{Expected, JudgedMoves, JudgedOutput, printed_total, returned_total};
use super::runtime::{Budget, Job, Wanted};
use crate::code::solver::{Edit, Screening};
use crate::puzzle::Puzzle;
use crate::puzzle::solve::expected_moves;
use anyhow::Result;

// In the units of `Screening::cost`.
const COST_OF_A_RUN: u64 = 1_000;
const COST_OF_AN_EVENT: u64 = 10;
const COST_OF_A_WAIT: u64 = 1_000_000;

/// Most edits that fail never stop, so each gets little more than a right program would need.
/// `usual_events` are those of a small run of the program as it is, which may draw boards or give demonstrations.
fn budget(puzzle: &Puzzle, usual_events: usize) -> Budget {
    const MOST_STEPS: u64 = 20_000;
    let moves = expected_moves(puzzle).min(MOST_STEPS.into()) as u64;
    let steps = (2_000 + 300 * moves)
        .max(20 * usual_events as u64)
        .min(MOST_STEPS);
    Budget {
        steps,
        bytes: 1 << 15,
        events: steps / 2,
        // A loop may be written as a recursion with a call for each move.
        depth: DEEPEST.min(40 + 2 * moves),
    }
}

/// With a syntax error nothing can be run yet, so any copy that can be read is worth a whole check.
pub fn of_unreadable(launcher: &Launcher, edits: &[Edit], cases: &[Puzzle]) -> Screening {
    let mut runtime = launcher.runtime.borrow_mut();
    runtime.take_cost();
    let is_read = !edits.is_empty()
        && runtime
            .outline(&launcher.source.edited(edits))
            .is_ok_and(|outline| outline.is_ok());
    Screening {
        passed: if is_read { cases.len() } else { 0 },
        ..Screening::costing(COST_OF_A_RUN + runtime.take_cost())
    }
}

pub fn of_lesson(
    launcher: &Launcher,
    lesson: &LessonDriver,
    edits: &[Edit],
    cases: &[Puzzle],
) -> Result<Screening> {
    let mut screening = Screening::costing(0);
    for &puzzle in cases {
        let job = lesson.job(&puzzle, Wanted::default(), budget(&puzzle, 0), false);
        let execution = execute(launcher, job, edits, &mut screening)?;
        let Ok(run) = lesson.judge(launcher, puzzle, &execution) else {
            break;
        };
        if !screening.note(&run.outcome) {
            break;
        }
    }
    Ok(screening)
}

pub fn of_homework(
    launcher: &Launcher,
    homework: &Homework,
    edits: &[Edit],
    cases: &[Puzzle],
) -> Result<Screening> {
    let mut screening = Screening::costing(0);
    let needs_total = launcher.options.needs_total;
    let known = homework
        .knows_its_moves()
        .then_some(&homework.trial().output);
    let wanted = match known.and_then(JudgedOutput::single_run) {
        Some(main) if !needs_total => main.source.wanted(),
        _ => Wanted::EVERY_MOVE_SOURCE,
    };
    let trial = &homework.trial().execution;
    let usual_events = if trial.has_failed() {
        0
    } else {
        trial.events.len()
    };
    let mut earlier_pegs = None;
    for puzzle in cases {
        let disks = homework.disks(launcher, puzzle);
        let job =
            homework
                .launch_for(launcher, puzzle)
                .job(disks, wanted, budget(puzzle, usual_events));
        if job.conflicts_with(edits) {
            return Ok(Screening::costing(0));
        }
        let execution = execute(launcher, job, edits, &mut screening)?;
        screening.has_run = !execution.has_failed();
        let expected = Expected {
            disks,
            pegs: homework.told_pegs(puzzle).or(earlier_pegs),
            moves_kept: 0,
        };
        let Some(moves) = main_moves(launcher, &execution, expected, known)? else {
            screening.moves = 0;
            break;
        };
        let outcome = moves.outcome();
        if execution.has_failed() {
            screening.moves = outcome.moves.min(1 << puzzle.disks());
            break;
        }
        let lacks_its_total =
            needs_total && moves.is_right() && !states_its_total(&execution, &moves);
        if lacks_its_total || !screening.note(outcome) {
            break;
        }
        if disks.is_none() {
            // It decides its own size, so every case is this same run.
            screening.passed = cases.len();
            break;
        }
        if !moves.has_several_runs {
            earlier_pegs.get_or_insert(outcome.puzzle);
        }
    }
    Ok(screening)
}

/// None if there are none, or if the program's lists are at fault.
fn main_moves(
    launcher: &Launcher,
    execution: &Execution,
    expected: Expected,
    known: Option<&JudgedOutput>,
) -> Result<Option<JudgedMoves>> {
    if execution.is_cut_off() {
        return Ok(None);
    }
    let judge = |known| launcher.judge.judge_output(execution, expected, known);
    let mut main = judge(known)?.main;
    let ends_without_moves = main.is_none() && !execution.has_failed();
    if ends_without_moves && known.is_some_and(repeats_one_move) {
        main = judge(None)?.main;
    }
    Ok(main.filter(|moves| moves.transcript.fault.is_none()))
}

fn states_its_total(execution: &Execution, moves: &JudgedMoves) -> bool {
    let total = printed_total(execution, moves).or(returned_total(execution, moves));
    total == Some(moves.outcome().moves)
}

/// One line that is printed over and over shows little of how a move will be written once it is mended.
fn repeats_one_move(output: &JudgedOutput) -> bool {
    output
        .main
        .as_ref()
        .is_some_and(|main| main.moves().windows(2).all(|pair| pair[0].1 == pair[1].1))
}

/// The launcher must not remember it, since a copy that hits the clock says nothing about the program itself.
fn execute(
    launcher: &Launcher,
    job: Job,
    edits: &[Edit],
    screening: &mut Screening,
) -> Result<Execution> {
    let job = Job {
        edits: edits.to_vec(),
        ..job
    };
    // What was built before is no part of this screening.
    launcher.runtime.borrow_mut().take_cost();
    let execution = launcher.execute_afresh(&job)?;
    screening.cost += launcher.runtime.borrow_mut().take_cost();
    screening.cost += match execution.ending {
        Ending::TimedOut | Ending::Outgrew => COST_OF_A_WAIT,
        Ending::Endless | Ending::Flooded => COST_OF_A_RUN + job.budget.steps,
        _ => COST_OF_A_RUN + COST_OF_AN_EVENT * execution.events.len() as u64,
    };
    Ok(execution)
}
