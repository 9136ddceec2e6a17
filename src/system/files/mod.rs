//! Reading and writing users' files, with errors that say what to do.
//!
//! Single files are handled here. `output_folder` replaces a set of them, and `work_folder` holds temporary ones.

mod cache;
mod names;
mod output_folder;
mod stamp;
mod watcher;
mod work_folder;

pub use cache::CacheEntry;
pub use names::{as_first_uploaded, portable_name, relative_address};
pub use output_folder::{Checksums, NewFile, OutputFolder, Replacement};
pub use stamp::FileStamp;
pub use watcher::Watcher;
pub use work_folder::WorkFolder;

use anyhow::{Result, anyhow, bail};
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

/// The start of the name of what is being written, and has not yet taken its place.
const DRAFT_PREFIX: &str = ".hanoi";

/// Bytes as text: by their byte-order mark, or else as UTF-8 with bad bytes replaced.
pub fn decode(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .strip_bom(true)
        .build_with_buffer(bytes, vec![0; 1 << 16])
        .expect("the buffer has room for a character")
}

/// The same without the cost of a copy, for a reader that replaces bad bytes itself.
pub fn decode_loosely(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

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

/// The text of a file, or None if it is longer than the limit.
pub fn read_text(path: &Path, most_bytes: usize) -> Result<Option<String>> {
    Ok(Some(read_start(path, most_bytes as u64 + 1)?).filter(|text| text.len() <= most_bytes))
}

pub fn read_start(path: &Path, bytes: u64) -> Result<String> {
    let mut text = Vec::new();
    let read = decode(open(path)?).take(bytes).read_to_end(&mut text);
    read.map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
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

pub fn write_text(path: &Path, text: &str) -> Result<()> {
    write_whole(path, |file| Ok(file.write_all(text.as_bytes())?))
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

pub fn make_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| {
        anyhow!(
            "cannot make the folder {} ({}): choose another",
            path.display(),
            error.kind()
        )
    })
}

/// Copies `a.rhai` to `a.old-1.rhai`, or the first such name that is free.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|count: u32| path.with_extension(format!("old-{count}.{ending}")));
    let copy = names
        .find(|name| name.symlink_metadata().is_err())
        .unwrap_or_default();
    fs::copy(path, &copy).map_err(|error| unwritable(&copy, &error))?;
    Ok(copy)
}

fn unwritable(path: &Path, error: &io::Error) -> anyhow::Error {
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

/// False if either does not exist.
pub fn is_same_place(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}
