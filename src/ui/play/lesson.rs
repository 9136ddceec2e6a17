//! A lesson that is played by hand.

use super::session::GameSession;
use super::table::{GameHandler, Handler, PromptCommand};
use crate::learn::course::Course;
use crate::moves::{self, Format};
use anyhow::Result;

/// The other commands would solve it for the learner, or change the puzzle.
const COMMANDS: [&str; 4] = ["move", "undo", "redo", "history"];
pub const ONLY_BY_HAND: &str = "this lesson is played by hand: type a move such as A C, or hint";

/// None if the command is not for such a lesson.
pub fn handler(command: &PromptCommand) -> Option<GameHandler> {
    match command.handler {
        Handler::OnTheGame(handler) if COMMANDS.contains(&command.name) => Some(handler),
        _ => None,
    }
}

/// Remarks on a milestone. If the game is won as the lesson asks, its moves become the lesson's file.
pub fn hand_in_if_won(course: &Course, session: &GameSession) -> Result<bool> {
    let (game, lesson) = (&session.game, course.lesson());
    if let Some(milestone) = lesson.milestones.get(&game.board().to_string()) {
        session.say(&format!("  {milestone}"))?;
    }
    if !game.is_solved() {
        return Ok(false);
    }
    let start = game.puzzle().start;
    let fewest = game.planner().minimum(&start);
    let is_shortest = fewest.is_some_and(|fewest| fewest.moves == game.made());
    if !is_shortest && lesson.checks()?.iter().any(|check| check.demands.optimal) {
        session
            .say("\nThis lesson asks for the shortest way. Type reset to try again, or hint.")?;
        return Ok(false);
    }
    let mut list = Vec::new();
    moves::write_steps(&mut list, Format::Text, start, 1, game.steps_made())?;
    course.replace(&String::from_utf8(list)?)?;
    Ok(true)
}
