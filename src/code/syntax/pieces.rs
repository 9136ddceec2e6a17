//! A source as the pieces that an edit may replace: tokens, with operators whole and the names inside texts laid open.

use crate::code::solver::{Source, TokenKind};
use std::ops::Range;

/// The first that fits is taken, so `===` comes before `==`.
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
    let text = source.text();
    let mut pieces = Vec::new();
    let mut end_of_last = 0;
    for token in source.tokens() {
        let mut span = token.span.clone();
        if span.start < end_of_last {
            // A later sign of the same operator.
            continue;
        }
        let rest = &text[span.start..];
        if token.kind == TokenKind::Sign
            && let Some(operator) = OPERATORS.iter().find(|&&signs| rest.starts_with(signs))
        {
            span.end = span.start + operator.len();
        }
        end_of_last = span.end;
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
        if self.kind != TokenKind::Text {
            return Vec::new();
        }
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
        self.text.match_indices('{').filter_map(gap).collect()
    }
}

/// The piece that closes the bracket at `open`.
pub fn closing(pieces: &[Piece], open: usize) -> Option<usize> {
    let mut depth = 0;
    for (at, piece) in pieces.iter().enumerate().skip(open) {
        if piece.opens() {
            depth += 1;
        } else if piece.closes() {
            depth -= 1;
        }
        if depth == 0 {
            return Some(at);
        }
    }
    None
}

/// What stands between the commas in the bracket at `open`.
pub fn items(pieces: &[Piece], open: usize) -> Vec<Range<usize>> {
    let Some(end) = closing(pieces, open) else {
        return Vec::new();
    };
    let mut items = Vec::new();
    let mut start = open + 1;
    let mut at = start;
    while at <= end {
        if at == end || pieces[at].text == "," {
            if start < at {
                items.push(start..at);
            }
            start = at + 1;
        } else if pieces[at].opens() {
            at = closing(pieces, at).unwrap_or(at);
        }
        at += 1;
    }
    items
}

#[cfg(test)]
mod tests {
    use super::super::testing::source;
    use super::*;

    fn texts<'a>(pieces: &[Piece<'a>]) -> Vec<&'a str> {
        pieces.iter().map(|piece| piece.text).collect()
    }

    #[test]
    fn operators_are_whole_and_texts_show_their_gaps() {
        let source = source("js", "a ===-`{n} {1} ${to}`");
        let pieces = pieces(&source);
        assert_eq!(texts(&pieces[..3]), ["a", "===", "-"]);
        assert_eq!(texts(&pieces[3].gaps()), ["n", "to"]);
    }

    #[test]
    fn only_a_brackets_own_commas_part_its_items() {
        let source = source("js", "(a, [b, c],) (d,");
        let pieces = pieces(&source);
        assert_eq!(items(&pieces, 0), [1..2, 3..8]);
        assert_eq!([0, 10].map(|open| closing(&pieces, open)), [Some(9), None]);
    }
}
