//! A subject's text.

use super::tokens::{Comments, Token, tokens};
use std::sync::OnceLock;

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    text: String,
    comments: Comments,
    tokens: OnceLock<Vec<Token>>,
}

impl Source {
    pub fn new(name: &str, text: &str, comments: Comments) -> Self {
        Self { name: name.to_owned(), text: tidy(text), comments, tokens: OnceLock::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn tokens(&self) -> &[Token] {
        self.tokens.get_or_init(|| tokens(&self.text, self.comments))
    }

    /// The words, numbers and signs of a line. None past the last line that has any.
    pub fn words(&self, line: u64) -> Option<Vec<&str>> {
        let rest = &self.tokens()[self.tokens().partition_point(|token| token.line < line)..];
        let own = rest.iter().take_while(|token| token.line == line);
        (!rest.is_empty()).then(|| own.map(|token| token.word(&self.text)).collect())
    }

    /// Whether a line holds a comment and nothing else.
    pub fn is_comment(&self, line: u64) -> bool {
        let text = self.text.lines().nth(line as usize - 1).unwrap_or_default();
        !text.trim().is_empty() && self.words(line).is_none_or(|words| words.is_empty())
    }
}

/// Undoes what editors and web pages do to code. Line numbers are kept.
fn tidy(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ")
}
