//! Where lines come from: a line editor at a terminal, or else a pipe.

use super::complete::Completions;
use crate::system::files;
use crate::ui::term::Console;
use anyhow::{Result, bail};
use etcetera::BaseStrategy;
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{ColorMode, CompletionType, Config, Editor, ExternalPrinter};
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

const MOST_LINE_BYTES: u64 = 1 << 20;
const MOST_HISTORY_ENTRIES: usize = 2000;

pub enum LineReader {
    Keyboard(Box<Keyboard>),
    Piped(Box<dyn BufRead>),
}

pub struct Keyboard {
    editor: Editor<Completions, FileHistory>,
    /// The lines of a paste that have not been read yet.
    pasted: VecDeque<String>,
}

#[derive(Debug, PartialEq)]
pub enum InputLine {
    Text(String),
    Interrupted,
    End,
}

impl LineReader {
    pub fn open(console: &Console) -> Result<Self> {
        Ok(if console.is_interactive() {
            Self::Keyboard(Box::new(Keyboard::open(console)?))
        } else {
            Self::Piped(Box::new(BufReader::new(files::decode(io::stdin()))))
        })
    }

    pub fn read(&mut self, prompt: &str, completions: Completions) -> Result<InputLine> {
        match self {
            Self::Keyboard(keyboard) => keyboard.read(prompt, completions),
            Self::Piped(reader) => read_piped(reader),
        }
    }

    /// A way for another thread to print above the line that is being typed.
    pub fn printer(&mut self) -> Option<impl ExternalPrinter + Send + use<>> {
        match self {
            Self::Keyboard(keyboard) => keyboard.editor.create_external_printer().ok(),
            Self::Piped(_) => None,
        }
    }

    pub fn forget_pasted_lines(&mut self) {
        if let Self::Keyboard(keyboard) = self {
            keyboard.pasted.clear();
        }
    }

    pub fn remember(&mut self, entry: &str) {
        let Self::Keyboard(keyboard) = self else {
            return;
        };
        let is_new = keyboard.editor.add_history_entry(entry).unwrap_or(false);
        if is_new && let Some(file) = history_file() {
            _ = keyboard.editor.append_history(&file);
        }
    }
}

impl Keyboard {
    fn open(console: &Console) -> Result<Self> {
        let colour = if console.has_colour() {
            ColorMode::Forced
        } else {
            ColorMode::Disabled
        };
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .color_mode(colour)
            .max_history_size(MOST_HISTORY_ENTRIES)?
            .build();
        let mut editor = Editor::with_config(config)?;
        // The game is worth playing without a history, as on a first run or in a read-only home.
        if let Some(file) = history_file() {
            _ = editor.load_history(&file);
        }
        Ok(Self {
            editor,
            pasted: VecDeque::new(),
        })
    }

    fn read(&mut self, prompt: &str, completions: Completions) -> Result<InputLine> {
        if self.pasted.is_empty() {
            self.editor.set_helper(Some(completions));
            let text = match self.editor.readline(prompt) {
                Ok(text) => text,
                Err(ReadlineError::Eof) => return Ok(InputLine::End),
                Err(ReadlineError::Interrupted) => return Ok(InputLine::Interrupted),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    return Ok(InputLine::Interrupted);
                }
                Err(error) => return Err(error.into()),
            };
            let lines = text.trim_end().split(['\n', '\r']);
            self.pasted.extend(lines.map(str::to_owned));
        }
        Ok(InputLine::Text(self.pasted.pop_front().unwrap_or_default()))
    }
}

fn read_piped(reader: impl BufRead) -> Result<InputLine> {
    let mut line = String::new();
    let bytes = Read::take(reader, MOST_LINE_BYTES + 1).read_line(&mut line)? as u64;
    if bytes == 0 {
        return Ok(InputLine::End);
    }
    if bytes > MOST_LINE_BYTES || line.contains('\0') {
        bail!(
            "the input is not lines of text of at most 1 MiB: pipe in commands such as \"new 4\", one to a line"
        );
    }
    Ok(InputLine::Text(line.trim_end().to_owned()))
}

fn history_file() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    let folder = folders
        .state_dir()
        .unwrap_or_else(|| folders.data_dir())
        .join("hanoi");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pipe_gives_lines_of_text_and_nothing_else() {
        let mut pipe = &b"new 4\r\n\n"[..];
        for line in ["new 4", ""] {
            assert_eq!(
                read_piped(&mut pipe).unwrap(),
                InputLine::Text(line.to_owned())
            );
        }
        assert_eq!(read_piped(pipe).unwrap(), InputLine::End);
        assert!(read_piped(&b"a\0c\n"[..]).is_err());
        assert!(read_piped(BufReader::new(io::repeat(b'a'))).is_err());
    }
}
