//! The commands that define and run rhai code.

use super::session::Session;
use super::table::{Reply, parse};
use crate::check::solver;
use crate::check::{Extent, Report, Settings};
use crate::code::language::rhai::{self, Proxy};
use crate::code::language::starter_for;
use crate::code::solver::{Function, Solver, Source};
use crate::code::trace::Recording;
use crate::learn::game::Game;
use crate::puzzle::judge::Verdict;
use crate::puzzle::{Puzzle, PuzzleOptions};
use crate::system::files;
use crate::system::words::series;
use crate::ui::commands::run::{SolverOptions, open_solver, script_run};
use crate::ui::commands::{Status, check::CheckArguments, shared::stepping};
use crate::ui::term::editor;
use crate::ui::view;
use anyhow::{Result, anyhow, bail};
use std::path::PathBuf;

const MOST_PRINTS_SHOWN: usize = 200;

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

/// Whether an entry is rhai code that waits for a closing bracket.
pub fn is_unfinished(entry: &str) -> bool {
    let (word, code) = entry
        .trim_start()
        .split_once(char::is_whitespace)
        .unwrap_or_default();
    if !matches!(word, "fn" | "rhai") || code.trim().is_empty() {
        return false;
    }
    let (mut depth, mut has_body, mut rest) = (0, word == "rhai", code);
    while let Some(character) = rest.chars().next() {
        let after = &rest[character.len_utf8()..];
        rest = match character {
            '/' if after.starts_with('/') => after.split_once('\n').unwrap_or_default().1,
            '/' if after.starts_with('*') => after.split_once("*/").unwrap_or_default().1,
            '"' | '\'' | '`' => after_quoted(after, character),
            _ => after,
        };
        // Only braces count, so that a forgotten ) is reported instead of waited for.
        depth += i32::from(character == '{') - i32::from(character == '}');
        has_body |= character == '{';
    }
    depth > 0 || (!has_body && !code.contains('\n') && code.trim_end().ends_with(')'))
}

fn after_quoted(text: &str, quote: char) -> &str {
    let mut escaped = false;
    let ends = |character: char| {
        let ends = !escaped && (character == quote || (character == '\n' && quote != '`'));
        escaped = !escaped && character == '\\';
        ends
    };
    text.split_once(ends).unwrap_or_default().1
}

pub fn joined<'a>(functions: impl IntoIterator<Item = &'a Function>) -> String {
    functions
        .into_iter()
        .map(|function| format!("{}\n", function.source))
        .collect::<Vec<String>>()
        .join("\n")
}

fn typed_functions(session: &Session) -> Result<Source> {
    if session.functions.is_empty() {
        bail!(
            "name a file, or first type a function, starting with: fn solve(n, from, to, via) {{"
        );
    }
    Ok(rhai::source("your code", &joined(&session.functions)))
}

fn open(session: &Session, code: &str) -> Result<Proxy> {
    let settings = Settings::default();
    Proxy::open(
        rhai::source("your code", code),
        &settings.run_options(*session.game.puzzle(), &session.console.signals.cancel),
    )
}

fn show_problem(session: &Session, report: &Report) -> Reply {
    session.console.print_prompt_error(&anyhow!(
        "{}",
        report
            .problem()
            .map(|problem| problem.message.as_str())
            .unwrap_or_default()
    ));
    session.console.print(&view::report::line_to_look_at(
        report,
        session.console.look(),
    ))?;
    Ok(Status::DoesNotPass)
}

/// Remembers the functions in some code and gives them, or shows why it cannot be read.
fn learn(session: &mut Session, code: &str) -> Result<Option<Vec<Function>>> {
    let script = open(session, code)?;
    if !script.is_readable() {
        return show_problem(
            session,
            &solver::report_errors(&script, script.evaluate(*session.game.puzzle(), 0)?.0)?.0,
        )
        .map(|_| None);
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
        session.console.print(&view::inert(
            typed_functions(session)
                .map_err(|_| anyhow!("no function has been typed yet: see help rhai"))?
                .text(),
        ))?;
        return Ok(Status::Done);
    }
    let Some(functions) = learn(session, &format!("fn {rest}"))? else {
        return Ok(Status::DoesNotPass);
    };
    let advice = if functions.iter().any(|function| function.name == "solve") {
        " Type run to try it, or check to have it judged."
    } else {
        ""
    };
    session.say(&format!(
        "Defined {}.{advice}",
        series(functions.iter().map(Function::signature), "and")
    ))
}

pub fn evaluate(session: &mut Session, code: &str) -> Reply {
    if code.is_empty() {
        bail!("put the code after the word rhai, as in: rhai move_disk(\"A\", \"C\")");
    }
    let Some(own) = learn(session, code)? else {
        return Ok(Status::DoesNotPass);
    };
    let earlier = &session.functions[..session.functions.len() - own.len()];
    let script = open(session, format!("{}\n{code}", joined(earlier)).trim_start())?;
    let present = Puzzle {
        start: *session.game.board(),
        ..*session.game.puzzle()
    };
    let (run, value) = script.evaluate(present, session.game.made())?;
    let (report, recording) = solver::report_errors(&script, run)?;
    session
        .console
        .print_all(view::run::transcript(&recording, false, MOST_PRINTS_SHOWN))?;
    let verdict = report.outcome.verdict;
    if verdict != Verdict::Error && !recording.steps.is_empty() {
        for step in &recording.steps {
            session.game.play(step.as_move()).map_err(|_| {
                anyhow!("the script's moves do not fit the board, which is a fault of hanoi")
            })?;
        }
        session.draw()?;
    }
    match value {
        _ if matches!(verdict, Verdict::Error | Verdict::Illegal) => show_problem(session, &report),
        Some(value) => session.say(&value),
        _ => Ok(Status::Done),
    }
}

/// Runs a file, or else the typed functions, or else the last file, on the present puzzle.
fn run_solver(session: &mut Session, command: &str, rest: &str) -> Result<(Report, Recording)> {
    let arguments: PromptRunArguments = parse(command, rest)?;
    let (console, puzzle) = (session.console, *session.game.puzzle());
    // A program picks its own start and goal.
    let start = puzzle.from.is_none().then_some(puzzle.start);
    let settings = arguments.options.settings(PuzzleOptions {
        start,
        goal: puzzle.scattered_goal(),
        ..PuzzleOptions::from_arguments(&puzzle.rules.arguments())?
    });
    let run_options = settings.run_options(puzzle, &console.signals.cancel);
    let solver = match arguments.file.or(session
        .solver_file
        .clone()
        .filter(|_| session.functions.is_empty()))
    {
        Some(path) => {
            open_solver(&path, &run_options).inspect(|_| session.solver_file = Some(path))?
        }
        None => Box::new(Proxy::open(typed_functions(session)?, &run_options)?),
    };
    solver::run(&*solver, puzzle, &settings)
}

pub fn debug(session: &mut Session, rest: &str) -> Reply {
    let (report, recording) = run_solver(session, "debug", rest)?;
    stepping::from_the_start(&report, &script_run(&report, recording), session.console)?;
    session
        .console
        .print(&view::report::draw(&report, session.console.look()))?;
    Ok(Status::of_work(report.passed()))
}

pub fn edit(session: &mut Session, rest: &str) -> Reply {
    let path = parse::<EditArguments>("edit", rest)?
        .file
        .or(session.solver_file.clone())
        .unwrap_or("solver.rhai".into());
    if let Some(starter) = starter_for(&path) {
        files::create(&path, starter)?;
    }
    editor::open(&path)?;
    let mut arguments: CheckArguments = parse("check", &session.game.puzzle().rules.arguments())?;
    arguments
        .files
        .push(session.solver_file.insert(path).clone());
    arguments.perform(session.console)
}

pub fn run(session: &mut Session, rest: &str) -> Reply {
    let (console, puzzle) = (session.console, *session.game.puzzle());
    let (report, recording) = run_solver(session, "run", rest)?;
    console.print_all(view::run::transcript(&recording, false, MOST_PRINTS_SHOWN))?;
    console.print(
        &[
            view::report::draw(&report, console.look()),
            view::run::effort(&recording),
        ]
        .concat(),
    )?;
    if !recording.steps.is_empty() {
        if report.outcome.puzzle != puzzle {
            session.game = Game::new(report.outcome.puzzle);
        }
        session.game.follow(script_run(&report, recording));
        session.say(
            "\nIts moves are now the plan, from the start: type step or play to go through them.",
        )?;
    }
    Ok(Status::of_work(report.passed()))
}

pub fn check(session: &mut Session, rest: &str) -> Reply {
    let mut arguments: CheckArguments = parse("check", rest)?;
    if arguments.files.iter().any(|path| path.as_os_str() == "-") {
        bail!("standard input is in use by this prompt: name a file");
    }
    if !arguments.names_no_work() {
        return arguments.perform(session.console);
    }
    let options = &mut arguments.settings.puzzle;
    if *options
        == (PuzzleOptions {
            disks: options.disks,
            ..PuzzleOptions::default()
        })
    {
        *options = PuzzleOptions {
            disks: options.disks,
            ..PuzzleOptions::from_arguments(&session.game.puzzle().rules.arguments())?
        };
    }
    let settings = arguments.settings();
    let run_options = settings.run_options(
        solver::first_case(&settings)?,
        &session.console.signals.cancel,
    );
    let script = Proxy::open(typed_functions(session)?, &run_options)?;
    arguments.present(
        &solver::check(&script, &settings, Extent::FirstFailure, &|_| {})?,
        Some(&script),
        &Default::default(),
        session.console,
    )
}
