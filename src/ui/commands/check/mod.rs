//! `check`.

pub(super) mod assignment;

use self::assignment::AssignmentOptions;
use super::run::{open_solver, script_run};
use super::shared::playback::Playback;
use super::{Status, shared::export};
use crate::check::exec;
use crate::check::{self, Extent, Report, Settings, solver};
use crate::code::language::ExternalCommand;
use crate::code::solver::Solver;
use crate::system::files::{self, Watcher};
use crate::system::process::Cancelled;
use crate::ui::term::{self, Console};
use crate::ui::view::report::Headline;
use crate::ui::view::{self, json, page};
use anyhow::{Result, bail};
use indicatif::ProgressBar;
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
Examples:
  hanoi check solver.rhai
  hanoi check hanoi.py --recursive
  hanoi check solver.rhai --rules cyclic --optimal
  hanoi check solver.rhai --disks 64
  hanoi check --watch solver.rhai
  hanoi check moves.txt --disks 4 --json
  hanoi check --exec 'ruby hanoi.rb'
  hanoi check --assignment homework.toml my-folder";

#[derive(Clone, clap::Args)]
pub struct CheckArguments {
    /// Solvers, programs and move lists; - is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Check again each time a file is saved, until Ctrl-C
    #[arg(long, conflicts_with = "exec")]
    watch: bool,
    /// Show the edit that mends a wrong solver, if one is found. The file is never changed
    #[arg(long, conflicts_with_all = ["exec", "assignment"])]
    fix: bool,
    /// Also write a page that replays the work, opening at its fault
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Run this program for each size and judge what it prints. It runs with your own rights
    #[arg(
        long,
        value_name = "COMMAND",
        conflicts_with = "files",
        help_heading = "Move lists and programs"
    )]
    exec: Option<String>,
    #[command(flatten)]
    pub settings: Settings,
    #[command(flatten)]
    marking: AssignmentOptions,
}

impl CheckArguments {
    pub fn names_no_work(&self) -> bool {
        self.files.is_empty() && self.exec.is_none() && self.marking.assignment.is_none()
    }

    pub fn settings(&self) -> Settings {
        Settings {
            looks_beyond: !self.json,
            ..self.settings.clone()
        }
    }

    pub fn perform(&self, console: &Console) -> Result<Status> {
        if let Some(path) = &self.marking.assignment {
            return self
                .marking
                .perform(path, &self.settings, &self.files, self.json, console);
        }
        if self.names_no_work() {
            bail!("name the file to check, as in: hanoi check solver.rhai");
        }
        self.settings.puzzle.rules()?;
        if let Some(path) = &self.html {
            export::guard(path, &export::HTML)?;
            if self.files.len() > 1 {
                bail!("a page shows one piece of work: name one file with --html");
            }
        }
        if let Some(command) = &self.exec {
            // The program has a process group of its own, which only we can end.
            let _guard = console.signals.catch_all();
            let command = ExternalCommand::from_line(command)?;
            let check = |_: &ProgressBar| {
                exec::check(
                    &command,
                    &self.settings(),
                    Extent::FirstFailure,
                    &console.signals.cancel,
                )
            };
            let report = console.with_progress("Checking", check)?;
            return self.present(&report, None, &Headline::default(), console);
        }
        if self.watch {
            self.keep_checking(console)
        } else {
            self.check_files(console)
        }
    }

    fn keep_checking(&self, console: &Console) -> Result<Status> {
        if self.files.iter().any(|path| path.as_os_str() == "-") {
            bail!("standard input cannot be watched: name a file");
        }
        self.files
            .iter()
            .try_for_each(|path| files::open(path).map(drop))?;
        let mut watcher = Watcher::new(&self.files);
        loop {
            watcher.also(
                self.files
                    .iter()
                    .flat_map(|path| check::code_beside(path))
                    .collect(),
            );
            if self.redraws(console) {
                console.clear_screen()?;
            }
            self.check_files(console)?;
            console.print(if self.json {
                ""
            } else {
                "\nWatching for the next save. Ctrl-C stops.\n"
            })?;
            while !watcher.has_changed() {
                console.signals.cancel.check()?;
                std::thread::sleep(Watcher::PAUSE);
            }
        }
    }

    fn redraws(&self, console: &Console) -> bool {
        self.watch && !self.json && console.is_interactive()
    }

    fn check_file(&self, path: &Path, headline: &Headline, console: &Console) -> Result<Report> {
        let check = |bar: &ProgressBar| {
            let preview = |report: &Report| {
                if self.redraws(console) {
                    _ = bar.suspend(|| console.print(&headline.early(report, console.look())));
                }
            };
            let mut report = check::check_file(
                path,
                &self.settings(),
                &console.signals.cancel,
                &preview,
                |file| {
                    file.metadata()
                        .iter()
                        .filter(|file| file.is_file())
                        .for_each(|file| bar.set_length(file.len()));
                    bar.wrap_read(file)
                },
            )?;
            if self.fix {
                check::show_fix(&mut report);
            }
            Ok(report)
        };
        // Someone may be typing the moves, or watching the program that prints them.
        if path.as_os_str() == "-" {
            check(&ProgressBar::hidden())
        } else {
            console.with_progress("Checking", check)
        }
    }

    fn check_files(&self, console: &Console) -> Result<Status> {
        let mut status = Status::Done;
        for (index, path) in self.files.iter().enumerate() {
            if index > 0 && !self.json {
                console.print_ignoring_closed_pipe("\n")?;
            }
            let headline = Headline::default();
            status = status.max(match self.check_file(path, &headline, console) {
                Ok(report) => self.present_file(path, &report, &headline, console)?,
                Err(error) if error.is::<Cancelled>() => return Err(error),
                Err(error) => {
                    term::print_error(&error);
                    Status::Error
                }
            });
        }
        Ok(status)
    }

    fn present_file(
        &self,
        path: &Path,
        report: &Report,
        headline: &Headline,
        console: &Console,
    ) -> Result<Status> {
        let reopen = || {
            open_solver(
                path,
                &self
                    .settings
                    .run_options(report.outcome.puzzle, &console.signals.cancel),
            )
        };
        let solver = (self.html.is_some() && report.solver().is_some())
            .then(reopen)
            .transpose()?;
        self.present(report, solver.as_deref(), headline, console)
    }

    /// A solver is run once more for the sake of a page.
    pub fn present(
        &self,
        report: &Report,
        solver: Option<&dyn Solver>,
        headline: &Headline,
        console: &Console,
    ) -> Result<Status> {
        let text = if self.json {
            json::line(&json::ReportObject::from(report))
        } else {
            headline.rest(view::report::draw(report, console.look()))
        };
        console.print_ignoring_closed_pipe(&text)?;
        if let Some(path) = &self.html {
            let run = solver
                .map(|solver| script_run(report, solver::record(solver, report, page::MOST_MOVES)));
            export::write(
                path,
                &page::of_report(report, run.as_ref(), Playback::default().delay()),
                export::HTML,
                console,
            )?;
        }
        Ok(Status::of_work(report.passed()))
    }
}
