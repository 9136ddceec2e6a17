//! How rhai is written, for those who read or repair a script.

use crate::code::solver::{Blocks, Comments, Dialect, Source};

#[rustfmt::skip]
pub const DIALECT: Dialect = Dialect {
    language: "rhai",
    comments: Comments::Slashes,
    blocks: Blocks::Braced,
    end: ";",
    not: "!",
    copies_lists: false,
    declares_types: false,
    declaring_word: Some("let"),
    joined_to_texts: " + _ + ",
    confusions: &[
        ("^", "**"), ("..", "..="), ("..=", ".."), ("=", "=="), ("===", "=="), ("or", "||"), ("and", "&&"), ("not", "!"),
        ("elif", "else if"), ("def", "fn"), ("function", "fn"), ("var", "let"), ("True", "true"), ("False", "false"),
        ("--", " - 1"), ("++", " += 1"), ("length", "len()"), ("exit()", "return"), ("push", "append"), ("append", "push"),
        ("shift", "pop"), ("pop", "shift"), ("true", "false"), ("false", "true"),
    ],
    built_ins: "move_disk spare print return true false",
    imports: &[],
    wrappers: &[],
    call_prefixes: &["_ = ", "_ += "],
    empty_results: &["[]", "0"],
    base_case: "if _ == 0 { return; }",
    a_move: "move_disk(_, _)",
};

pub fn source(name: &str, text: &str) -> Source {
    Source::new(name, text, &DIALECT)
}
