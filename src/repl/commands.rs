//! The one table behind dispatch, help and completion.

use super::session::Session;
use super::{help, playing, scripting, storage, watching};
use crate::actions::{Status, animate::Playback, check::CheckArguments};
use crate::arguments;
use crate::puzzle::{Move, SizedOptions};
use crate::words::{clipped, closest};
use anyhow::{Context, Result, anyhow, bail};
use clap::Args;

pub type Reply = Result<Status>;

/// What may follow a command's name.
#[derive(Clone, Copy)]
pub enum Takes {
    Other,
    Pegs,
    Topic,
    Options(fn(clap::Command) -> clap::Command),
    FileAndOptions(fn(clap::Command) -> clap::Command),
}

pub struct Command {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub usage: &'static str,
    pub summary: &'static str,
    pub details: &'static str,
    pub takes: Takes,
    /// Enter alone does it again.
    pub repeats: bool,
    pub perform: fn(&mut Session, &str) -> Reply,
}

const PLAIN: Command = Command {
    name: "",
    aliases: &[],
    usage: "",
    summary: "",
    details: "",
    takes: Takes::Other,
    repeats: false,
    perform: help::help,
};

#[rustfmt::skip]
pub const GROUPS: &[(&str, &[Command])] = &[
    ("Play", &[
        Command { name: "new", usage: "[N] [options]", summary: "start a fresh puzzle of N disks", perform: playing::new,
            details: "Without N the size stays as it is. Try new 5, new 3 --rules cyclic, or new 6 --scramble.",
            takes: Takes::Options(SizedOptions::augment_args), ..PLAIN },
        Command { name: "move", aliases: &["m"], usage: "A C", summary: "move the top disk of one peg to another", perform: playing::make_move,
            details: "Also m a c, A C, ac, 1 3 and A->C. A disk may never lie on a smaller one. A move off the plan drops the plan.",
            takes: Takes::Pegs, ..PLAIN },
        Command { name: "hint", summary: "what to aim for; ask again for the move", perform: playing::hint, ..PLAIN },
        Command { name: "undo", usage: "[K]", summary: "take back K moves", perform: playing::undo,
            details: "They become the plan, so redo makes them again.", ..PLAIN },
        Command { name: "redo", usage: "[K]", summary: "make K undone moves again", perform: playing::redo, ..PLAIN },
        Command { name: "reset", summary: "go back to the start", perform: playing::reset,
            details: "The moves are kept as the plan.", ..PLAIN },
        Command { name: "show", summary: "draw the board", perform: playing::show, ..PLAIN },
        Command { name: "history", summary: "list the moves so far", perform: playing::history, ..PLAIN },
    ]),
    ("Watch", &[
        Command { name: "solve", summary: "plan the shortest way from here, moving nothing", perform: playing::solve, ..PLAIN },
        Command { name: "step", usage: "[K]", summary: "make the next K moves of the plan", perform: playing::step,
            details: "With no plan it takes the shortest way. Enter alone repeats it.", repeats: true, ..PLAIN },
        Command { name: "play", usage: "[options]", summary: "animate the rest of the plan", perform: playing::play,
            details: "Space pauses, the arrows step both ways, + and - change the speed, and q leaves the game where it stands.",
            takes: Takes::Options(Playback::augment_args), ..PLAIN },
        Command { name: "goto", usage: "K", summary: "jump to the position after move K", perform: playing::goto,
            details: "It is instant at any size: try new 64, then goto 10^18.", ..PLAIN },
        Command { name: "stack", summary: "the calls behind the next move", perform: watching::stack,
            details: "Each row is a call that has begun and not yet returned. After run, they are your solver's calls.", ..PLAIN },
        Command { name: "tree", summary: "all the calls, opened at the next move", perform: watching::tree, ..PLAIN },
        Command { name: "next", usage: "[back]", summary: "step over a whole call", perform: watching::next,
            details: "From the start, three of them show the idea: the smaller tower, the largest disk, the smaller tower.", repeats: true, ..PLAIN },
        Command { name: "out", usage: "[back]", summary: "finish the innermost call", perform: watching::out,
            details: "That is the last row of stack. With back, it returns to where that call began.", repeats: true, ..PLAIN },
    ]),
    ("Program", &[
        Command { name: "fn", usage: "...", summary: "define a rhai function, over several lines", perform: scripting::define,
            details: "It ends at its closing brace, and Ctrl-C drops it. Functions are remembered; fn alone lists them. See help rhai.", ..PLAIN },
        Command { name: "rhai", usage: "CODE", summary: "run code on the present board", perform: scripting::evaluate,
            details: help::RHAI, ..PLAIN },
        Command { name: "run", usage: "[FILE]", summary: "run a solver; its moves become the plan", perform: scripting::run,
            details: "It starts from the puzzle's first position. With no file it uses the functions typed here.",
            takes: Takes::FileAndOptions(scripting::RunArguments::augment_args), ..PLAIN },
        Command { name: "check", usage: "[FILE] [options]", summary: "judge a solver or a move list", perform: scripting::check,
            details: "It works as hanoi check does. With no file it checks the functions typed here, under the present puzzle's rules.",
            takes: Takes::FileAndOptions(CheckArguments::augment_args), ..PLAIN },
    ]),
    ("Other", &[
        Command { name: "learn", usage: "[DIR]", summary: "take the course, from playing to writing recursion", perform: learn,
            details: "Your files and your progress are kept in DIR, or else in hanoi-course. Your game here is kept too.",
            takes: Takes::FileAndOptions(LearnArguments::augment_args), ..PLAIN },
        Command { name: "save", usage: "FILE", summary: "write the game; to FILE.rhai, the typed functions", perform: storage::save,
            details: "A saved game is a move list that check also accepts.",
            takes: Takes::FileAndOptions(storage::SaveArguments::augment_args), ..PLAIN },
        Command { name: "load", usage: "FILE", summary: "open a saved game or a move list", perform: storage::load,
            details: "If it cannot be read, the present game is kept.",
            takes: Takes::FileAndOptions(storage::LoadArguments::augment_args), ..PLAIN },
        Command { name: "help", aliases: &["?"], usage: "[COMMAND]", summary: "explain a command; help rhai for the language", takes: Takes::Topic, ..PLAIN },
        Command { name: "quit", aliases: &["exit", "q"], summary: "leave (or press Ctrl-D)", perform: quit, ..PLAIN },
    ]),
];

#[derive(Args)]
struct LearnArguments {
    /// The folder for the course
    #[arg(value_name = "DIR")]
    folder: Option<std::path::PathBuf>,
}

fn learn(session: &mut Session, rest: &str) -> Reply {
    let folder = parse::<LearnArguments>("learn", rest)?.folder;
    session.course = Some(crate::actions::learn::open(folder.as_deref(), session.console)?);
    Ok(Status::Done)
}

fn quit(session: &mut Session, _: &str) -> Reply {
    session.is_over = true;
    Ok(Status::Done)
}

pub fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|(_, commands)| commands.iter())
}

pub fn find(word: &str) -> Option<&'static Command> {
    all().find(|command| command.aliases.iter().chain([&command.name]).any(|name| name.eq_ignore_ascii_case(word)))
}

pub fn unknown(word: &str) -> anyhow::Error {
    let begun =
        || all().map(|command| command.name).find(|name| word.len() > 1 && name.starts_with(&word.to_lowercase()));
    match closest(word, all().map(|command| command.name)).or_else(begun) {
        Some(meant) => anyhow!("there is no command \"{word}\": did you mean {meant}?"),
        None => anyhow!("there is no command \"{}\": type help for the list", clipped(word, 40)),
    }
}

/// The command that a line asks for, and what follows its name.
pub fn interpret(line: &str) -> Result<(&'static Command, &str)> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if let Some(command) = find(word) {
        if command.usage.is_empty() && !rest.trim().is_empty() {
            let advice =
                if command.name == "solve" { "; to change the puzzle, use new first, as in new 4" } else { "" };
            bail!("{0} takes nothing after it: type just {0}{advice}", command.name);
        }
        return Ok((command, rest.trim()));
    }
    let is_short = |word: &str| word.chars().count() <= 1;
    if line.parse::<Move>().is_ok()
        || (line.split([' ', '-', '>']).all(is_short) && line.chars().filter(|c| c.is_alphanumeric()).count() == 2)
    {
        return Ok((find("move").context("the table has no move")?, line));
    }
    if word.contains('(') || ["let", "for", "if", "while", "const"].contains(&word) {
        bail!("to run code, put rhai in front of it: rhai {}", clipped(line, 60));
    }
    if word == "hanoi" {
        bail!("you are inside hanoi already: leave out the word hanoi, or type quit to get back to the shell");
    }
    Err(unknown(word))
}

/// Reads what follows a command's name as the command line would.
pub fn parse<T: Args>(name: &str, text: &str) -> Result<T> {
    // On Windows a backslash is part of a path.
    let text = if std::path::MAIN_SEPARATOR == '\\' { text.replace('\\', "\\\\") } else { text.to_owned() };
    let words =
        shlex::split(&text).context("a quote is not closed: put a name with ' or spaces between double quotes")?;
    let words = words.into_iter().map(|word| match (word.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).into_os_string(),
        _ => word.into(),
    });
    arguments::parse(words).map_err(|reason| anyhow!("{reason} (see help {name})"))
}
