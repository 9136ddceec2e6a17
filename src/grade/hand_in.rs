//! One file that a student handed in, and what kind of thing it is.

use super::fingerprint::Fingerprint;
use super::roster::Attempt;
use crate::code::language::{Document, FileKind};
use crate::code::solver::{Comments, Upload};
use crate::system::files;
use std::path::{Path, PathBuf};

const BYTES_LOOKED_AT: u64 = 1 << 20;
/// Files that are never the work, whatever they end in.
const PAPERWORK: &str = "readme license licence makefile metadata";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HandInKind {
    Solver,
    /// Any other text.
    List,
    SourceCode,
    Empty,
    /// A document, a picture, an archive, or anything else that is not plain text.
    Foreign,
    /// A link, a device, or something that could not be opened.
    Unfollowed,
}

#[derive(Clone)]
pub struct HandIn {
    pub path: PathBuf,
    /// Its path in the student's folder, as they named it.
    pub name: PathBuf,
    pub content: HandInKind,
    pub kind: FileKind,
    pub bytes: u64,
    pub fingerprint: Fingerprint,
    /// Where the marker finds it, which for a file from a zip or a form is not where it is read.
    pub shown: PathBuf,
    /// That, or the outermost zip that holds it.
    pub on_disk: PathBuf,
    pub attempt: Attempt,
    pub is_typed: bool,
}

fn is_among(word: &str, words: &str) -> bool {
    words
        .split_whitespace()
        .any(|known| known.eq_ignore_ascii_case(word))
}

impl HandIn {
    /// `is_file` is false for a link, which is then never opened.
    pub fn new(path: PathBuf, name: PathBuf, is_file: bool) -> Self {
        let mut file = Self {
            shown: path.clone(),
            on_disk: path.clone(),
            path,
            name,
            content: HandInKind::Unfollowed,
            kind: FileKind::Text,
            bytes: 0,
            fingerprint: Fingerprint::default(),
            attempt: Attempt::ONLY,
            is_typed: false,
        };
        let Some(text) = is_file
            .then(|| files::read_start(&file.path, BYTES_LOOKED_AT).ok())
            .flatten()
        else {
            return file;
        };
        file.bytes = file.path.metadata().map_or(0, |metadata| metadata.len());
        file.fingerprint = Fingerprint::of_file(&file.path, &text, file.bytes);
        let is_document = matches!(FileKind::by_content(&text), FileKind::Document(_));
        let by_name = FileKind::by_name(&file.name);
        file.kind = FileKind::of(&file.name, &text);
        file.content = match file.kind {
            _ if text.trim().is_empty() && file.bytes < BYTES_LOOKED_AT => HandInKind::Empty,
            _ if is_document || matches!(by_name, Some(FileKind::Document(_))) => {
                HandInKind::Foreign
            }
            FileKind::Solver(language) if !language.is_embedded => HandInKind::SourceCode,
            FileKind::ForeignCode(_) => HandInKind::SourceCode,
            _ if is_among(&file.stem(), PAPERWORK)
                && !matches!(by_name, Some(FileKind::Solver(_))) =>
            {
                HandInKind::Foreign
            }
            FileKind::Solver(_) => HandInKind::Solver,
            _ => HandInKind::List,
        };
        file
    }

    pub fn ending(&self) -> String {
        self.name
            .extension()
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase()
    }

    /// Its first MiB.
    pub fn text(&self) -> String {
        files::read_start(&self.path, BYTES_LOOKED_AT).unwrap_or_default()
    }

    /// How its comments start. None if it is no code.
    pub fn comments(&self) -> Option<Comments> {
        match self.kind {
            FileKind::Solver(language) => Some(language.dialect.comments),
            FileKind::ForeignCode(_) | FileKind::UnnamedCode if self.text().contains("//") => {
                Some(Comments::Slashes)
            }
            FileKind::ForeignCode(_) | FileKind::UnnamedCode => Some(Comments::Hash),
            FileKind::Document(_) | FileKind::Text => None,
        }
    }

    pub fn is_copy_of(&self, other: &Self) -> bool {
        (self.content, self.bytes) == (other.content, other.bytes)
            && self.bytes < BYTES_LOOKED_AT
            && self.text() == other.text()
    }

    pub fn is_text(&self) -> bool {
        matches!(
            self.content,
            HandInKind::Solver | HandInKind::SourceCode | HandInKind::List
        )
    }

    /// By the student's name for it or the platform's, with any of the folders before it.
    pub fn is_called(&self, name: &Path) -> bool {
        self.name.ends_with(name) || self.shown.ends_with(name)
    }

    pub fn has_main(&self) -> bool {
        let text = self.text();
        ["main(", "main ("].iter().any(|sign| text.contains(sign))
    }

    pub fn upload(&self) -> Upload {
        Upload {
            path: self.path.clone(),
            name: self.name.clone(),
        }
    }

    /// Whether it only serves another source file.
    pub fn is_accessory(&self, among: &[&Self]) -> bool {
        let FileKind::Solver(language) = self.kind else {
            return !self.has_main()
                && among
                    .iter()
                    .any(|other| other.ending() == self.ending() && other.has_main());
        };
        let alike: Vec<Upload> = among
            .iter()
            .filter(|other| other.kind == self.kind)
            .map(|other| other.upload())
            .collect();
        (language.is_accessory)(&self.upload(), &alike.iter().collect::<Vec<&Upload>>())
    }

    pub fn is_archive(&self) -> bool {
        FileKind::by_name(&self.name) == Some(FileKind::Document(Document::Archive))
    }

    fn stem(&self) -> String {
        self.name
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    }
}
