//! The lines of a script, as tokens.

use super::habits::tokens;
use crate::judge::Place;

pub fn line(source: &str, number: u64) -> Option<Vec<&str>> {
    source.lines().nth((number as usize).checked_sub(1)?).map(tokens)
}

/// In the same function, the nearest first.
pub fn lines_above(source: &str, place: Place) -> impl Iterator<Item = (u64, Vec<&str>)> {
    let numbered = (1..place.line).rev().filter_map(|number| Some((number, line(source, number)?)));
    numbered.take_while(|(_, tokens)| !tokens.contains(&"fn"))
}

/// The `let` lines above a place, in the same function, whose variable is used in the arguments there.
pub fn definitions(source: &str, place: Place) -> impl Iterator<Item = (u64, Vec<&str>)> {
    let used: Vec<&str> =
        line(source, place.line).unwrap_or_default().into_iter().skip_while(|&token| token != "(").collect();
    lines_above(source, place)
        .filter(move |(_, tokens)| matches!(tokens[..], ["let", name, ..] if used.contains(&name)))
}

pub fn line_where(source: &str, holds: impl Fn(&str) -> bool) -> Option<Place> {
    (1..).zip(source.lines()).find(|(_, line)| holds(line)).map(|(number, _)| Place::line(number))
}
