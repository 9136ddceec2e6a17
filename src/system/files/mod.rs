//! Reading and writing users' files, with errors that say what to do.
//!
//! Single files are handled here, on the `disk` or, in a browser, in `memory`. `output_folder` replaces a set of them,
//! and `work_folder` holds temporary ones.

mod cache;
mod disk;
#[cfg(target_family = "wasm")]
mod memory;
mod names;
mod output_folder;
mod stamp;
mod watcher;
mod work_folder;

pub use cache::CacheEntry;
#[cfg(not(target_family = "wasm"))]
pub use disk::{
    OpenFile, copy, create, exists, files_under, is_file, make_folder, open, write_whole,
};
#[cfg(target_family = "wasm")]
pub use memory::{
    OpenFile, copy, create, exists, files_under, is_file, make_folder, open, remove_all,
    write_whole,
};
pub use names::{as_first_uploaded, portable_name, relative_address};
pub use output_folder::{Checksums, NewFile, OutputFolder, Replacement};
pub use stamp::FileStamp;
pub use watcher::Watcher;
pub use work_folder::WorkFolder;

use anyhow::{Result, anyhow};
use std::io::Read;
use std::path::{Path, PathBuf};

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

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = open(path)?.read_to_end(&mut bytes);
    read.map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
    Ok(bytes)
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn write_text(path: &Path, text: &str) -> Result<()> {
    write_bytes(path, text.as_bytes())
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole(path, |file| Ok(file.write_all(bytes)?))
}

/// For `a.rhai`, this is `a.old-1.rhai`, or the first such name that is free.
pub fn name_for_a_copy(path: &Path) -> PathBuf {
    let ending = path.extension().unwrap_or_default().to_string_lossy();
    let mut names = (1..).map(|count: u32| path.with_extension(format!("old-{count}.{ending}")));
    names.find(|name| !exists(name)).unwrap_or_default()
}

/// Keeps a copy beside a file, and gives its name.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let name = name_for_a_copy(path);
    copy(path, &name)?;
    Ok(name)
}

/// False if either does not exist.
pub fn is_same_place(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn the_copy_of_a_private_file_is_private() {
        let folder = tempfile::tempdir().unwrap();
        let private = tempfile::NamedTempFile::new_in(&folder).unwrap();
        let copy = super::set_aside(private.path()).unwrap();
        assert_eq!(copy.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}
