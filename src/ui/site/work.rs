//! The learner's files on their way between the page and a course folder.

use crate::code::language::python;
use crate::code::solver::Upload;
use crate::learn::course::{Course, bundle};
use crate::system::files;
use crate::system::process::Cancel;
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
        let name = name_in(folder, &path);
        let text = text_of(&path)?;
        if before.get(&name) != Some(&text) {
            changed.insert(name, text);
        }
    }
    Ok(changed)
}

/// A file in Python may name its own encoding.
pub fn text_of(path: &Path) -> Result<String> {
    python::read_text(&Upload {
        path: path.to_owned(),
        name: path.to_owned(),
    })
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
        .then(|| format!("The other version is kept as {names}, and comes with Download my work."))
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
    // This leaves a progress file. Without one, the next request would run every lesson that the zip holds.
    Course::open(folder.to_owned(), None, &Cancel::default())?;
    let copies = bundle::unpack(Cursor::new(zip), folder)?;
    Ok(Unpacked {
        changed: changed_since(texts, folder)?,
        remark: remark_on_copies(&copies, folder),
    })
}
