//! `hanoi check`. Start with `CheckArguments::perform`; `assignment` has `--assignment`.

mod assignment;
mod replay_page;

use self::assignment::AssignmentOptions;
use super::run::open_solver;
use super::{Status, shared::export};
use crate::check::{self, Extent, Report, Settings, exec};
use crate::code::language::ExternalCommand;
use crate::code::solver::Solver;
use crate::system::files::{self, Watcher};
use crate::system::process::Cancelled;
use crate::ui::term::{self, Console};
use crate::ui::view::report::Headline;
use crate::ui::view::{self, json};
use anyhow::{Result, bail};
use indicatif::ProgressBar;
use std::fs::File;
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
    #[arg(long, conflicts_with = "exec")]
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
        let has_other_work = self.exec.is_some() || self.marking.assignment.is_some();
        self.files.is_empty() && !has_other_work
    }

    pub fn settings(&self) -> Settings {
        Settings {
            looks_beyond: !self.json,
            ..self.settings.clone()
        }
    }

    pub fn perform(&self, console: &Console) -> Result<Status> {
        if let Some(path) = &self.marking.assignment {
            let extras = assignment::Extras {
                json: self.json,
                fix: self.fix,
                html: self.html.as_deref(),
            };
            return self
                .marking
                .perform(path, &self.settings, &self.files, extras, console);
        }
        if self.names_no_work() {
            bail!("name the file to check, as in: hanoi check solver.rhai");
        }
        // Bad options are reported once, and before any work is done.
        self.settings.puzzle.rules()?;
        if let Some(path) = &self.html {
            export::check_replaceable(path, &export::HTML)?;
            if self.files.len() > 1 {
                bail!("a page shows one piece of work: name one file with --html");
            }
        }
        match &self.exec {
            Some(command) => self.check_command(command, console),
            None if self.watch => self.check_each_save(console),
            None => self.check_files(console),
        }
    }

    fn check_command(&self, command: &str, console: &Console) -> Result<Status> {
        // The program has a process group of its own, which only we can end.
        let _guard = console.signals.catch_all();
        let command = ExternalCommand::from_line(command)?;
        let (settings, cancel) = (self.settings(), &console.signals.cancel);
        let report = console.with_progress("Checking", |_| {
            exec::check(&command, &settings, Extent::FirstFailure, cancel)
        })?;
        self.present(&report, None, &Headline::default(), console)
    }

    fn check_each_save(&self, console: &Console) -> Result<Status> {
        if self.files.iter().any(|path| is_standard_input(path)) {
            bail!("standard input cannot be watched: name a file");
        }
        for path in &self.files {
            files::open(path)?;
        }
        let mut watcher = Watcher::new(&self.files);
        loop {
            let neighbours = self.files.iter().flat_map(|path| check::code_beside(path));
            watcher.also(neighbours.collect());
            if self.redraws(console) {
                console.clear_screen()?;
            }
            self.check_files(console)?;
            if !self.json {
                console.print("\nWatching for the next save. Ctrl-C stops.\n")?;
            }
            while !watcher.has_changed() {
                console.signals.cancel.check()?;
                std::thread::sleep(Watcher::PAUSE);
            }
        }
    }

    /// Whether somebody is watching a screen that each report replaces.
    fn redraws(&self, console: &Console) -> bool {
        let watches_in_words = self.watch && !self.json;
        watches_in_words && console.is_interactive()
    }

    /// A file that cannot be checked does not stop the others. The worst status counts.
    fn check_files(&self, console: &Console) -> Result<Status> {
        let mut worst = Status::Done;
        for (index, path) in self.files.iter().enumerate() {
            if index > 0 && !self.json {
                console.print_ignoring_closed_pipe("\n")?;
            }
            let headline = Headline::default();
            let check = |bar: &ProgressBar| self.check_file(path, &headline, bar, console);
            // Someone may be typing the moves, or watching the program that prints them.
            let checked = if is_standard_input(path) {
                check(&ProgressBar::hidden())
            } else {
                console.with_progress("Checking", check)
            };
            let status = match checked {
                Ok(report) => {
                    let solver = self.reopen_for_page(path, &report, console)?;
                    self.present(&report, solver.as_deref(), &headline, console)?
                }
                Err(error) if error.is::<Cancelled>() => return Err(error),
                Err(error) => {
                    term::print_error(&error);
                    Status::Error
                }
            };
            worst = worst.max(status);
        }
        Ok(worst)
    }

    fn check_file(
        &self,
        path: &Path,
        headline: &Headline,
        bar: &ProgressBar,
        console: &Console,
    ) -> Result<Report> {
        let preview = |report: &Report| {
            if self.redraws(console) {
                _ = bar.suspend(|| console.print(&headline.early(report, console.viewport())));
            }
        };
        let meter = |file: File| {
            if let Ok(metadata) = file.metadata()
                && metadata.is_file()
            {
                bar.set_length(metadata.len());
            }
            bar.wrap_read(file)
        };
        let cancel = &console.signals.cancel;
        let mut report = check::check_file(path, &self.settings(), cancel, &preview, meter)?;
        if self.fix {
            check::show_fix(&mut report);
        }
        Ok(report)
    }

    /// None if no page is wanted, or the work is no solver.
    fn reopen_for_page(
        &self,
        path: &Path,
        report: &Report,
        console: &Console,
    ) -> Result<Option<Box<dyn Solver>>> {
        if self.html.is_none() || report.solver().is_none() {
            return Ok(None);
        }
        let cancel = &console.signals.cancel;
        let options = self.settings.run_options(report.outcome.puzzle, cancel);
        open_solver(path, &options).map(Some)
    }

    /// Prints the report, and writes the page if one is wanted.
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
            headline.rest(view::report::draw(report, console.viewport()))
        };
        console.print_ignoring_closed_pipe(&text)?;
        if let Some(path) = &self.html {
            replay_page::write(report, solver, path, console)?;
        }
        Ok(Status::of_work(report.passed()))
    }
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}
