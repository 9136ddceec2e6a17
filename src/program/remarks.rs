//! What a report must say about how a program was run.

use super::channel::Channel;
use super::plan::{Plan, SIZE};
use super::runtime::{Execution, Routine};
use crate::subject::Source;
use crate::words::series;

pub fn on_plan(plan: &Plan, source: &Source) -> Vec<String> {
    let quoted = |words: &[String]| {
        let shown = |word: &String| match word.as_str() {
            SIZE => "the size".to_owned(),
            "" => "Enter".to_owned(),
            word => format!("\"{}\"", word.replace(SIZE, "N")),
        };
        (!words.is_empty()).then(|| series(words.iter().map(shown), "and"))
    };
    let resized = plan.dial.as_ref().map(|dial| {
        let places = series(dial.lines().into_iter().map(|line| source.locate(line).to_string()), "and");
        format!("Its size, {}, is written in ({places}). Other sizes were tried in a copy.", dial.size())
    });
    let called = plan.shape.as_ref().map(|shape| {
        let order: Vec<&str> = shape.roles().into_iter().map(|role| role.map_or("...", |role| role.name())).collect();
        format!("The tool called {}({}).", shape.routine.name, order.join(", "))
    });
    let passed = quoted(&plan.arguments).map(|arguments| format!("Its command line was {arguments}."));
    let answered =
        quoted(&plan.answers).map(|answers| format!("When it asked for input, it was answered with {answers}."));
    [resized, called, passed, answered].into_iter().flatten().collect()
}

/// The tool's own call takes the place of a `main` that the program forgets to call.
pub fn on_idle_main(plan: &Plan, routines: &[Routine], as_written: &Execution) -> Option<String> {
    let has_main = routines.iter().any(|routine| routine.name == "main" && !routine.is_nested);
    (has_main && plan.shape.is_some() && as_written.calls() == 0)
        .then(|| "Its main is never called, so that was not tried: run by itself, the program does nothing.".to_owned())
}

pub fn on_channel(channel: &Channel) -> Option<String> {
    match channel {
        Channel::Prints => None,
        Channel::Piles(pegs) => {
            Some(format!("Its moves are those that it makes between the lists {}.", series(pegs.clone(), "and")))
        }
        Channel::Results(name) if name.contains('.') => {
            Some(format!("Its moves are those that it gathers in {}.", name.trim_end_matches('.')))
        }
        Channel::Results(_) => Some("Its moves are those that it returns.".to_owned()),
    }
}
