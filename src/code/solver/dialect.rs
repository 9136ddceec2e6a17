//! How a language spells the few things that a small edit needs.

use super::tokens::Comments;

#[derive(Debug)]
pub struct Dialect {
    /// As JSON names it.
    pub language: &'static str,
    pub comments: Comments,
    pub blocks: Blocks,
    /// What ends a statement.
    pub end: &'static str,
    /// What goes in front of a test to turn it round.
    pub not: &'static str,
    /// Whether a function gets a copy of a list, unless its parameter has an `&`.
    pub copies_lists: bool,
    /// Whether a variable is declared with its type. Such a language runs statements only inside functions, and takes
    /// `'A'` for a character.
    pub declares_types: bool,
    /// What declares a variable that may change, in a language without types.
    pub declaring_word: Option<&'static str>,
    /// What shows the number `_` between two texts.
    pub joined_to_texts: &'static str,
    /// Spellings that beginners take for one another, the mistaken one first.
    pub confusions: &'static [(&'static str, &'static str)],
    /// The names of its own that beginners use, and misspell.
    pub built_ins: &'static str,
    /// Names, and the line that one of them needs at the top of the file. `_` is the name.
    pub imports: &'static [(&'static str, &'static str)],
    /// What may have been forgotten around a value, which `_` stands for.
    pub wrappers: &'static [&'static str],
    /// What may have been forgotten in front of a call. `_` is a variable.
    pub call_prefixes: &'static [&'static str],
    /// What a function may hand back for no moves.
    pub empty_results: &'static [&'static str],
    /// A base case for the size `_`.
    pub base_case: &'static str,
    /// A move from the first `_` to the second.
    pub a_move: &'static str,
}

impl Dialect {
    /// For a command, which has no source to edit.
    pub const NONE: Self = Self {
        language: "",
        comments: Comments::Hash,
        blocks: Blocks::Braced,
        end: "",
        not: "",
        copies_lists: false,
        declares_types: false,
        declaring_word: None,
        joined_to_texts: "",
        confusions: &[],
        built_ins: "",
        imports: &[],
        wrappers: &[],
        call_prefixes: &[],
        empty_results: &[],
        base_case: "",
        a_move: "",
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocks {
    Indented,
    /// A test runs up to the brace.
    Braced,
    /// A test stands in brackets, and one statement needs no braces.
    LikeC,
}
