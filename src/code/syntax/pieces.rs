//! A source as the pieces that an edit may replace: tokens, with operators whole and the names inside texts laid open.

use crate::code::solver::{Source, TokenKind};
use std::ops::Range;

const OPERATORS: [&str; 22] = [
    "===", "!==", "..=", "==", "!=", "<=", ">=", "+=", "-=", "*=", "**", "//", "&&", "||", "<<",
    ">>", "..", "++", "--", "=>", "->", "::",
];

#[derive(Clone, Debug)]
pub struct Piece<'a> {
    pub text: &'a str,
    pub kind: TokenKind,
    pub span: Range<usize>,
    pub line: u64,
}

pub fn pieces(source: &Source) -> Vec<Piece<'_>> {
    let (text, mut pieces) = (source.text(), Vec::<Piece>::new());
    for token in source.tokens() {
        if pieces
            .last()
            .is_some_and(|last| last.span.end > token.span.start)
        {
            continue;
        }
        let operator = OPERATORS.iter().find(|operator| {
            token.kind == TokenKind::Sign && text[token.span.start..].starts_with(**operator)
        });
        let span = operator.map_or(token.span.clone(), |operator| {
            token.span.start..token.span.start + operator.len()
        });
        pieces.push(Piece {
            text: &text[span.clone()],
            kind: token.kind,
            span,
            line: token.line,
        });
    }
    pieces
}

impl<'a> Piece<'a> {
    pub fn opens(&self) -> bool {
        matches!(self.text, "(" | "[" | "{")
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, ")" | "]" | "}")
    }

    /// The names in the `{gaps}` of a text.
    pub fn gaps(&self) -> Vec<Piece<'a>> {
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let gap = |(at, _): (usize, &str)| {
            let rest = &self.text[at + 1..];
            let name = &rest[..rest.find(|c| !is_word(c))?];
            let start = self.span.start + at + 1;
            name.starts_with(char::is_alphabetic).then(|| Piece {
                text: name,
                kind: TokenKind::Word,
                span: start..start + name.len(),
                line: self.line,
            })
        };
        self.text
            .match_indices('{')
            .filter(|_| self.kind == TokenKind::Text)
            .filter_map(gap)
            .collect()
    }
}

/// The piece that closes the bracket at `open`.
pub fn closing(pieces: &[Piece], open: usize) -> Option<usize> {
    let mut depth = 0;
    (open..pieces.len()).find(|&at| {
        depth += i32::from(pieces[at].opens()) - i32::from(pieces[at].closes());
        depth == 0
    })
}

/// What stands between the commas in the bracket at `open`.
pub fn items(pieces: &[Piece], open: usize) -> Vec<Range<usize>> {
    let Some(end) = closing(pieces, open) else {
        return Vec::new();
    };
    let (mut items, mut start, mut at) = (Vec::new(), open + 1, open + 1);
    while at <= end {
        if at == end || pieces[at].text == "," {
            items.extend((start < at).then_some(start..at));
            start = at + 1;
        } else if pieces[at].opens() {
            at = closing(pieces, at).unwrap_or(at);
        }
        at += 1;
    }
    items
}
