//! `hanoi animate`.

use crate::learn::game::Game;
use crate::puzzle::SizedOptions;
use crate::puzzle::solve::Planner;
use crate::ui::actions::animate::{Medium, Playback};
use crate::ui::actions::{Status, export};
use crate::ui::term::Console;
use crate::ui::view::{self, page};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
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

impl Arguments {
    pub fn perform(self, console: &Console) -> Result<Status> {
        let options = self.puzzle.options();
        let puzzle = options.puzzle(super::size_or_ask(&options, console)?)?;
        if self.html.is_none() && self.svg.is_none() {
            let mut game = Game::new(puzzle);
            game.solve()?;
            match self.playback.play(&mut game, console)? {
                Medium::Screen => console.print(&view::game::draw(&game, console.look()))?,
                Medium::Text => console.say(&view::game::win(&game))?,
            }
            return Ok(Status::Done);
        }
        let plan = Planner::new(puzzle).plan(&puzzle.start)?;
        if let Some(path) = &self.svg {
            export::write(
                path,
                &view::svg::draw(&puzzle, &plan, self.playback.delay())?,
                export::SVG,
                console,
            )?;
        }
        if let Some(path) = &self.html {
            export::write(
                path,
                &page::of_plan(&puzzle, &plan, self.playback.delay()),
                export::HTML,
                console,
            )?;
        }
        Ok(Status::Done)
    }
}
