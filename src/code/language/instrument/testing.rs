use super::edits::outermost;
use crate::code::language::c::C;
use crate::code::solver::{Edit, Source};
use crate::code::syntax::Outline;

/// A text in C, with the edits that a function finds for it.
pub fn edited(text: &str, edits: impl Fn(&Outline) -> Vec<Edit>) -> String {
    let source = Source::new("", text, C.dialect);
    let edits = outermost(edits(&Outline::of(&source)));
    source.edited(&edits).text().to_owned()
}
