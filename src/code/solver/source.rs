//! A solver's text. Its files and cells stand end to end, so that one line number is enough to name any place in it.

use super::dialect::Dialect;
use super::tokens::{Token, TokenKind, tokens};
use super::uploads::Upload;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::OnceLock;

#[derive(Clone, Debug)]
pub struct Source {
    pub name: String,
    text: String,
    /// Each with its first line. The main file's come first.
    sections: Vec<(Section, u64)>,
    pub dialect: &'static Dialect,
    tokens: OnceLock<Vec<Token>>,
}

/// A file, or a cell of a notebook.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    pub file: PathBuf,
    /// Counted from 1, with the cells of prose.
    pub cell: Option<u64>,
    pub is_main: bool,
}

impl Section {
    pub fn main(file: PathBuf) -> Self {
        Self {
            file,
            cell: None,
            is_main: true,
        }
    }
}

/// A line as its author would name it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Whereabouts {
    /// None for the main file.
    pub file: Option<String>,
    pub cell: Option<u64>,
    pub line: u64,
}

impl fmt::Display for Whereabouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.cell) {
            (Some(file), _) => write!(f, "line {} of {file}", self.line),
            (None, Some(cell)) => write!(f, "cell {cell}, line {}", self.line),
            (None, None) => write!(f, "line {}", self.line),
        }
    }
}

/// New text for a stretch of the old.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: String,
}

impl Edit {
    /// Two insertions at one place do not.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.span.start < other.span.end && other.span.start < self.span.end
    }
}

impl Source {
    pub fn new(name: &str, text: &str, dialect: &'static Dialect) -> Self {
        Self::of_sections(
            name,
            vec![(Section::main(name.into()), text.to_owned())],
            dialect,
        )
    }

    pub fn of_sections(
        name: &str,
        texts: Vec<(Section, String)>,
        dialect: &'static Dialect,
    ) -> Self {
        let (mut text, mut sections) = (String::new(), Vec::new());
        for (section, own) in texts {
            if !sections.is_empty() {
                text.push('\n');
            }
            sections.push((section, 1 + line_breaks(&text)));
            text += &tidy(&own);
        }
        Self {
            name: name.to_owned(),
            text,
            sections,
            dialect,
            tokens: OnceLock::new(),
        }
    }

    /// Insertions at one place come out in the order given.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut sections = self.sections.clone();
        for ((_, first_line), (_, old)) in sections.iter_mut().zip(&self.sections).skip(1) {
            let breaks = self.text.match_indices('\n');
            let start = breaks
                .take(*old as usize - 1)
                .last()
                .map_or(0, |(at, _)| at + 1);
            for edit in edits.iter().filter(|edit| edit.span.start < start) {
                let removed = line_breaks(&self.text[edit.span.start..edit.span.end.min(start)]);
                *first_line = *first_line + line_breaks(&edit.text) - removed;
            }
        }
        let text = self.edited_stretch(0..self.text.len(), edits);
        Self {
            name: self.name.clone(),
            text,
            sections,
            dialect: self.dialect,
            tokens: OnceLock::new(),
        }
    }

    /// A part of the text, with these edits in it.
    pub fn edited_stretch(&self, stretch: Range<usize>, edits: &[Edit]) -> String {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        let (mut text, mut copied_to) = (String::new(), stretch.start);
        for Edit { span, text: new } in edits {
            text += &self.text[copied_to..span.start.max(copied_to)];
            text += new;
            copied_to = span.end.max(copied_to);
        }
        text + &self.text[copied_to..stretch.end]
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each section with its first line and its text.
    pub fn sections(&self) -> impl Iterator<Item = (&Section, u64, &str)> {
        let starts: Vec<usize> = std::iter::once(0)
            .chain(self.text.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        self.sections
            .iter()
            .enumerate()
            .map(move |(index, (section, first_line))| {
                let start = |line: u64| starts[line as usize - 1];
                let end = self
                    .sections
                    .get(index + 1)
                    .map_or(self.text.len(), |&(_, next)| {
                        start(next).saturating_sub(1).max(start(*first_line))
                    });
                (section, *first_line, &self.text[start(*first_line)..end])
            })
    }

    /// The lines of each of these files.
    pub fn lines_of(&self, files: &[Upload]) -> Vec<Range<u64>> {
        let is_among = |section: &Section| {
            !section.is_main && files.iter().any(|file| file.name == section.file)
        };
        let sections = self.sections().filter(|(section, ..)| is_among(section));
        sections
            .map(|(_, first, text)| first..first + text.lines().count() as u64)
            .collect()
    }

    pub fn locate(&self, line: u64) -> Whereabouts {
        let (section, first_line) = self
            .sections
            .iter()
            .rfind(|&&(_, first)| first <= line)
            .unwrap_or(&self.sections[0]);
        let file = (!section.is_main).then(|| section.file.display().to_string());
        Whereabouts {
            file,
            cell: section.cell,
            line: line + 1 - first_line,
        }
    }

    pub fn tokens(&self) -> &[Token] {
        self.tokens
            .get_or_init(|| tokens(&self.text, self.dialect.comments))
    }

    /// The texts in quotes, without their quotes.
    pub fn quoted_texts(&self) -> impl Iterator<Item = &str> {
        self.tokens()
            .iter()
            .filter(|token| token.kind == TokenKind::Text)
            .map(|token| self.text[token.span.clone()].trim_matches(['"', '\'']))
    }

    /// How often this word stands in the code, outside comments and quotes.
    pub fn count_word(&self, word: &str) -> usize {
        self.tokens()
            .iter()
            .filter(|token| token.word(&self.text) == word)
            .count()
    }

    /// The words, numbers and signs of a line. None past the last line that has any.
    pub fn words(&self, line: u64) -> Option<Vec<&str>> {
        let rest = &self.tokens()[self.tokens().partition_point(|token| token.line < line)..];
        let own = rest.iter().take_while(|token| token.line == line);
        (!rest.is_empty()).then(|| own.map(|token| token.word(&self.text)).collect())
    }

    /// The edit that puts something at the end of a line's code.
    pub fn append_to(&self, line: u64, text: &str) -> Option<Edit> {
        let end = self
            .tokens()
            .iter()
            .rfind(|token| token.line == line)?
            .span
            .end;
        Some(Edit {
            span: end..end,
            text: text.to_owned(),
        })
    }

    /// Whether a line holds a comment and nothing else.
    pub fn is_comment(&self, line: u64) -> bool {
        let text = self.text.lines().nth(line as usize - 1).unwrap_or_default();
        !text.trim().is_empty() && self.words(line).is_none_or(|words| words.is_empty())
    }
}

pub fn line_breaks(text: &str) -> u64 {
    text.matches('\n').count() as u64
}

/// Undoes what editors and web pages do to code. Line numbers are kept.
fn tidy(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace('\u{a0}', " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn two_files() -> Source {
        let other = Section {
            is_main: false,
            ..Section::main("b.py".into())
        };
        let texts = vec![
            (Section::main("a.py".into()), "x\r\ny".to_owned()),
            (other, "z".to_owned()),
        ];
        Source::of_sections("a.py", texts, &Dialect::NONE)
    }

    #[test]
    fn a_line_is_named_as_its_author_would_name_it() {
        assert_eq!(
            [2, 3].map(|line| two_files().locate(line).to_string()),
            ["line 2", "line 1 of b.py"]
        );
    }

    #[test]
    fn an_edit_that_adds_a_line_moves_the_later_files() {
        let insert = |text: &str| Edit {
            span: 0..0,
            text: text.to_owned(),
        };
        let edited = two_files().edited(&[insert("v"), insert("w\n")]);
        let sections: Vec<_> = edited
            .sections()
            .map(|(_, first_line, text)| (first_line, text))
            .collect();
        assert_eq!(sections, [(1, "vw\nx\ny"), (4, "z")]);
    }
}
