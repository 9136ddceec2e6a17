//! Files on this machine.

use anyhow::{Result, anyhow, bail};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub type OpenFile = File;

/// The start of the name of what is being written, and has not yet taken its place.
pub const DRAFT_PREFIX: &str = ".hanoi";

pub fn open(path: &Path) -> Result<File> {
    let name = path.display();
    if path.is_dir() {
        bail!("{name} is a folder: name a file inside it");
    }
    File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if name.to_string().parse::<u8>().is_ok() => {
            anyhow!("there is no file {name}: for a number of disks, write --disks {name}")
        }
        io::ErrorKind::NotFound => {
            anyhow!("there is no file {name}: check the name and the folder you are in")
        }
        _ => anyhow!("cannot read {name}: {error}"),
    })
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// A link counts, even if it leads nowhere.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// All files in a folder and below it.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| entry.into_path()).collect()
}

/// Writes a file whole or not at all.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    if path.is_dir() {
        bail!("{} is a folder: name a file inside it", path.display());
    }
    // Renaming onto a link would replace the link, and onto a device the device.
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    if target.exists() && !target.is_file() {
        bail!(
            "{} is not an ordinary file: choose another name",
            path.display()
        );
    }
    let folder = target
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new()
        .prefix(DRAFT_PREFIX)
        .make_in(folder, |name| File::create_new(name));
    let mut draft = BufWriter::new(draft.map_err(|error| unwritable(path, &error))?);
    write(&mut draft)?;
    let draft = draft
        .into_inner()
        .map_err(|error| unwritable(path, error.error()))?;
    if let Ok(old) = fs::metadata(&target) {
        draft
            .as_file()
            .set_permissions(old.permissions())
            .map_err(|error| unwritable(path, &error))?;
    }
    draft
        .persist(&target)
        .map_err(|error| unwritable(path, &error.error))?;
    Ok(())
}

/// Writes a file unless there is one of that name, and says whether it did. A failure leaves none behind.
pub fn create(path: &Path, text: &str) -> Result<bool> {
    match File::create_new(path).map(|mut file| file.write_all(text.as_bytes())) {
        Ok(Ok(())) => Ok(true),
        Ok(Err(error)) => {
            _ = fs::remove_file(path);
            Err(unwritable(path, &error))
        }
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(unwritable(path, &error)),
    }
}

/// The copy has the same permissions.
pub fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::copy(from, to)
        .map(drop)
        .map_err(|error| unwritable(to, &error))
}

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| {
        anyhow!(
            "cannot make the folder {} ({}): choose another",
            path.display(),
            error.kind()
        )
    })
}

pub fn unwritable(path: &Path, error: &io::Error) -> anyhow::Error {
    match error.kind() {
        io::ErrorKind::NotFound => {
            anyhow!(
                "cannot write {}: its folder does not exist, so make that first",
                path.display()
            )
        }
        kind => anyhow!(
            "cannot write {} ({kind}): choose another place",
            path.display()
        ),
    }
}
