//! Where lines come from: a line editor at a terminal, or else a pipe.

use super::complete::Completions;
use crate::system::files;

use crate::ui::term::Console;
use anyhow::{Result, bail};
use etcetera::BaseStrategy;
use rustyline::{
    ColorMode, CompletionType, Config, Editor, ExternalPrinter, error::ReadlineError,
    history::FileHistory,
};
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;

const LONGEST_LINE: u64 = 1 << 20;

pub enum LineReader {
    Keyboard {
        editor: Box<Editor<Completions, FileHistory>>,
        pasted: VecDeque<String>,
    },
    Piped(Box<dyn BufRead>),
}

pub enum InputLine {
    Text(String),
    Interrupted,
    End,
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

impl LineReader {
    pub fn open(console: &Console) -> Result<Self> {
        if !console.is_interactive() {
            return Ok(Self::Piped(Box::new(BufReader::new(files::decode(
                io::stdin(),
            )))));
        }
        let colour = if console.has_colour() {
            ColorMode::Forced
        } else {
            ColorMode::Disabled
        };
        let config = Config::builder()
            .completion_type(CompletionType::List)
            .color_mode(colour)
            .max_history_size(2000)?
            .build();
        let mut editor = Editor::with_config(config)?;
        // The game is worth playing without a history, as on a first run or in a read-only home.
        let _ = history_file().map(|file| editor.load_history(&file));
        Ok(Self::Keyboard {
            editor: Box::new(editor),
            pasted: VecDeque::new(),
        })
    }

    pub fn read(&mut self, prompt: &str, completions: Completions) -> Result<InputLine> {
        match self {
            Self::Piped(reader) => {
                let mut line = String::new();
                if reader.take(LONGEST_LINE + 1).read_line(&mut line)? as u64 > LONGEST_LINE
                    || line.contains('\0')
                {
                    bail!(
                        "the input is not lines of text of at most 1 MiB: pipe in commands such as \"new 4\", one to a line"
                    );
                }
                Ok(if line.is_empty() {
                    InputLine::End
                } else {
                    InputLine::Text(line.trim_end().to_owned())
                })
            }
            Self::Keyboard { editor, pasted } => {
                if pasted.is_empty() {
                    editor.set_helper(Some(completions));
                    match editor.readline(prompt) {
                        Ok(text) => {
                            pasted.extend(text.trim_end().split(['\n', '\r']).map(str::to_owned))
                        }
                        Err(ReadlineError::Interrupted) => return Ok(InputLine::Interrupted),
                        Err(ReadlineError::Eof) => return Ok(InputLine::End),
                        Err(ReadlineError::Io(error))
                            if error.kind() == io::ErrorKind::InvalidData =>
                        {
                            return Ok(InputLine::Interrupted);
                        }
                        Err(error) => return Err(error.into()),
                    }
                }
                Ok(InputLine::Text(pasted.pop_front().unwrap_or_default()))
            }
        }
    }

    /// A way for another thread to print above the line that is being typed.
    pub fn printer(&mut self) -> Option<impl ExternalPrinter + Send + use<>> {
        if let Self::Keyboard { editor, .. } = self {
            editor.create_external_printer().ok()
        } else {
            None
        }
    }

    /// Forgets the rest of a paste.
    pub fn abandon(&mut self) {
        if let Self::Keyboard { pasted, .. } = self {
            pasted.clear();
        }
    }

    pub fn remember(&mut self, entry: &str) {
        if let Self::Keyboard { editor, .. } = self
            && editor.add_history_entry(entry).unwrap_or(false)
        {
            let _ = history_file().map(|file| editor.append_history(&file));
        }
    }
}
