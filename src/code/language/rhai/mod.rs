//! Rhai scripts. They ask about the board as they run, so their moves are judged as they are made.
//!
//! No limit of rhai's keeps a script from hanging or crashing its host, so it runs in a second process. Read in the
//! order that a request travels: `proxy` sends it, the `worker` receives it, `jobs` sets its allowance, and `script`
//! runs it on an `engine` whose `builtins` play each move on the `host`.

mod builtins;
mod dialect;
mod engine;
mod entry;
mod errors;
mod host;
mod induction;
mod jobs;
mod limits;
mod output;
mod parsed;
mod protocol;
mod proxy;
mod returned_moves;
mod script;
mod slips;
mod test_call;
#[cfg(test)]
mod testing;
mod tracer;
mod values;
pub mod worker;

pub use dialect::source;
pub use limits::{CALL_DEPTH, HAS_A_SMALL_STACK, Limit, excuse_depth};
pub use proxy::Proxy;

use super::{FileKind, Language};
use crate::code::solver::Source;
use crate::system::files;
use anyhow::Result;
use std::path::Path;

pub const LANGUAGE: Language = Language {
    dialect: &dialect::DIALECT,
    endings: &["rhai"],
    starter: Some(include_str!("../../../../scripts/starter.rhai")),
    is_embedded: true,
    is_accessory: |_, _| false,
    toolchain: Vec::new,
    open: |uploads, options| Ok(Box::new(Proxy::open(read(&uploads.main.path)?, options)?)),
};

/// Of a file past the size limit, only enough is read to show that.
pub fn read(path: &Path) -> Result<Source> {
    let text = files::read_start(path, 2 * limits::SOURCE_BYTES as u64 + 2)?;
    Ok(source(&path.display().to_string(), &text))
}

/// No list of moves has such a line.
pub fn starts_a_function(line: &str) -> bool {
    line.trim_start().starts_with("fn ") && line.contains('(') && !line.contains("fn main")
}

pub fn is_script(name: &Path) -> bool {
    FileKind::by_name(name) == Some(FileKind::Solver(&LANGUAGE))
}
