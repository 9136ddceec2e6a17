//! What a report says about how a program was run.

use super::execution::Ending;
use super::launch::{SIZE, Supplied};
use super::launcher::Launcher;
use super::output::MoveSource;
use super::trial::{Sizing, TrialRun};
use crate::code::solver::Source;
use crate::system::words::{count, series};

pub fn all(launcher: &Launcher, sizing: &Sizing) -> Vec<String> {
    let trial = sizing.trial();
    if launcher.is_command() {
        return Vec::from_iter(on_exit(trial));
    }
    let mut remarks = on_launch(&launcher.source, trial);
    remarks.extend(on_idle_main(launcher, sizing));
    remarks.extend(on_other_size(trial));
    if launcher.placed_size().is_some() {
        let remark = "A program cannot be told where the disks lie or must end, so it has to set them out itself.";
        remarks.push(remark.to_owned());
    }
    remarks.extend(on_source(trial));
    remarks.extend(on_contradiction(trial));
    remarks
}

fn on_launch(source: &Source, trial: &TrialRun) -> Vec<String> {
    let launch = &trial.launch;
    let mut remarks = Vec::new();
    if let Some(literal) = &launch.literal {
        let lines = literal.lines().into_iter();
        let places = series(lines.map(|line| source.locate(line).to_string()), "and");
        remarks.push(format!(
            "Its size, {}, is written in ({places}). Other sizes were tried in a copy.",
            literal.size()
        ));
    }
    if let Some(call) = &launch.call {
        remarks.push(format!("The tool called {}.", call.in_roles()));
    }
    if let Some(arguments) = quoted(&launch.arguments) {
        remarks.push(format!("Its command line was {arguments}."));
    }
    if let Some(answers) = quoted(launch.answers_read_in(&trial.execution)) {
        remarks.push(format!(
            "When it asked for input, it was answered with {answers}."
        ));
    } else if launch.has_stated_answers() {
        remarks.push("It never reads the input that was given for it.".to_owned());
    }
    remarks
}

fn quoted(texts: &[Supplied]) -> Option<String> {
    let shown = |supplied: &Supplied| match supplied.text.as_str() {
        SIZE => "the size".to_owned(),
        "" => "Enter".to_owned(),
        text => format!("\"{}\"", text.replace(SIZE, "N")),
    };
    (!texts.is_empty()).then(|| series(texts.iter().map(shown), "and"))
}

fn on_idle_main(launcher: &Launcher, sizing: &Sizing) -> Option<String> {
    let has_main = launcher
        .routines
        .iter()
        .any(|routine| routine.name == "main" && !routine.is_nested);
    let execution = &sizing.as_written.execution;
    let does_nothing = execution.calls() == 0 && !execution.has_failed();
    (has_main && does_nothing)
        .then(|| "Its main is never called: run by itself, the program does nothing.".to_owned())
}

fn on_other_size(trial: &TrialRun) -> Option<String> {
    if trial.sizes.len() != 1 || trial.size_came_back() {
        return None;
    }
    let given = trial.disks?;
    let solved = u8::try_from(*trial.sizes.first()?).ok()?;
    Some(format!(
        "When it is given {given} as its size, it works on a tower of {}.",
        count(solved, "disk")
    ))
}

fn on_source(trial: &TrialRun) -> Option<String> {
    let source = trial.output.source();
    (*source != MoveSource::Prints)
        .then(|| format!("Its moves are those that it {}.", source.verb()))
}

fn on_contradiction(trial: &TrialRun) -> Option<String> {
    let right = trial
        .output
        .contradiction()
        .filter(|other| other.is_right() && other.source != MoveSource::Prints)?;
    Some(format!(
        "The moves that it {} are right, so look at how it shows them.",
        right.source.verb()
    ))
}

fn on_exit(trial: &TrialRun) -> Option<String> {
    let Ending::BadExit(how) = &trial.execution.ending else {
        return None;
    };
    trial
        .is_right()
        .then(|| format!("The program {how} after printing a whole solution."))
}
