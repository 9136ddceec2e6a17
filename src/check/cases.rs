//! The puzzles that a solver is run on.

use super::Settings;
use crate::code::solver::PegChoice;
use crate::puzzle::{Goal, Peg, Puzzle, PuzzleOptions, Sizes};
use anyhow::Result;

/// The sizes at which a solver is also sent between the other pairs of pegs.
const SIZES_FOR_OTHER_PEGS: [u8; 2] = [3, 4];
/// A fault that shows only above this size would make each try at a repair too dear.
const LARGEST_SCREENED: u8 = 8;
/// In the order of trying.
const SIZES_SCREENED: [u8; 4] = [2, 1, 3, 4];
const SIZE_SCREENED_ON_OTHER_PEGS: u8 = 3;
const SIZE_SCREENED_SCATTERED: u8 = 4;
const SEEDS_SCREENED: [u64; 4] = [1, 2, 3, 4];

pub fn first_case(settings: &Settings) -> Result<Puzzle> {
    let sizes = settings.puzzle.sizes().unwrap_or(Sizes::DEFAULT);
    Ok(settings.puzzle.puzzle(sizes.smallest)?)
}

pub fn all(settings: &Settings, pegs: PegChoice) -> Result<Vec<Puzzle>> {
    let (options, mut cases) = (&settings.puzzle, Vec::new());
    let names_a_peg = options.from.is_some() || options.to.is_some();
    let pegs_are_free = pegs == PegChoice::Told && !names_a_peg && !options.places_the_disks();
    let sizes = options.sizes().unwrap_or(Sizes::DEFAULT);
    for disks in sizes.range() {
        let puzzle = options.puzzle(disks)?;
        cases.push(puzzle);
        let rules = puzzle.rules;
        let is_usual = rules.is_classic() && rules.peg_count() == 3;
        if let Some(specification) = &settings.specification
            && (specification.run.is_some() || specification.ignores_moves)
        {
            // Whatever sizes are asked for, some of them are tried on every pair.
            let nearest =
                SIZES_FOR_OTHER_PEGS.map(|size| size.clamp(sizes.smallest, sizes.largest));
            if nearest.contains(&disks) {
                cases.extend(specification.on_other_pegs(puzzle, options));
            }
        } else if pegs_are_free && is_usual && SIZES_FOR_OTHER_PEGS.contains(&disks) {
            let others = rules
                .moves()
                .map(|pair| Puzzle::tower(rules, disks, pair.from, Goal::Peg(pair.to)));
            cases.extend(others.filter(|other| *other != puzzle));
        }
        if settings.demands.any_start {
            cases.extend(scattered(options, disks));
        }
    }
    Ok(cases)
}

/// Scattered starts of this size, the same in every run, with each of the first three pegs as a goal.
pub fn scattered(options: &PuzzleOptions, disks: u8) -> Vec<Puzzle> {
    if disks <= 1 {
        return Vec::new();
    }
    let case = |(seed, peg): (u64, Peg)| {
        let options = PuzzleOptions {
            scramble: Some(10 * u64::from(disks) + seed),
            to: options.to.or(Some(Goal::Peg(peg))),
            from: None,
            ..options.clone()
        };
        options.puzzle(disks).ok()
    };
    (0..).zip(Peg::all(3)).filter_map(case).collect()
}

/// Small cases that few wrong edits get past. Where only one case is asked for, others like it keep out lucky edits.
pub fn for_screening(
    options: &PuzzleOptions,
    pegs: PegChoice,
    failed: Puzzle,
    all: &[Puzzle],
) -> Result<Vec<Puzzle>> {
    let may_know_only_its_case = pegs == PegChoice::Asked && all.len() == 1;
    if may_know_only_its_case || options.goal.is_some() {
        return Ok(all.to_vec());
    }
    let mut cases = Vec::new();
    let is_trivial = failed.disks() <= 1 && failed.from.is_some();
    if failed.disks() <= LARGEST_SCREENED && !is_trivial {
        cases.push(failed);
    }
    if let Some(from) = failed.from {
        cases.extend(small_towers(failed, from, all));
    } else {
        for seed in SEEDS_SCREENED {
            let options = PuzzleOptions {
                start: None,
                goal: None,
                scramble: Some(seed),
                pegs: Some(failed.rules.peg_count()),
                ..options.clone()
            };
            cases.push(options.puzzle(SIZE_SCREENED_SCATTERED)?);
        }
    }
    if cases.is_empty() {
        cases.push(failed);
    }
    Ok(cases)
}

fn small_towers(failed: Puzzle, from: Peg, all: &[Puzzle]) -> Vec<Puzzle> {
    let mut towers = Vec::new();
    let only_large_are_asked = all[0].disks() > LARGEST_SCREENED;
    for disks in SIZES_SCREENED {
        let is_fair = only_large_are_asked || all.iter().any(|case| case.disks() <= disks);
        let is_in_already = disks == failed.disks() && disks > 1;
        if is_fair && !is_in_already {
            towers.push(Puzzle::tower(failed.rules, disks, from, failed.goal));
        }
    }
    let on_other_pegs = all
        .iter()
        .filter(|case| case.disks() == SIZE_SCREENED_ON_OTHER_PEGS && case.goal != Goal::Any)
        .rfind(|case| case.from.is_some_and(|other| other != from));
    towers.extend(on_other_pegs);
    towers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settings(line: &str) -> Settings {
        Settings::from_arguments(&Vec::from_iter(line.split(' ').map(String::from))).unwrap()
    }

    #[test]
    fn other_pegs_are_tried_only_where_they_are_free() {
        let count = |line, pegs| all(&settings(line), pegs).unwrap().len();
        assert_eq!(count("--disks 2-3", PegChoice::Told), 1 + 6);
        assert_eq!(count("--disks 2-3", PegChoice::Own), 2);
        assert_eq!(count("--disks 2-3 --to B", PegChoice::Told), 2);
        assert_eq!(count("--disks 1-2 --any-start", PegChoice::Asked), 2 + 3);
    }

    #[test]
    fn edits_are_screened_on_the_failed_case_and_on_small_ones() {
        let sizes = |line| {
            let (settings, pegs) = (settings(line), PegChoice::Own);
            let all = all(&settings, pegs).unwrap();
            let cases = for_screening(&settings.puzzle, pegs, all[0], &all).unwrap();
            Vec::from_iter(cases.iter().map(Puzzle::disks))
        };
        assert_eq!(sizes("--disks 1-6"), [2, 1, 3, 4]);
        assert_eq!(sizes("--disks 3-6"), [3, 4]);
        assert_eq!(sizes("--disks 30"), [2, 1, 3, 4]);
    }
}
