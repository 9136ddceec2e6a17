//! Reads single lines of a script, which need not parse.

use crate::code::solver::{Comments, words};

/// The words that a new variable's name follows.
pub const DECLARATIONS: [&str; 3] = ["let", "const", "for"];

pub fn tokens(line: &str) -> Vec<&str> {
    words(line, Comments::Slashes)
}

/// Counted from 1, and empty past the end.
pub fn line_of(text: &str, number: u64) -> &str {
    text.lines().nth(number as usize - 1).unwrap_or_default()
}
