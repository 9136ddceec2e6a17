//! The greeting and `help`.

use super::session::Session;
use super::table::{self, ArgumentKind, GROUPS, PromptCommand, Reply};
use crate::system::arguments;
use crate::ui::commands::Status;
use crate::ui::view::{Tone, paint};

pub const RHAI: &str = r#"Each move it makes is one undo. Functions are remembered, variables are not.

The language:
  let n = 3;                  // a variable
  if n == 0 { return; }       // no ( ) around the test, always { }
  for i in 1..=n { print(`disk ${i}`); }
  while !is_solved() { ... }
  let pair = ["A", "C"];      // pair[0], pair.push("B"), pair.len()
  fn twice(x) { 2 * x }       // sees only its parameters

The puzzle (pegs are "A", "B", "C"):
  move_disk(from, to)   spare(a, b)   pegs()
  disks()   source()   target()   is_solved()   move_count()
  top(peg)   height(peg)   peg_of(disk)   goal_of(disk)   can_move(from, to)

run and check call your fn solve(n, from, to, via)."#;

pub const PYTHON: &str = r#"In the course, your Python has these without any import (pegs are "A", "B", "C"):
  move_disk(source, target)   can_move(source, target)   spare_peg(a, b)
  disks()   peg_of(disk)   is_solved()   move_count()"#;

pub fn greet(session: &Session) -> Reply {
    let rule = "Move the tower to C, one disk at a time, never a larger on a smaller.";
    session
        .console
        .print(&format!("{}\n", paint(Tone::Strong, "Tower of Hanoi")))?;
    session.say(&format!("{rule}\n"))?;
    session.draw()?;
    let suggestions = [
        ("move A C", "makes a move"),
        ("hint", "if you are stuck"),
        ("learn", "starts a course on recursion"),
        ("help", "lists the commands"),
    ];
    session.console.print("\n")?;
    session
        .console
        .print_all(suggestions.map(|(command, does)| {
            format!(
                "  {} {does}\n",
                paint(Tone::Command, format!("{command:<9}"))
            )
        }))?;
    Ok(Status::Done)
}

fn synopsis(command: &PromptCommand) -> String {
    format!("{} {}", command.name, command.usage)
}

pub fn help(session: &mut Session, topic: &str) -> Reply {
    let console = session.console;
    if topic.is_empty() {
        let line = |command: &PromptCommand| {
            format!(
                "  {} {}\n",
                paint(Tone::Command, format!("{:<23}", synopsis(command))),
                command.summary
            )
        };
        console.print_all(
            GROUPS
                .iter()
                .filter(|(_, commands)| commands[0].perform.is_some())
                .map(|(title, commands)| {
                    format!(
                        "{}\n{}",
                        paint(Tone::Strong, title),
                        commands.iter().map(line).collect::<String>()
                    )
                }),
        )?;
        return Ok(Status::Done);
    }
    let command = table::find(topic).ok_or_else(|| table::unknown(topic))?;
    console.print(&format!(
        "{}: {}\n",
        paint(Tone::Command, synopsis(command).trim_end()),
        command.summary
    ))?;
    if !command.details.is_empty() {
        console.say(command.details)?;
    }
    if let ArgumentKind::Options(augment) | ArgumentKind::FileAndOptions(augment) = command.takes {
        console.print(
            &arguments::grammar(augment)
                .help_template("\n{all-args}")
                .max_term_width(100)
                .render_help()
                .ansi()
                .to_string(),
        )?;
    }
    Ok(Status::Done)
}
