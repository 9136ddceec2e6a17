//! The files that a solver is made from.

use crate::system::files;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Notebooks hold their pictures, too.
const MOST_BYTES: usize = 16 << 20;
/// Of a folder such as Downloads, only so much is looked through.
const MOST_LISTED: usize = 2_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Upload {
    pub path: PathBuf,
    /// As its author named it, and as seen from the main file's folder.
    pub name: PathBuf,
}

pub struct Uploads {
    pub main: Upload,
    /// What it may need. Those that it does not name are never opened.
    pub beside: Vec<Upload>,
}

impl Upload {
    pub fn text(&self) -> Result<String> {
        files::read_text(&self.path, MOST_BYTES)?.with_context(|| {
            format!(
                "{} is larger than 16 MiB, which is the limit for a program's file",
                self.name.display()
            )
        })
    }

    /// Its name before a download or a second upload changed it.
    pub fn first_name(&self) -> PathBuf {
        self.name.with_file_name(files::as_first_uploaded(
            &self.name.file_name().unwrap_or_default().to_string_lossy(),
        ))
    }

    /// Whether it has the name of one of these, whatever its folder and its capitals.
    pub fn is_replaced_by(&self, provided: &[Self]) -> bool {
        let name = self.first_name();
        let name = name.file_name().unwrap_or_default();
        provided
            .iter()
            .any(|file| name.eq_ignore_ascii_case(&file.name))
    }

    /// None if it lies outside the other's folder.
    pub fn seen_from(&self, other: &Self) -> Option<Self> {
        let name = self.name.strip_prefix(other.name.parent()?).ok()?;
        Some(Self {
            path: self.path.clone(),
            name: name.to_owned(),
        })
    }
}

impl Uploads {
    pub fn among<'a>(main: &Upload, all: impl IntoIterator<Item = &'a Upload>) -> Self {
        let mut beside: Vec<Upload> = all
            .into_iter()
            .filter(|file| file.path != main.path)
            .filter_map(|file| file.seen_from(main))
            .collect();
        // A file that still has the name that is asked for comes before one that was renamed.
        beside.sort_by_key(|file| file.name != file.first_name());
        Self {
            main: main.seen_from(main).unwrap_or_else(|| main.clone()),
            beside,
        }
    }

    /// With the teacher's provided files, and without the `private` ones, such as a model in the same folder.
    pub fn with_provided(&self, provided: &[Upload], private: &[PathBuf]) -> Self {
        let private: Vec<PathBuf> = private
            .iter()
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let is_private = |file: &Upload| {
            !private.is_empty()
                && file
                    .path
                    .canonicalize()
                    .is_ok_and(|path| private.contains(&path))
        };
        let own = self
            .beside
            .iter()
            .filter(|file| !file.is_replaced_by(provided) && !is_private(file));
        Self {
            main: self.main.clone(),
            beside: provided.iter().chain(own).cloned().collect(),
        }
    }

    /// A file, with the ordinary files in its folder and in the folders directly under that.
    pub fn around(path: &Path) -> Self {
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let at_depth = |depth: usize| {
            let walk = WalkDir::new(folder).max_depth(depth).into_iter();
            let shown = walk.filter_entry(|entry| {
                entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
            });
            shown
                .take(MOST_LISTED)
                .flatten()
                .filter(move |entry| entry.depth() == depth && entry.file_type().is_file())
        };
        let upload = |entry: walkdir::DirEntry| {
            Some(Upload {
                name: entry.path().strip_prefix(folder).ok()?.to_owned(),
                path: entry.into_path(),
            })
        };
        let main = Upload {
            path: path.to_owned(),
            name: path.file_name().unwrap_or_default().into(),
        };
        let mut all: Vec<Upload> = at_depth(1)
            .chain(at_depth(2))
            .filter_map(upload)
            .filter(|file| file.name != main.name)
            .collect();
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Self::among(&main, &all)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_files_beside_the_main_one_are_named_from_its_folder() {
        let all = ["work/main.py", "work/lib/pegs.py", "other/x.py"].map(|name| Upload {
            path: name.into(),
            name: name.into(),
        });
        let uploads = Uploads::among(&all[0], &all);
        let beside: Vec<&Path> = uploads
            .beside
            .iter()
            .map(|file| file.name.as_path())
            .collect();
        assert_eq!(uploads.main.name, Path::new("main.py"));
        assert_eq!(beside, [Path::new("lib/pegs.py")]);
    }
}
