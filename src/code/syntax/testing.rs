use crate::code::language::Language;
use crate::code::solver::Source;

pub fn source(language: &str, text: &str) -> Source {
    Source::new("", text, Language::named(language).unwrap().dialect)
}
