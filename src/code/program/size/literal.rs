//! The size is written in the source, and is changed in a copy. Which number holds it is found by trying.

use super::occurrences::places;
use super::search::{Launches, SizeInput, SizeSearch, no_launches};
use crate::code::program::launch::{Launch, Occurrence, SizeLiteral, SizeSpelling};
use crate::code::program::launcher::Launcher;
use crate::code::program::trial::{Certainty, SizeTest, TrialRun};
use crate::code::solver::Source;
use anyhow::Result;
use std::collections::HashSet;

const MOST_TRIED: usize = 24;
/// For a size that the run as written solves, or that has a telling name.
const MOST_TRIED_OF_ONE_SIZE: usize = 16;
/// For a number that the run as written does not bear out.
const MOST_TRIED_UNSEEN: usize = 2;
/// Every set of so many places is still few enough to list.
const MOST_PLACES_OF_A_SIZE: usize = 6;

pub struct ByLiteral;

impl SizeInput for ByLiteral {
    fn candidates<'a>(&self, search: &'a SizeSearch) -> Result<Launches<'a>> {
        let run = &search.as_written;
        let has_begun = run.moves() > 0 || !run.sizes.is_empty();
        let has_done_anything = has_begun || run.execution.has_failed();
        let may_edit = search.may_guess() && search.may_change_the_program();
        if !may_edit || !has_done_anything {
            return no_launches();
        }
        let seen: Vec<i64> = run.sizes.iter().rev().copied().collect();
        let literals = likeliest(places_outside_the_solver(search.launcher, run), &seen);
        let launch = |literal| Launch {
            literal: Some(literal),
            ..run.launch.clone()
        };
        Ok(Box::new(literals.into_iter().map(launch)))
    }

    fn certainty(&self, test: &SizeTest, search: &SizeSearch) -> Certainty {
        let literal = match &test.launch().literal {
            Some(literal) if literal.is_named() => literal,
            _ => return Certainty::Guessed,
        };
        let run = &search.as_written;
        // A program that fails before it gets to its solver cannot show what the number is for.
        let fails_first =
            run.execution.has_failed() && run.sizes.iter().all(|&size| size == literal.size());
        if test.size_has_an_effect() || fails_first {
            Certainty::Likely
        } else {
            Certainty::Guessed
        }
    }
}

fn is_borne_out(place: &Occurrence, seen: &[i64]) -> bool {
    // A program may count its disks from 0, or hand its solver one less.
    let is_one_off = seen.iter().any(|size| size.abs_diff(place.size) == 1);
    seen.contains(&place.size) || (place.is_likely && is_one_off)
}

/// Each place together with the towers, then all places at once, and then the other sets, the smallest first.
fn sets(places: &[&Occurrence]) -> Vec<SizeLiteral> {
    // A set has one bit for each place.
    let is_tower = |at: &usize| {
        matches!(
            places[*at].spelling,
            SizeSpelling::Tower { falls: true, .. }
        )
    };
    let towers: u32 = (0..places.len()).filter(is_tower).map(|at| 1 << at).sum();
    let all = (1u32 << places.len()) - 1;
    let mut others: Vec<u32> = (1..all).collect();
    others.sort_by_key(|set| set.count_ones());
    let mut literals: Vec<SizeLiteral> = Vec::new();
    for set in (0..places.len())
        .map(|at| 1 << at | towers)
        .chain([all])
        .chain(others)
    {
        let places: Vec<Occurrence> = (0..places.len())
            .filter(|at| set >> at & 1 == 1)
            .map(|at| places[at].clone())
            .collect();
        if !overlap(&places) && literals.iter().all(|known| known.places != places) {
            literals.push(SizeLiteral { places });
        }
    }
    literals
}

fn overlap(places: &[Occurrence]) -> bool {
    let meet =
        |a: &Occurrence, b: &Occurrence| a.span.start < b.span.end && b.span.start < a.span.end;
    places
        .iter()
        .enumerate()
        .any(|(index, place)| places[..index].iter().any(|other| meet(place, other)))
}

/// Every way to read numbers of the source as this one size, as for the bound of a range check.
pub fn literals_for_size(source: &Source, size: i64) -> Vec<SizeLiteral> {
    let mut places = places(source, &[]);
    places.retain(|place| place.size == size);
    likeliest(places, &[size])
}

/// A change inside the solver could hide its fault. A default in its heading is another matter.
fn places_outside_the_solver(launcher: &Launcher, run: &TrialRun) -> Vec<Occurrence> {
    let functions: Vec<&str> = launcher
        .routines
        .iter()
        .flat_map(|one| one.owner.iter().chain([&one.name]))
        .map(String::as_str)
        .collect();
    let mut places = places(&launcher.source, &functions);
    for solver in launcher.solvers(run) {
        let is_a_default = |place: &Occurrence| place.is_named && place.line == solver.first_line;
        places.retain(|place| !solver.holds(place.line) || is_a_default(place));
    }
    places
}

/// `seen` are the sizes that the program solves as it is written.
fn likeliest(mut places: Vec<Occurrence>, seen: &[i64]) -> Vec<SizeLiteral> {
    if !seen.is_empty() {
        places.retain(|place| place.is_named || is_borne_out(place, seen));
    }
    places.sort_by_key(|place| {
        let rank_seen = seen.iter().position(|&size| size == place.size);
        (
            rank_seen.unwrap_or(usize::MAX),
            !place.is_named,
            !place.is_likely,
            place.size < 3,
        )
    });
    let mut literals = Vec::new();
    let mut sizes_done = HashSet::new();
    for first in &places {
        if !sizes_done.insert(first.size) {
            continue;
        }
        let alike: Vec<&Occurrence> = places
            .iter()
            .filter(|place| place.size == first.size)
            .take(MOST_PLACES_OF_A_SIZE)
            .collect();
        let most = if seen.contains(&first.size) || first.is_named {
            MOST_TRIED_OF_ONE_SIZE
        } else {
            MOST_TRIED_UNSEEN
        };
        literals.extend(sets(&alike).into_iter().take(most));
    }
    literals.truncate(MOST_TRIED);
    literals
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::source;

    fn resized(text: &str, from: i64, to: u8) -> Vec<String> {
        let source = source(text);
        literals_for_size(&source, from)
            .iter()
            .map(|literal| source.edited(&literal.edits(to)).text().to_owned())
            .collect()
    }

    #[test]
    fn a_named_size_is_tried_first_and_then_all_places_at_once() {
        assert_eq!(
            resized("x = 4\nn = 4", 4, 2),
            ["x = 4\nn = 2", "x = 2\nn = 4", "x = 2\nn = 2"]
        );
    }

    #[test]
    fn a_bound_and_a_tower_keep_their_form() {
        assert_eq!(resized("range(1, 4)", 3, 5), ["range(1, 6)"]);
        assert_eq!(resized("a = [50, 30, 10]", 3, 4), ["a = [70, 50, 30, 10]"]);
    }

    #[test]
    fn steps_pauses_and_random_numbers_are_no_sizes() {
        assert!(resized("i + 3; sleep(3); randint(0, 3)", 3, 4).is_empty());
        assert!(resized("pegs[2]", 2, 4).is_empty());
    }

    #[test]
    fn a_number_of_moves_is_related_to_the_size() {
        let is_related = |text| {
            let source = source(text);
            literals_for_size(&source, 3)[0].leaves_a_related_number(&source)
        };
        assert!(is_related("n = 3; total = 7"));
        assert!(!is_related("n = 3; width = 40"));
    }
}
