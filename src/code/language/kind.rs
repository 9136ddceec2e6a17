//! The one place that tells what a file holds, from its name and its first bytes.

use super::{LANGUAGES, Language};
use crate::system::files;
use std::path::Path;

const TEXT_ENDINGS: &str = "txt text csv tsv json jsonl md out log dat yaml yml";
const DOCUMENT_ENDINGS: &str = "pdf doc docx odt rtf pages xls xlsx ods numbers ppt pptx html htm png jpg jpeg gif heic svg mp4 \
                                mov class exe o pyc toml lock iml";
const ARCHIVE_ENDINGS: &str = "zip 7z rar gz tgz tar jar";

/// File endings of source code, each with a command that runs such a file.
const FOREIGN_CODE: &[(&str, &str)] = &[
    (
        "rs",
        "rustc FILE -o program && hanoi check --exec ./program",
    ),
    ("ts", "node FILE"),
    ("go", "go run FILE"),
    ("rb", "ruby FILE"),
    ("pl", "perl FILE"),
    ("php", "php FILE"),
    ("lua", "lua FILE"),
    ("sh bash", "bash FILE"),
    ("hs", "runghc FILE"),
    ("r", "Rscript FILE"),
    ("jl", "julia FILE"),
    ("rkt scm", "racket FILE"),
    ("ml", "ocaml FILE"),
    ("swift", "swift FILE"),
    ("ps1", "pwsh FILE"),
    (
        "cs kt kts scala dart lisp clj ex exs erl pas f90 m vb asm s h hpp",
        "COMMAND THAT RUNS IT",
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FileKind {
    Solver(&'static Language),
    /// Source code in a language that is not known here, with a command that would run it.
    ForeignCode(&'static str),
    /// Code whose name does not tell its language.
    UnnamedCode,
    Document(Document),
    /// Anything else, which may be a list of moves.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    Pdf,
    Archive,
    RichText,
    Other,
}

impl FileKind {
    /// None where the name does not tell. Editors on Windows like to add `.txt`.
    pub fn by_name(name: &Path) -> Option<Self> {
        let has = |ending: &str| files::has_extension(name, ending);
        let has_any = |endings: &str| endings.split_whitespace().any(has);
        if let Some(language) = LANGUAGES.iter().find(|known| known.has_ending_of(name)) {
            Some(Self::Solver(language))
        } else if let Some((_, command)) = FOREIGN_CODE.iter().find(|(endings, _)| has_any(endings))
        {
            Some(Self::ForeignCode(command))
        } else if has("txt")
            && let Some(solver @ Self::Solver(_)) = Self::by_name(&name.with_extension(""))
        {
            Some(solver)
        } else if has_any(ARCHIVE_ENDINGS) {
            Some(Self::Document(Document::Archive))
        } else if has_any(DOCUMENT_ENDINGS) {
            Some(Self::Document(Document::Other))
        } else {
            has_any(TEXT_ENDINGS).then_some(Self::Text)
        }
    }

    pub fn by_content(head: &str) -> Self {
        match head {
            _ if head.starts_with("%PDF") => Self::Document(Document::Pdf),
            _ if head.starts_with("PK\x03\x04") => Self::Document(Document::Archive),
            _ if head.starts_with("{\\rtf") => Self::Document(Document::RichText),
            _ if head.contains('\0') => Self::Document(Document::Other),
            _ if let Some(language) = Language::recognised_in(head) => Self::Solver(language),
            _ if head.lines().map(str::trim).any(is_code) => Self::UnnamedCode,
            _ => Self::Text,
        }
    }

    /// A name tells the language of code. For all else the content counts.
    pub fn of(name: &Path, head: &str) -> Self {
        match Self::by_name(name) {
            Some(code @ (Self::Solver(_) | Self::ForeignCode(_))) => code,
            _ => Self::by_content(head),
        }
    }
}

fn is_code(line: &str) -> bool {
    let opens_a_body = line.contains('(') && (line.contains('{') || line.ends_with("):"));
    let defines = ["fn ", "def ", "void ", "function ", "public static "]
        .iter()
        .any(|word| line.starts_with(word));
    (defines && opens_a_body) || line.starts_with("#include")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_tells_code_and_the_content_tells_the_rest() {
        let solver = |name| FileKind::Solver(Language::named(name).unwrap());
        for (name, head, kind) in [
            ("hanoi.py.txt", "A -> C", solver("python")),
            ("hanoi.go", "", FileKind::ForeignCode("go run FILE")),
            ("hanoi.go.txt", "A -> C", FileKind::Text),
            ("moves.txt", "%PDF", FileKind::Document(Document::Pdf)),
            ("hanoi", "fn solve(n) {", solver("rhai")),
            ("hanoi", "def solve(n):", FileKind::UnnamedCode),
        ] {
            assert_eq!(FileKind::of(Path::new(name), head), kind, "{name}");
        }
    }
}
