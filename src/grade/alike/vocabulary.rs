//! Words that say nothing about who wrote them.

use super::prose;
use crate::code::language::LANGUAGES;
use crate::grade::assignment::Assignment;
use crate::grade::hand_in::HandIn;
use std::collections::HashSet;

/// Those of textbook solutions, of homework headings, and of the files that editors start a program with.
const USUAL_WORDS: &str = include_str!("usual_words.txt");
const ENDINGS: [&str; 9] = ["", "s", "es", "d", "ed", "ing", "ly", "er", "est"];
const SHORTEST_UNUSUAL: usize = 3;

pub struct Vocabulary(HashSet<String>);

impl Vocabulary {
    pub fn usual() -> Self {
        let mut vocabulary = Self(USUAL_WORDS.split_whitespace().map(str::to_owned).collect());
        for starter in LANGUAGES.iter().filter_map(|language| language.starter) {
            vocabulary.learn(starter);
        }
        vocabulary
    }

    /// With the words that the teacher gave to everybody.
    pub fn of(assignment: &Assignment) -> Self {
        let mut vocabulary = Self::usual();
        vocabulary.learn(&assignment.text);
        for path in assignment.exercise_files() {
            vocabulary.learn(&HandIn::new(path.clone(), path, true).text());
        }
        vocabulary
    }

    pub fn learn(&mut self, text: &str) {
        self.0.extend(text.lines().flat_map(prose::words));
    }

    pub fn holds(&self, word: &str) -> bool {
        let mut stems = ENDINGS
            .iter()
            .filter_map(|ending| word.strip_suffix(ending));
        let is_known = |stem: &str| self.0.contains(stem) || self.0.contains(&format!("{stem}e"));
        word.len() < SHORTEST_UNUSUAL || stems.any(is_known)
    }
}
