//! Files that are slow to make and the same each time, kept in the user's cache folder.

use etcetera::BaseStrategy;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

/// An entry outlives the compiler that it was made with, so one that is not used for this long is removed.
const LONGEST_KEPT: Duration = Duration::from_secs(30 * 24 * 60 * 60);

/// An empty file in each entry, which is written again at each use.
const LAST_USE: &str = "last-use";

/// A folder that is there whole, or not at all.
pub struct CacheEntry(PathBuf);

impl CacheEntry {
    /// `recipe` is all that its files depend on. None if the user has no home folder.
    pub fn new(name: &str, recipe: impl Hash) -> Option<Self> {
        let cache = etcetera::choose_base_strategy().ok()?.cache_dir();
        Some(Self::inside(&cache.join("hanoi"), name, recipe))
    }

    fn inside(cache: &Path, name: &str, recipe: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        recipe.hash(&mut hasher);
        Self(cache.join(format!("{name}-{:016x}", hasher.finish())))
    }

    /// None if it has not been stored. It is then kept for a while longer.
    pub fn open(&self) -> Option<PathBuf> {
        _ = fs::write(self.0.join(LAST_USE), "");
        self.0.canonicalize().ok()
    }

    /// Copies the files that stand directly in a folder.
    pub fn store(&self, folder: &Path) -> io::Result<()> {
        let cache = self.0.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(cache)?;
        remove_old_entries(cache)?;
        let copy = tempfile::tempdir_in(cache)?;
        for file in folder.read_dir()? {
            let file = file?;
            fs::copy(file.path(), copy.path().join(file.file_name()))?;
        }
        fs::rename(copy.path(), &self.0)
    }
}

fn remove_old_entries(cache: &Path) -> io::Result<()> {
    for entry in cache.read_dir()?.flatten() {
        let facts = entry
            .path()
            .join(LAST_USE)
            .metadata()
            .or_else(|_| entry.metadata());
        let used = facts.and_then(|facts| facts.modified());
        if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > LONGEST_KEPT)) {
            _ = fs::remove_dir_all(entry.path());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_found_again_only_by_its_own_recipe() {
        let [cache, made] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(made.path().join("a.o"), "built").unwrap();
        let entry = |recipe| CacheEntry::inside(cache.path(), "c", recipe);
        entry("gcc 12").store(made.path()).unwrap();
        let found = entry("gcc 12").open().unwrap();
        assert_eq!(fs::read(found.join("a.o")).unwrap(), b"built");
        assert_eq!(entry("gcc 13").open(), None);
    }

    #[test]
    fn an_old_entry_is_removed_unless_it_is_still_used() {
        let [cache, made] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [used, unused, new] =
            [1, 2, 3].map(|recipe| CacheEntry::inside(cache.path(), "c", recipe));
        for entry in [&used, &unused] {
            entry.store(made.path()).unwrap();
        }
        for entry in [&used, &unused] {
            let last_use = fs::File::create(entry.0.join(LAST_USE)).unwrap();
            last_use
                .set_modified(std::time::SystemTime::now() - 2 * LONGEST_KEPT)
                .unwrap();
        }
        used.open().unwrap();
        new.store(made.path()).unwrap();
        assert_eq!(
            [used, unused].map(|entry| entry.open().is_some()),
            [true, false]
        );
    }
}
