//! `hanoi animate`.

use crate::learn::game::Game;
use crate::puzzle::SizedOptions;
use crate::puzzle::solve::Planner;
use crate::ui::commands::shared::playback::{Playback, PlayedAs};
use crate::ui::commands::{Status, shared::export};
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
        let puzzle = options.puzzle(super::shared::size::given_or_asked(&options, console)?)?;
        if self.html.is_none() && self.svg.is_none() {
            let mut game = Game::new(puzzle);
            game.solve()?;
            match self.playback.play(&mut game, console)? {
                PlayedAs::Screen => console.print(&view::game::draw(&game, console.look()))?,
                PlayedAs::Text => console.say(&view::game::win(&game))?,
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
