//! Text tagged by meaning. Escapes are always written, and stripped at the edge where colour is off.

use owo_colors::{OwoColorize, Style};
use std::fmt::Display;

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

    /// Sentences that may hold a user's text, as lines of their own.
    pub fn paragraph(self, indent: &str, text: &str) -> String {
        let width = if self.is_screen {
            self.columns.clamp(20, 100) - 1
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
            Self::Disk(size) => [
                plain.magenta(),
                plain.red(),
                plain.yellow(),
                plain.green(),
                plain.cyan(),
                plain.blue(),
            ][usize::from(size % 6)],
            Self::DiskLabel(size) => Self::Disk(size).style().reversed(),
        }
    }
}

pub fn paint(tone: Tone, text: impl Display) -> String {
    text.style(tone.style()).to_string()
}

pub fn unpainted(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

/// A user's text, unable to move the cursor, recolour the screen, reorder what follows or spoil XML. Each character stays one character.
pub fn inert(text: &str) -> String {
    let is_active = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.replace(is_active, "?")
}
