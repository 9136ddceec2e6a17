//! JavaScript, run by Node. What a program expects of a browser's `prompt` and `document.write` is stood in for.

mod errors;
mod node;

use super::{Language, instrument};
use crate::code::solver::{Blocks, Comments, Dialect, Upload};

pub const LANGUAGE: Language = Language {
    dialect: &DIALECT,
    endings: &["js", "mjs", "cjs"],
    starter: None,
    is_sandboxed: false,
    is_accessory,
    open: |uploads, run_options| {
        instrument::open(
            uploads,
            run_options,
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
    wrappers: &["Number(_)"],
    keepers: &["yield* ", "_ += ", "_ = ", "this."],
    empties: &["[]", "0", "\"\""],
    base_case: "if (_ <= 0) return",
    a_move: "console.log(_, \"->\", _)",
};

fn is_needed(text: &str, file: &Upload) -> bool {
    let name = file.first_name();
    let [whole, stem] = [name.clone(), name.with_extension("")]
        .map(|name| format!("./{}", name.to_string_lossy().replace('\\', "/")));
    let is_script = LANGUAGE
        .endings
        .iter()
        .any(|ending| crate::system::files::has_extension(&name, ending));
    is_script
        && text
            .split(['"', '\''])
            .any(|named| named == whole || named == stem)
}

fn is_test(file: &Upload) -> bool {
    [".test.", ".spec."]
        .iter()
        .any(|sign| file.name.to_string_lossy().contains(sign))
}

fn is_accessory(file: &Upload, among: &[&Upload]) -> bool {
    let needs_it = |other: &&Upload| {
        !is_test(other)
            && file
                .seen_from(other)
                .zip(other.text().ok())
                .is_some_and(|(file, text)| is_needed(&text, &file))
    };
    is_test(file) || among.iter().any(needs_it)
}
