//! For the tables of names and patterns by which the languages know code and messages.

use regex::Regex;

pub fn matches(pattern: &str, text: &str) -> bool {
    Regex::new(pattern)
        .expect("the pattern is a constant")
        .is_match(text)
}

pub fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

/// `names` has spaces between them.
pub fn is_among(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}
