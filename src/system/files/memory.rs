//! Files in a browser, which gives a page no disk. They last for one request, and folders exist only as parts of names.

use anyhow::{Context, Result};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

pub type OpenFile = Cursor<Vec<u8>>;

thread_local! {
    static FILES: RefCell<BTreeMap<PathBuf, Vec<u8>>> = RefCell::default();
}

pub fn remove_all() {
    FILES.take();
}

pub fn open(path: &Path) -> Result<OpenFile> {
    let bytes = FILES.with_borrow(|files| files.get(path).cloned());
    bytes
        .map(Cursor::new)
        .with_context(|| format!("there is no file {}", path.display()))
}

pub fn is_file(path: &Path) -> bool {
    FILES.with_borrow(|files| files.contains_key(path))
}

pub fn exists(path: &Path) -> bool {
    !files_under(path).is_empty()
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    FILES.with_borrow(|files| {
        files
            .keys()
            .filter(|path| path.starts_with(folder))
            .cloned()
            .collect()
    })
}

pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    FILES.with_borrow_mut(|files| files.insert(path.to_owned(), bytes));
    Ok(())
}

pub fn create(path: &Path, text: &str) -> Result<bool> {
    let is_new = !is_file(path);
    if is_new {
        write_whole(path, |file| Ok(file.write_all(text.as_bytes())?))?;
    }
    Ok(is_new)
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let bytes = open(from)?.into_inner();
    FILES.with_borrow_mut(|files| files.insert(to.to_owned(), bytes));
    Ok(())
}

pub fn make_folder(_: &Path) -> Result<()> {
    Ok(())
}
