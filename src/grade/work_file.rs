//! A file that a student handed in, as the marker may open it.

use super::gathering::Gathered;
use super::hand_in::{HandIn, HandInKind};
use super::roster::Student;
use crate::code::language::{Document, FileKind};
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// A project may have hundreds.
const MOST_FILES: usize = 20;
const MOST_BYTES_OPENED: u64 = 64 << 20;

/// Not SVG, which can hold a script.
const PICTURES: [(&str, &str); 6] = [
    ("png", "image/png"),
    ("jpg", "image/jpeg"),
    ("jpeg", "image/jpeg"),
    ("gif", "image/gif"),
    ("webp", "image/webp"),
    ("bmp", "image/bmp"),
];

#[derive(Clone, PartialEq)]
pub struct WorkFile {
    /// As the student named it.
    pub name: PathBuf,
    /// Its place in the download.
    pub shown: PathBuf,
    /// That, or the zip that holds it.
    pub on_disk: PathBuf,
    pub format: WorkFormat,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WorkFormat {
    Text,
    Pdf,
    /// With its media type.
    Picture(&'static str),
    /// A browser cannot show it, or might run it.
    Other,
}

impl WorkFile {
    pub fn all(files: &[HandIn]) -> Vec<Self> {
        let can_be_opened = |file: &&HandIn| file.content != HandInKind::Unfollowed;
        let mut files = Vec::from_iter(files.iter().filter(can_be_opened).map(Self::of));
        files.sort_by_key(|file| file.format == WorkFormat::Other);
        files.truncate(MOST_FILES);
        files
    }

    fn of(file: &HandIn) -> Self {
        let ending = file.ending();
        let picture = PICTURES.iter().find(|(known, _)| *known == ending);
        let format = match (picture, FileKind::by_name(&file.name)) {
            (Some((_, media_type)), _) => WorkFormat::Picture(media_type),
            _ if ending == "pdf" || file.kind == FileKind::Document(Document::Pdf) => {
                WorkFormat::Pdf
            }
            (None, Some(_)) if file.is_text() => WorkFormat::Text,
            _ => WorkFormat::Other,
        };
        Self {
            name: file.name.clone(),
            shown: file.shown.clone(),
            on_disk: file.on_disk.clone(),
            format,
        }
    }

    /// Where a link on this machine may lead: the file itself, or else the zip or the folder that holds it.
    pub fn safe_to_open(&self) -> PathBuf {
        let is_packed = self.on_disk != self.shown;
        // A typed answer lies in a web page.
        let is_what_it_seems = self.on_disk.extension() == self.name.extension();
        if is_packed || (self.format != WorkFormat::Other && is_what_it_seems) {
            self.on_disk.clone()
        } else {
            self.on_disk.with_file_name("")
        }
    }

    /// Unpacks it if need be.
    pub fn read(&self, student: &Student) -> Result<Vec<u8>> {
        let gathered = Gathered::of(student)?;
        let is_it =
            |file: &&HandIn| file.content != HandInKind::Unfollowed && Self::of(file) == *self;
        let file = gathered
            .files
            .iter()
            .find(is_it)
            .context("the file is no longer there")?;
        ensure!(
            file.bytes <= MOST_BYTES_OPENED,
            "the file is larger than 64 MiB, which is the limit here: open it from {}",
            self.on_disk.display()
        );
        Ok(std::fs::read(&file.path)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_browser_might_run_is_linked_by_its_folder() {
        let folder = tempfile::tempdir().unwrap();
        let is_linked_itself = |name: &str| {
            let path = folder.path().join(name);
            std::fs::write(&path, "<script>alert(1)</script>").unwrap();
            WorkFile::of(&HandIn::new(path.clone(), name.into(), true)).safe_to_open() == path
        };
        assert_eq!(
            ["a.py", "a.txt", "a.PDF", "a.jpg"].map(is_linked_itself),
            [true; 4]
        );
        assert_eq!(
            ["a.html", "a.svg", "a.xht", "a"].map(is_linked_itself),
            [false; 4]
        );
    }
}
