//! Text tagged by meaning. Escapes are always written, and stripped at the edge where colour is off.

use owo_colors::{OwoColorize, Style};
use std::fmt::Display;

/// The narrowest and the widest screen that sentences are folded for.
const FEWEST_COLUMNS: usize = 20;
const MOST_COLUMNS: usize = 100;

/// What the reader's screen can show.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub ascii: bool,
    pub columns: usize,
    pub rows: usize,
    /// Sentences are folded for a screen, and left whole for a pipe or a file.
    pub is_screen: bool,
}

impl Viewport {
    pub const FILE: Self = Self {
        ascii: false,
        columns: 100,
        rows: 100,
        is_screen: false,
    };

    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.ascii { ascii } else { unicode }
    }

    pub fn tick(self) -> String {
        paint(Tone::Good, self.pick("✓", "OK"))
    }

    pub fn cross(self) -> String {
        paint(Tone::Bad, self.pick("✗", "X"))
    }

    /// Cuts or pads the lines to the screen, with `footer` in its last row.
    pub fn fill_screen(self, mut lines: Vec<String>, footer: String) -> Vec<String> {
        lines.resize(self.rows.saturating_sub(1), String::new());
        lines.push(footer);
        let cut = |line: &String| console::truncate_str(line, self.columns, "").into_owned();
        lines.iter().map(cut).collect()
    }

    /// Sentences that may hold a user's text, as lines of their own.
    pub fn paragraph(self, indent: &str, text: &str) -> String {
        let width = if self.is_screen {
            self.columns.clamp(FEWEST_COLUMNS, MOST_COLUMNS) - 1
        } else {
            usize::MAX
        };
        let options = textwrap::Options::new(width)
            .initial_indent(indent)
            .subsequent_indent(indent)
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        textwrap::fill(&inert(text), options) + "\n"
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Bad,
    Caution,
    Faint,
    Strong,
    /// Something to type.
    Command,
    Disk(u8),
    /// The number on a disk.
    DiskLabel(u8),
}

impl Tone {
    fn style(self) -> Style {
        let plain = Style::new();
        match self {
            Self::Plain => plain,
            Self::Good => plain.green().bold(),
            Self::Bad => plain.red().bold(),
            Self::Caution => plain.yellow().bold(),
            Self::Faint => plain.dimmed(),
            Self::Strong => plain.bold(),
            Self::Command => plain.cyan(),
            Self::Disk(size) => match size % 6 {
                0 => plain.magenta(),
                1 => plain.red(),
                2 => plain.yellow(),
                3 => plain.green(),
                4 => plain.cyan(),
                _ => plain.blue(),
            },
            Self::DiskLabel(size) => Self::Disk(size).style().reversed(),
        }
    }
}

pub fn paint(tone: Tone, text: impl Display) -> String {
    text.style(tone.style()).to_string()
}

/// A key, and what it does.
pub fn key_hint((key, does): (&str, &str)) -> String {
    format!("{} {}", paint(Tone::Command, key), paint(Tone::Faint, does))
}

pub fn unpainted(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// A user's text, unable to move the cursor, recolour the screen, reorder what follows or spoil XML. Each character stays one character.
pub fn inert(text: &str) -> String {
    let is_active = |character: char| match character {
        '\n' | '\t' => false,
        // These set the direction of text.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => true,
        // XML forbids these.
        '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    };
    text.replace(is_active, "?")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inert_text_keeps_only_its_tabs_and_line_breaks() {
        assert_eq!(inert("é\t\n\u{1b}[2J\r\u{202e}\u{ffff}"), "é\t\n?[2J???");
    }

    #[test]
    fn a_paragraph_is_folded_only_for_a_screen() {
        let text = "the tower is half-way there";
        let mut viewport = Viewport {
            columns: 21,
            ..Viewport::FILE
        };
        assert_eq!(viewport.paragraph(" ", text), format!(" {text}\n"));
        viewport.is_screen = true;
        assert_eq!(
            viewport.paragraph(" ", text),
            " the tower is\n half-way there\n"
        );
    }
}
