//! Steps through a run on the whole screen, under the control of the keys.

use super::console::Console;
use super::screen::{self, FullScreen};
use crate::learn::game::Stride;
use crate::ui::view::stepper;
use crate::ui::view::telling::Telling;
use anyhow::Result;
use crossterm::event::KeyCode;
use std::time::Duration;

/// How soon a signal or a new size is noticed.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

pub fn step_through(
    console: &Console,
    mut screen: FullScreen,
    telling: &Telling,
    title: &str,
    mut at: usize,
) -> Result<()> {
    loop {
        screen.show(stepper::screen(telling, title, at, console.look()))?;
        let stride = match screen::next_key(console, REDRAW_INTERVAL)? {
            Some(KeyCode::Char('q' | 'Q') | KeyCode::Esc) => return Ok(()),
            Some(KeyCode::Right | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ')) => {
                Stride::Forwards
            }
            Some(KeyCode::Left | KeyCode::Up | KeyCode::Backspace) => Stride::Back,
            Some(KeyCode::Char('n' | 'N')) => Stride::Over,
            Some(KeyCode::Char('o' | 'O')) => Stride::Out,
            Some(KeyCode::Char('m' | 'M')) => Stride::NextMove,
            Some(KeyCode::Char('f' | 'F')) if let Some(problem) = telling.problem() => {
                at = problem;
                continue;
            }
            Some(KeyCode::Char('f' | 'F') | KeyCode::End) => Stride::Last,
            Some(KeyCode::Home) => Stride::First,
            _ => continue,
        };
        at = telling.story.go(at, stride);
    }
}
