//! The text of a list, as a report quotes it.

use crate::moves::read::{ReadEvent, plain};
use crate::system::words::clipped;
use serde::{Deserialize, Serialize};

const LONGEST_EXCERPT: usize = 200;
/// Leaves room for wide characters and colour codes, without decoding all of a huge line.
const MOST_BYTES_DECODED: usize = 8 * LONGEST_EXCERPT;
/// The most that a message quotes of a name that is no peg.
pub const LONGEST_LABEL: usize = 40;

/// One line of a list.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Excerpt {
    pub first_line: u64,
    pub text: String,
}

impl Excerpt {
    pub(super) fn source(&self) -> SourceText<'_> {
        SourceText {
            line: self.first_line,
            text: self.text.as_bytes(),
        }
    }
}

/// A record of the list, and the line that it is on.
#[derive(Clone, Copy)]
pub struct SourceText<'a> {
    pub line: u64,
    pub text: &'a [u8],
}

impl<'a> SourceText<'a> {
    pub fn of(event: &ReadEvent<'a>) -> Self {
        Self {
            line: event.line,
            text: event.text,
        }
    }

    /// Fit to print: a student's escape codes must not reach the teacher's terminal.
    pub fn excerpt(self) -> Excerpt {
        let text = String::from_utf8_lossy(&self.text[..self.text.len().min(MOST_BYTES_DECODED)]);
        let text = plain(&text).replace(char::is_control, " ");
        let words: Vec<&str> = text.split_whitespace().collect();
        Excerpt {
            first_line: self.line,
            text: clipped(&words.join(" "), LONGEST_EXCERPT),
        }
    }
}
