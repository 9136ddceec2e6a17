//! Tells that an installed file has changed, without reading it.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;
use walkdir::WalkDir;

/// To look at more would take longer than most checks.
const MOST_FILES: usize = 50_000;

#[derive(Debug, PartialEq, Hash)]
pub struct FileStamp {
    path: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
}

impl FileStamp {
    /// Of a file, past any link, or of the files in a folder. Empty if there is neither.
    /// A folder with too many seems to have changed whenever the tool is started.
    pub fn all_in(path: &Path) -> Vec<Self> {
        let Ok(path) = path.canonicalize() else {
            return Vec::new();
        };
        let stamp = |entry: walkdir::DirEntry| {
            let facts = entry.metadata().ok()?;
            Some(Self {
                bytes: facts.len(),
                modified: facts.modified().ok(),
                path: entry.into_path(),
            })
        };
        let entries = WalkDir::new(path).sort_by_file_name().into_iter().flatten();
        let mut stamps = Vec::from_iter(entries.take(MOST_FILES).filter_map(stamp));
        if stamps.len() == MOST_FILES {
            static STARTED: LazyLock<SystemTime> = LazyLock::new(SystemTime::now);
            stamps[0].modified = Some(*STARTED);
        }
        stamps
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_has_changed_when_a_file_in_it_has() {
        let folder = tempfile::tempdir().unwrap();
        let stamps_with = |text: &str| {
            std::fs::write(folder.path().join("library.h"), text).unwrap();
            FileStamp::all_in(folder.path())
        };
        let first = stamps_with("old");
        assert_eq!(first, FileStamp::all_in(folder.path()));
        assert_ne!(first, stamps_with("newer"));
    }
}
