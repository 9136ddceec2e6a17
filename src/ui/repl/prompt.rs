//! The loop that reads lines and obeys them.

use super::complete::Completions;
use super::input::{InputLine, LineReader};
use super::session::Session;
use super::{course, dispatch};
use crate::learn::course::Course;
use crate::system::process::Cancelled;
use crate::ui::play::Reply;
use crate::ui::play::{introduction::command_row, line};
use crate::ui::status::Status;
use crate::ui::term::{self, Console};
use crate::ui::view::{Tone, paint};
use anyhow::Result;

/// Opens the usual prompt. With its input from a pipe, it fails if any line did.
pub fn run(console: &Console) -> Result<Status> {
    let mut prompt = Prompt {
        session: Session::new(console)?,
        input: LineReader::open(console)?,
        line_to_repeat: None,
    };
    if console.is_interactive() {
        greet(&prompt.session)?;
    }
    let all_went_well = prompt.obey_lines()?;
    Ok(Status::of_work(all_went_well || console.is_interactive()))
}

/// Opens the course's prompt alone.
pub fn learn(course: Course, console: &Console) -> Result<()> {
    course::run(course, console, &mut LineReader::open(console)?)
}

fn greet(session: &Session) -> Reply {
    session.print(&format!("{}\n", paint(Tone::Strong, "Tower of Hanoi")))?;
    session.say("Move the tower to C, one disk at a time, never a larger on a smaller.\n")?;
    session.playing.draw_board()?;
    session.print("\n")?;
    for (typed, summary) in [
        ("move A C", "makes a move"),
        ("hint", "if you are stuck"),
        ("learn", "starts a course on recursion"),
        ("help", "lists the commands"),
    ] {
        session.print(&command_row(typed, 9, summary))?;
    }
    Ok(Status::Done)
}

struct Prompt<'a> {
    session: Session<'a>,
    input: LineReader,
    /// What Enter alone stands for.
    line_to_repeat: Option<String>,
}

impl Prompt<'_> {
    /// Says whether every line went well.
    fn obey_lines(&mut self) -> Result<bool> {
        let console = self.session.console;
        let signals = &console.signals;
        let _guard = console.is_interactive().then(|| signals.catch_interrupts());
        let mut all_went_well = true;
        while !self.session.is_over
            && let Some(entry) = self.next_entry()?
        {
            signals.cancel.clear();
            match self.obey(entry.trim()) {
                Ok(status) => all_went_well &= status == Status::Done,
                Err(error) if term::is_closed_pipe(&error) => return Err(error),
                Err(error) if error.is::<Cancelled>() => {
                    if !console.is_interactive() || signals.must_terminate() {
                        return Err(error);
                    }
                    self.input.forget_pasted_lines();
                    console.say("\nStopped. The game is kept.")?;
                }
                Err(error) => {
                    console.print_prompt_error(&error);
                    all_went_well = false;
                }
            }
            if let Some(course) = self.session.opened_course.take() {
                course::run(course, console, &mut self.input)?;
            }
        }
        Ok(all_went_well)
    }

    /// One command, which for rhai code may span lines.
    fn next_entry(&mut self) -> Result<Option<String>> {
        let mut entry = String::new();
        loop {
            let (prompt, after_ctrl_c) = if entry.is_empty() {
                ("hanoi> ", "To leave, type quit or press Ctrl-D.")
            } else {
                ("   ... ", "Dropped the unfinished code.")
            };
            let completions = Completions::of_game(&self.session.playing.game);
            match self.input.read(prompt, completions)? {
                InputLine::Text(text) => entry += &text,
                InputLine::Interrupted => {
                    self.session.say(after_ctrl_c)?;
                    entry.clear();
                    continue;
                }
                InputLine::End if entry.is_empty() => return Ok(None),
                InputLine::End => return Ok(Some(entry)),
            }
            if !line::is_unfinished(&entry) {
                self.input.remember(&entry);
                return Ok(Some(entry));
            }
            entry.push('\n');
        }
    }

    fn obey(&mut self, typed: &str) -> Reply {
        let previous = self.line_to_repeat.take();
        let entry = match &previous {
            Some(previous) if typed.is_empty() && self.session.console.is_interactive() => previous,
            _ => typed,
        };
        let is_comment = entry.starts_with('#') || entry.starts_with("//");
        if entry.is_empty() || is_comment {
            return Ok(Status::Done);
        }
        let (command, rest) = line::interpret(entry)?;
        if command.enter_repeats {
            self.line_to_repeat = Some(entry.to_owned());
        }
        dispatch::perform(&mut self.session, command, rest)
    }
}
