//! Playing a plan: for `animate`, `play` and `run --animate`.

use crate::learn::game::Game;
use crate::system::words::number;
use crate::ui::term::{self, Console};
use crate::ui::view::MOST_MOVES_SHOWN;
use crate::ui::view::animation::{Controls, Pose, still};
use anyhow::Result;
use std::time::{Duration, Instant};

const USUAL_DELAY: Duration = Duration::from_millis(700);
const LONGEST_DELAY_MS: u64 = 60_000;
/// The moves shown at each end of a plan that is too long for a terminal.
const END: u128 = 10;

#[derive(Clone, Copy, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Animation", about = None, long_about = None)]
pub struct Playback {
    /// The time for one move [default: 700; as text, none]
    #[arg(long, value_name = "MS", value_parser = parse_delay, allow_negative_numbers = true)]
    delay: Option<Duration>,
    /// Show the stack of calls beside the board
    #[arg(long)]
    stack: bool,
    /// Print each move and its board in turn, as happens in a pipe
    #[arg(long)]
    plain: bool,
}

fn parse_delay(text: &str) -> Result<Duration, String> {
    let milliseconds = text
        .parse()
        .ok()
        .filter(|&milliseconds| milliseconds <= LONGEST_DELAY_MS);
    milliseconds.map(Duration::from_millis).ok_or_else(|| {
        format!("a delay is a whole number of milliseconds from 0 to {LONGEST_DELAY_MS}")
    })
}

/// How a plan was shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PlayedAs {
    /// Nothing is left of it once the screen is given back.
    Screen,
    Text,
}

impl Playback {
    pub const WITH_STACK: Self = Self {
        delay: None,
        stack: true,
        plain: false,
    };

    pub fn delay(self) -> Duration {
        self.delay.unwrap_or(USUAL_DELAY)
    }

    pub fn play(self, game: &mut Game, console: &Console) -> Result<PlayedAs> {
        if !self.plain && console.can_draw_in_place() {
            let _guard = console.signals.catch_all();
            // Without a keyboard to read there is no screen, but there is still text.
            if let Ok(screen) = term::FullScreen::enter(console.has_colour()) {
                let controls = Controls {
                    delay: self.delay(),
                    is_paused: false,
                    shows_stack: self.stack,
                };
                term::play(console, screen, game, controls)?;
                return Ok(PlayedAs::Screen);
            }
        }
        self.print(game, console).map(|()| PlayedAs::Text)
    }

    fn print(self, game: &mut Game, console: &Console) -> Result<()> {
        let (look, delay, first) = (console.look(), self.delay.unwrap_or_default(), game.made());
        let abridges = look.is_screen && delay.is_zero() && game.ahead() > MOST_MOVES_SHOWN;
        console.print(&still(game, Pose::Rest, self.stack, look))?;
        while game.ahead() > 0 {
            if abridges && game.made() == first + END {
                let left_out = number(game.ahead() - END);
                console
                    .say(&format!("... {left_out} more; to get them all, send the output to a file or a pipe ...\n"))?;
                game.goto(game.end() - END);
            }
            wait(delay, console)?;
            game.goto(game.made() + 1);
            console.print(&still(game, Pose::Rest, self.stack, look))?;
        }
        if game.refused_at_end().is_some() {
            wait(delay, console)?;
            console.print(&still(game, Pose::Moving(1.0), self.stack, look))?;
        }
        Ok(())
    }
}

fn wait(delay: Duration, console: &Console) -> Result<()> {
    let end = Instant::now() + delay;
    console.signals.cancel.check()?;
    while let Some(left) = end
        .checked_duration_since(Instant::now())
        .filter(|left| !left.is_zero())
    {
        std::thread::sleep(left.min(Duration::from_millis(20)));
        console.signals.cancel.check()?;
    }
    Ok(())
}
