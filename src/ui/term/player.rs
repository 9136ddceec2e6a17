//! Plays a game's plan on the whole screen, under the control of the keys.

use super::console::Console;
use super::screen::{self, FullScreen};
use crate::learn::game::Game;
use crate::ui::view::animation::{self, Controls, MovePhase};
use anyhow::Result;
use crossterm::event::KeyCode;
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(16);
/// How often a picture that stands still is drawn again.
const PAUSED_FRAME: Duration = Duration::from_millis(64);
/// The first and the last position are held for at most this long, and a fault for several times as long.
const LONGEST_HOLD: Duration = Duration::from_millis(800);
const HOLDS_AT_A_FAULT: u32 = 3;
/// The keys slow a move down to this.
const SLOWEST: Duration = Duration::from_secs(10);
/// The share of a move's time in which its disk is in the air. It lands early, so that moves are seen apart.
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
    let mut player = Player::new(game, controls);
    let mut last_frame = Instant::now();
    loop {
        let frame = animation::frame(
            player.game,
            player.phase(),
            player.controls,
            console.viewport(),
        );
        screen.show(frame)?;
        let key = screen::next_key(console, player.time_to_next_frame())?;
        let passed = std::mem::replace(&mut last_frame, Instant::now()).elapsed();
        match key {
            Some(KeyCode::Char('q' | 'Q') | KeyCode::Esc) => return Ok(()),
            Some(key) => player.obey(key),
            None if player.may_close() => return Ok(()),
            None => player.advance(passed),
        }
    }
}

fn usual_hold(controls: Controls) -> Duration {
    LONGEST_HOLD.min(2 * controls.delay)
}

impl<'a> Player<'a> {
    fn new(game: &'a mut Game, controls: Controls) -> Self {
        Self {
            game,
            controls,
            elapsed: 0.0,
            hold: usual_hold(controls),
            finishes_move: false,
        }
    }

    fn phase(&self) -> MovePhase {
        let has_something_to_show = self.game.ahead() > 0 || self.ends_in_a_fault();
        if self.elapsed > 0.0 && has_something_to_show {
            MovePhase::Moving((self.elapsed / FLIGHT).min(1.0))
        } else {
            MovePhase::Rest
        }
    }

    fn ends_in_a_fault(&self) -> bool {
        self.game.fault_at_end().is_some()
    }

    fn is_still(&self) -> bool {
        self.controls.is_paused && !self.finishes_move
    }

    fn is_over(&self) -> bool {
        let fault_is_to_come = self.ends_in_a_fault() && self.elapsed < 1.0;
        self.game.ahead() == 0 && !fault_is_to_come
    }

    fn may_close(&self) -> bool {
        let is_waiting = self.controls.is_paused || !self.hold.is_zero();
        self.is_over() && !is_waiting
    }

    fn time_to_next_frame(&self) -> Duration {
        if self.is_still() {
            PAUSED_FRAME
        } else {
            FRAME.min(self.controls.delay)
        }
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
            self.hold = usual_hold(self.controls);
            if self.ends_in_a_fault() {
                self.hold *= HOLDS_AT_A_FAULT;
            }
        }
    }

    fn obey(&mut self, key: KeyCode) {
        let delay = self.controls.delay;
        match key {
            KeyCode::Char(' ') => self.controls.is_paused = !self.controls.is_paused,
            KeyCode::Right => self.step_forwards(),
            KeyCode::Left => self.step_back(),
            KeyCode::Char('+' | '=') | KeyCode::Up => {
                self.controls.delay = Duration::from_millis(delay.as_millis() as u64 * 2 / 3)
            }
            KeyCode::Char('-' | '_') | KeyCode::Down => {
                self.controls.delay = (delay * 3 / 2).clamp(FRAME, SLOWEST.max(delay));
            }
            _ => {}
        }
    }

    /// Lands a disk that is on its way, or else starts the next move.
    fn step_forwards(&mut self) {
        self.controls.is_paused = true;
        let is_in_the_air = self.elapsed > 0.0 && !self.is_over();
        if self.finishes_move || is_in_the_air {
            self.finish_move();
        } else {
            self.finishes_move = !self.is_over();
            self.hold = Duration::ZERO;
        }
    }

    /// Puts back a disk that is on its way, or else takes back the last move.
    fn step_back(&mut self) {
        if self.phase() == MovePhase::Rest {
            self.game.goto(self.game.made().saturating_sub(1));
        }
        self.controls.is_paused = true;
        self.finishes_move = false;
        self.elapsed = 0.0;
        self.hold = Duration::ZERO;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::PuzzleOptions;

    const DELAY: Duration = Duration::from_secs(1);
    const CONTROLS: Controls = Controls {
        delay: DELAY,
        is_paused: false,
        shows_stack: false,
    };

    fn planned(disks: u8) -> Game {
        let mut game = Game::new(PuzzleOptions::default().puzzle(disks).unwrap());
        game.solve().unwrap();
        game
    }

    #[test]
    fn it_holds_the_start_plays_and_holds_the_end() {
        let mut game = planned(1);
        let mut player = Player::new(&mut game, CONTROLS);
        player.advance(LONGEST_HOLD);
        assert_eq!(player.phase(), MovePhase::Rest);
        player.advance(DELAY / 2);
        assert_eq!(player.phase(), MovePhase::Moving(0.5 / FLIGHT));
        player.advance(DELAY / 2);
        assert!(player.is_over() && !player.may_close());
        player.advance(LONGEST_HOLD);
        assert!(player.may_close());
    }

    #[test]
    fn the_arrows_go_one_move_and_then_pause() {
        let mut game = planned(2);
        let mut player = Player::new(&mut game, CONTROLS);
        player.obey(KeyCode::Right);
        player.advance(DELAY);
        player.advance(DELAY);
        assert_eq!(player.game.made(), 1);

        player.obey(KeyCode::Right);
        player.advance(DELAY / 2);
        player.obey(KeyCode::Left);
        assert_eq!((player.game.made(), player.phase()), (1, MovePhase::Rest));
        player.obey(KeyCode::Left);
        assert_eq!(player.game.made(), 0);
    }
}
