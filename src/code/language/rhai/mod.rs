//! Rhai scripts. They ask about the board as they run, so their moves are judged as they are made.
//!
//! No limit of rhai's keeps a script from hanging or crashing its host, so it runs in a `worker`, for which a `proxy`
//! stands in.

mod call_key;
mod engine;
mod entry;
mod errors;
mod host;
mod induction;
mod jobs;
mod limits;
mod output;
mod parsed;
mod proxy;
mod returned_moves;
mod script;
mod slips;
mod tracer;
mod values;
pub mod worker;

pub use proxy::Proxy;

use super::{FileKind, Language};
use crate::code::solver::{Blocks, Comments, Dialect, Source};
use crate::system::files;
use anyhow::Result;
use std::path::Path;

pub const LANGUAGE: Language = Language {
    dialect: &DIALECT,
    endings: &["rhai"],
    starter: Some(include_str!("../../../../scripts/starter.rhai")),
    is_sandboxed: true,
    is_accessory: |_, _| false,
    open: |uploads, run_options| {
        Ok(Box::new(Proxy::open(
            read(&uploads.main.path)?,
            run_options,
        )?))
    },
};

#[rustfmt::skip]
const DIALECT: Dialect = Dialect {
    language: "rhai",
    comments: Comments::Slashes,
    blocks: Blocks::Braced,
    end: ";",
    not: "!",
    confusions: &[
        ("^", "**"), ("..", "..="), ("..=", ".."), ("=", "=="), ("===", "=="), ("or", "||"), ("and", "&&"), ("not", "!"),
        ("elif", "else if"), ("def", "fn"), ("function", "fn"), ("var", "let"), ("True", "true"), ("False", "false"),
        ("--", " - 1"), ("++", " += 1"), ("length", "len()"), ("exit()", "return"), ("push", "append"), ("append", "push"),
        ("shift", "pop"), ("pop", "shift"), ("true", "false"), ("false", "true"),
    ],
    wrappers: &[],
    keepers: &["_ = ", "_ += "],
    empties: &["[]", "0"],
    base_case: "if _ == 0 { return; }",
    a_move: "move_disk(_, _)",
};

pub fn source(name: &str, text: &str) -> Source {
    Source::new(name, text, &DIALECT)
}

/// Of a file past the size limit, only enough is read to show that.
pub fn read(path: &Path) -> Result<Source> {
    Ok(source(
        &path.display().to_string(),
        &files::read_start(path, 2 * limits::SOURCE_BYTES as u64 + 2)?,
    ))
}

/// No list of moves has such a line.
pub fn starts_a_function(line: &str) -> bool {
    line.trim_start().starts_with("fn ") && line.contains('(') && !line.contains("fn main")
}

pub fn is_script(name: &Path) -> bool {
    FileKind::by_name(name) == Some(FileKind::Solver(&LANGUAGE))
}
