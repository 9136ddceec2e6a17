//! Zip files. An entry's name never decides where it is written.

use crate::system::files;
use anyhow::{Result, anyhow};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use zip::ZipArchive;

#[derive(Clone)]
pub struct ZipEntry {
    archive: Arc<Mutex<ZipArchive<BufReader<files::OpenFile>>>>,
    index: usize,
    /// Where the zip lies.
    pub zip_path: Arc<Path>,
    /// Its folders and its name.
    pub steps: Vec<String>,
    pub leads_outside: bool,
    pub is_folder: bool,
    pub is_link: bool,
    /// As the archive claims.
    pub bytes: u64,
}

/// In order of name.
pub fn entries(path: &Path) -> Result<Vec<ZipEntry>> {
    let archive = Arc::new(Mutex::new(ZipArchive::new(BufReader::new(files::open(
        path,
    )?))?));
    let zip = archive.lock().unwrap_or_else(PoisonError::into_inner);
    let zip_path: Arc<Path> = path.into();
    let entry = |index: usize| {
        let found = zip.by_index_data(index)?;
        let name = found.name()?.replace('\\', "/");
        let steps = name
            .split('/')
            .filter(|step| !matches!(*step, "" | "." | ".."));
        Ok(ZipEntry {
            archive: Arc::clone(&archive),
            index,
            zip_path: Arc::clone(&zip_path),
            steps: steps.map(str::to_owned).collect(),
            leads_outside: name.starts_with('/')
                || name.get(1..3) == Some(":/")
                || name.split('/').any(|step| step == ".."),
            is_folder: name.ends_with('/'),
            is_link: found.is_symlink(),
            bytes: found.size(),
        })
    };
    let mut entries = (0..zip.len())
        .map(entry)
        .collect::<Result<Vec<ZipEntry>>>()?;
    entries.retain(|entry| !entry.steps.is_empty());
    entries.sort_by(|a, b| a.steps.cmp(&b.steps));
    Ok(entries)
}

impl ZipEntry {
    /// Writes no more than `most_bytes`, and says how many it wrote.
    pub fn unpack(&self, out: &mut impl Write, most_bytes: u64) -> Result<u64> {
        let mut zip = self.archive.lock().unwrap_or_else(PoisonError::into_inner);
        let copied = zip
            .by_index(self.index)
            .map_err(io::Error::other)
            .and_then(|file| io::copy(&mut file.take(most_bytes), out));
        copied.map_err(|error| anyhow!("{} cannot be unpacked: {error}", self.steps.join("/")))
    }
}
