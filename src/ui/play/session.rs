//! A game, and the screen on which its commands answer.

use crate::learn::game::Game;
use crate::puzzle::{Board, Names};
use crate::ui::status::Status;
use crate::ui::view::{self, Viewport};
use anyhow::Result;
use std::io;

/// What a command's handler gives back.
pub type Reply = Result<Status>;

pub trait Screen {
    fn viewport(&self) -> Viewport;

    fn print(&self, text: &str) -> io::Result<()>;

    /// If so, the board is never printed.
    fn always_shows_the_board(&self) -> bool;
}

pub struct GameSession<'a> {
    pub screen: &'a dyn Screen,
    pub game: Game,
    /// The position for which the first hint was given.
    pub hinted: Option<Board>,
}

impl<'a> GameSession<'a> {
    pub fn new(screen: &'a dyn Screen, game: Game) -> Self {
        Self {
            screen,
            game,
            hinted: None,
        }
    }

    pub fn start(&mut self, game: Game) {
        *self = Self::new(self.screen, game);
    }

    pub fn draw_puzzle_and_board(&self) -> Reply {
        let (puzzle, names) = (self.game.puzzle(), Names::default());
        self.say(&format!("{}.", view::game::describe(puzzle, &names)))?;
        if let Some(goal) = puzzle.scattered_goal()
            && !self.screen.always_shows_the_board()
        {
            let goal = view::game::titled("The goal", &goal, &names, self.screen.viewport());
            self.print(&format!("{goal}  Now:\n"))?;
        }
        self.draw_board()
    }

    pub fn draw_board(&self) -> Reply {
        if self.screen.always_shows_the_board() {
            return Ok(Status::Done);
        }
        self.print(&view::game::draw(&self.game, self.screen.viewport()))
    }

    pub fn print(&self, text: &str) -> Reply {
        self.screen.print(text)?;
        Ok(Status::Done)
    }

    /// Prints sentences, folded to the screen.
    pub fn say(&self, text: &str) -> Reply {
        self.print(&self.screen.viewport().paragraph("", text))
    }
}
