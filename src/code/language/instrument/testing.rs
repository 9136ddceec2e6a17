use super::edits::outermost;
use super::{MarkSyntax, SchemaSyntax};
use crate::code::language::c::C;
use crate::code::solver::{Edit, Source};
use crate::code::syntax::Outline;

/// A text in C, with the edits that a function finds for it.
pub fn edited(text: &str, edits: impl Fn(&Outline) -> Vec<Edit>) -> String {
    let source = Source::new("", text, C.dialect);
    let edits = outermost(edits(&Outline::of(&source)));
    source.edited(&edits).text().to_owned()
}

pub const MARKS_WITH_A_SCHEMA: MarkSyntax = MarkSyntax {
    line: |_| String::new(),
    enter: |_, _| String::new(),
    leave: "",
    result: |_| None,
    variable: None,
    schema: Some(SchemaSyntax {
        is_chosen: "v",
        missing_result: None,
        most_bytes: 1_000,
    }),
};
