//! The course's commands in one table, from which dispatch, completion and `help` all work.

use super::handlers;
use super::state::CourseState;
use crate::learn::course::{CourseLanguage, LessonKind};
use crate::system::words::{clipped, closest};
use crate::ui::play::introduction::{self, command_row};
use crate::ui::play::{lesson, line};
use crate::ui::repl::session::Session;
use CourseCommand::{OnTheBoard, Own};
use anyhow::{Result, anyhow};

enum CourseCommand {
    /// The command of this name at the usual prompt, in the lessons that are played by hand.
    OnTheBoard,
    /// The summary for `help`, and the handler, which gets the text that follows the name.
    Own(
        &'static str,
        fn(&mut CourseState, &mut Session, &str) -> Result<()>,
    ),
}

#[rustfmt::skip]
const COMMANDS: &[(&str, CourseCommand)] = &[
    ("move", OnTheBoard),
    ("hint", Own("a nudge; ask again for a bigger one", handlers::hint)),
    ("undo", OnTheBoard),
    ("redo", OnTheBoard),
    ("reset", Own("start this lesson again; a copy of your file is kept", handlers::reset)),
    ("show", Own("read the lesson again", handlers::show)),
    ("history", OnTheBoard),
    ("tree", Own("see all your solver's calls at once", handlers::tree)),
    ("next", Own("go on, once you have passed (or just press Enter)", handlers::next)),
    ("debug", Own("step through your code, call by call", handlers::debug)),
    ("edit", Own("open your file in your editor, and then check it", handlers::edit)),
    ("check", Own("check your file now", handlers::check)),
    ("help", Own("this list; with rhai or python, what your code can use", help)),
    ("quit", Own("leave; your place is kept", handlers::quit)),
    ("watch", Own("see your moves played, with the calls behind them", handlers::watch)),
    ("more", Own("the whole of a report that did not fit", handlers::more)),
    ("solution", Own("see the worked solution", handlers::solution)),
    ("skip", Own("leave this lesson for later", handlers::skip)),
    ("list", Own("see all the lessons", handlers::list)),
    ("lesson", Own("go to a lesson, by its name or its number", handlers::lesson)),
];

pub fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|(name, _)| *name)
}

fn find(word: &str) -> Option<&'static CourseCommand> {
    let wanted = match word {
        "?" => "help",
        "exit" | "q" => "quit",
        "run" | "play" => "watch",
        _ => word,
    };
    let (_, command) = COMMANDS.iter().find(|(name, _)| *name == wanted)?;
    Some(command)
}

pub fn obey(state: &mut CourseState, session: &mut Session, typed: &str) -> Result<()> {
    let (word, rest) = match line::split_first_word(typed) {
        ("", _) if state.course.is_passed() => return handlers::next(state, session, ""),
        ("", _) => return Ok(()),
        (word, rest) => (word.to_lowercase(), rest),
    };
    if let Some(Own(_, perform)) = find(&word) {
        return perform(state, session, rest);
    }
    match (state.lesson_kind(), line::interpret(typed)) {
        (LessonKind::Prediction, _) if typed.contains(|c: char| c.is_ascii_digit()) => {
            handlers::predict(state, session, typed)
        }
        (LessonKind::ByHand, Ok((command, rest)))
            if let Some(handler) = lesson::handler(command) =>
        {
            handler(&mut session.playing, rest)?;
            match command.name {
                "history" => Ok(()),
                _ => handlers::after_a_move(state, session),
            }
        }
        (_, at_usual_prompt) => Err(refusal(state, &word, typed, at_usual_prompt.is_ok())),
    }
}

/// Says what to type in place of a line that means nothing in this lesson.
fn refusal(state: &CourseState, word: &str, typed: &str, is_usual_command: bool) -> anyhow::Error {
    match (state.lesson_kind(), closest(word, names())) {
        (_, Some(meant)) if meant != word => {
            anyhow!("there is no command \"{word}\": did you mean {meant}?")
        }
        (LessonKind::ByHand, None) if is_usual_command => {
            anyhow!(lesson::ONLY_BY_HAND)
        }
        (LessonKind::ByHand, _) => anyhow!(
            "\"{}\" is not a move: type two pegs, as in A C, or help",
            clipped(typed, 40)
        ),
        (LessonKind::Prediction, _) => {
            anyhow!("a prediction has a number in it: type show for the question, or hint")
        }
        (LessonKind::Solver | LessonKind::Functions, _) => anyhow!(
            "your answer goes in the file {}, not here: type edit to open it, or help",
            state.course.path().display()
        ),
    }
}

fn help(state: &mut CourseState, session: &mut Session, topic: &str) -> Result<()> {
    match (topic, state.course.lesson().language) {
        ("python", _) | ("rhai", CourseLanguage::Python) => session.say(introduction::PYTHON)?,
        ("rhai", _) => {
            // The first paragraph is about the usual prompt's `rhai` command.
            let (_, language) = introduction::RHAI.split_once("\n\n").unwrap_or_default();
            session.say(language)?
        }
        _ => session.print(&list_of_commands(state.lesson_kind()))?,
    };
    Ok(())
}

fn list_of_commands(kind: LessonKind) -> String {
    let row = |typed, summary| command_row(typed, 12, summary);
    let mut list = String::new();
    if kind == LessonKind::ByHand {
        list += &row("A C", "move the top disk of A to C");
        list += &row("undo", "take a move back");
    }
    for command in COMMANDS {
        match *command {
            ("lesson", Own(summary, _)) => list += &row("lesson NAME", summary),
            (name, Own(summary, _)) => list += &row(name, summary),
            (_, OnTheBoard) => {}
        }
    }
    list
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_board_command_is_one_of_the_usual_prompt() {
        for (name, command) in COMMANDS {
            if let OnTheBoard = command {
                assert!(lesson::handler(line::interpret(name).unwrap().0).is_some());
            }
        }
    }
}
