//! Checks a program in any language by what it prints for each size.

mod case;
mod command;

pub use case::wants_more_input;
pub use command::Program;

use super::{Extent, Report, Settings, Work};
use crate::judge::{Fault, Outcome, Problem, ProblemKind};
use crate::list::{Assumed, Replay, Task, cite};
use crate::process::Cancel;
use crate::puzzle::Sizes;
use anyhow::Result;
use case::{Case, Trial};

pub fn check(program: &Program, settings: &Settings, extent: Extent, cancel: &Cancel) -> Result<Report> {
    let sizes = settings.puzzle.sizes().unwrap_or(Sizes::DEFAULT);
    let first_task = Task::for_size(&settings.puzzle, sizes.smallest)?;
    let trial = Trial { program, settings, options: settings.reading(&first_task)?, cancel };
    // With one disk more than there are pegs, every peg is named and the shape of a move repeats.
    let sample = if first_task.fixed.is_none() { trial.sample(first_task.rules.peg_count() + 1)? } else { None };
    let mut precedent: Option<Outcome> = None;
    let mut cases: Vec<Case> = Vec::new();
    for disks in sizes.range() {
        let mut task = Task::for_size(&settings.puzzle, disks)?;
        if let Some(precedent) = &precedent {
            task.follow(&precedent.puzzle);
        }
        let mut case = match cases.iter().any(|case| case.hit_the_clock) {
            true => not_run(&task)?,
            false => trial.case(&task, disks, sample.as_ref())?,
        };
        let Some(ruling) = case.replay.rulings.first_mut() else { continue };
        let outcome = &mut ruling.outcome;
        let has_failed = !outcome.verdict.reaches_goal();
        match &precedent {
            Some(precedent) => cite(precedent, outcome, &ruling.names, &settings.puzzle),
            None if !has_failed && outcome.moves > 0 && task.fixed.is_none() => precedent = Some(outcome.clone()),
            None => {}
        }
        cases.push(case);
        if has_failed && extent == Extent::FirstFailure {
            break;
        }
    }
    let assumed = first_task.assumed().into_iter().filter(|&part| part != Assumed::Disks).collect();
    report(program, cases, assumed, settings)
}

fn not_run(task: &Task) -> Result<Case> {
    let problem = Problem::new(ProblemKind::TooLong, "not tried, since the program ran out of time with fewer disks");
    let replay = Replay::without_moves(task, Some(Fault::Failed(problem)))?;
    Ok(Case { replay, stderr: Vec::new(), hit_the_clock: false, bad_exit: None })
}

fn report(program: &Program, mut cases: Vec<Case>, assumed: Vec<Assumed>, settings: &Settings) -> Result<Report> {
    let disks = |case: &Case| case.replay.rulings.first().map(|ruling| ruling.outcome.puzzle.disks());
    let sizes: Vec<Option<u8>> = cases.iter().map(disks).collect();
    let rulings = cases.iter_mut().flat_map(|case| case.replay.rulings.drain(..)).collect();
    let (replay, work) = (Replay { rulings, ..Replay::default() }, |list| Work::Command(list, Vec::new()));
    let mut report = Report::of_replay(&program.name, replay, assumed, settings.demands, work)?;
    report.hit_the_clock = cases.iter().any(|case| case.hit_the_clock);
    let bad_exit = cases.iter().find_map(|case| case.bad_exit.clone());
    if let Some((case, _)) =
        cases.into_iter().zip(sizes).find(|&(_, disks)| disks == Some(report.outcome.puzzle.disks()))
        && let Work::Command(list, stderr) = &mut report.work
    {
        list.reading = case.replay.reading;
        report.remarks.extend(case.replay.remarks);
        *stderr = if report.outcome.verdict.reaches_goal() { Vec::new() } else { case.stderr };
    }
    report.remarks.extend(bad_exit.map(|how| format!("The program {how} after printing a whole solution.")));
    Ok(report)
}
