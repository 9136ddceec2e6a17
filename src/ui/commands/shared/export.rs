//! Writing a page or a picture where the user asked for it.

use crate::system::files;
use crate::ui::term::Console;
use anyhow::{Result, bail};
use std::path::Path;

/// The endings of one kind of file, the usual one first.
pub struct Endings(&'static [&'static str]);

pub const HTML: Endings = Endings(&["html", "htm"]);
pub const SVG: Endings = Endings(&["svg"]);
pub const JSON: Endings = Endings(&["json"]);

/// A file of another kind is never replaced: in `--html ada.txt` the page's own name was most likely left out.
pub fn guard(path: &Path, Endings(endings): &Endings) -> Result<()> {
    if path
        .metadata()
        .is_ok_and(|old| old.is_file() && old.len() > 0)
        && !endings
            .iter()
            .any(|ending| files::has_extension(path, ending))
    {
        bail!(
            "{} exists and was left as it is: give the new file a name that ends in .{}",
            path.display(),
            endings[0]
        );
    }
    Ok(())
}

pub fn write(path: &Path, text: &str, endings: Endings, console: &Console) -> Result<()> {
    guard(path, &endings)?;
    files::write_text(path, text)?;
    console.eprint(&format!("Wrote {}.\n", path.display()));
    Ok(())
}
