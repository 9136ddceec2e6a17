//! Temporary folders that do not outlive a killed run for long: the next run removes them.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;
use tempfile::TempDir;

const PREFIX: &str = "hanoi-work-";
/// Its owner holds a lock on this file, which the system lets go however the owner ends.
const LOCK: &str = "lock";

pub struct WorkFolder {
    /// It lies beside the lock, so that a program which runs in it cannot touch that.
    path: PathBuf,
    _lock: File,
    _outer: TempDir,
}

impl WorkFolder {
    pub fn new() -> Result<Self> {
        Self::remove_abandoned();
        let temporary = std::env::temp_dir();
        Self::inside(&temporary)
            .with_context(|| format!("cannot make a temporary folder in {}", temporary.display()))
    }

    /// On Unix it leads through no link.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder around it, which holds nothing else but files of the tool's own.
    pub fn outer_path(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    /// Removes those that killed runs have left. It looks only once.
    pub fn remove_abandoned() {
        static DONE: Once = Once::new();
        DONE.call_once(|| remove_abandoned_in(&std::env::temp_dir()));
    }

    fn inside(parent: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let outer = builder.prefix(PREFIX).tempdir_in(parent)?;
        // The lock gets its name only once it is held. Where there are no locks, the folder is never taken for abandoned.
        let unnamed = outer.path().join("new-lock");
        let lock = File::create_new(&unnamed)?;
        if lock.try_lock().is_ok() {
            fs::rename(&unnamed, outer.path().join(LOCK))?;
        }
        let path = outer.path().join("files");
        fs::create_dir(&path)?;
        let path = if cfg!(unix) {
            path.canonicalize()?
        } else {
            path
        };
        Ok(Self {
            path,
            _lock: lock,
            _outer: outer,
        })
    }
}

fn remove_abandoned_in(parent: &Path) {
    for entry in parent.read_dir().into_iter().flatten().flatten() {
        let lock = entry.path().join(LOCK);
        let is_ours = entry.file_name().to_string_lossy().starts_with(PREFIX) && lock.is_file();
        if is_ours && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_folder_whose_owner_is_gone_is_removed() {
        let parent = tempfile::tempdir().unwrap();
        let in_use = WorkFolder::inside(parent.path()).unwrap();
        let [abandoned, foreign] =
            ["hanoi-work-1", "homework"].map(|name| parent.path().join(name));
        for folder in [&abandoned, &foreign] {
            fs::create_dir(folder).unwrap();
            fs::write(folder.join(LOCK), "").unwrap();
        }
        remove_abandoned_in(parent.path());
        assert_eq!(
            [in_use.path(), &abandoned, &foreign].map(Path::exists),
            [true, false, true]
        );
    }
}
