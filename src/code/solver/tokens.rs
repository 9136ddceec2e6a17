//! One lexer for every language. They differ only in how a comment starts.

use logos::Logos;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        &text[self.span.start..if self.kind == TokenKind::Text {
            self.span.start + 1
        } else {
            self.span.end
        }]
    }
}

pub fn tokens(text: &str, comments: Comments) -> Vec<Token> {
    let (mut tokens, mut lexer, mut line, mut counted) = (Vec::new(), TokenKind::lexer(text), 1, 0);
    while let Some(kind) = lexer.next() {
        let start = lexer.span().start;
        let rest = &text[start..];
        let up_to = |opening: &str, closing: &str| {
            let inside = rest.strip_prefix(opening)?;
            Some(
                inside
                    .find(closing)
                    .map_or(rest.len(), |at| opening.len() + at + closing.len()),
            )
        };
        let comment = match comments {
            Comments::Slashes => up_to("//", "\n").or_else(|| up_to("/*", "*/")),
            Comments::Hash => up_to("#", "\n"),
        };
        let long_text = || up_to("\"\"\"", "\"\"\"").or_else(|| up_to("'''", "'''"));
        if let Some(length) = comment.or_else(long_text) {
            lexer.bump(length - lexer.span().len());
        }
        if comment.is_none() {
            line += text[counted..start].matches('\n').count() as u64;
            counted = start;
            tokens.push(Token {
                kind: kind.unwrap_or(TokenKind::Sign),
                span: lexer.span(),
                line,
            });
        }
    }
    tokens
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
