//! A folder of files that belong together and are replaced as a set, with no loss of what a person has put there.

use super::disk::{DRAFT_PREFIX, unwritable};
use super::{make_folder, set_aside};
use anyhow::{Result, bail};
use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

/// By each file's name, as seen from the folder.
pub type Checksums = BTreeMap<String, u32>;

/// It lies in the folder for as long as the set is not whole.
const WARNING_FILE: &str = "HANOI-INCOMPLETE.txt";
const WARNING: &str = "hanoi was stopped while it wrote this folder, so files are missing. Run the same command again.\n";

pub struct NewFile {
    /// As seen from the folder, with `/` between its steps.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl NewFile {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
        }
    }

    pub fn checksums(files: &[Self]) -> Checksums {
        files
            .iter()
            .map(|file| (file.name.clone(), crc32fast::hash(&file.bytes)))
            .collect()
    }
}

/// One change of the folder, in the order in which it is made.
pub struct Replacement<'a> {
    /// A file that is a person's too. It is replaced in one step, and is never missing.
    pub shared: Option<NewFile>,
    /// The files of the old set. They all go before any new one comes, so that the two are never mixed.
    pub old: Vec<&'a str>,
    /// It describes the new set. It is replaced between the two, and so is true of whatever a killed run leaves.
    pub record: NewFile,
    pub new: Vec<NewFile>,
}

pub struct OutputFolder {
    path: PathBuf,
    /// Held until the run ends. Not every system can lock a folder.
    _lock: Option<File>,
}

impl OutputFolder {
    /// Makes the folder if need be, and removes the drafts that a killed run has left.
    pub fn open(path: &Path) -> Result<Self> {
        make_folder(path)?;
        let lock = File::open(path).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            bail!(
                "another run of hanoi is using {}: wait until it has ended",
                path.display()
            );
        }
        for entry in path
            .read_dir()
            .map_err(|error| unwritable(path, &error))?
            .flatten()
        {
            if entry
                .file_name()
                .to_string_lossy()
                .starts_with(DRAFT_PREFIX)
                && holds_only_drafts(&entry.path())
            {
                _ = fs::remove_dir_all(entry.path());
            }
        }
        Ok(Self {
            path: path.to_owned(),
            _lock: lock,
        })
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Copies a file aside, unless it is missing or has one of the `harmless` checksums. Gives the name of the copy.
    pub fn keep_unless(&self, name: &str, harmless: &[u32]) -> Result<Option<String>> {
        let path = self.join(name);
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(unwritable(&path, &error)),
            Ok(bytes) if harmless.contains(&crc32fast::hash(&bytes)) => Ok(None),
            Ok(_) => {
                let copy = set_aside(&path)?;
                Ok(Some(
                    copy.strip_prefix(&self.path)
                        .unwrap_or(&copy)
                        .display()
                        .to_string(),
                ))
            }
        }
    }

    /// Nothing changes until all the new files have been written out as drafts.
    pub fn replace(
        &self,
        Replacement {
            shared,
            old,
            record,
            new,
        }: Replacement,
    ) -> Result<()> {
        let drafts = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .tempdir_in(&self.path);
        let drafts = drafts.map_err(|error| unwritable(&self.path, &error))?;
        let mut count = 0;
        let mut draft = |file: &NewFile| {
            count += 1;
            let (draft, target) = (
                drafts.path().join(count.to_string()),
                self.target(&file.name)?,
            );
            fs::write(&draft, &file.bytes).map_err(|error| unwritable(&target, &error))?;
            Ok(Draft { draft, target })
        };
        let shared = shared.as_ref().map(&mut draft).transpose()?;
        let new = [&record]
            .into_iter()
            .chain(&new)
            .map(&mut draft)
            .collect::<Result<Vec<Draft>>>()?;
        let old = old
            .iter()
            .map(|name| self.target(name))
            .collect::<Result<Vec<PathBuf>>>()?;

        let warning = self.join(WARNING_FILE);
        fs::write(&warning, WARNING).map_err(|error| unwritable(&warning, &error))?;
        shared.iter().try_for_each(Draft::put_in_place)?;
        for path in old.iter().filter(|path| path.is_file()) {
            fs::remove_file(path).map_err(|error| unwritable(path, &error))?;
        }
        new.iter().try_for_each(Draft::put_in_place)?;
        fs::remove_file(&warning).map_err(|error| unwritable(&warning, &error))
    }

    pub fn check_replaceable(&self, name: &str) -> Result<()> {
        self.target(name).map(drop)
    }

    /// Where a file lies, past any link, if it can be replaced.
    fn target(&self, name: &str) -> Result<PathBuf> {
        let path = self.join(name);
        if !Path::new(name)
            .components()
            .all(|step| matches!(step, Component::Normal(_)))
        {
            bail!(
                "{} lies outside {}, so nothing was changed",
                path.display(),
                self.path.display()
            );
        }
        // On Windows a spreadsheet locks the file that it shows.
        if path.exists() && File::options().append(true).open(&path).is_err() {
            bail!(
                "cannot write {}, so nothing was changed: close it if it is open, and try again",
                path.display()
            );
        }
        Ok(path.canonicalize().unwrap_or(path))
    }
}

/// Drafts are named by numbers.
fn holds_only_drafts(folder: &Path) -> bool {
    let is_a_draft =
        |entry: fs::DirEntry| entry.file_name().to_string_lossy().parse::<usize>().is_ok();
    folder
        .read_dir()
        .is_ok_and(|entries| entries.flatten().all(is_a_draft))
}

struct Draft {
    draft: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// A link may lead to another disk, to which nothing can be renamed.
    fn put_in_place(&self) -> Result<()> {
        let put = fs::rename(&self.draft, &self.target)
            .or_else(|_| fs::copy(&self.draft, &self.target).map(drop));
        put.map_err(|error| unwritable(&self.target, &error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names_in(path: &Path) -> Vec<String> {
        let mut names: Vec<_> = path
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    #[test]
    fn a_replacement_that_is_cut_short_leaves_a_warning_and_nothing_of_the_old_set() {
        let place = tempfile::tempdir().unwrap();
        let folder = OutputFolder::open(place.path()).unwrap();
        let replace = |names: &[&str], text: &str| {
            let new = names.iter().map(|&name| NewFile::new(name, text)).collect();
            folder.replace(Replacement {
                shared: None,
                old: vec!["ada", "marks"],
                record: NewFile::new("record", text),
                new,
            })
        };
        replace(&["ada", "marks"], "old").unwrap();
        replace(&["ada", "no folder/bob", "marks"], "new").unwrap_err();
        assert_eq!(names_in(place.path()), [WARNING_FILE, "ada", "record"]);
        assert_eq!(fs::read_to_string(folder.join("ada")).unwrap(), "new");
        replace(&["ada", "marks"], "new").unwrap();
        assert_eq!(names_in(place.path()), ["ada", "marks", "record"]);
    }

    #[cfg(unix)]
    #[test]
    fn one_run_at_a_time_has_the_folder_and_clears_out_old_drafts() {
        let place = tempfile::tempdir().unwrap();
        for (name, file) in [(".hanoiAb3xYz", "1"), (".hanoibackup", "marks.csv")] {
            fs::create_dir(place.path().join(name)).unwrap();
            fs::write(place.path().join(name).join(file), "").unwrap();
        }
        let _first = OutputFolder::open(place.path()).unwrap();
        assert_eq!(names_in(place.path()), [".hanoibackup"]);
        assert!(OutputFolder::open(place.path()).is_err());
    }
}
