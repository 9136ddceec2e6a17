//! What a report says about how a program was run.

use super::execution::Ending;
use super::launch::Supplied;
use super::launcher::Launcher;
use super::trial::{Sizing, TrialRun};
use crate::code::solver::{MoveSource, RunRemark, Source};

pub fn all(launcher: &Launcher, sizing: &Sizing) -> Vec<RunRemark> {
    let trial = sizing.trial();
    if trial.launch.is_stated {
        return Vec::new();
    }
    if launcher.is_command() {
        return match &trial.execution.ending {
            Ending::BadExit(how) if trial.is_right() => vec![RunRemark::BadExit(how.clone())],
            _ => Vec::new(),
        };
    }
    let mut remarks = on_launch(&launcher.source, trial);
    if has_an_idle_main(launcher, sizing) {
        remarks.push(RunRemark::MainNeverCalled);
    }
    remarks.extend(on_other_size(trial));
    if launcher.placed_size().is_some() {
        remarks.push(RunRemark::PlacesItsOwnDisks);
    }
    if *trial.output.source() != MoveSource::Prints {
        remarks.push(RunRemark::MovesFrom(trial.output.source().clone()));
    }
    if let Some(other) = trial.output.contradiction()
        && other.is_right()
        && other.source != MoveSource::Prints
    {
        remarks.push(RunRemark::RightElsewhere(other.source.clone()));
    }
    remarks
}

fn on_launch(source: &Source, trial: &TrialRun) -> Vec<RunRemark> {
    let launch = &trial.launch;
    let texts = |texts: &[Supplied]| texts.iter().map(|one| one.text.clone()).collect();
    let mut remarks = Vec::new();
    if let Some(literal) = &launch.literal {
        let lines = literal.lines().into_iter();
        remarks.push(RunRemark::SizeWrittenIn {
            size: literal.size(),
            lines: lines.map(|line| source.locate(line)).collect(),
        });
    }
    if let Some(call) = &launch.call {
        remarks.push(RunRemark::Called(call.in_roles()));
    }
    if !launch.arguments.is_empty() {
        remarks.push(RunRemark::CommandLine(texts(&launch.arguments)));
    }
    let answers = launch.answers_read_in(&trial.execution);
    if !answers.is_empty() {
        remarks.push(RunRemark::Answered(texts(answers)));
    } else if launch.has_stated_answers() {
        remarks.push(RunRemark::InputNeverRead);
    }
    remarks
}

fn has_an_idle_main(launcher: &Launcher, sizing: &Sizing) -> bool {
    let has_main = launcher
        .routines
        .iter()
        .any(|routine| routine.name == "main" && !routine.is_nested);
    let execution = &sizing.as_written.execution;
    has_main && execution.calls() == 0 && !execution.has_failed()
}

fn on_other_size(trial: &TrialRun) -> Option<RunRemark> {
    if trial.sizes.len() != 1 || trial.size_came_back() {
        return None;
    }
    Some(RunRemark::OtherSize {
        given: trial.disks?,
        solved: u8::try_from(*trial.sizes.first()?).ok()?,
    })
}
