//! `edit`.

use anyhow::{Result, anyhow};
use std::io::ErrorKind;
use std::path::Path;

/// Waits until the editor is closed.
pub fn open(path: &Path) -> Result<()> {
    edit::edit_file(std::path::absolute(path)?).map_err(|error| match error.kind() {
        ErrorKind::NotFound => anyhow!(
            "no editor was found: set EDITOR to one, or open {} yourself",
            path.display()
        ),
        _ => anyhow!(
            "the editor failed ({error}): set EDITOR to another, or open {} yourself",
            path.display()
        ),
    })
}
