//! The prompt's commands in one table, from which dispatch, completion and `help` all work.

use super::arguments::parse;
use super::introduction::{self, command_row};
use super::session::{Reply, Session};
use super::{calls, playing, scripting, storage};
use crate::learn::course::CourseLanguage;
use crate::puzzle::SizedOptions;
use crate::system::arguments;
use crate::system::words::{clipped, closest};
use crate::ui::commands::shared::playback::Playback;
use crate::ui::commands::{self, Status, check::CheckArguments};
use crate::ui::view::{Tone, paint};
use ArgumentKind::{FileAndOptions, Options, Pegs, Topic};
use anyhow::anyhow;
use clap::Args;
use std::path::PathBuf;

pub struct PromptCommand {
    pub name: &'static str,
    aliases: &'static [&'static str],
    /// Empty if nothing may follow the name.
    pub usage: &'static str,
    summary: &'static str,
    details: &'static str,
    pub takes: ArgumentKind,
    pub enter_repeats: bool,
    /// Gets the text that follows the name.
    pub perform: fn(&mut Session, &str) -> Reply,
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
    perform: |_, _| Ok(Status::Done),
};

#[rustfmt::skip]
const GROUPS: &[(&str, &[PromptCommand])] = &[
    ("Play", &[
        PromptCommand { name: "new", usage: "[N] [options]", summary: "start a fresh puzzle of N disks", perform: playing::new,
            details: "Without N the size stays as it is. Try new 5, new 3 --rules cyclic, or new 6 --scramble.",
            takes: Options(SizedOptions::augment_args), ..DEFAULTS },
        PromptCommand { name: "move", aliases: &["m"], usage: "A C", summary: "move the top disk of one peg to another", perform: playing::make_move,
            details: "Also m a c, A C, ac, 1 3, A->C and move disk 2 to B. A disk may never lie on a smaller one. A move off the plan drops the plan.",
            takes: Pegs, ..DEFAULTS },
        PromptCommand { name: "hint", summary: "what to aim for; ask again for the move", perform: playing::hint, ..DEFAULTS },
        PromptCommand { name: "undo", usage: "[K]", summary: "take back K moves", perform: playing::undo,
            details: "They become the plan, so redo makes them again.", ..DEFAULTS },
        PromptCommand { name: "redo", usage: "[K]", summary: "make K undone moves again", perform: playing::redo, ..DEFAULTS },
        PromptCommand { name: "reset", summary: "go back to the start", perform: playing::reset,
            details: "The moves are kept as the plan.", ..DEFAULTS },
        PromptCommand { name: "show", summary: "draw the board", perform: playing::show, ..DEFAULTS },
        PromptCommand { name: "history", summary: "list the moves so far", perform: playing::history, ..DEFAULTS },
    ]),
    ("Watch", &[
        PromptCommand { name: "solve", summary: "plan the shortest way from here, moving nothing", perform: playing::solve, ..DEFAULTS },
        PromptCommand { name: "step", usage: "[K]", summary: "make the next K moves of the plan", perform: playing::step,
            details: "With no plan it takes the shortest way. Enter alone repeats it.", enter_repeats: true, ..DEFAULTS },
        PromptCommand { name: "play", usage: "[options]", summary: "animate the rest of the plan", perform: playing::play,
            details: "Space pauses, the arrows step both ways, + and - change the speed, and q leaves the game where it stands.",
            takes: Options(Playback::augment_args), ..DEFAULTS },
        PromptCommand { name: "goto", usage: "K", summary: "jump to the position after move K", perform: playing::goto,
            details: "It is instant at any size: try new 64, then goto 10^18.", ..DEFAULTS },
        PromptCommand { name: "stack", summary: "the calls behind the next move", perform: calls::stack,
            details: "Each row is a call that has begun and not yet returned. After run, they are your solver's calls.", ..DEFAULTS },
        PromptCommand { name: "tree", summary: "all the calls, opened at the next move", perform: calls::tree, ..DEFAULTS },
        PromptCommand { name: "next", usage: "[back]", summary: "step over a whole call", perform: calls::next,
            details: "From the start, three of them show the idea: the smaller tower, the largest disk, the smaller tower.", enter_repeats: true, ..DEFAULTS },
        PromptCommand { name: "out", usage: "[back]", summary: "finish the innermost call", perform: calls::out,
            details: "That is the last row of stack. With back, it returns to where that call began.", enter_repeats: true, ..DEFAULTS },
    ]),
    ("Program", &[
        PromptCommand { name: "fn", usage: "...", summary: "define a rhai function, over several lines", perform: scripting::define,
            details: "It ends at its closing brace, and Ctrl-C drops it. Functions are remembered; fn alone lists them. See help rhai.", ..DEFAULTS },
        PromptCommand { name: "rhai", usage: "CODE", summary: "run code on the present board", perform: scripting::evaluate,
            details: introduction::RHAI, ..DEFAULTS },
        PromptCommand { name: "run", usage: "[FILE]", summary: "run a solver; its moves become the plan", perform: scripting::run,
            details: "It starts from the puzzle's first position. With no file it uses the functions typed here.",
            takes: FileAndOptions(scripting::PromptRunArguments::augment_args), ..DEFAULTS },
        PromptCommand { name: "debug", usage: "[FILE]", summary: "step through a solver's calls and returns", perform: scripting::debug,
            details: "The arrows step both ways, n goes over a call, o out of it, m to the next move, f to the fault, and q leaves.",
            takes: FileAndOptions(scripting::PromptRunArguments::augment_args), ..DEFAULTS },
        PromptCommand { name: "edit", usage: "[FILE]", summary: "open a solver in your editor, and then check it", perform: scripting::edit,
            details: "With no file it is the last one that was run or edited, or solver.rhai. A new .rhai or .py file gets a starter. EDITOR picks the editor.",
            takes: FileAndOptions(scripting::EditArguments::augment_args), ..DEFAULTS },
        PromptCommand { name: "check", usage: "[FILE] [options]", summary: "judge a solver or a move list", perform: scripting::check,
            details: "It works as hanoi check does. With no file it checks the functions typed here, under the present puzzle's rules.",
            takes: FileAndOptions(CheckArguments::augment_args), ..DEFAULTS },
    ]),
    ("Other", &[
        PromptCommand { name: "learn", usage: "[DIR]", summary: "take the course, from playing to writing recursion", perform: learn,
            details: "Your files and your progress are kept in DIR, or else in hanoi-course. Your game here is kept too.",
            takes: FileAndOptions(PromptLearnArguments::augment_args), ..DEFAULTS },
        PromptCommand { name: "save", usage: "FILE", summary: "write the game; to FILE.rhai, the typed functions", perform: storage::save,
            details: "A saved game is a move list that check also accepts.",
            takes: FileAndOptions(storage::SaveArguments::augment_args), ..DEFAULTS },
        PromptCommand { name: "load", usage: "FILE", summary: "open a saved game or a move list", perform: storage::load,
            details: "If it cannot be read, the present game is kept.",
            takes: FileAndOptions(storage::LoadArguments::augment_args), ..DEFAULTS },
        PromptCommand { name: "help", aliases: &["?"], usage: "[COMMAND]", summary: "explain a command; help rhai for the language", perform: help, takes: Topic, ..DEFAULTS },
        PromptCommand { name: "quit", aliases: &["exit", "q"], summary: "leave (or press Ctrl-D)", perform: quit, ..DEFAULTS },
    ]),
];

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
    fn synopsis(&self) -> String {
        format!("{} {}", self.name, self.usage)
            .trim_end()
            .to_owned()
    }
}

fn help(session: &mut Session, topic: &str) -> Reply {
    if topic.is_empty() {
        return session.print(&list_of_commands());
    }
    let command = find(topic).ok_or_else(|| unknown(topic))?;
    let synopsis = paint(Tone::Command, command.synopsis());
    session.print(&format!("{synopsis}: {}\n", command.summary))?;
    if !command.details.is_empty() {
        session.say(command.details)?;
    }
    if let Options(add_options) | FileAndOptions(add_options) = command.takes {
        let options = arguments::grammar(add_options)
            .help_template("\n{all-args}")
            .max_term_width(100)
            .render_help();
        session.print(&options.ansi().to_string())?;
    }
    Ok(Status::Done)
}

fn list_of_commands() -> String {
    let mut list = String::new();
    for (title, commands) in GROUPS {
        list += &format!("{}\n", paint(Tone::Strong, title));
        for command in *commands {
            list += &command_row(&command.synopsis(), 23, command.summary);
        }
    }
    list
}

#[derive(Args)]
struct PromptLearnArguments {
    /// The folder for the course
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The language to write in
    #[arg(long, ignore_case = true)]
    language: Option<CourseLanguage>,
}

fn learn(session: &mut Session, rest: &str) -> Reply {
    let PromptLearnArguments { folder, language } = parse("learn", rest)?;
    let course = commands::learn::open(folder.as_deref(), language, session.console)?;
    session.opened_course = Some(course);
    Ok(Status::Done)
}

fn quit(session: &mut Session, _: &str) -> Reply {
    session.is_over = true;
    Ok(Status::Done)
}
