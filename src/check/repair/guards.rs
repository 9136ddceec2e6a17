//! Changes that add a forgotten condition: that a peg is not empty, or that a disk is not already where it must go.

use super::change::{ChangeKind, LIKELY, SourceChange, UNLIKELY};
use super::scope::Scopes;
use crate::code::solver::Blocks;
use crate::code::syntax::{Outline, Statement, closing, items};
use std::ops::Range;

pub fn changes(outline: &Outline, scopes: &Scopes) -> Vec<SourceChange> {
    let mut changes = Vec::new();
    for statement in &outline.statements {
        let line = outline.pieces[statement.pieces.start].line;
        if let Some(test) = &statement.test {
            for text in with_empty_pegs(outline, test) {
                changes.push(SourceChange::new(
                    ChangeKind::Test,
                    line,
                    LIKELY,
                    [(outline.span(test), text)],
                ));
            }
        } else if let Some(text) = only_between_two_pegs(outline, scopes, statement) {
            let edit = (outline.span(&statement.pieces), text);
            changes.push(SourceChange::new(
                ChangeKind::Nesting,
                line,
                UNLIKELY,
                [edit],
            ));
        }
    }
    changes
}

/// For a test that only compares two top disks. A disk can always go to an empty peg, and none can come from one.
fn with_empty_pegs(outline: &Outline, test: &Range<usize>) -> Vec<String> {
    let signs = test
        .clone()
        .filter(|&at| ["<", ">"].contains(&outline.word(at)));
    let [sign] = Vec::from_iter(signs)[..] else {
        return Vec::new();
    };
    let has_more = outline.has_any(test.clone(), &["and", "or", "&&", "||"]);
    if has_more || sign == test.start || sign + 1 == test.end {
        return Vec::new();
    }
    let (left, right) = (
        outline.text(&(test.start..sign)),
        outline.text(&(sign + 1..test.end)),
    );
    let (smaller, larger) = if outline.word(sign) == "<" {
        (left, right)
    } else {
        (right, left)
    };
    let (Some(source_is_empty), Some(target_is_empty)) = (is_empty(smaller), is_empty(larger))
    else {
        return Vec::new();
    };
    let (own, not) = (outline.text(test), outline.source.dialect.not);
    let (or, and) = match outline.source.dialect.blocks {
        Blocks::Indented => ("or", "and"),
        _ => ("||", "&&"),
    };
    let has_a_disk = match source_is_empty.strip_suffix("== 0") {
        Some(front) => format!("{front}!= 0"),
        None => format!("{not}{source_is_empty}"),
    };
    vec![
        format!("{target_is_empty} {or} {own}"),
        format!("{has_a_disk} {and} {own}"),
        format!("{target_is_empty} {or} ({has_a_disk} {and} {own})"),
    ]
}

/// From the expression for a peg's top disk, the test that there is none.
fn is_empty(top: &str) -> Option<String> {
    let ways = [
        ("[-1]", "len(_) == 0"),
        (".peek()", "_.isEmpty()"),
        (".top()", "_.empty()"),
        (".back()", "_.empty()"),
    ];
    let of_a_list = ways
        .iter()
        .find_map(|(ending, test)| Some(test.replace('_', top.strip_suffix(ending)?)));
    // Otherwise 0 may stand for no disk.
    of_a_list.or_else(|| {
        top.starts_with(char::is_alphabetic)
            .then(|| format!("{top} == 0"))
    })
}

/// For a statement that is a call whose last two arguments are pegs.
fn only_between_two_pegs(
    outline: &Outline,
    scopes: &Scopes,
    statement: &Statement,
) -> Option<String> {
    let open = statement.pieces.start + 1;
    let is_a_call =
        outline.word(open) == "(" && closing(&outline.pieces, open)? + 2 >= statement.pieces.end;
    let scope = scopes.at(open - 1);
    let is_recursive = scope.heading.as_ref()?.name == outline.word(open - 1);
    let arguments = items(&outline.pieces, open);
    let [.., from, to] = &arguments[..] else {
        return None;
    };
    let (from, to, own) = (
        outline.text(from),
        outline.text(to),
        outline.text(&statement.pieces),
    );
    if !is_a_call || is_recursive || statement.has_blocks || !scope.has(to) {
        return None;
    }
    Some(match outline.source.dialect.blocks {
        Blocks::Indented => format!("if {from} != {to}: {own}"),
        Blocks::Braced => format!("if {from} != {to} {{ {own} }}"),
        Blocks::LikeC => format!("if ({from} != {to}) {own}"),
    })
}
