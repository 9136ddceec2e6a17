//! What a file's name alone tells.

use crate::code::language::FileKind;
use std::path::{Path, PathBuf};

const CLUTTER: [&str; 6] = [
    "__MACOSX",
    "Thumbs.db",
    "desktop.ini",
    "__pycache__",
    "node_modules",
    "venv",
];

/// Whether a system or an editor has left it there, and not the student.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with(['~', '\r'])
        || CLUTTER.contains(&name)
}

/// A file's name without its ending, unless that may be a part of a person's name.
pub fn without_ending(name: &Path) -> PathBuf {
    if FileKind::by_name(name).is_some() {
        without_ending(&name.with_extension(""))
    } else {
        name.to_owned()
    }
}
