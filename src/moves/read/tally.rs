//! Counting how often things occur.

use std::{collections::HashMap, hash::Hash};

/// It takes this many records to show a pattern. The shortest solution that has one, for two disks, is as long.
pub const FEWEST_REPEATS: usize = 3;
/// Text comes with the moves if it is seen this often in a hundred moves.
const WITH_MOST_MOVES_PERCENT: usize = 60;

/// Each distinct item with its count: the commonest first, and else in order of appearance.
pub fn tally<T: Hash + Eq + Clone>(items: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut places = HashMap::new();
    let mut counts: Vec<(T, usize)> = Vec::new();
    for item in items {
        let place = *places.entry(item.clone()).or_insert(counts.len());
        if place == counts.len() {
            counts.push((item, 0));
        }
        counts[place].1 += 1;
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

/// The share of the answers that are yes. Of no answers it is 0.
pub fn share(answers: impl IntoIterator<Item = bool>) -> f64 {
    let (mut yes, mut all) = (0u32, 0u32);
    for answer in answers {
        yes += u32::from(answer);
        all += 1;
    }
    f64::from(yes) / f64::from(all.max(1))
}

pub fn comes_with_most_moves(count: usize, moves: usize) -> bool {
    count > 1 && 100 * count >= WITH_MOST_MOVES_PERCENT * moves
}

/// Whether something is seen often enough to be part of every move: again, and a third as often as the commonest.
pub fn may_be_in_every_move(count: usize, commonest: usize) -> bool {
    count > 1 && 3 * count >= commonest
}

/// Whether a tower of two disks or more takes this many moves: 3, 7, 15 and so on.
pub fn is_length_of_a_solution(moves: usize) -> bool {
    moves > 1 && (moves + 1).is_power_of_two()
}
