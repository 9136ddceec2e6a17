//! The commands that define, run, edit and check code.

use super::session::Session;
use crate::check::{Extent, Report, Settings, solver};
use crate::code::language::rhai::{self, Proxy};
use crate::code::language::starter_for;
use crate::code::solver::{Function, Solver, Source};
use crate::code::trace::Recording;
use crate::learn::game::Game;
use crate::puzzle::judge::Verdict;
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::system::files;
use crate::system::words::series;
use crate::ui::commands::check::{CheckArguments, is_standard_input};
use crate::ui::commands::run::{SolverOptions, open_solver};
use crate::ui::commands::shared::stepping;
use crate::ui::play::Reply;
use crate::ui::play::arguments::parse;
use crate::ui::status::Status;
use crate::ui::term::editor;
use crate::ui::view::{self, report::Headline, run::script_run};
use anyhow::{Result, anyhow, bail};
use std::path::PathBuf;

const MOST_PRINTS_SHOWN: usize = 200;
/// What reports call typed code, in place of a file's name.
const TYPED_CODE: &str = "your code";

#[derive(clap::Args)]
pub struct PromptRunArguments {
    /// The solver or program
    file: Option<PathBuf>,
    #[command(flatten)]
    options: SolverOptions,
}

#[derive(clap::Args)]
pub struct EditArguments {
    /// The solver or program
    file: Option<PathBuf>,
}

/// The functions as one script, with a blank line between them.
pub fn script_of(functions: &[Function]) -> String {
    let sources = functions
        .iter()
        .map(|function| format!("{}\n", function.source));
    sources.collect::<Vec<String>>().join("\n")
}

fn typed_functions(session: &Session) -> Result<Source> {
    if session.functions.is_empty() {
        bail!(
            "name a file, or first type a function, starting with: fn solve(n, from, to, via) {{"
        );
    }
    Ok(rhai::source(TYPED_CODE, &script_of(&session.functions)))
}

fn open_code(session: &Session, code: &str) -> Result<Proxy> {
    let cancel = &session.console.signals.cancel;
    let options = Settings::default().run_options(*session.playing.game.puzzle(), cancel);
    Proxy::open(rhai::source(TYPED_CODE, code), &options)
}

/// The options that give the present puzzle's rules, and nothing else of it.
fn present_rules(session: &Session) -> Result<PuzzleOptions> {
    let arguments = session.playing.game.puzzle().rules.arguments();
    Ok(PuzzleOptions::from_arguments(&arguments)?)
}

fn show_problem(session: &Session, report: &Report) -> Reply {
    let console = session.console;
    let message = report
        .problem()
        .map_or("", |problem| problem.message.as_str());
    console.print_prompt_error(&anyhow!("{message}"));
    console.print(&view::report::line_to_look_at(report, console.viewport()))?;
    Ok(Status::DoesNotPass)
}

fn show_prints(session: &Session, recording: &Recording) -> Result<()> {
    let prints = view::run::transcript(recording, false, MOST_PRINTS_SHOWN);
    Ok(session.console.print_all(prints)?)
}

/// Adds the functions in some code to the end of the session's, and gives them. None if the code cannot be read.
fn remember_functions(session: &mut Session, code: &str) -> Result<Option<Vec<Function>>> {
    let script = open_code(session, code)?;
    if !script.is_readable() {
        let (run, _) = script.evaluate(*session.playing.game.puzzle(), 0)?;
        let (report, _) = solver::report_errors(&script, run)?;
        show_problem(session, &report)?;
        return Ok(None);
    }
    let functions = script.profile().functions.clone();
    let is_replaced = |old: &Function| {
        functions
            .iter()
            .any(|new| new.name == old.name && new.parameters.len() == old.parameters.len())
    };
    session.functions.retain(|old| !is_replaced(old));
    session.functions.extend(functions.iter().cloned());
    Ok(Some(functions))
}

pub fn define(session: &mut Session, rest: &str) -> Reply {
    if rest.is_empty() {
        if session.functions.is_empty() {
            bail!("no function has been typed yet: see help rhai");
        }
        return session.print(&view::inert(typed_functions(session)?.text()));
    }
    let Some(functions) = remember_functions(session, &format!("fn {rest}"))? else {
        return Ok(Status::DoesNotPass);
    };
    let advice = if functions.iter().any(|function| function.name == "solve") {
        " Type run to try it, or check to have it judged."
    } else {
        ""
    };
    let signatures = series(functions.iter().map(Function::signature), "and");
    session.say(&format!("Defined {signatures}.{advice}"))
}

pub fn evaluate(session: &mut Session, code: &str) -> Reply {
    if code.is_empty() {
        bail!("put the code after the word rhai, as in: rhai move_disk(\"A\", \"C\")");
    }
    let Some(added) = remember_functions(session, code)? else {
        return Ok(Status::DoesNotPass);
    };
    let earlier = script_of(&session.functions[..session.functions.len() - added.len()]);
    let script = open_code(session, format!("{earlier}\n{code}").trim_start())?;
    let from_here = Puzzle {
        start: *session.playing.game.board(),
        ..*session.playing.game.puzzle()
    };
    let (run, value) = script.evaluate(from_here, session.playing.game.made())?;
    let (report, recording) = solver::report_errors(&script, run)?;
    show_prints(session, &recording)?;
    let verdict = report.outcome.verdict;
    if verdict != Verdict::Error && !recording.steps.is_empty() {
        for step in &recording.steps {
            session.playing.game.play(step.as_move()).map_err(|_| {
                anyhow!("the script's moves do not fit the board, which is a fault of hanoi")
            })?;
        }
        session.playing.draw_board()?;
    }
    match (verdict, value) {
        (Verdict::Error | Verdict::Illegal, _) => show_problem(session, &report),
        (_, Some(value)) => session.say(&value),
        (_, None) => Ok(Status::Done),
    }
}

/// Runs a file, or else the typed functions, or else the last file, on the present puzzle.
fn run_solver(session: &mut Session, command: &str, rest: &str) -> Result<(Report, Recording)> {
    let PromptRunArguments { mut file, options } = parse(command, rest)?;
    if file.is_none() && session.functions.is_empty() {
        file = session.solver_file.clone();
    }
    let puzzle = *session.playing.game.puzzle();
    // A program picks its own start and goal, unless the disks are scattered.
    let settings = options.settings(PuzzleOptions {
        start: puzzle.from.is_none().then_some(puzzle.start),
        goal: puzzle.scattered_goal(),
        ..present_rules(session)?
    });
    let run_options = settings.run_options(puzzle, &session.console.signals.cancel);
    let opened = match &file {
        Some(path) => open_solver(path, &run_options)?,
        None => Box::new(Proxy::open(typed_functions(session)?, &run_options)?),
    };
    if file.is_some() {
        session.solver_file = file;
    }
    solver::run(&*opened, puzzle, &settings)
}

pub fn run(session: &mut Session, rest: &str) -> Reply {
    let (report, recording) = run_solver(session, "run", rest)?;
    show_prints(session, &recording)?;
    session.print(&view::report::draw(&report, session.console.viewport()))?;
    session.print(&view::run::effort(&recording))?;
    if !recording.steps.is_empty() {
        if report.outcome.puzzle != *session.playing.game.puzzle() {
            session.playing.game = Game::new(report.outcome.puzzle);
        }
        session.playing.game.follow(script_run(&report, recording));
        session.say(
            "\nIts moves are now the plan, from the start: type step or play to go through them.",
        )?;
    }
    Ok(Status::of_work(report.passed()))
}

pub fn debug(session: &mut Session, rest: &str) -> Reply {
    let (report, recording) = run_solver(session, "debug", rest)?;
    stepping::from_the_start(&report, &script_run(&report, recording), session.console)?;
    session.print(&view::report::draw(&report, session.console.viewport()))?;
    Ok(Status::of_work(report.passed()))
}

pub fn edit(session: &mut Session, rest: &str) -> Reply {
    let EditArguments { file } = parse("edit", rest)?;
    let path = file
        .or(session.solver_file.clone())
        .unwrap_or("solver.rhai".into());
    if let Some(starter) = starter_for(&path) {
        files::create(&path, starter)?;
    }
    editor::open(&path)?;
    session.solver_file = Some(path.clone());
    let mut arguments: CheckArguments =
        parse("check", &session.playing.game.puzzle().rules.arguments())?;
    arguments.files.push(path);
    arguments.perform(session.console)
}

pub fn check(session: &mut Session, rest: &str) -> Reply {
    let arguments: CheckArguments = parse("check", rest)?;
    if arguments.files.iter().any(|path| is_standard_input(path)) {
        bail!("standard input is in use by this prompt: name a file");
    }
    if arguments.names_no_work() {
        check_typed_functions(session, arguments)
    } else {
        arguments.perform(session.console)
    }
}

fn check_typed_functions(session: &Session, mut arguments: CheckArguments) -> Reply {
    let disks = arguments.settings.puzzle.disks;
    let only_the_size = PuzzleOptions {
        disks,
        ..PuzzleOptions::default()
    };
    if arguments.settings.puzzle == only_the_size {
        arguments.settings.puzzle = PuzzleOptions {
            disks,
            ..present_rules(session)?
        };
    }
    let (settings, console) = (arguments.settings(), session.console);
    let run_options = settings.run_options(solver::first_case(&settings)?, &console.signals.cancel);
    let script = Proxy::open(typed_functions(session)?, &run_options)?;
    let report = solver::check(&script, &settings, Extent::FirstFailure, &|_| {})?;
    arguments.present(&report, Some(&script), &Headline::default(), console)
}
