//! What the prompt remembers from one command to the next.

use crate::code::solver::Function;
use crate::learn::course::Course;
use crate::learn::game::Game;
use crate::puzzle::{Board, Names, PuzzleOptions};
use crate::ui::commands::Status;
use crate::ui::commands::shared::size::DEFAULT_DISKS;
use crate::ui::term::Console;
use crate::ui::view;
use anyhow::Result;
use std::path::PathBuf;

/// What a command's handler gives back.
pub type Reply = Result<Status>;

pub struct Session<'a> {
    pub console: &'a Console,
    pub game: Game,
    /// The rhai functions that were typed.
    pub functions: Vec<Function>,
    /// The position for which the first hint was given.
    pub hinted: Option<Board>,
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
            game: Game::new(PuzzleOptions::default().puzzle(DEFAULT_DISKS)?),
            functions: Vec::new(),
            hinted: None,
            saved_scripts: Vec::new(),
            solver_file: None,
            opened_course: None,
            is_over: false,
        })
    }

    pub fn start(&mut self, game: Game) {
        self.game = game;
        self.hinted = None;
    }

    pub fn draw_puzzle_and_board(&self) -> Reply {
        let (puzzle, names) = (self.game.puzzle(), Names::default());
        self.say(&format!("{}.", view::game::describe(puzzle, &names)))?;
        if let Some(goal) = puzzle.scattered_goal() {
            let goal = view::game::titled("The goal", &goal, &names, self.console.viewport());
            self.print(&format!("{goal}  Now:\n"))?;
        }
        self.draw_board()
    }

    pub fn draw_board(&self) -> Reply {
        self.print(&view::game::draw(&self.game, self.console.viewport()))
    }

    pub fn print(&self, text: &str) -> Reply {
        self.console.print(text)?;
        Ok(Status::Done)
    }

    pub fn say(&self, text: &str) -> Reply {
        self.console.say(text)?;
        Ok(Status::Done)
    }
}
