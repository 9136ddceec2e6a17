//! Printing and asking, in the way that suits a terminal, a pipe or a file.

use super::progress;
use super::signals::Signals;
use crate::system::process::platform;
use crate::ui::play::Screen;
use crate::ui::view::{Tone, Viewport, inert, paint};
use anyhow::Result;
use indicatif::ProgressBar;
use std::io::{self, BufWriter, IsTerminal, Write};

/// The columns and rows of a terminal that does not tell its size.
const DEFAULT_SIZE: (u16, u16) = (80, 24);

pub struct Console {
    ascii: bool,
    pub signals: Signals,
}

impl Console {
    pub fn new(color: clap::ColorChoice, ascii: bool) -> Result<Self> {
        let choice = match color {
            clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
            clap::ColorChoice::Always => anstream::ColorChoice::Always,
            clap::ColorChoice::Never => anstream::ColorChoice::Never,
        };
        choice.write_global();
        Ok(Self {
            ascii: ascii || platform::console_lacks_symbols(),
            signals: Signals::install()?,
        })
    }

    /// Asked afresh each time, since a window may be resized.
    pub fn viewport(&self) -> Viewport {
        let plain = self.file_viewport();
        if !io::stdout().is_terminal() {
            return plain;
        }
        let (columns, rows) = crossterm::terminal::size()
            .ok()
            .filter(|&(columns, rows)| columns > 0 && rows > 0)
            .unwrap_or(DEFAULT_SIZE);
        Viewport {
            columns: columns.into(),
            rows: rows.into(),
            is_screen: true,
            ..plain
        }
    }

    pub fn file_viewport(&self) -> Viewport {
        Viewport {
            ascii: self.ascii,
            ..Viewport::FILE
        }
    }

    pub fn with_progress<T>(&self, label: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
        progress::show(label, self.ascii, work)
    }

    /// An error at a prompt, folded to the screen.
    pub fn print_prompt_error(&self, error: &anyhow::Error) {
        let text = self.viewport().paragraph("", &format!("error: {error:#}"));
        let _ = write!(
            anstream::stderr(),
            "{}",
            text.replacen("error:", &paint(Tone::Bad, "error:"), 1)
        );
    }

    pub fn is_interactive(&self) -> bool {
        io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    /// Whether somebody would see the question of `ask`, and could answer it.
    pub fn can_ask(&self) -> bool {
        io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    /// Behind a pipe there may be a pager, which a progress bar would write over.
    pub fn writes_to_a_file(&self) -> bool {
        platform::standard_output()
            .and_then(|output| output.metadata())
            .is_ok_and(|output| output.is_file())
    }

    pub fn can_draw_in_place(&self) -> bool {
        io::stdout().is_terminal() && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    pub fn has_colour(&self) -> bool {
        anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    pub fn print(&self, text: &str) -> io::Result<()> {
        self.print_all([text])
    }

    pub fn print_all(&self, pieces: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        let buffered: Box<dyn Write> = Box::new(BufWriter::new(io::stdout().lock()));
        let mut out =
            anstream::AutoStream::new(buffered, anstream::AutoStream::choice(&io::stdout()));
        for piece in pieces {
            out.write_all(piece.as_ref().as_bytes())?;
        }
        out.flush()
    }

    pub fn clear_screen(&self) -> io::Result<()> {
        use crossterm::{cursor::MoveTo, terminal::Clear, terminal::ClearType};
        crossterm::execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0))
    }

    /// Prints sentences, folded to the screen.
    pub fn say(&self, text: &str) -> io::Result<()> {
        self.print(&self.viewport().paragraph("", text))
    }

    /// For a command whose exit status still matters after the reader has gone.
    pub fn print_ignoring_closed_pipe(&self, text: &str) -> io::Result<()> {
        match self.print(text) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result,
        }
    }

    /// Prints on standard error, beside the command's real output.
    pub fn eprint(&self, text: &str) {
        let _ = write!(anstream::stderr(), "{}", inert(text));
    }

    /// None at the end of the input.
    pub fn ask(&self, question: &str) -> io::Result<Option<String>> {
        self.eprint(question);
        let mut answer = String::new();
        if io::stdin().read_line(&mut answer)? == 0 {
            self.eprint("\n");
            return Ok(None);
        }
        Ok(Some(answer.trim().to_owned()))
    }
}

impl Screen for Console {
    fn viewport(&self) -> Viewport {
        self.viewport()
    }

    fn print(&self, text: &str) -> io::Result<()> {
        self.print(text)
    }

    fn always_shows_the_board(&self) -> bool {
        false
    }
}

pub fn print_error(error: &anyhow::Error) {
    let _ = writeln!(
        anstream::stderr(),
        "{} {}",
        paint(Tone::Bad, "error:"),
        inert(&format!("{error:#}"))
    );
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
