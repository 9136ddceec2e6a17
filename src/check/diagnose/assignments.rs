//! The statements of a source that give a name a value.

use crate::code::solver::TokenKind;
use crate::code::syntax::{Outline, Statement};
use std::ops::Range;

/// One `=`, with what stands on either side of it.
pub struct Binding<'a> {
    pub line: u64,
    /// The words in front of the `=`, with any that declare them, such as `int`.
    pub targets: Vec<&'a str>,
    /// The pieces from the `=` to the end of the statement.
    pub value: Range<usize>,
}

pub fn all<'a>(outline: &Outline<'a>) -> Vec<Binding<'a>> {
    let simple = outline
        .statements
        .iter()
        .filter(|statement| !statement.has_blocks);
    simple
        .flat_map(|statement| in_statement(outline, statement))
        .collect()
}

fn in_statement<'a>(outline: &Outline<'a>, statement: &Statement) -> Vec<Binding<'a>> {
    let (mut found, mut open_brackets) = (Vec::new(), 0);
    for at in statement.pieces.clone() {
        let piece = &outline.pieces[at];
        open_brackets += i32::from(piece.opens()) - i32::from(piece.closes());
        if piece.text == "=" && open_brackets == 0 {
            // In `int a = x, b = y`, only `b` belongs to the second sign.
            let start = if found.is_empty() {
                statement.pieces.start
            } else {
                at - 1
            };
            let words = outline.pieces[start..at]
                .iter()
                .filter(|piece| piece.kind == TokenKind::Word);
            let targets = words.map(|piece| piece.text).collect();
            found.push(Binding {
                line: piece.line,
                targets,
                value: at + 1..statement.pieces.end,
            });
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::python;

    #[test]
    fn a_named_argument_is_no_assignment() {
        let source = python("a, b = 1, 2\nprint(a, end='')\nc = d = a\n");
        let found: Vec<_> = all(&Outline::of(&source))
            .into_iter()
            .map(|found| (found.line, found.targets))
            .collect();
        assert_eq!(found, [(1, vec!["a", "b"]), (3, vec!["c"]), (3, vec!["d"])]);
    }
}
