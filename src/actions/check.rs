//! `check`.

use super::Status;
use crate::check::{self, Extent, Report, Settings};
use crate::process::Cancelled;
use crate::term::{self, Console};
use crate::view::{self, json};
use anyhow::{Result, bail};
use std::path::PathBuf;

#[derive(Clone, clap::Args)]
pub struct CheckArguments {
    /// Solvers (.rhai) and move lists; - is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Print one line of JSON for each file
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

impl CheckArguments {
    pub fn names_no_work(&self) -> bool {
        self.files.is_empty()
    }

    pub fn perform(&self, console: &Console) -> Result<Status> {
        if self.names_no_work() {
            bail!("name the file to check, as in: hanoi check solver.rhai");
        }
        self.settings.puzzle.rules()?;
        let mut status = Status::Done;
        for (index, path) in self.files.iter().enumerate() {
            if index > 0 && !self.json {
                console.print_to_whoever_listens("\n")?;
            }
            status = status.max(
                match check::check_file(path, &self.settings, Extent::FirstFailure, &console.signals.cancel) {
                    Ok(report) => self.present(&report, console)?,
                    Err(error) if error.is::<Cancelled>() => return Err(error),
                    Err(error) => {
                        term::complain(&error);
                        Status::Error
                    }
                },
            );
        }
        Ok(status)
    }

    pub fn present(&self, report: &Report, console: &Console) -> Result<Status> {
        let text = if self.json {
            json::line(&json::ReportObject::from(report))
        } else {
            view::report::draw(report, console.look())
        };
        console.print_to_whoever_listens(&text)?;
        Ok(Status::of_work(report.passed))
    }
}
