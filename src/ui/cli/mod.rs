//! Arguments, subcommands and the exit status.

mod animate;
mod completions;
mod grade;
mod init;
mod learn;
mod man;
mod run;
mod solve;

use crate::code::language::rhai::worker;
use crate::puzzle::{PuzzleOptions, parse_disk_count};
use crate::system::arguments::usage_error;
use crate::system::process::{Cancelled, sandbox, supervisor};
use crate::system::words;
use crate::ui::actions::{Status, check::CheckArguments};
use crate::ui::repl;
use crate::ui::term::{self, Console};
use anyhow::{Context, Result, anyhow};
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
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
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
enum Command {
    /// Take a course that leads from playing to writing recursion
    #[command(after_help = "\
Examples:
  hanoi learn
  hanoi learn --language python
  hanoi learn --list
  hanoi learn --lesson base-case
  hanoi learn my-course --check")]
    Learn(learn::Arguments),
    /// Print the shortest solution
    #[command(after_help = "\
Examples:
  hanoi solve 3
  hanoi solve 64 --count
  hanoi solve 64 --move 10^18
  hanoi solve 5 --rules cyclic --format csv
  hanoi solve --start 3,2//1
  hanoi solve --start 3/2,1/ --goal 2,1/3/")]
    Solve(solve::Arguments),
    /// Play the shortest solution on the screen, or write it as a page or a picture
    #[command(after_help = "\
Keys: space pauses, the arrows step, + and - change the speed, q leaves.

Examples:
  hanoi animate 4 --stack
  hanoi animate 9 --from B --to any --delay 100
  hanoi animate 5 --html lecture.html
  hanoi animate 4 --svg slide.svg")]
    Animate(animate::Arguments),
    /// Write a solver to fill in
    #[command(
        after_help = "Examples:\n  hanoi init\n  hanoi init second-try.rhai\n  hanoi init solver.py"
    )]
    Init(init::Arguments),
    /// Run a solver on one puzzle and show what it does
    #[command(after_help = "\
Examples:
  hanoi run solver.rhai
  hanoi run hanoi.py --step
  hanoi run hanoi.py --tree
  hanoi run solver.rhai --disks 4 --from B --to A
  hanoi run solver.rhai --animate --stack
  hanoi run solver.rhai --html run.html")]
    Run(run::Arguments),
    /// Judge solvers, programs and move lists by the rules
    #[command(after_help = "\
Examples:
  hanoi check solver.rhai
  hanoi check hanoi.py --recursive
  hanoi check solver.rhai --rules cyclic --optimal
  hanoi check solver.rhai --disks 64
  hanoi check --watch solver.rhai
  hanoi check moves.txt --disks 4 --json
  hanoi check --exec 'ruby hanoi.rb'
  hanoi check --assignment homework.toml my-folder")]
    Check(CheckArguments),
    /// Mark a whole class
    #[command(after_help = "\
One size in --disks is the size of the move lists; solvers are still tried from 1 to 8 disks, or up to that size.

Examples:
  hanoi grade submissions --disks 4
  hanoi grade submissions --programs
  hanoi grade submissions.zip --assignment homework.toml --out reports
  hanoi grade submissions.zip --assignment homework.toml --gradebook grades.csv --out reports")]
    Grade(grade::Arguments),
    /// Print a script that completes hanoi's commands in your shell
    #[command(after_help = "\
Examples:
  source <(hanoi completions bash)     at the end of ~/.bashrc
  source <(hanoi completions zsh)      at the end of ~/.zshrc, after compinit
  hanoi completions fish | source      in ~/.config/fish/config.fish
  hanoi completions powershell | Out-String | Invoke-Expression")]
    Completions(completions::Arguments),
    /// Print the manual page, for man to show
    #[command(after_help = "Examples:\n  hanoi man | man -l -\n  hanoi man > hanoi.1")]
    Man,
}

pub fn main() -> ExitCode {
    match std::env::args_os()
        .nth(1)
        .as_ref()
        .and_then(|first| first.to_str())
    {
        Some(worker::ARGUMENT) => {
            return if worker::serve().is_ok() {
                ExitCode::SUCCESS
            } else {
                ExitCode::FAILURE
            };
        }
        Some(supervisor::ARGUMENT) => return supervisor::serve(),
        Some(sandbox::probe::ARGUMENT) => return sandbox::probe::serve(),
        _ => {}
    }
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(error)
            if matches!(
                error.kind(),
                ErrorKind::DisplayHelp | ErrorKind::DisplayVersion
            ) =>
        {
            error.exit()
        }
        Err(error) if error.kind() == ErrorKind::InvalidSubcommand => {
            return fail(&anyhow!(
                "{} (to play, type just hanoi; or see --help)",
                usage_error(&error)
            ));
        }
        Err(error) => return fail(&anyhow!("{} (see --help)", usage_error(&error))),
    };
    let console = match Console::new(arguments.color, arguments.ascii) {
        Ok(console) => console,
        Err(error) => return fail(&error),
    };
    match perform(arguments.command, &console) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if term::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<Cancelled>() => ExitCode::from(console.signals.exit_status()),
        Err(error) => fail(&error),
    }
}

fn fail(error: &anyhow::Error) -> ExitCode {
    term::complain(error);
    ExitCode::from(Status::Error as u8)
}

fn perform(command: Option<Command>, console: &Console) -> Result<Status> {
    match command {
        None => repl::run(console),
        Some(Command::Solve(arguments)) => arguments.perform(console),
        Some(Command::Animate(arguments)) => arguments.perform(console),
        Some(Command::Grade(arguments)) => arguments.perform(console),
        Some(Command::Learn(arguments)) => arguments.perform(console),
        Some(Command::Completions(arguments)) => arguments.perform(Arguments::command(), console),
        Some(Command::Man) => man::perform(Arguments::command(), console),
        Some(Command::Init(arguments)) => arguments.perform(console),
        Some(Command::Run(arguments)) => arguments.perform(console),
        Some(Command::Check(arguments)) => arguments.perform(console),
    }
}

/// The size that the options give, or else the one that the user types when asked.
fn size_or_ask(options: &PuzzleOptions, console: &Console) -> Result<u8> {
    options.rules()?;
    if let Some(disks) = options.size()? {
        return Ok(disks);
    }
    let answer = console
        .ask("How many disks? ")?
        .context("no number of disks was given: put one after the command, or give --disks 3")?;
    parse_disk_count(&answer)
        .map_err(|reason| anyhow!("\"{}\" will not do: {reason}", words::clipped(&answer, 40)))
}
