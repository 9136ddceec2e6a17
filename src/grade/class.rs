//! The marks of a whole class.

use super::alike::{self, AlikePair, Vocabulary};
use super::assignment::Assignment;
use super::marks::{Mistake, StudentMark};
use std::collections::BTreeMap;

pub struct Class {
    pub title: String,
    pub students: Vec<StudentMark>,
    /// Whole sentences on what the marker must know of.
    pub notices: Vec<String>,
    pub alike: Vec<AlikePair>,
}

impl Class {
    pub fn new(assignment: &Assignment, students: Vec<StudentMark>, notices: Vec<String>) -> Self {
        Self {
            title: assignment.title.clone(),
            alike: alike::pairs(&students, Vocabulary::of(assignment)),
            students,
            notices,
        }
    }

    /// The names of those whose work shares rare text with that of the student at this place.
    pub fn alike_to(&self, place: usize) -> Vec<&str> {
        let other = |pair: &AlikePair| match pair.students {
            [own, other] | [other, own] if own == place => Some(self.students[other].name.as_str()),
            _ => None,
        };
        self.alike.iter().filter_map(other).collect()
    }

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
