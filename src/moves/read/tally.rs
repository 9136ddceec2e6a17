//! Counting how often things occur.

use std::{collections::HashMap, hash::Hash};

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

/// The share of the answers that are yes.
pub fn share(answers: impl IntoIterator<Item = bool>) -> f64 {
    let (yes, all) = answers
        .into_iter()
        .fold((0u32, 0u32), |(yes, all), answer| {
            (yes + u32::from(answer), all + 1)
        });
    f64::from(yes) / f64::from(all.max(1))
}

/// Whether a tower of two disks or more takes this many moves: 3, 7, 15 and so on.
pub fn is_length_of_a_solution(moves: usize) -> bool {
    moves > 1 && (moves + 1).is_power_of_two()
}
