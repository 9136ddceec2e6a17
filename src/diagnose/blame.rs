//! From a flaw to the line to change, which may lie on the way to the step that went wrong.

use super::culprit::Flaw;
use super::habits::tokens;
use super::promise::{Attempt, Deed, Need};
use super::reading::pegs_given;
use crate::judge::Place;
use crate::puzzle::Move;
use crate::trace::{Call, Role, Value};

pub fn place(attempt: &Attempt, flaw: &Flaw, source: &str) -> Option<Place> {
    match flaw {
        Flaw::BaseCase => attempt.deciding_test().map(|test| Place::line(test.line)),
        Flaw::Guarded(_, test) => Some(Place::line(test.line)),
        Flaw::Wrong(deed, need) if deed.disks() != need.disks => deed.site.map(|site| size_variable(source, site)),
        Flaw::Wrong(deed, need) => {
            misinformed(attempt, deed, Some(need)).or_else(|| shared_variable(attempt, source)).or(deed.site)
        }
        Flaw::BadSpare(deed) => misinformed(attempt, deed, None).or(deed.site),
        Flaw::FallsThrough(deed) | Flaw::OutOfOrder(deed, _) | Flaw::Extra(deed) => own_site(deed),
        Flaw::Missing(need) => gap(attempt, need, source),
    }
}

/// Whether a helper does no more than make the one move that it is told.
fn is_move_helper(deed: &Deed, helper: &Call) -> bool {
    deed.call.is_none() && helper.events.len() == 1 && pegs_given(helper).len() <= 2
}

/// Where a deed stands among its fellows.
fn own_site(deed: &Deed) -> Option<Place> {
    deed.helpers.iter().find(|helper| helper.events.len() == 1).map_or(deed.site, |helper| helper.site)
}

/// The call to a helper in which the pegs were already mixed up.
fn misinformed(attempt: &Attempt, deed: &Deed, need: Option<&Need>) -> Option<Place> {
    let pegs = |call: &Call| {
        [Role::From, Role::To, Role::Via]
            .map(|role| attempt.trace.argument(call, role).cloned())
            .into_iter()
            .collect::<Option<Vec<_>>>()
    };
    let is_misinformed = |helper: &&&Call| match (pegs(helper), pegs(attempt.call)) {
        _ if is_move_helper(deed, helper) => {
            pegs_given(helper).len() == 2
                && need.is_some_and(|need| pegs_given(helper) != [need.journey.from, need.journey.to])
        }
        (Some(given), Some(own)) => given != own,
        _ => attempt.deeds.iter().all(|other| other.helpers.len() == deed.helpers.len()) && strays(attempt).len() > 1,
    };
    deed.helpers.iter().find(is_misinformed)?.site
}

/// Those of three deeds that have the wrong pegs, counting calls for no disks.
fn strays<'a>(attempt: &'a Attempt) -> Vec<&'a Deed<'a>> {
    let Move { from, to } = attempt.journey;
    let via = from.third(to);
    let journeys = [(from, via), (from, to), (via, to)].map(|(from, to)| Some(Move { from, to }));
    attempt
        .deeds
        .iter()
        .zip(journeys)
        .filter(|(deed, journey)| attempt.deeds.len() == 3 && deed.journey != *journey)
        .map(|(deed, _)| deed)
        .collect()
}

fn line(source: &str, number: u64) -> Option<Vec<&str>> {
    source.lines().nth((number as usize).checked_sub(1)?).map(tokens)
}

/// The `let` lines above a place, in the same function, whose variable is used in the arguments there.
fn definitions(source: &str, place: Place) -> impl Iterator<Item = (u64, Vec<&str>)> {
    let used: Vec<&str> =
        line(source, place.line).unwrap_or_default().into_iter().skip_while(|&token| token != "(").collect();
    let above = (1..place.line)
        .rev()
        .filter_map(|number| Some((number, line(source, number)?)))
        .take_while(|(_, tokens)| !tokens.contains(&"fn"));
    above.filter(move |(_, tokens)| matches!(tokens[..], ["let", name, ..] if used.contains(&name)))
}

/// A call that does no sum of its own got its size from a variable.
pub fn size_variable(source: &str, site: Place) -> Place {
    let has_sum = line(source, site.line)
        .is_some_and(|tokens| tokens.iter().any(|token| ["-", "+"].contains(token) || token.parse::<u8>().is_ok()));
    let is_size = |(_, tokens): &(u64, Vec<&str>)| {
        !tokens.contains(&"(") && tokens.iter().any(|token| Role::of_name(token) == Some(Role::Size) || *token == "k")
    };
    definitions(source, site).find(is_size).filter(|_| !has_sum).map_or(site, |(number, _)| Place::line(number))
}

/// Two steps that both go wrong through one variable.
fn shared_variable(attempt: &Attempt, source: &str) -> Option<Place> {
    let [first, second] = strays(attempt)[..] else { return None };
    let others: Vec<u64> = definitions(source, second.site?).map(|(number, _)| number).collect();
    let is_size = |tokens: &[&str]| tokens.ends_with(&["-", "1", ";"]);
    definitions(source, first.site?)
        .find(|(number, tokens)| others.contains(number) && !is_size(tokens))
        .map(|(number, _)| Place::line(number))
}

/// The line on which a missing step belongs.
fn gap(attempt: &Attempt, need: &Need, source: &str) -> Option<Place> {
    let lines: Vec<u64> = attempt.deeds.iter().filter_map(|deed| Some(own_site(deed)?.line)).collect();
    let before = match attempt.disks {
        1 => attempt
            .deeds
            .iter()
            .take(1)
            .filter(|deed| deed.journey.is_some_and(|journey| journey.from == need.journey.from))
            .count(),
        _ => attempt.deeds.iter().zip(attempt.needs()).take_while(|(deed, need)| deed.fulfils(need)).count(),
    };
    let holds = |number: &u64, wanted: &[&str]| line(source, *number).is_some_and(|tokens| tokens == wanted);
    Some(Place::line(match (before.checked_sub(1).and_then(|index| lines.get(index)), lines.get(before)) {
        (Some(&previous), Some(&next)) => next.min(previous + 1),
        (Some(&previous), None) => {
            Some(previous + 1).filter(|number| holds(number, &[]) || holds(number, &["}"])).unwrap_or(previous)
        }
        (None, Some(&next)) => Some(next - 1).filter(|number| holds(number, &[])).unwrap_or(next),
        (None, None) => return None,
    }))
}

/// Once a call has given a peg parameter a new value, that line or any after it may be the one at fault.
pub fn follows_a_changed_peg(attempt: &Attempt, source: &str, parameters: &[String]) -> bool {
    let is_peg = |name: &str| {
        parameters
            .iter()
            .zip(&attempt.call.arguments)
            .any(|(parameter, value)| parameter == name && matches!(value, Value::Text(_)))
    };
    let changes = |number: u64| matches!(line(source, number).unwrap_or_default()[..], [name, "=", next, ..] if next != "=" && is_peg(name));
    attempt.statements.iter().any(|statement| changes(statement.place.line))
}

/// The last step, if it is also a `return` with more lines under it.
pub fn early_return(attempt: &Attempt, source: &str) -> Option<Place> {
    let number = own_site(attempt.deeds.last()?)?.line;
    let next = (number + 1..).map_while(|number| line(source, number)).find(|tokens| !tokens.is_empty())?;
    (line(source, number)?.first() == Some(&"return") && line(source, number)?.ends_with(&[";"]) && next[0] != "}")
        .then(|| Place::line(number))
}
