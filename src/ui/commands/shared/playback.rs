//! Playing a plan: for `animate`, `play` and `run --animate`.

use super::abridge::{self, MOVES_AT_EACH_END};
use crate::learn::game::Game;
use crate::ui::term::{self, Console};
use crate::ui::view::animation::{Controls, MovePhase, still};
use crate::ui::view::{DEFAULT_DELAY, MOST_MOVES_SHOWN};
use anyhow::Result;
use std::time::{Duration, Instant};

const LONGEST_DELAY_MS: u64 = 60_000;
/// How soon Ctrl-C is noticed between two moves.
const CANCEL_POLL: Duration = Duration::from_millis(20);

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
    match text.parse() {
        Ok(milliseconds @ ..=LONGEST_DELAY_MS) => Ok(Duration::from_millis(milliseconds)),
        _ => Err(format!(
            "a delay is a whole number of milliseconds from 0 to {LONGEST_DELAY_MS}"
        )),
    }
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
        self.delay.unwrap_or(DEFAULT_DELAY)
    }

    pub fn play(self, game: &mut Game, console: &Console) -> Result<PlayedAs> {
        if !self.plain && console.can_draw_in_place() {
            let _guard = console.signals.catch_all();
            // Without a keyboard to read the screen cannot be used, but text can.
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
        self.print(game, console)?;
        Ok(PlayedAs::Text)
    }

    fn print(self, game: &mut Game, console: &Console) -> Result<()> {
        let (viewport, delay) = (console.viewport(), self.delay.unwrap_or_default());
        let floods_the_screen = viewport.is_screen && delay.is_zero();
        let abridges = floods_the_screen && game.ahead() > MOST_MOVES_SHOWN;
        let gap_starts = game.made() + MOVES_AT_EACH_END;
        console.print(&still(game, MovePhase::Rest, self.stack, viewport))?;
        while game.ahead() > 0 {
            if abridges && game.made() == gap_starts {
                let gap = abridge::gap(game.ahead() - MOVES_AT_EACH_END);
                console.say(&format!("{gap}\n"))?;
                game.goto(game.end() - MOVES_AT_EACH_END);
            }
            wait(delay, console)?;
            game.goto(game.made() + 1);
            console.print(&still(game, MovePhase::Rest, self.stack, viewport))?;
        }
        if game.refused_at_end().is_some() {
            wait(delay, console)?;
            console.print(&still(game, MovePhase::Moving(1.0), self.stack, viewport))?;
        }
        Ok(())
    }
}

fn wait(delay: Duration, console: &Console) -> Result<()> {
    let end = Instant::now() + delay;
    loop {
        console.signals.cancel.check()?;
        let left = end.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Ok(());
        }
        std::thread::sleep(left.min(CANCEL_POLL));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delay_is_whole_milliseconds_up_to_a_minute() {
        assert_eq!(parse_delay("0"), Ok(Duration::ZERO));
        assert_eq!(parse_delay("60000"), Ok(Duration::from_secs(60)));
        for text in ["60001", "-5", "1.5"] {
            assert!(parse_delay(text).is_err(), "{text}");
        }
    }
}
