//! One lexer for every language. They differ only in how a comment starts.

use logos::Logos;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comments {
    Slashes,
    Hash,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(skip r"[ \t\r\n\x0c]+")]
pub enum TokenKind {
    #[regex(r"[\p{XID_Start}_]\p{XID_Continue}*")]
    Word,
    #[regex(r"[0-9][0-9a-zA-Z_]*(\.[0-9]+)?")]
    Number,
    #[regex(r#""([^"\\\n]|\\.|\\\n)*"?"#)]
    #[regex(r"'([^'\\\n]|\\.|\\\n)*'?")]
    #[regex(r"`([^`\\]|\\.|\\\n)*`?")]
    Text,
    /// Any other single character.
    Sign,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Range<usize>,
    pub line: u64,
}

impl Token {
    pub fn integer(&self, text: &str) -> Option<i64> {
        match self.kind {
            TokenKind::Number => self.word(text).parse().ok(),
            _ => None,
        }
    }

    /// As it is written, but a text shrinks to its opening quote.
    pub fn word<'a>(&self, text: &'a str) -> &'a str {
        match self.kind {
            TokenKind::Text => &text[self.span.start..=self.span.start],
            _ => &text[self.span.clone()],
        }
    }
}

pub fn tokens(text: &str, comments: Comments) -> Vec<Token> {
    let mut tokens = Vec::new();
    let mut lexer = TokenKind::lexer(text);
    let (mut line, mut counted_up_to) = (1, 0);
    while let Some(kind) = lexer.next() {
        let start = lexer.span().start;
        let rest = &text[start..];
        let comment = match comments {
            Comments::Slashes => enclosed(rest, "//", "\n").or_else(|| enclosed(rest, "/*", "*/")),
            Comments::Hash => enclosed(rest, "#", "\n"),
        };
        let long_text =
            || enclosed(rest, "\"\"\"", "\"\"\"").or_else(|| enclosed(rest, "'''", "'''"));
        if let Some(length) = comment.or_else(long_text) {
            lexer.bump(length - lexer.span().len());
        }
        if comment.is_none() {
            line += text[counted_up_to..start].matches('\n').count() as u64;
            counted_up_to = start;
            tokens.push(Token {
                kind: kind.unwrap_or(TokenKind::Sign),
                span: lexer.span(),
                line,
            });
        }
    }
    tokens
}

/// If the text starts with `opening`: its length up to the end of `closing`, or all of it where that is missing.
fn enclosed(text: &str, opening: &str, closing: &str) -> Option<usize> {
    let end = text.strip_prefix(opening)?.find(closing);
    Some(end.map_or(text.len(), |at| opening.len() + at + closing.len()))
}

/// The words, numbers and single signs of a text.
pub fn words(text: &str, comments: Comments) -> Vec<&str> {
    tokens(text, comments)
        .iter()
        .map(|token| token.word(text))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_languages_own_comments_are_skipped() {
        assert_eq!(words("a // b # c", Comments::Hash), ["a", "/", "/", "b"]);
        assert_eq!(
            words("# a /* b */ c // d", Comments::Slashes),
            ["#", "a", "c"]
        );
    }

    #[test]
    fn a_long_text_is_one_token_and_its_lines_count() {
        let found: Vec<_> = tokens("'''a\n# b''' 12", Comments::Hash)
            .iter()
            .map(|token| (token.kind, token.line))
            .collect();
        assert_eq!(found, [(TokenKind::Text, 1), (TokenKind::Number, 2)]);
    }
}
