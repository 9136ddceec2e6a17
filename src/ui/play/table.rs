//! The prompt's commands in one table, from which dispatch, completion and `help` all work.

use super::introduction::{self, command_row};
use super::session::{GameSession, Reply};
use super::{calls, playing};
use crate::puzzle::SizedOptions;
use crate::system::arguments;
use crate::system::words::{clipped, closest};
use crate::ui::status::Status;
use crate::ui::view::{Tone, paint};
use ArgumentKind::{FileAndOptions, Options, Pegs, Topic};
use Handler::{FrontEnd, OnTheGame};
use anyhow::anyhow;
use clap::Args;

pub struct PromptCommand {
    pub name: &'static str,
    aliases: &'static [&'static str],
    /// Empty if nothing may follow the name.
    pub usage: &'static str,
    summary: &'static str,
    details: &'static str,
    /// A front end may add to this, for the commands that it handles.
    pub takes: ArgumentKind,
    pub enter_repeats: bool,
    pub handler: Handler,
}

/// Gets the text that follows the name.
pub type GameHandler = fn(&mut GameSession, &str) -> Reply;

#[derive(Clone, Copy)]
pub enum Handler {
    OnTheGame(GameHandler),
    FrontEnd(FrontEndCommand),
}

/// These need more than a game and a screen, so the terminal and the site each handle them in their own way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrontEndCommand {
    Play,
    Define,
    Evaluate,
    Run,
    Debug,
    Edit,
    Check,
    Learn,
    Save,
    Load,
    Help,
    Quit,
}

/// What may follow a command's name, as far as completion and `help` care.
#[derive(Clone, Copy)]
pub enum ArgumentKind {
    Other,
    Pegs,
    Topic,
    Options(AddOptions),
    FileAndOptions(AddOptions),
}

pub type AddOptions = fn(clap::Command) -> clap::Command;

const DEFAULTS: PromptCommand = PromptCommand {
    name: "",
    aliases: &[],
    usage: "",
    summary: "",
    details: "",
    takes: ArgumentKind::Other,
    enter_repeats: false,
    handler: OnTheGame(|_, _| Ok(Status::Done)),
};

#[rustfmt::skip]
const GROUPS: &[(&str, &[PromptCommand])] = &[
    ("Play", &[
        PromptCommand { name: "new", usage: "[N] [options]", summary: "start a fresh puzzle of N disks", handler: OnTheGame(playing::new),
            details: "Without N the size stays as it is. Try new 5, new 3 --rules cyclic, or new 6 --scramble.",
            takes: Options(SizedOptions::augment_args), ..DEFAULTS },
        PromptCommand { name: "move", aliases: &["m"], usage: "A C", summary: "move the top disk of one peg to another", handler: OnTheGame(playing::make_move),
            details: "Also m a c, A C, ac, 1 3, A->C and move disk 2 to B. A disk may never lie on a smaller one. A move off the plan drops the plan.",
            takes: Pegs, ..DEFAULTS },
        PromptCommand { name: "hint", summary: "what to aim for; ask again for the move", handler: OnTheGame(playing::hint), ..DEFAULTS },
        PromptCommand { name: "undo", usage: "[K]", summary: "take back K moves", handler: OnTheGame(playing::undo),
            details: "They become the plan, so redo makes them again.", ..DEFAULTS },
        PromptCommand { name: "redo", usage: "[K]", summary: "make K undone moves again", handler: OnTheGame(playing::redo), ..DEFAULTS },
        PromptCommand { name: "reset", summary: "go back to the start", handler: OnTheGame(playing::reset),
            details: "The moves are kept as the plan.", ..DEFAULTS },
        PromptCommand { name: "show", summary: "draw the board", handler: OnTheGame(playing::show), ..DEFAULTS },
        PromptCommand { name: "history", summary: "list the moves so far", handler: OnTheGame(playing::history), ..DEFAULTS },
    ]),
    ("Watch", &[
        PromptCommand { name: "solve", summary: "plan the shortest way from here, moving nothing", handler: OnTheGame(playing::solve), ..DEFAULTS },
        PromptCommand { name: "step", usage: "[K]", summary: "make the next K moves of the plan", handler: OnTheGame(playing::step),
            details: "With no plan it takes the shortest way. Enter alone repeats it.", enter_repeats: true, ..DEFAULTS },
        PromptCommand { name: "play", usage: "[options]", summary: "animate the rest of the plan", handler: FrontEnd(FrontEndCommand::Play),
            details: "Space pauses, the arrows step both ways, + and - change the speed, and q leaves the game where it stands.", ..DEFAULTS },
        PromptCommand { name: "goto", usage: "K", summary: "jump to the position after move K", handler: OnTheGame(playing::goto),
            details: "It is instant at any size: try new 64, then goto 10^18.", ..DEFAULTS },
        PromptCommand { name: "stack", summary: "the calls behind the next move", handler: OnTheGame(calls::stack),
            details: "Each row is a call that has begun and not yet returned. After run, they are your solver's calls.", ..DEFAULTS },
        PromptCommand { name: "tree", summary: "all the calls, opened at the next move", handler: OnTheGame(calls::tree), ..DEFAULTS },
        PromptCommand { name: "next", usage: "[back]", summary: "step over a whole call", handler: OnTheGame(calls::next),
            details: "From the start, three of them show the idea: the smaller tower, the largest disk, the smaller tower.", enter_repeats: true, ..DEFAULTS },
        PromptCommand { name: "out", usage: "[back]", summary: "finish the innermost call", handler: OnTheGame(calls::out),
            details: "That is the last row of stack. With back, it returns to where that call began.", enter_repeats: true, ..DEFAULTS },
    ]),
    ("Program", &[
        PromptCommand { name: "fn", usage: "...", summary: "define a rhai function, over several lines", handler: FrontEnd(FrontEndCommand::Define),
            details: "It ends at its closing brace, and Ctrl-C drops it. Functions are remembered; fn alone lists them. See help rhai.", ..DEFAULTS },
        PromptCommand { name: "rhai", usage: "CODE", summary: "run code on the present board", handler: FrontEnd(FrontEndCommand::Evaluate),
            details: introduction::RHAI, ..DEFAULTS },
        PromptCommand { name: "run", usage: "[FILE]", summary: "run a solver; its moves become the plan", handler: FrontEnd(FrontEndCommand::Run),
            details: "It starts from the puzzle's first position. With no file it uses the functions typed here.", ..DEFAULTS },
        PromptCommand { name: "debug", usage: "[FILE]", summary: "step through a solver's calls and returns", handler: FrontEnd(FrontEndCommand::Debug),
            details: "The arrows step both ways, n goes over a call, o out of it, m to the next move, f to the fault, and q leaves.", ..DEFAULTS },
        PromptCommand { name: "edit", usage: "[FILE]", summary: "open a solver in your editor, and then check it", handler: FrontEnd(FrontEndCommand::Edit),
            details: "With no file it is the last one that was run or edited, or solver.rhai. A new .rhai or .py file gets a starter. EDITOR picks the editor.", ..DEFAULTS },
        PromptCommand { name: "check", usage: "[FILE] [options]", summary: "judge a solver or a move list", handler: FrontEnd(FrontEndCommand::Check),
            details: "It works as hanoi check does. With no file it checks the functions typed here, under the present puzzle's rules.", ..DEFAULTS },
    ]),
    ("Other", &[
        PromptCommand { name: "learn", usage: "[DIR]", summary: "take the course, from playing to writing recursion", handler: FrontEnd(FrontEndCommand::Learn),
            details: "Your files and your progress are kept in DIR, or else in hanoi-course. Your game here is kept too.", ..DEFAULTS },
        PromptCommand { name: "save", usage: "FILE", summary: "write the game; to FILE.rhai, the typed functions", handler: FrontEnd(FrontEndCommand::Save),
            details: "A saved game is a move list that check also accepts.", ..DEFAULTS },
        PromptCommand { name: "load", usage: "FILE", summary: "open a saved game or a move list", handler: FrontEnd(FrontEndCommand::Load),
            details: "If it cannot be read, the present game is kept.", ..DEFAULTS },
        PromptCommand { name: "help", aliases: &["?"], usage: "[COMMAND]", summary: "explain a command; help rhai for the language", handler: FrontEnd(FrontEndCommand::Help), takes: Topic, ..DEFAULTS },
        PromptCommand { name: "quit", aliases: &["exit", "q"], summary: "leave (or press Ctrl-D)", handler: FrontEnd(FrontEndCommand::Quit), ..DEFAULTS },
    ]),
];

pub fn named(word: &str) -> anyhow::Result<&'static PromptCommand> {
    find(word).ok_or_else(|| unknown(word))
}

fn all() -> impl Iterator<Item = &'static PromptCommand> {
    GROUPS.iter().flat_map(|(_, commands)| commands.iter())
}

pub fn names() -> impl Iterator<Item = &'static str> {
    all().map(|command| command.name)
}

pub fn find(word: &str) -> Option<&'static PromptCommand> {
    let is_word = |name: &&str| name.eq_ignore_ascii_case(word);
    all().find(|command| is_word(&command.name) || command.aliases.iter().any(is_word))
}

/// The error for a word that is no command, with a guess at what was meant.
pub fn unknown(word: &str) -> anyhow::Error {
    let is_begun = |name: &&str| word.len() > 1 && name.starts_with(&word.to_lowercase());
    match closest(word, names()).or_else(|| names().find(is_begun)) {
        Some(meant) => anyhow!("there is no command \"{word}\": did you mean {meant}?"),
        None => anyhow!(
            "there is no command \"{}\": type help for the list",
            clipped(word, 40)
        ),
    }
}

impl PromptCommand {
    pub fn heading(&self) -> String {
        format!(
            "{}: {}\n",
            paint(Tone::Command, self.synopsis()),
            self.summary
        )
    }

    fn synopsis(&self) -> String {
        format!("{} {}", self.name, self.usage)
            .trim_end()
            .to_owned()
    }
}

pub fn explain(session: &GameSession, command: &PromptCommand, takes: ArgumentKind) -> Reply {
    session.print(&command.heading())?;
    if !command.details.is_empty() {
        session.say(command.details)?;
    }
    if let Options(add_options) | FileAndOptions(add_options) = takes {
        let options = arguments::grammar(add_options)
            .help_template("\n{all-args}")
            .max_term_width(100)
            .render_help();
        session.print(&options.ansi().to_string())?;
    }
    Ok(Status::Done)
}

pub fn list_of_commands(is_offered: impl Fn(&PromptCommand) -> bool) -> String {
    let mut list = String::new();
    for (title, commands) in GROUPS {
        let offered = commands.iter().filter(|command| is_offered(command));
        let rows = String::from_iter(
            offered.map(|command| command_row(&command.synopsis(), 23, command.summary)),
        );
        if !rows.is_empty() {
            list += &format!("{}\n{rows}", paint(Tone::Strong, title));
        }
    }
    list
}
