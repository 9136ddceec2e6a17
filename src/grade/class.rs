//! The marks of a whole class.

use super::marks::{Mistake, StudentMark};
use std::collections::BTreeMap;

pub struct Class {
    pub title: String,
    pub students: Vec<StudentMark>,
    /// Whole sentences on what the marker must know of.
    pub notices: Vec<String>,
}

impl Class {
    /// Each mistake with the number of students who made it, the commonest first.
    pub fn mistakes(&self) -> Vec<(Mistake, usize)> {
        let mut counts = BTreeMap::<Mistake, usize>::new();
        for mistake in self.students.iter().flat_map(StudentMark::mistakes) {
            *counts.entry(mistake).or_default() += 1;
        }
        let mut counts: Vec<(Mistake, usize)> = counts.into_iter().collect();
        counts.sort_by_key(|&(_, students)| std::cmp::Reverse(students));
        counts
    }
}
