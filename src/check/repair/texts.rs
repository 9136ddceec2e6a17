//! Changes to what stands in quotes: the disk and the pegs that a sentence names, and the quotes themselves.

use super::change::{COMMON, ChangeKind, LIKELY, Rarity, SourceChange, UNLIKELY};
use super::scope::Scopes;
use crate::code::solver::TokenKind;
use crate::code::syntax::{Outline, Piece, items};
use std::ops::Range;

type Replacement = (Range<usize>, String);

pub fn changes(outline: &Outline, scopes: &Scopes) -> Vec<SourceChange> {
    let mut changes = Vec::new();
    for (at, piece) in outline.pieces.iter().enumerate() {
        let mut add = |kind, rarity: Rarity, edits: Vec<Replacement>| {
            changes.push(SourceChange::new(kind, piece.line, rarity, edits))
        };
        if piece.kind == TokenKind::Text
            && let Some(size) = scopes.at(at).size()
        {
            for (rarity, edits) in other_disks(outline, piece, size) {
                add(ChangeKind::Number, rarity, edits);
            }
            for edits in variables_for_pegs(outline, piece, &scopes.at(at).pegs()) {
                add(ChangeKind::Name, LIKELY, edits);
            }
        }
        if let (Some(first), Some(second)) = (piece.text.find("{0}"), piece.text.find("{1}")) {
            let digit = |at: usize| piece.span.start + at + 1..piece.span.start + at + 2;
            add(
                ChangeKind::Exchange,
                LIKELY,
                vec![(digit(first), "1".into()), (digit(second), "0".into())],
            );
        } else if piece.text == "(" && at > 0 && outline.is_identifier(at - 1) {
            let arguments = items(&outline.pieces, at);
            let last_pieces = arguments.iter().map(|item| &outline.pieces[item.end - 1]);
            let texts = Vec::from_iter(last_pieces.filter(|piece| piece.kind == TokenKind::Text));
            add(ChangeKind::Quotes, LIKELY, without_quotes(&texts, scopes));
            if outline.source.dialect.declares_types {
                let misquoted = misquoted_letters(outline, scopes, at);
                add(ChangeKind::Spelling, COMMON, with_other_quotes(&misquoted));
            }
        }
    }
    changes
}

/// Whoever puts one variable of a call in quotes does so with all, so they are mended together.
fn without_quotes(arguments: &[&Piece], scopes: &Scopes) -> Vec<Replacement> {
    let unquoted = |piece: &&Piece| {
        let name = piece.text.trim_matches(['"', '\'']);
        scopes
            .is_variable(name)
            .then(|| (piece.span.clone(), name.to_owned()))
    };
    arguments.iter().filter_map(unquoted).collect()
}

/// The arguments of the call at `open` whose quotes are not those of their parameter's type. C lets that through.
fn misquoted_letters<'a>(outline: &'a Outline, scopes: &Scopes, open: usize) -> Vec<&'a Piece<'a>> {
    let name = outline.word_before(open);
    let Some(callee) = scopes.headings().find(|callee| callee.name == name) else {
        return Vec::new();
    };
    let arguments = items(&outline.pieces, open).into_iter();
    let misquoted = arguments
        .zip(&callee.declarations)
        .filter_map(|(argument, declaration)| {
            let (piece, declared) = (&outline.pieces[argument.end - 1], outline.text(declaration));
            let takes_a_letter = declared.contains("char") && !declared.contains(['*', '[']);
            let is_a_letter = piece.text.starts_with('\'');
            (piece.kind == TokenKind::Text && is_a_letter != takes_a_letter).then_some(piece)
        });
    misquoted.collect()
}

/// `"A"` for `'A'`, or the other way round.
pub fn with_other_quotes(arguments: &[&Piece]) -> Vec<Replacement> {
    let requoted = |piece: &&Piece| {
        let letter = piece.text.get(1..2).filter(|_| piece.text.len() == 3)?;
        let quote = if piece.text.starts_with('"') {
            '\''
        } else {
            '"'
        };
        Some((piece.span.clone(), format!("{quote}{letter}{quote}")))
    };
    arguments.iter().filter_map(requoted).collect()
}

/// Ways to make a sentence name another disk.
fn other_disks(outline: &Outline, text: &Piece, size: &str) -> Vec<(Rarity, Vec<Replacement>)> {
    let mut ways = Vec::new();
    let gaps = text.gaps();
    for gap in gaps.iter().filter(|gap| gap.text == size) {
        let rest = &outline.source.text()[gap.span.end..text.span.end];
        let sum = gap.span.end..gap.span.end + rest.find(['}', ':']).unwrap_or(0);
        let others: &[(Rarity, &str)] = if sum.is_empty() {
            &[(UNLIKELY, " + 1"), (UNLIKELY, " - 1")]
        } else {
            &[(COMMON, "")]
        };
        for (rarity, other) in others {
            ways.push((*rarity, vec![(sum.clone(), other.to_string())]));
        }
    }
    for written_in in ["1", size] {
        let Some(offset) = text.text.find(&format!(" {written_in} ")) else {
            continue;
        };
        let start = text.span.start + offset + 1;
        let span = start..start + written_in.len();
        ways.push((LIKELY, filled_in(outline, text, span, size, "%d")));
    }
    ways
}

/// For a sentence with two pegs written in, as in "from A to C": each choice of two variables in their place.
fn variables_for_pegs(outline: &Outline, text: &Piece, pegs: &[&str]) -> Vec<Vec<Replacement>> {
    let stands_alone = |at: usize| {
        let (before, after) = (&text.text[..at], &text.text[at + 1..]);
        !before.ends_with(|letter: char| letter.is_alphanumeric() || letter == '{')
            && !after.starts_with(char::is_alphanumeric)
    };
    let letters = text.text.match_indices(['A', 'B', 'C']).map(|(at, _)| at);
    let [from, to] = Vec::from_iter(letters.filter(|&at| stands_alone(at)))[..] else {
        return Vec::new();
    };
    let fill = |at: usize, name| {
        filled_in(
            outline,
            text,
            text.span.start + at..text.span.start + at + 1,
            name,
            "%c",
        )
    };
    let others = pegs.iter().skip(1);
    others
        .map(|goal| [fill(from, pegs[0]), fill(to, goal)].concat())
        .collect()
}

/// Has a variable's value shown in the place of this part of a text. `format` is for C's `printf`.
fn filled_in(
    outline: &Outline,
    text: &Piece,
    span: Range<usize>,
    name: &str,
    format: &str,
) -> Vec<Replacement> {
    let (source, quote) = (outline.source.text(), &text.text[..1]);
    let front = &source[..text.span.start];
    let new = if quote == "`" {
        format!("${{{name}}}")
    } else if front.ends_with('f') {
        format!("{{{name}}}")
    } else if front.trim_end().ends_with("printf(") {
        let end = text.span.end;
        return vec![(span, format.to_owned()), (end..end, format!(", {name}"))];
    } else {
        let joined = outline.source.dialect.joined_to_texts.replace('_', name);
        if span.end + 1 == text.span.end {
            // Nothing is left of the text after it.
            let last = joined.trim_end_matches([' ', '+', '<']);
            return vec![(span.start..text.span.end, format!("{quote}{last}"))];
        }
        format!("{quote}{joined}{quote}")
    };
    vec![(span, new)]
}
