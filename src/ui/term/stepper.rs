//! Steps through a run on the whole screen, under the control of the keys.

use super::console::Console;
use super::screen::{self, FullScreen};
use crate::learn::game::StepCommand;
use crate::ui::view::stepper;
use crate::ui::view::walkthrough::Walkthrough;
use anyhow::Result;
use crossterm::event::KeyCode;
use std::time::Duration;

/// How soon a signal or a new size is noticed.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

pub fn step_through(
    console: &Console,
    mut screen: FullScreen,
    walkthrough: &Walkthrough,
    title: &str,
    mut at: usize,
) -> Result<()> {
    loop {
        screen.show(stepper::screen(walkthrough, title, at, console.viewport()))?;
        let step_command = match screen::next_key(console, REDRAW_INTERVAL)? {
            Some(KeyCode::Char('q' | 'Q') | KeyCode::Esc) => return Ok(()),
            Some(KeyCode::Right | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ')) => {
                StepCommand::Forwards
            }
            Some(KeyCode::Left | KeyCode::Up | KeyCode::Backspace) => StepCommand::Back,
            Some(KeyCode::Char('n' | 'N')) => StepCommand::Over,
            Some(KeyCode::Char('o' | 'O')) => StepCommand::Out,
            Some(KeyCode::Char('m' | 'M')) => StepCommand::NextMove,
            Some(KeyCode::Char('f' | 'F')) if let Some(problem) = walkthrough.problem() => {
                at = problem;
                continue;
            }
            Some(KeyCode::Char('f' | 'F') | KeyCode::End) => StepCommand::Last,
            Some(KeyCode::Home) => StepCommand::First,
            _ => continue,
        };
        at = walkthrough.story.go(at, step_command);
    }
}
