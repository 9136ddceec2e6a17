//! From a flaw to the line at which it shows. Where the cause lies on the way there, only a repair can tell.

use super::flaw::Flaw;
use super::subproblem::{ActualStep, Subproblem};
use crate::code::solver::{Function, Source};
use crate::puzzle::judge::Place;

pub fn place(
    faulty: &Subproblem,
    flaw: &Flaw,
    function: Option<&Function>,
    source: &Source,
) -> Option<Place> {
    match flaw {
        Flaw::BaseCase => Some(Place::line(faulty.deciding_test()?.line)),
        Flaw::Guarded(_, test) => Some(Place::line(test.line)),
        Flaw::Wrong(step, _) | Flaw::BadSpare(step) => step.site,
        Flaw::FallsThrough(step) | Flaw::OutOfOrder(step, _) | Flaw::Extra(step) => own_site(step),
        Flaw::Missing(_) if faulty.disks == 1 && faulty.steps.is_empty() => Some(function?.place),
        Flaw::Missing(_) => line_for_missing_step(faulty, function, source).map(Place::line),
    }
}

fn line_for_missing_step(
    faulty: &Subproblem,
    function: Option<&Function>,
    source: &Source,
) -> Option<u64> {
    let neighbour = faulty.right_steps().pop().or(faulty.steps.first());
    let neighbour = neighbour.and_then(own_site);
    let last_statement = faulty.statements.last().map(|last| last.place);
    let heading = function.map(|function| function.place);
    let above = neighbour.or(last_statement).or(heading)?.line;
    // The room that was left for it is a better guide than the step before it.
    let mut below = above + 1..function.map_or(above, |function| function.last_line);
    let is_empty = |&line: &u64| source.words(line).is_none_or(|words| words.is_empty());
    let room = match neighbour {
        Some(_) => below.next().filter(is_empty),
        None => below.find(is_empty),
    };
    room.or(Some(above))
}

/// Where a step stands among the others. If a helper does nothing else, that is the call of the helper.
fn own_site(step: &ActualStep) -> Option<Place> {
    let wrapper = step.helpers.iter().find(|helper| helper.events.len() == 1);
    wrapper.map_or(step.site, |helper| helper.site)
}
