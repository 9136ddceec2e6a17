//! What the prompt remembers from one command to the next.

use crate::code::solver::Function;
use crate::learn::course::Course;
use crate::learn::game::Game;
use crate::puzzle::PuzzleOptions;
use crate::ui::play::{DEFAULT_DISKS, GameSession, Reply};
use crate::ui::term::Console;
use anyhow::Result;
use std::path::PathBuf;

pub struct Session<'a> {
    pub console: &'a Console,
    pub playing: GameSession<'a>,
    /// The rhai functions that were typed.
    pub functions: Vec<Function>,
    /// The scripts that `save` wrote at this prompt, and so may replace.
    pub saved_scripts: Vec<PathBuf>,
    /// The file that was last run or edited.
    pub solver_file: Option<PathBuf>,
    /// A course that is about to take over the input.
    pub opened_course: Option<Course>,
    pub is_over: bool,
}

impl<'a> Session<'a> {
    pub fn new(console: &'a Console) -> Result<Self> {
        Ok(Self {
            console,
            playing: GameSession::new(
                console,
                Game::new(PuzzleOptions::default().puzzle(DEFAULT_DISKS)?),
            ),
            functions: Vec::new(),
            saved_scripts: Vec::new(),
            solver_file: None,
            opened_course: None,
            is_over: false,
        })
    }

    pub fn print(&self, text: &str) -> Reply {
        self.playing.print(text)
    }

    pub fn say(&self, text: &str) -> Reply {
        self.playing.say(text)
    }
}
