//! A quick trial of an edited copy, in the way that was found for the program itself.

use super::execution::{Ending, Execution};
use super::homework::Homework;
use super::launcher::Launcher;
use super::lesson::LessonDriver;
use super::output::{Expected, JudgedOutput, printed_total, returned_total};
use super::runtime::{Budget, Job, Wanted};
use crate::code::solver::{Edit, Screening};
use crate::puzzle::Puzzle;
use anyhow::Result;

const BUDGET: Budget = Budget {
    steps: 20_000,
    bytes: 1 << 15,
    events: 8_000,
};
const COST_OF_A_RUN: u64 = 1_000;
const COST_OF_A_RUNAWAY: u64 = 5_000;
const COST_OF_A_WAIT: u64 = 1_000_000;

/// With a syntax error nothing can be run yet, so any copy that can be read is worth a whole check.
pub fn of_unreadable(launcher: &Launcher, edits: &[Edit], cases: &[Puzzle]) -> Screening {
    let mut runtime = launcher.runtime.borrow_mut();
    let is_read = !edits.is_empty()
        && runtime
            .outline(&launcher.source.edited(edits))
            .is_ok_and(|outline| outline.is_ok());
    Screening {
        passed: if is_read { cases.len() } else { 0 },
        ..Screening::costing(2 * runtime.cost_of_an_edit())
    }
}

pub fn of_lesson(
    launcher: &Launcher,
    lesson: &LessonDriver,
    edits: &[Edit],
    cases: &[Puzzle],
) -> Result<Screening> {
    let mut screening = Screening::costing(launcher.runtime.borrow().cost_of_an_edit());
    for &puzzle in cases {
        let execution = execute(
            launcher,
            lesson.job(&puzzle, Wanted::default(), BUDGET, false),
            edits,
            &mut screening,
        )?;
        if !lesson
            .judge(launcher, puzzle, &execution)
            .is_ok_and(|run| screening.note(&run.outcome))
        {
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
    let mut screening = Screening::costing(launcher.runtime.borrow().cost_of_an_edit());
    let known = homework
        .knows_its_moves()
        .then_some(&homework.trial().output);
    let wanted = match known.and_then(|known| known.main.as_ref()) {
        Some(main) if !main.has_several_runs && !launcher.options.needs_total => {
            main.source.wanted()
        }
        _ => Wanted::EVERY_MOVE_SOURCE,
    };
    let mut pegs = homework.told_pegs();
    for puzzle in cases {
        let disks = homework.disks(launcher, puzzle);
        let job = homework.launch().job(disks, wanted, BUDGET);
        if job
            .resized
            .iter()
            .any(|resized| edits.iter().any(|edit| edit.overlaps(resized)))
        {
            return Ok(Screening::costing(0));
        }
        let execution = execute(launcher, job, edits, &mut screening)?;
        let has_run = !execution.has_failed();
        let judge = |known| {
            launcher.judge.judge_output(
                &execution,
                Expected {
                    disks,
                    pegs,
                    moves_kept: 0,
                },
                known,
            )
        };
        let mut output = if execution.is_cut_off() {
            None
        } else {
            judge(known)?.main
        };
        if output.is_none() && has_run && known.is_some_and(repeats_one_move) {
            output = judge(None)?.main;
        }
        let Some(moves) = output.filter(|moves| moves.transcript.fault.is_none()) else {
            return Ok(Screening {
                has_run,
                moves: 0,
                ..screening
            });
        };
        let outcome = moves.outcome();
        let states_its_total = || {
            printed_total(&execution, &moves).or(returned_total(&execution, &moves))
                == Some(outcome.moves)
        };
        if !has_run {
            return Ok(Screening {
                has_run,
                moves: outcome.moves.min(1 << puzzle.disks()),
                ..screening
            });
        } else if launcher.options.needs_total && moves.is_right() && !states_its_total() {
            return Ok(Screening {
                has_run,
                ..screening
            });
        } else if !screening.note(outcome) {
            break;
        } else if disks.is_none() {
            return Ok(Screening {
                passed: cases.len(),
                ..screening
            });
        }
        if !moves.has_several_runs {
            pegs.get_or_insert(outcome.puzzle);
        }
    }
    Ok(screening)
}

/// One line that is printed over and over shows little of how a move will be written once it is mended.
fn repeats_one_move(output: &JudgedOutput) -> bool {
    output
        .main
        .as_ref()
        .is_some_and(|main| main.moves().windows(2).all(|pair| pair[0].1 == pair[1].1))
}

/// It goes past the launcher, since a copy that hits the clock says nothing about the program itself.
fn execute(
    launcher: &Launcher,
    job: Job,
    edits: &[Edit],
    screening: &mut Screening,
) -> Result<Execution> {
    let execution = launcher.runtime.borrow_mut().execute(
        &launcher.source,
        &Job {
            edits: edits.to_vec(),
            ..job
        },
    )?;
    screening.cost += match execution.ending {
        Ending::TimedOut | Ending::Outgrew => COST_OF_A_WAIT,
        Ending::Endless | Ending::Flooded | Ending::TooDeep(_) => COST_OF_A_RUNAWAY,
        _ => COST_OF_A_RUN,
    };
    Ok(execution)
}
