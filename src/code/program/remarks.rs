//! What a report says about how a program was run.

use super::execution::Ending;
use super::launch::{Basis, SIZE, Supplied};
use super::launcher::Launcher;
use super::output::MoveSource;
use super::trial::{Sizing, TrialRun};
use crate::system::words::{count, series};

pub fn all(launcher: &Launcher, sizing: &Sizing) -> Vec<String> {
    let trial = &sizing.test.first;
    if launcher.is_command() {
        return Vec::from_iter(on_exit(trial));
    }
    let launch = &trial.launch;
    let literal = launch.literal.as_ref().map(|literal| {
        let places = series(
            literal
                .lines()
                .into_iter()
                .map(|line| launcher.source.locate(line).to_string()),
            "and",
        );
        format!(
            "Its size, {}, is written in ({places}). Other sizes were tried in a copy.",
            literal.size()
        )
    });
    let call = launch
        .call
        .as_ref()
        .map(|call| format!("The tool called {}.", call.in_roles()));
    let arguments =
        quoted(&launch.arguments).map(|arguments| format!("Its command line was {arguments}."));
    let read = &launch.answers[..launch.answers.len().min(trial.execution.answers_read())];
    let answers = quoted(read)
        .map(|answers| format!("When it asked for input, it was answered with {answers}."));
    let is_input_unread = read.is_empty()
        && launch
            .answers
            .iter()
            .any(|answer| answer.basis == Basis::Stated);
    let unread =
        is_input_unread.then(|| "It never reads the input that was given for it.".to_owned());
    let placed = launcher.placed_size().map(|_| {
        "A program cannot be told where the disks lie or must end, so it has to set them out itself.".to_owned()
    });
    let main = on_idle_main(launcher, sizing);
    [
        literal,
        call,
        arguments,
        answers,
        unread,
        main,
        on_other_size(trial),
        placed,
        on_source(trial),
        on_contradiction(trial),
    ]
    .into_iter()
    .flatten()
    .collect()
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
    (has_main && execution.calls() == 0 && !execution.has_failed())
        .then(|| "Its main is never called: run by itself, the program does nothing.".to_owned())
}

fn on_other_size(trial: &TrialRun) -> Option<String> {
    let (given, [solved]) = (
        trial.disks?,
        &Vec::from_iter(trial.sizes.iter().copied())[..],
    ) else {
        return None;
    };
    let solved = u8::try_from(*solved)
        .ok()
        .filter(|&solved| solved != given)?;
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
