//! What a mend of the language itself shows to have been wrong.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum LanguageSlip {
    CurlyQuotes,
    UnclosedText,
    /// Its gaps are printed as they stand, for want of Python's `f`.
    TextWithoutF,
    TextWithoutBackticks,
    /// `"A"` for `'A'`, or the other way round.
    OtherQuotes {
        are_double: bool,
    },
    UnquotedPegs(Vec<String>),
    NoColon,
    NoSemicolon,
    NoSemicolonAfterClass,
    UnclosedBracket(char),
    ExtraBracket(char),
    NoBraces,
    Indentation,
    AssignmentAsTest,
    /// `n--` where `n - 1` is meant.
    DecrementAsValue,
    /// Several statements are meant to stand under a test that has no braces.
    OneStatementUnderATest,
    /// As in `2(n)`, with that number.
    NoTimesSign(String),
    /// With the stream, and the arrows that it takes.
    StreamArrows(String, String),
    NoAddress,
    ChangedConstant(String),
    NoImport {
        name: String,
        statement: String,
    },
    Misspelt {
        name: String,
        meant: String,
    },
    UsedAboveDefinition {
        name: String,
        /// The function's first line, without its body.
        heading: String,
    },
    NotStatic,
}
