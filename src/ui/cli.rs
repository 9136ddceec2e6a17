//! Reads the command line, picks the command, and turns its result into the exit status.

use crate::code::language::rhai::worker;
use crate::system::arguments::usage_error;
use crate::system::process::{Cancelled, sandbox, supervisor};
use crate::ui::commands::{
    animate, assign, check, completions, grade, init, learn, man, run, solve,
};
use crate::ui::repl;
use crate::ui::status::Status;
use crate::ui::term::{self, Console};
use anyhow::{Result, anyhow};
use clap::{ColorChoice, CommandFactory, Parser, Subcommand, error::ErrorKind};
use std::process::ExitCode;

/// Learn recursion with the Tower of Hanoi: play it, write a solver, have it checked.
///
/// With no command, hanoi opens a prompt where you can play.
#[derive(Parser)]
#[command(
    name = "hanoi",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  hanoi                     play, and type help for the commands
  hanoi learn               take the course
  hanoi init                write a solver to fill in
  hanoi check solver.rhai   have it checked

Exit status: 0 done, or the work passes; 1 the work does not pass; 2 wrong usage, or hanoi could not do its job."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<HanoiCommand>,
    /// When to use colour; auto honours NO_COLOR and pipes
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Display"
    )]
    color: ColorChoice,
    /// Draw with ASCII characters only
    #[arg(long, global = true, help_heading = "Display")]
    ascii: bool,
}

#[derive(Subcommand)]
enum HanoiCommand {
    /// Take a course that leads from playing to writing recursion
    #[command(after_help = learn::EXAMPLES)]
    Learn(learn::LearnArguments),
    /// Print the shortest solution
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::SolveArguments),
    /// Play the shortest solution on the screen, or write it as a page or a picture
    #[command(after_help = animate::EXAMPLES)]
    Animate(animate::AnimateArguments),
    /// Write a solver to fill in
    #[command(after_help = init::EXAMPLES)]
    Init(init::InitArguments),
    /// Run a solver on one puzzle and show what it does
    #[command(after_help = run::EXAMPLES)]
    Run(run::RunArguments),
    /// Judge solvers, programs and move lists by the rules
    #[command(after_help = check::EXAMPLES)]
    Check(check::CheckArguments),
    /// Try an assignment out, and write the students' copy of it
    #[command(after_help = assign::EXAMPLES)]
    Assign(assign::AssignArguments),
    /// Mark a whole class
    #[command(after_help = grade::EXAMPLES)]
    Grade(grade::GradeArguments),
    /// Print a script that completes hanoi's commands in your shell
    #[command(after_help = completions::EXAMPLES)]
    Completions(completions::CompletionsArguments),
    /// Print the manual page, for man to show
    #[command(after_help = man::EXAMPLES)]
    Man,
}

pub fn main() -> ExitCode {
    if let Some(status) = serve_as_helper_process() {
        return status;
    }
    let command_line = match parse() {
        Ok(command_line) => command_line,
        Err(error) => return fail(&error),
    };
    let console = match Console::new(command_line.color, command_line.ascii) {
        Ok(console) => console,
        Err(error) => return fail(&error),
    };
    match perform(command_line.command, &console) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if term::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<Cancelled>() => ExitCode::from(console.signals.exit_status()),
        Err(error) => fail(&error),
    }
}

/// hanoi starts copies of itself, and tells each its job by a hidden first argument.
fn serve_as_helper_process() -> Option<ExitCode> {
    match std::env::args_os().nth(1)?.to_str()? {
        worker::ARGUMENT => Some(match worker::serve() {
            Ok(_) => ExitCode::SUCCESS,
            Err(_) => ExitCode::FAILURE,
        }),
        supervisor::ARGUMENT => Some(supervisor::serve()),
        sandbox::probe::ARGUMENT => Some(sandbox::probe::serve()),
        _ => None,
    }
}

/// For `--help` and `--version`, this prints the answer and exits.
fn parse() -> Result<CommandLine> {
    CommandLine::try_parse().map_err(|error| {
        let advice = match error.kind() {
            ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => error.exit(),
            ErrorKind::InvalidSubcommand => "to play, type just hanoi; or see --help",
            _ => "see --help",
        };
        anyhow!("{} ({advice})", usage_error(&error))
    })
}

fn fail(error: &anyhow::Error) -> ExitCode {
    term::print_error(error);
    ExitCode::from(Status::Error as u8)
}

fn perform(command: Option<HanoiCommand>, console: &Console) -> Result<Status> {
    let Some(command) = command else {
        return repl::run(console);
    };
    match command {
        HanoiCommand::Learn(arguments) => arguments.perform(console, repl::learn),
        HanoiCommand::Solve(arguments) => arguments.perform(console),
        HanoiCommand::Animate(arguments) => arguments.perform(console),
        HanoiCommand::Init(arguments) => arguments.perform(console),
        HanoiCommand::Run(arguments) => arguments.perform(console),
        HanoiCommand::Check(arguments) => arguments.perform(console),
        HanoiCommand::Assign(arguments) => arguments.perform(console),
        HanoiCommand::Grade(arguments) => arguments.perform(console),
        HanoiCommand::Completions(arguments) => arguments.perform(CommandLine::command(), console),
        HanoiCommand::Man => man::perform(CommandLine::command(), console),
    }
}
