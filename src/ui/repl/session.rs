//! The state of one sitting at the prompt, and the loop that reads and obeys lines.

use super::complete::Completions;
use super::input::{InputLine, LineReader};
use super::table::{self, Reply};
use super::{course, scripting};
use crate::code::solver::Function;
use crate::learn::course::Course;
use crate::learn::game::Game;
use crate::puzzle::{Board, PuzzleOptions};
use crate::system::process::Cancelled;
use crate::ui::commands::Status;
use crate::ui::term::{self, Console};
use crate::ui::view;
use anyhow::Result;
use std::path::PathBuf;

pub struct Session<'a> {
    pub console: &'a Console,
    pub game: Game,
    pub functions: Vec<Function>,
    /// The position for which the first hint was given.
    pub hinted: Option<Board>,
    /// The scripts that `save` wrote in this sitting, and so may replace.
    pub saved_scripts: Vec<PathBuf>,
    /// The file that was last run or edited.
    pub solver_file: Option<PathBuf>,
    /// The line that Enter alone stands for.
    repeat: Option<String>,
    pub is_over: bool,
    /// A course that was opened, and is about to take over the input.
    pub course: Option<Course>,
}

impl<'a> Session<'a> {
    pub fn new(console: &'a Console) -> Result<Self> {
        let game = Game::new(PuzzleOptions::default().puzzle(3)?);
        Ok(Self {
            console,
            game,
            functions: Vec::new(),
            hinted: None,
            saved_scripts: Vec::new(),
            solver_file: None,
            repeat: None,
            is_over: false,
            course: None,
        })
    }

    pub fn draw(&self) -> Reply {
        self.console
            .print(&view::game::draw(&self.game, self.console.look()))?;
        Ok(Status::Done)
    }

    pub fn say(&self, text: &str) -> Reply {
        self.console.say(text)?;
        Ok(Status::Done)
    }

    /// Obeys lines until they end, and says whether every one of them went well.
    pub fn converse(&mut self, input: &mut LineReader) -> Result<bool> {
        let signals = &self.console.signals;
        let _guard = self
            .console
            .is_interactive()
            .then(|| signals.catch_interrupts());
        let mut all_went_well = true;
        while !self.is_over
            && let Some(entry) = self.next_entry(input)?
        {
            signals.cancel.clear();
            match self.obey(entry.trim()) {
                Ok(status) => all_went_well &= status == Status::Done,
                Err(error) if term::is_closed_pipe(&error) => return Err(error),
                Err(error)
                    if error.is::<Cancelled>()
                        && self.console.is_interactive()
                        && !signals.must_terminate() =>
                {
                    input.abandon();
                    self.say("\nStopped. The game is kept.")?;
                }
                Err(error) if error.is::<Cancelled>() => return Err(error),
                Err(error) => {
                    self.console.print_prompt_error(&error);
                    all_went_well = false;
                }
            }
            if let Some(course) = self.course.take() {
                course::converse(course, self.console, input)?;
            }
        }
        Ok(all_went_well)
    }

    /// One command, which for rhai code may span lines.
    fn next_entry(&mut self, input: &mut LineReader) -> Result<Option<String>> {
        let mut entry = String::new();
        loop {
            match input.read(
                if entry.is_empty() {
                    "hanoi> "
                } else {
                    "   ... "
                },
                Completions::new(&self.game),
            )? {
                InputLine::Text(line) => entry += &line,
                InputLine::Interrupted => {
                    self.say(if entry.is_empty() {
                        "To leave, type quit or press Ctrl-D."
                    } else {
                        "Dropped the unfinished code."
                    })?;
                    entry.clear();
                    continue;
                }
                InputLine::End => return Ok((!entry.is_empty()).then_some(entry)),
            }
            if !scripting::is_unfinished(&entry) {
                input.remember(&entry);
                return Ok(Some(entry));
            }
            entry.push('\n');
        }
    }

    fn obey(&mut self, line: &str) -> Reply {
        let repeated = self
            .repeat
            .take()
            .filter(|_| line.is_empty() && self.console.is_interactive());
        let line = repeated.as_deref().unwrap_or(line);
        if line.is_empty() || line.starts_with('#') || line.starts_with("//") {
            return Ok(Status::Done);
        }
        let (command, rest) = table::interpret(line)?;
        self.repeat = command.repeats.then(|| line.to_owned());
        command.perform(self, rest)
    }
}
