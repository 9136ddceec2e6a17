//! The one table behind dispatch, help and completion, at the usual prompt and in the course.

use super::course::{CourseSession, handlers as course};
use super::session::Session;
use super::{calls, help, playing, scripting, storage};
use crate::puzzle::{Move, SizedOptions};
use crate::system::arguments;
use crate::system::words::{clipped, closest};
use crate::ui::commands::{Status, check::CheckArguments, shared::playback::Playback};
use InCourse::{OnTheBoard, Own};
use anyhow::{Context, Result, anyhow, bail};
use clap::Args;

pub type Reply = Result<Status>;
type CourseHandler = fn(&mut CourseSession, &mut Session, &str) -> Result<()>;

/// What may follow a command's name.
#[derive(Clone, Copy)]
pub enum ArgumentKind {
    Other,
    Pegs,
    Topic,
    Options(fn(clap::Command) -> clap::Command),
    FileAndOptions(fn(clap::Command) -> clap::Command),
}

pub struct PromptCommand {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub usage: &'static str,
    pub summary: &'static str,
    pub details: &'static str,
    pub takes: ArgumentKind,
    /// Enter alone does it again.
    pub repeats: bool,
    /// None for a command that only the course has.
    pub perform: Option<fn(&mut Session, &str) -> Reply>,
    pub in_course: InCourse,
}

#[derive(Clone, Copy)]
pub enum InCourse {
    Absent,
    /// As at the usual prompt, in the lessons that are played by hand.
    OnTheBoard,
    /// With a summary and a deed of its own.
    Own(&'static str, CourseHandler),
}

const PLAIN: PromptCommand = PromptCommand {
    name: "",
    aliases: &[],
    usage: "",
    summary: "",
    details: "",
    takes: ArgumentKind::Other,
    repeats: false,
    perform: None,
    in_course: InCourse::Absent,
};

#[rustfmt::skip]
pub const GROUPS: &[(&str, &[PromptCommand])] = &[
    ("Play", &[
        PromptCommand { name: "new", usage: "[N] [options]", summary: "start a fresh puzzle of N disks", perform: Some(playing::new),
            details: "Without N the size stays as it is. Try new 5, new 3 --rules cyclic, or new 6 --scramble.",
            takes: ArgumentKind::Options(SizedOptions::augment_args), ..PLAIN },
        PromptCommand { name: "move", aliases: &["m"], usage: "A C", summary: "move the top disk of one peg to another", perform: Some(playing::make_move),
            details: "Also m a c, A C, ac, 1 3, A->C and move disk 2 to B. A disk may never lie on a smaller one. A move off the plan drops the plan.",
            takes: ArgumentKind::Pegs, in_course: OnTheBoard, ..PLAIN },
        PromptCommand { name: "hint", summary: "what to aim for; ask again for the move", perform: Some(playing::hint),
            in_course: Own("a nudge; ask again for a bigger one", course::hint), ..PLAIN },
        PromptCommand { name: "undo", usage: "[K]", summary: "take back K moves", perform: Some(playing::undo),
            details: "They become the plan, so redo makes them again.", in_course: OnTheBoard, ..PLAIN },
        PromptCommand { name: "redo", usage: "[K]", summary: "make K undone moves again", perform: Some(playing::redo), in_course: OnTheBoard, ..PLAIN },
        PromptCommand { name: "reset", summary: "go back to the start", perform: Some(playing::reset),
            details: "The moves are kept as the plan.",
            in_course: Own("start this lesson again; a copy of your file is kept", course::reset), ..PLAIN },
        PromptCommand { name: "show", summary: "draw the board", perform: Some(playing::show),
            in_course: Own("read the lesson again", course::show), ..PLAIN },
        PromptCommand { name: "history", summary: "list the moves so far", perform: Some(playing::history), in_course: OnTheBoard, ..PLAIN },
    ]),
    ("Watch", &[
        PromptCommand { name: "solve", summary: "plan the shortest way from here, moving nothing", perform: Some(playing::solve), ..PLAIN },
        PromptCommand { name: "step", usage: "[K]", summary: "make the next K moves of the plan", perform: Some(playing::step),
            details: "With no plan it takes the shortest way. Enter alone repeats it.", repeats: true, ..PLAIN },
        PromptCommand { name: "play", usage: "[options]", summary: "animate the rest of the plan", perform: Some(playing::play),
            details: "Space pauses, the arrows step both ways, + and - change the speed, and q leaves the game where it stands.",
            takes: ArgumentKind::Options(Playback::augment_args), ..PLAIN },
        PromptCommand { name: "goto", usage: "K", summary: "jump to the position after move K", perform: Some(playing::goto),
            details: "It is instant at any size: try new 64, then goto 10^18.", ..PLAIN },
        PromptCommand { name: "stack", summary: "the calls behind the next move", perform: Some(calls::stack),
            details: "Each row is a call that has begun and not yet returned. After run, they are your solver's calls.", ..PLAIN },
        PromptCommand { name: "tree", summary: "all the calls, opened at the next move", perform: Some(calls::tree),
            in_course: Own("see all your solver's calls at once", course::tree), ..PLAIN },
        PromptCommand { name: "next", usage: "[back]", summary: "step over a whole call", perform: Some(calls::next),
            details: "From the start, three of them show the idea: the smaller tower, the largest disk, the smaller tower.", repeats: true,
            in_course: Own("go on, once you have passed (or just press Enter)", course::next), ..PLAIN },
        PromptCommand { name: "out", usage: "[back]", summary: "finish the innermost call", perform: Some(calls::out),
            details: "That is the last row of stack. With back, it returns to where that call began.", repeats: true, ..PLAIN },
    ]),
    ("Program", &[
        PromptCommand { name: "fn", usage: "...", summary: "define a rhai function, over several lines", perform: Some(scripting::define),
            details: "It ends at its closing brace, and Ctrl-C drops it. Functions are remembered; fn alone lists them. See help rhai.", ..PLAIN },
        PromptCommand { name: "rhai", usage: "CODE", summary: "run code on the present board", perform: Some(scripting::evaluate),
            details: help::RHAI, ..PLAIN },
        PromptCommand { name: "run", usage: "[FILE]", summary: "run a solver; its moves become the plan", perform: Some(scripting::run),
            details: "It starts from the puzzle's first position. With no file it uses the functions typed here.",
            takes: ArgumentKind::FileAndOptions(scripting::PromptRunArguments::augment_args), ..PLAIN },
        PromptCommand { name: "debug", usage: "[FILE]", summary: "step through a solver's calls and returns", perform: Some(scripting::debug),
            details: "The arrows step both ways, n goes over a call, o out of it, m to the next move, f to the fault, and q leaves.",
            takes: ArgumentKind::FileAndOptions(scripting::PromptRunArguments::augment_args),
            in_course: Own("step through your code, call by call", course::debug), ..PLAIN },
        PromptCommand { name: "edit", usage: "[FILE]", summary: "open a solver in your editor, and then check it", perform: Some(scripting::edit),
            details: "With no file it is the last one that was run or edited, or solver.rhai. A new .rhai or .py file gets a starter. EDITOR picks the editor.",
            takes: ArgumentKind::FileAndOptions(scripting::EditArguments::augment_args),
            in_course: Own("open your file in your editor, and then check it", course::edit), ..PLAIN },
        PromptCommand { name: "check", usage: "[FILE] [options]", summary: "judge a solver or a move list", perform: Some(scripting::check),
            details: "It works as hanoi check does. With no file it checks the functions typed here, under the present puzzle's rules.",
            takes: ArgumentKind::FileAndOptions(CheckArguments::augment_args),
            in_course: Own("check your file now", course::check), ..PLAIN },
    ]),
    ("Other", &[
        PromptCommand { name: "learn", usage: "[DIR]", summary: "take the course, from playing to writing recursion", perform: Some(learn),
            details: "Your files and your progress are kept in DIR, or else in hanoi-course. Your game here is kept too.",
            takes: ArgumentKind::FileAndOptions(PromptLearnArguments::augment_args), ..PLAIN },
        PromptCommand { name: "save", usage: "FILE", summary: "write the game; to FILE.rhai, the typed functions", perform: Some(storage::save),
            details: "A saved game is a move list that check also accepts.",
            takes: ArgumentKind::FileAndOptions(storage::SaveArguments::augment_args), ..PLAIN },
        PromptCommand { name: "load", usage: "FILE", summary: "open a saved game or a move list", perform: Some(storage::load),
            details: "If it cannot be read, the present game is kept.",
            takes: ArgumentKind::FileAndOptions(storage::LoadArguments::augment_args), ..PLAIN },
        PromptCommand { name: "help", aliases: &["?"], usage: "[COMMAND]", summary: "explain a command; help rhai for the language", perform: Some(help::help), takes: ArgumentKind::Topic,
            in_course: Own("this list; with rhai or python, what your code can use", course::help), ..PLAIN },
        PromptCommand { name: "quit", aliases: &["exit", "q"], summary: "leave (or press Ctrl-D)", perform: Some(quit),
            in_course: Own("leave; your place is kept", course::quit), ..PLAIN },
    ]),
    ("Course", &[
        PromptCommand { name: "watch", aliases: &["run", "play"], in_course: Own("see your moves played, with the calls behind them", course::watch), ..PLAIN },
        PromptCommand { name: "more", in_course: Own("the whole of a report that did not fit", course::more), ..PLAIN },
        PromptCommand { name: "solution", in_course: Own("see the worked solution", course::solution), ..PLAIN },
        PromptCommand { name: "skip", in_course: Own("leave this lesson for later", course::skip), ..PLAIN },
        PromptCommand { name: "list", in_course: Own("see all the lessons", course::list), ..PLAIN },
        PromptCommand { name: "lesson", usage: "NAME", in_course: Own("go to a lesson, by its name or its number", course::lesson), ..PLAIN },
    ]),
];

#[derive(Args)]
struct PromptLearnArguments {
    /// The folder for the course
    #[arg(value_name = "DIR")]
    folder: Option<std::path::PathBuf>,
    /// The language to write in
    #[arg(long, ignore_case = true)]
    language: Option<crate::learn::course::CourseLanguage>,
}

fn learn(session: &mut Session, rest: &str) -> Reply {
    let PromptLearnArguments { folder, language } = parse("learn", rest)?;
    session.course = Some(crate::ui::commands::learn::open(
        folder.as_deref(),
        language,
        session.console,
    )?);
    Ok(Status::Done)
}

fn quit(session: &mut Session, _: &str) -> Reply {
    session.is_over = true;
    Ok(Status::Done)
}

impl PromptCommand {
    pub fn answers_to(&self, word: &str) -> bool {
        self.aliases
            .iter()
            .chain([&self.name])
            .any(|name| name.eq_ignore_ascii_case(word))
    }

    pub fn perform(&self, session: &mut Session, rest: &str) -> Reply {
        self.perform.ok_or_else(|| unknown(self.name))?(session, rest)
    }
}

/// Those of the usual prompt.
pub fn all() -> impl Iterator<Item = &'static PromptCommand> {
    GROUPS
        .iter()
        .flat_map(|(_, commands)| commands.iter())
        .filter(|command| command.perform.is_some())
}

pub fn of_course() -> impl Iterator<Item = &'static PromptCommand> {
    let table = GROUPS.iter().flat_map(|(_, commands)| commands.iter());
    table.filter(|command| !matches!(command.in_course, InCourse::Absent))
}

pub fn find(word: &str) -> Option<&'static PromptCommand> {
    all().find(|command| command.answers_to(word))
}

pub fn unknown(word: &str) -> anyhow::Error {
    let begun = || {
        all()
            .map(|command| command.name)
            .find(|name| word.len() > 1 && name.starts_with(&word.to_lowercase()))
    };
    match closest(word, all().map(|command| command.name)).or_else(begun) {
        Some(meant) => anyhow!("there is no command \"{word}\": did you mean {meant}?"),
        None => anyhow!(
            "there is no command \"{}\": type help for the list",
            clipped(word, 40)
        ),
    }
}

/// The command that a line asks for, and what follows its name.
pub fn interpret(line: &str) -> Result<(&'static PromptCommand, &str)> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    if let Some(command) = find(word) {
        if command.usage.is_empty() && !rest.trim().is_empty() {
            let advice = if command.name == "solve" {
                "; to change the puzzle, use new first, as in new 4"
            } else {
                ""
            };
            bail!(
                "{0} takes nothing after it: type just {0}{advice}",
                command.name
            );
        }
        return Ok((command, rest.trim()));
    }
    let is_short = |word: &str| word.chars().count() <= 1;
    if line.parse::<Move>().is_ok()
        || word == "disk"
        || (line.split([' ', '-', '>']).all(is_short)
            && line.chars().filter(|c| c.is_alphanumeric()).count() == 2)
    {
        return Ok((find("move").context("the table has no move")?, line));
    }
    if ["def", "import", "function", "void"].contains(&word) {
        bail!(
            "only rhai can be typed here, as in fn solve(n, from, to, via) {{. Another language goes in a file: type edit solver.py, or learn --language python"
        );
    }
    if word.contains('(') || ["let", "for", "if", "while", "const"].contains(&word) {
        bail!(
            "to run code, put rhai in front of it: rhai {}",
            clipped(line, 60)
        );
    }
    if word == "hanoi" {
        bail!(
            "you are inside hanoi already: leave out the word hanoi, or type quit to get back to the shell"
        );
    }
    Err(unknown(word))
}

/// Reads what follows a command's name as the command line would.
pub fn parse<T: Args>(name: &str, text: &str) -> Result<T> {
    // On Windows a backslash is part of a path.
    let text = if std::path::MAIN_SEPARATOR == '\\' {
        text.replace('\\', "\\\\")
    } else {
        text.to_owned()
    };
    let words = shlex::split(&text)
        .context("a quote is not closed: put a name with ' or spaces between double quotes")?;
    let words =
        words.into_iter().map(
            |word| match (word.strip_prefix("~/"), std::env::home_dir()) {
                (Some(rest), Some(home)) => home.join(rest).into_os_string(),
                _ => word.into(),
            },
        );
    arguments::parse(words).map_err(|reason| anyhow!("{reason} (see help {name})"))
}
