//! Plays a game's plan on the whole screen, under the control of the keys.

use super::console::Console;
use super::screen::{self, FullScreen};
use crate::learn::game::Game;
use crate::ui::view::animation::{self, Controls, Pose};
use anyhow::Result;
use crossterm::event::KeyCode;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(16);
const OPENING: Duration = Duration::from_millis(800);
const SLOWEST: Duration = Duration::from_secs(10);
/// The share of a move's time in which its disk is in the air.
const FLIGHT: f32 = 0.8;

struct Player<'a> {
    game: &'a mut Game,
    controls: Controls,
    /// How much of the next move's time has passed, from 0 to 1.
    elapsed: f32,
    /// How long to stand still first.
    hold: Duration,
    /// A move that was asked for by its key is made even while paused.
    finishes_move: bool,
}

/// Leaves the game where it stands when the plan ends or the user leaves.
pub fn play(
    console: &Console,
    mut screen: FullScreen,
    game: &mut Game,
    controls: Controls,
) -> Result<()> {
    let hold = OPENING.min(2 * controls.delay);
    let mut player = Player {
        game,
        controls,
        elapsed: 0.0,
        hold,
        finishes_move: false,
    };
    let mut last_look = Instant::now();
    loop {
        screen.show(animation::frame(
            player.game,
            player.pose(),
            player.controls,
            console.look(),
        ))?;
        let wait = if player.is_still() {
            4 * FRAME
        } else {
            FRAME.min(player.controls.delay)
        };
        let key = screen::next_key(console, wait)?;
        let passed = std::mem::replace(&mut last_look, Instant::now()).elapsed();
        match key {
            Some(KeyCode::Char('q' | 'Q') | KeyCode::Esc) => return Ok(()),
            Some(key) => player.obey(key),
            None if player.is_over() && player.hold.is_zero() && !player.controls.is_paused => {
                return Ok(());
            }
            None => player.advance(passed),
        }
    }
}

impl Player<'_> {
    fn pose(&self) -> Pose {
        if self.elapsed == 0.0 || (self.game.ahead() == 0 && self.game.fault_at_end().is_none()) {
            return Pose::Rest;
        }
        // The disk lands a little before its time is up, so that moves are seen apart.
        Pose::Moving((self.elapsed / FLIGHT).min(1.0))
    }

    fn is_still(&self) -> bool {
        self.controls.is_paused && !self.finishes_move
    }

    fn is_over(&self) -> bool {
        self.game.ahead() == 0 && (self.game.fault_at_end().is_none() || self.elapsed >= 1.0)
    }

    fn advance(&mut self, passed: Duration) {
        if self.is_still() {
            return;
        }
        if !self.hold.is_zero() || self.is_over() {
            self.hold = self.hold.saturating_sub(passed);
            self.finishes_move = false;
            return;
        }
        self.elapsed += passed.div_duration_f32(self.controls.delay.max(Duration::from_micros(1)));
        if self.elapsed >= 1.0 {
            self.finish_move();
        }
    }

    fn finish_move(&mut self) {
        // A refused move stays in the air.
        self.elapsed = if self.game.ahead() == 0 { 1.0 } else { 0.0 };
        self.game.goto(self.game.made() + 1);
        self.finishes_move = false;
        if self.is_over() {
            let beats = if self.game.fault_at_end().is_some() {
                3
            } else {
                1
            };
            self.hold = beats * OPENING.min(2 * self.controls.delay);
        }
    }

    fn obey(&mut self, key: KeyCode) {
        let delay = self.controls.delay;
        match key {
            KeyCode::Char(' ') => self.controls.is_paused ^= true,
            KeyCode::Right if self.finishes_move || (self.elapsed > 0.0 && !self.is_over()) => {
                self.controls.is_paused = true;
                self.finish_move();
            }
            KeyCode::Right => {
                (self.controls.is_paused, self.finishes_move, self.hold) =
                    (true, !self.is_over(), Duration::ZERO);
            }
            KeyCode::Left => {
                let is_at_rest = self.pose() == Pose::Rest;
                self.game
                    .goto(self.game.made().saturating_sub(is_at_rest.into()));
                (self.controls.is_paused, self.finishes_move) = (true, false);
                (self.elapsed, self.hold) = (0.0, Duration::ZERO);
            }
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.controls.delay = Duration::from_millis(delay.as_millis() as u64 * 2 / 3)
            }
            KeyCode::Char('-' | '_') | KeyCode::Down => {
                self.controls.delay = (delay * 3 / 2).clamp(FRAME, SLOWEST.max(delay));
            }
            _ => {}
        }
    }
}
