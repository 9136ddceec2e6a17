//! `hanoi animate`.

use super::Status;
use super::shared::playback::{Playback, PlayedAs};
use super::shared::{export, size};
use crate::learn::game::Game;
use crate::puzzle::solve::Planner;
use crate::puzzle::{Puzzle, SizedOptions};
use crate::ui::term::Console;
use crate::ui::view::{self, page};
use anyhow::Result;
use std::path::PathBuf;

pub const EXAMPLES: &str = "\
Keys: space pauses, the arrows step, + and - change the speed, q leaves.

Examples:
  hanoi animate 4 --stack
  hanoi animate 9 --from B --to any --delay 100
  hanoi animate 5 --html lecture.html
  hanoi animate 4 --svg slide.svg";

#[derive(clap::Args)]
pub struct AnimateArguments {
    /// Write a page that replays it, instead of playing it here
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a picture that plays by itself, instead of playing it here
    #[arg(long, value_name = "FILE", conflicts_with = "stack")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    playback: Playback,
    #[command(flatten)]
    puzzle: SizedOptions,
}

impl AnimateArguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        let options = self.puzzle.options();
        let puzzle = options.puzzle(size::given_or_asked(&options, console)?)?;
        if self.html.is_some() || self.svg.is_some() {
            self.write_files(puzzle, console)?;
        } else {
            self.play(puzzle, console)?;
        }
        Ok(Status::Done)
    }

    fn play(&self, puzzle: Puzzle, console: &Console) -> Result<()> {
        let mut game = Game::new(puzzle);
        game.solve()?;
        match self.playback.play(&mut game, console)? {
            PlayedAs::Screen => console.print(&view::game::draw(&game, console.viewport()))?,
            PlayedAs::Text => console.say(&view::game::win(&game))?,
        }
        Ok(())
    }

    fn write_files(&self, puzzle: Puzzle, console: &Console) -> Result<()> {
        let plan = Planner::new(puzzle).plan(&puzzle.start)?;
        let delay = self.playback.delay();
        if let Some(path) = &self.svg {
            let picture = view::svg::draw(&puzzle, &plan, delay)?;
            export::write(path, &picture, export::SVG, console)?;
        }
        if let Some(path) = &self.html {
            let page = page::of_plan(&puzzle, &plan, delay);
            export::write(path, &page, export::HTML, console)?;
        }
        Ok(())
    }
}
