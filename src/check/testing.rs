//! What the unit tests of this folder share.

use crate::code::language::Language;
use crate::code::solver::Source;

pub fn source(language: &str, text: &str) -> Source {
    Source::new("solver", text, Language::named(language).unwrap().dialect)
}

pub fn python(text: &str) -> Source {
    source("python", text)
}
