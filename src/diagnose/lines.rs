//! Follows a variable back to the line that gave it its value.

use crate::judge::Place;
use crate::subject::Subject;

/// In the same function, the nearest first.
pub fn lines_above(subject: &dyn Subject, place: Place) -> impl Iterator<Item = (u64, Vec<&str>)> {
    let around = subject.profile().functions.iter().filter(|function| function.holds(place.line));
    let heading = around.map(|function| function.place.line).max().unwrap_or(0);
    (heading + 1..place.line).rev().filter_map(|number| Some((number, statement(subject, number)?)))
}

/// The words of a line, without a closing semicolon.
pub fn statement(subject: &dyn Subject, line: u64) -> Option<Vec<&str>> {
    let mut words = subject.source().words(line)?;
    words.pop_if(|last| *last == ";");
    Some(words)
}

/// The lines above a place, in the same function, that set a variable which is used in the arguments there.
pub fn definitions(subject: &dyn Subject, place: Place) -> impl Iterator<Item = (u64, Vec<&str>)> {
    let used: Vec<&str> =
        statement(subject, place.line).unwrap_or_default().into_iter().skip_while(|&word| word != "(").collect();
    lines_above(subject, place).filter(move |(_, words)| match words[..] {
        [name, "=", next, ..] | [_, name, "=", next, ..] => next != "=" && used.contains(&name),
        _ => false,
    })
}
