//! For the tables of names and patterns by which the languages know code and messages.

use regex::Regex;
use std::cell::RefCell;
use std::collections::HashMap;

pub fn matches(pattern: &str, text: &str) -> bool {
    thread_local! {
        static COMPILED: RefCell<HashMap<String, Regex>> = RefCell::default();
    }
    COMPILED.with_borrow_mut(|compiled| {
        let regex = compiled.entry(pattern.to_owned());
        let compile = || Regex::new(pattern).expect("the pattern is a constant");
        regex.or_insert_with(compile).is_match(text)
    })
}

pub fn contains_any(text: &str, parts: &[&str]) -> bool {
    parts.iter().any(|part| text.contains(part))
}

/// `names` has spaces between them.
pub fn is_among(names: &str, name: &str) -> bool {
    names.split_whitespace().any(|known| known == name)
}
