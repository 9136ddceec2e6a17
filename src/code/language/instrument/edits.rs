//! Small edits, from which the marks and each toolchain's adaptations are made. None adds or removes a line.

use crate::code::solver::Edit;
use crate::code::syntax::Outline;
use std::ops::Range;

pub fn before(outline: &Outline, at: usize, text: &str) -> Edit {
    let start = outline.pieces[at].span.start;
    Edit {
        span: start..start,
        text: text.to_owned(),
    }
}

pub fn after(outline: &Outline, at: usize, text: &str) -> Edit {
    let end = outline.pieces[at].span.end;
    Edit {
        span: end..end,
        text: text.to_owned(),
    }
}

pub fn replace(outline: &Outline, pieces: Range<usize>, text: &str) -> Edit {
    let line_breaks = "\n".repeat(outline.text(&pieces).matches('\n').count());
    Edit {
        span: outline.span(&pieces),
        text: format!("{text}{line_breaks}"),
    }
}

/// Leaves out each edit that lies within what another replaces.
pub fn outermost(edits: Vec<Edit>) -> Vec<Edit> {
    let replaced: Vec<&Edit> = edits.iter().filter(|edit| !edit.span.is_empty()).collect();
    let is_within = |edit: &Edit| {
        replaced
            .iter()
            .any(|outer| outer.overlaps(edit) && outer.span.len() > edit.span.len())
    };
    edits
        .iter()
        .filter(|edit| !is_within(edit))
        .cloned()
        .collect()
}

/// The name at this piece with all that qualifies it, as in `std::this_thread::sleep_for`.
pub fn qualified_name(outline: &Outline, at: usize) -> Range<usize> {
    let is_name = |at: usize| {
        outline
            .word(at)
            .starts_with(|c: char| c.is_alphabetic() || c == '_')
    };
    let mut start = at;
    while start >= 2 && ["::", "."].contains(&outline.word(start - 1)) && is_name(start - 2) {
        start -= 2;
    }
    start..at + 1
}

/// The piece of the name, for each call of a function by one of these names.
pub fn calls_of(outline: &Outline, names: &[&str]) -> Vec<usize> {
    let is_declared = |at: usize| {
        ["void", "int"].contains(&outline.word_before(qualified_name(outline, at).start))
    };
    let is_call = |&at: &usize| match outline.words_from(at) {
        [name, "("] => names.contains(&name) && !is_declared(at),
        _ => false,
    };
    (0..outline.pieces.len()).filter(is_call).collect()
}

pub fn is_own_function(outline: &Outline, name: &str) -> bool {
    outline.headings().any(|heading| heading.name == name)
}

/// Has `stand_in` called in place of each of these, however they are qualified, unless the program has its own.
pub fn rename_calls(outline: &Outline, names: &[&str], stand_in: &str) -> Vec<Edit> {
    let foreign = calls_of(outline, names)
        .into_iter()
        .filter(|&at| !is_own_function(outline, outline.word(at)));
    foreign
        .map(|at| replace(outline, qualified_name(outline, at), stand_in))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::super::testing::edited;
    use super::*;

    #[test]
    fn only_calls_of_foreign_functions_are_renamed() {
        let renamed = |text| edited(text, |outline| rename_calls(outline, &["nap"], "skip"));
        assert_eq!(
            renamed("int nap(int); f() { std::\nnap(1); }"),
            "int nap(int); f() { skip\n(1); }"
        );
        assert_eq!(
            renamed("void nap() {} f() { it.nap(); }"),
            "void nap() {} f() { it.nap(); }"
        );
    }
}
