//! From a flaw to the line at which it shows. Where the cause lies on the way there, only a repair can tell.

use super::faulty_call::Flaw;
use super::subproblem::{ActualStep, Subproblem};
use crate::code::solver::{Function, Source};
use crate::puzzle::judge::Place;

pub fn place(
    subproblem: &Subproblem,
    flaw: &Flaw,
    function: Option<&Function>,
    source: &Source,
) -> Option<Place> {
    match flaw {
        Flaw::BaseCase => subproblem
            .deciding_test()
            .map(|test| Place::line(test.line)),
        Flaw::Guarded(_, test) => Some(Place::line(test.line)),
        Flaw::Wrong(deed, _) | Flaw::BadSpare(deed) => deed.site,
        Flaw::FallsThrough(deed) | Flaw::OutOfOrder(deed, _) | Flaw::Extra(deed) => own_site(deed),
        Flaw::Missing(_) if subproblem.disks == 1 && subproblem.deeds.is_empty() => {
            function.map(|function| function.place)
        }
        Flaw::Missing(_) => {
            let done = subproblem
                .steps()
                .into_iter()
                .zip(subproblem.needs())
                .take_while(|(deed, need)| deed.fulfils(need));
            let neighbour = done
                .last()
                .map(|(deed, _)| deed)
                .or(subproblem.deeds.first())
                .and_then(own_site);
            let last = neighbour
                .or(subproblem.statements.last().map(|last| last.place))
                .or(function.map(|function| function.place))?
                .line;
            // The room that was left for it is a better guide than the step before it.
            let mut below = last + 1..function.map_or(last, |function| function.last_line);
            let is_empty = |&line: &u64| source.words(line).is_none_or(|words| words.is_empty());
            let room = if neighbour.is_some() {
                below.next().filter(is_empty)
            } else {
                below.find(is_empty)
            };
            Some(Place::line(room.unwrap_or(last)))
        }
    }
}

/// Where a deed stands among its fellows.
fn own_site(deed: &ActualStep) -> Option<Place> {
    deed.helpers
        .iter()
        .find(|helper| helper.events.len() == 1)
        .map_or(deed.site, |helper| helper.site)
}
