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
pub fn check_replaceable(path: &Path, Endings(endings): &Endings) -> Result<()> {
    let has_contents = path
        .metadata()
        .is_ok_and(|old| old.is_file() && old.len() > 0);
    let is_same_kind = endings
        .iter()
        .any(|ending| files::has_extension(path, ending));
    if has_contents && !is_same_kind {
        bail!(
            "{} exists and was left as it is: give the new file a name that ends in .{}",
            path.display(),
            endings[0]
        );
    }
    Ok(())
}

pub fn write(path: &Path, text: &str, endings: Endings, console: &Console) -> Result<()> {
    check_replaceable(path, &endings)?;
    files::write_text(path, text)?;
    console.eprint(&format!("Wrote {}.\n", path.display()));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_file_of_another_kind_with_something_in_it_is_protected() {
        let folder = tempfile::tempdir().unwrap();
        let is_replaceable = |name: &str, contents: &str| {
            let path = folder.path().join(name);
            std::fs::write(&path, contents).unwrap();
            check_replaceable(&path, &HTML).is_ok()
        };
        assert!(!is_replaceable("ada.txt", "A C"));
        assert!(is_replaceable("empty.txt", ""));
        assert!(is_replaceable("old.htm", "<p>"));
    }
}
