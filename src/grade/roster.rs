//! Who is in a class's folder, and which files are whose.

use super::hand_in::{HandIn, without_ending};
use super::platforms;
use anyhow::{Result, anyhow, bail};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const MOST_FILES: usize = 2_000;
const LITTER: [&str; 6] = ["__MACOSX", "Thumbs.db", "desktop.ini", "__pycache__", "node_modules", "venv"];

pub struct Student {
    pub name: String,
    /// The files and folders that hold their work.
    pub places: Vec<PathBuf>,
    /// Whether the user named the places, so that a link among them is meant to be followed.
    is_named: bool,
}

fn is_litter(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') || name.starts_with("~$") || name.ends_with(['~', '\r']) || LITTER.contains(&&*name)
}

/// In order of name. `ours` are the assignment and the reports, which may lie among the students' files.
pub fn students(folder: &Path, ours: &[&Path]) -> Result<Vec<Student>> {
    let shown = folder.display();
    if folder.is_file() {
        bail!("{shown} is a file: name the folder that holds the class, unpacked, or use hanoi check for one file");
    }
    let entries = folder.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries =
        entries.map_err(|error| anyhow!("cannot read the folder {shown} ({}): check its name", error.kind()))?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let ours: Vec<PathBuf> = ours.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let root = folder.canonicalize()?;
    let mut places: BTreeMap<OsString, Vec<PathBuf>> = BTreeMap::new();
    for entry in entries {
        let (name, is_folder) = (entry.file_name(), entry.file_type()?.is_dir());
        if is_litter(&name) || ours.contains(&root.join(&name)) {
            continue;
        }
        let student = match name.to_str().and_then(platforms::recognise) {
            Some(named) => named.student.into(),
            None if is_folder => name,
            None => without_ending(Path::new(&name)).into(),
        };
        places.entry(student).or_default().push(entry.path());
    }
    if places.is_empty() {
        bail!("{shown} holds no submissions: it needs one file or one folder for each student");
    }
    let student = |(name, places): (OsString, Vec<PathBuf>)| Student {
        // Bytes that are not text are spelt out, so that two such names stay two.
        name: name.into_string().unwrap_or_else(|name| name.as_encoded_bytes().escape_ascii().to_string()),
        places,
        is_named: false,
    };
    let mut students: Vec<Student> = places.into_iter().map(student).collect();
    students.sort_by_cached_key(|student| student.name.to_lowercase());
    Ok(students)
}

/// The author of these files and folders.
pub fn one_student(places: &[PathBuf]) -> Result<Student> {
    if let Some(absent) = places.iter().find(|place| !place.exists()) {
        bail!("there is no file or folder {}: check the name and the folder you are in", absent.display());
    }
    let first = places.first().map_or(Path::new("."), PathBuf::as_path).canonicalize()?;
    let name = without_ending(Path::new(first.file_name().unwrap_or_default())).display().to_string();
    let places = if places.is_empty() { vec![".".into()] } else { places.to_vec() };
    Ok(Student { name, places, is_named: true })
}

impl Student {
    pub fn files(&self) -> Result<Vec<HandIn>> {
        let (mut files, mut has_receipt) = (Vec::new(), false);
        for place in &self.places {
            let walk = WalkDir::new(place).follow_root_links(self.is_named).sort_by_file_name().into_iter();
            for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_litter(entry.file_name())) {
                let entry = entry?;
                let is_top = entry.depth() == 0;
                let kind = if is_top && self.is_named { place.metadata() } else { entry.path().symlink_metadata() }?;
                let own_name = entry.file_name().to_str().and_then(platforms::recognise).filter(|_| is_top);
                let name: PathBuf = match own_name {
                    _ if kind.is_dir() => continue,
                    Some(named) if named.own_name.is_empty() && kind.is_file() => {
                        has_receipt = true;
                        continue;
                    }
                    Some(named) => named.own_name.into(),
                    None if is_top => entry.file_name().into(),
                    None => entry.path().strip_prefix(place)?.into(),
                };
                if files.len() == MOST_FILES {
                    bail!("there are more than 2,000 files, which is the limit for one student");
                }
                files.push(HandIn::new(entry.into_path(), name, kind.is_file()));
            }
        }
        if has_receipt && files.is_empty() {
            bail!("there is only the platform's receipt, which may hold an answer that was typed into its form");
        }
        Ok(files)
    }
}
