//! Where a missing step belongs.

use super::blame::own_site;
use super::promise::{Errand, Need};
use super::slots::pegs_given;
use crate::judge::Place;
use crate::subject::Subject;
use crate::trace::Call;

pub fn place(errand: &Errand, need: &Need, subject: &dyn Subject) -> Option<Place> {
    idle_helper(errand, need, subject).or_else(|| among_the_steps(errand, need, subject))
}

/// The end of a helper that is told the very move that is missing, and makes none.
fn idle_helper(errand: &Errand, need: &Need, subject: &dyn Subject) -> Option<Place> {
    let mut callees = errand.trace.callees(errand.call);
    let is_told =
        |helper: &&Call| helper.events.is_empty() && pegs_given(helper) == [need.journey.from, need.journey.to];
    let helper = callees.find(is_told).filter(|helper| need.is_move && helper.function != errand.call.function)?;
    let heading = subject.profile().functions.iter().find(|function| function.name == helper.function)?.place.line;
    let first = heading + u64::from(subject.source().words(heading)?.last() != Some(&"}"));
    Some(Place::line(helper.statements.last().map_or(first, |last| last.place.line)))
}

fn among_the_steps(errand: &Errand, need: &Need, subject: &dyn Subject) -> Option<Place> {
    let lines: Vec<u64> = errand.deeds.iter().filter_map(|deed| Some(own_site(deed)?.line)).collect();
    let before = match errand.disks {
        1 => errand
            .deeds
            .iter()
            .take(1)
            .filter(|deed| deed.journey.is_some_and(|journey| journey.from == need.journey.from))
            .count(),
        _ => errand.deeds.iter().zip(errand.needs()).take_while(|(deed, need)| deed.fulfils(need)).count(),
    };
    let holds = |number: &u64, wanted: &[&str]| subject.source().words(*number).is_some_and(|tokens| tokens == wanted);
    // A call may be spread over several lines.
    let is_left_open = |number: &u64| {
        subject.source().words(*number).is_some_and(|tokens| !matches!(tokens.last(), Some(&";" | &"}" | &")")))
    };
    let previous = before.checked_sub(1).and_then(|index| (*lines.get(index)?..).find(|number| !is_left_open(number)));
    // A comment with nothing under it tells where its step was meant to go.
    let is_comment = |number: u64| subject.source().is_comment(number);
    if let Some(previous) = previous
        && let Some(comment) = (previous + 1..).take_while(|number| holds(number, &[])).find(|&number| {
            is_comment(number) && !is_comment(number + 1) && (holds(&(number + 1), &[]) || holds(&(number + 1), &["}"]))
        })
    {
        return Some(Place::line(comment + 1));
    }
    Some(Place::line(match (previous, lines.get(before)) {
        (Some(previous), Some(&next)) => next.min(previous + 1),
        (Some(previous), None) => {
            Some(previous + 1).filter(|number| holds(number, &[]) || holds(number, &["}"])).unwrap_or(previous)
        }
        (None, Some(&next)) => Some(next - 1).filter(|number| holds(number, &[])).unwrap_or(next),
        (None, None) => return None,
    }))
}
