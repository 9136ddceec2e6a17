//! JavaScript, run by Node. What a program expects of a browser's `prompt` and `document.write` is stood in for.
//!
//! Start with `node`, which runs a program under `helper/serve.js`.

mod errors;
mod node;

use super::patterns::contains_any;
use super::{Language, instrument};
use crate::code::solver::{Blocks, Comments, Dialect, Upload};

pub const LANGUAGE: Language = Language {
    dialect: &DIALECT,
    endings: &["js", "mjs", "cjs"],
    starter: None,
    is_embedded: false,
    is_accessory,
    toolchain: || Vec::from_iter(node::path()),
    open: |uploads, options| {
        instrument::open(
            uploads,
            options,
            &DIALECT,
            is_needed,
            node::NodeToolchain::new,
        )
    },
};

const DIALECT: Dialect = Dialect {
    language: "javascript",
    comments: Comments::Slashes,
    blocks: Blocks::LikeC,
    end: ";",
    not: "!",
    copies_lists: false,
    declares_types: false,
    declaring_word: Some("let"),
    joined_to_texts: " + _ + ",
    confusions: &[
        ("^", "**"),
        ("=", "==="),
        ("--", " - 1"),
        ("yield", "yield*"),
        ("shift", "pop"),
        ("pop", "shift"),
        ("unshift", "push"),
        ("push", "unshift"),
        ("+", ","),
    ],
    built_ins: "console log require parseInt Number Math process length push pop concat join",
    imports: &[("fs readline", "const _ = require(\"_\");")],
    wrappers: &["Number(_)"],
    call_prefixes: &["yield* ", "_ += ", "_ = ", "this."],
    empty_results: &["[]", "0", "\"\""],
    base_case: "if (_ <= 0) return",
    a_move: "console.log(_, \"->\", _)",
};

/// A script whose path the text has in quotes, with or without its ending.
fn is_needed(text: &str, file: &Upload) -> bool {
    let name = file.first_name();
    let paths = [name.clone(), name.with_extension("")]
        .map(|name| format!("./{}", name.to_string_lossy().replace('\\', "/")));
    let mut parts = text.split(['"', '\'']);
    LANGUAGE.has_ending_of(&name) && parts.any(|part| paths.iter().any(|path| path == part))
}

fn is_test(file: &Upload) -> bool {
    contains_any(&file.name.to_string_lossy(), &[".test.", ".spec."])
}

fn is_accessory(file: &Upload, among: &[&Upload]) -> bool {
    let needs_it = |other: &Upload| match (file.seen_from(other), other.text()) {
        (Some(file), Ok(text)) => is_needed(&text, &file),
        _ => false,
    };
    is_test(file) || among.iter().any(|other| !is_test(other) && needs_it(other))
}
