//! From a flaw to the line to change, which may lie on the way to the step that went wrong.

use super::culprit::Flaw;
use super::gap;
use super::lines::{definitions, lines_above, statement};
use super::promise::{Deed, Errand, Need};
use super::slots::pegs_given;
use crate::judge::Place;
use crate::puzzle::Move;
use crate::subject::Subject;
use crate::trace::{Call, Role, Value};

pub fn place(errand: &Errand, flaw: &Flaw, subject: &dyn Subject) -> Option<Place> {
    match flaw {
        Flaw::BaseCase => errand.deciding_test().map(|test| Place::line(test.line)),
        Flaw::Guarded(_, test) => Some(Place::line(test.line)),
        Flaw::Wrong(deed, need) if deed.disks() != need.disks => deed.site.map(|site| size_variable(subject, site)),
        Flaw::Wrong(deed, need) => {
            misinformed(errand, deed, Some(need)).or_else(|| shared_variable(errand, subject)).or(deed.site)
        }
        Flaw::BadSpare(deed) => misinformed(errand, deed, None).or(deed.site),
        Flaw::FallsThrough(deed) | Flaw::OutOfOrder(deed, _) | Flaw::Extra(deed) => own_site(deed),
        Flaw::Missing(need) => gap::place(errand, need, subject),
    }
}

/// Whether a helper does no more than make the one move that it is told.
fn is_move_helper(deed: &Deed, helper: &Call) -> bool {
    deed.call.is_none() && helper.events.len() == 1 && pegs_given(helper).len() <= 2
}

/// Where a deed stands among its fellows.
pub fn own_site(deed: &Deed) -> Option<Place> {
    deed.helpers.iter().find(|helper| helper.events.len() == 1).map_or(deed.site, |helper| helper.site)
}

/// The call to a helper in which the pegs were already mixed up.
fn misinformed(errand: &Errand, deed: &Deed, need: Option<&Need>) -> Option<Place> {
    let pegs = |call: &Call| {
        [Role::From, Role::To, Role::Via]
            .map(|role| errand.trace.argument(call, role).cloned())
            .into_iter()
            .collect::<Option<Vec<_>>>()
    };
    let is_misinformed = |helper: &&&Call| match (pegs(helper), pegs(errand.call)) {
        _ if is_move_helper(deed, helper) => {
            pegs_given(helper).len() == 2
                && need.is_some_and(|need| pegs_given(helper) != [need.journey.from, need.journey.to])
        }
        (Some(given), Some(own)) => given != own,
        _ => errand.deeds.iter().all(|other| other.helpers.len() == deed.helpers.len()) && strays(errand).len() > 1,
    };
    deed.helpers.iter().find(is_misinformed)?.site
}

/// Those of three deeds that have the wrong pegs, counting calls for no disks.
fn strays<'a>(errand: &'a Errand) -> Vec<&'a Deed<'a>> {
    let Move { from, to } = errand.journey;
    let via = from.third(to);
    let journeys = [(from, via), (from, to), (via, to)].map(|(from, to)| Some(Move { from, to }));
    errand
        .deeds
        .iter()
        .zip(journeys)
        .filter(|(deed, journey)| errand.deeds.len() == 3 && deed.journey != *journey)
        .map(|(deed, _)| deed)
        .collect()
}

/// A call that does no sum of its own got its size from a variable.
pub fn size_variable(subject: &dyn Subject, site: Place) -> Place {
    let call = statement(subject, site.line).unwrap_or_default();
    let is_passed_as_it_is = |name: &str| call.windows(2).any(|pair| pair[0] == name && ",)".contains(pair[1]));
    let counts_down = |(_, tokens): &(u64, Vec<&str>)| matches!(tokens[..], [name, "-" | "+", "=", _] | [name, "=", _, "-" | "+", _] if is_passed_as_it_is(name));
    if let Some((number, _)) = lines_above(subject, site).find(counts_down) {
        return Place::line(number);
    }
    let has_sum = call.iter().any(|token| ["-", "+"].contains(token) || token.parse::<u8>().is_ok());
    let is_size = |(_, tokens): &(u64, Vec<&str>)| {
        !tokens.contains(&"(") && tokens.iter().any(|token| Role::of_name(token) == Some(Role::Size) || *token == "k")
    };
    definitions(subject, site).find(is_size).filter(|_| !has_sum).map_or(site, |(number, _)| Place::line(number))
}

/// Steps that all go wrong through one variable, which no right step uses.
fn shared_variable(errand: &Errand, subject: &dyn Subject) -> Option<Place> {
    let strays = Some(strays(errand)).filter(|strays| strays.len() > 1)?;
    let uses = |deed: &Deed, number: u64| {
        deed.site.is_some_and(|site| definitions(subject, site).any(|(found, _)| found == number))
    };
    let is_shared = |number: u64| {
        errand.deeds.iter().all(|deed| uses(deed, number) == strays.iter().any(|stray| stray.site == deed.site))
    };
    definitions(subject, strays[0].site?)
        .find(|(number, tokens)| is_shared(*number) && !tokens.ends_with(&["-", "1"]))
        .map(|(number, _)| Place::line(number))
}

/// Once a call has given a peg parameter a new value, that line or any after it may be the one at fault.
pub fn follows_a_changed_peg(errand: &Errand, subject: &dyn Subject, parameters: &[String]) -> bool {
    let is_peg = |name: &str| {
        parameters
            .iter()
            .zip(&errand.call.arguments)
            .any(|(parameter, value)| parameter == name && matches!(value, Value::Text(_) | Value::Peg(..)))
    };
    let changes = |number: u64| matches!(statement(subject, number).unwrap_or_default()[..], [name, "=", next, ..] if next != "=" && is_peg(name));
    errand.statements.iter().any(|ran| changes(ran.place.line))
}

/// The last step, if it is also a `return` with more lines under it.
pub fn early_return(errand: &Errand, subject: &dyn Subject) -> Option<Place> {
    let number = own_site(errand.deeds.last()?)?.line;
    let function = subject.profile().functions.iter().rfind(|function| function.holds(number))?;
    let next =
        (number + 1..=function.last_line).map_while(|line| statement(subject, line)).find(|words| !words.is_empty())?;
    let words = statement(subject, number)?;
    (words.first() == Some(&"return") && words.last() == Some(&")") && next[0] != "}").then(|| Place::line(number))
}
