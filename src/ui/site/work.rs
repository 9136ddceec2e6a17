//! The learner's files on their way between the page and a course folder.

use crate::learn::course::bundle;
use crate::system::files;
use crate::system::words::series;
use anyhow::Result;
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

/// The text of each file, by its name in a course folder.
pub type Files = BTreeMap<String, String>;

pub fn write_all(texts: &Files, folder: &Path) -> Result<()> {
    for (name, text) in texts {
        let path = folder.join(name);
        files::make_folder(path.parent().unwrap_or(folder))?;
        files::write_text(&path, text)?;
    }
    Ok(())
}

pub fn changed_since(before: &Files, folder: &Path) -> Result<Files> {
    let mut changed = Files::new();
    for path in files::files_under(folder) {
        let (name, text) = (name_in(folder, &path), files::read_start(&path, u64::MAX)?);
        if before.get(&name) != Some(&text) {
            changed.insert(name, text);
        }
    }
    Ok(changed)
}

fn name_in(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder)
        .unwrap_or(path)
        .to_string_lossy()
        .into_owned()
}

/// Says where the learner's earlier versions were put, if any were.
pub fn remark_on_copies(copies: &[impl AsRef<Path>], folder: &Path) -> Option<String> {
    let names = copies.iter().map(|copy| name_in(folder, copy.as_ref()));
    let names = series(names, "and");
    (!copies.is_empty())
        .then(|| format!("What you had before is kept as {names}. It comes with Download my work."))
}

pub fn pack(texts: &Files, folder: &Path) -> Result<Vec<u8>> {
    write_all(texts, folder)?;
    bundle::pack(folder)
}

#[derive(Serialize)]
pub struct Unpacked {
    changed: Files,
    remark: Option<String>,
}

pub fn unpack(texts: &Files, zip: Vec<u8>, folder: &Path) -> Result<Unpacked> {
    write_all(texts, folder)?;
    let copies = bundle::unpack(Cursor::new(zip), folder)?;
    Ok(Unpacked {
        changed: changed_since(texts, folder)?,
        remark: remark_on_copies(&copies, folder),
    })
}
