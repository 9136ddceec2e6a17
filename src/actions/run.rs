//! `run`.

use crate::check::solver::Source;
use crate::check::{self, Report, Settings, parse_seconds};
use crate::game::ScriptRun;
use crate::trace::Recording;
use crate::view;
use anyhow::{Result, bail};
use std::{path::Path, time::Duration};

#[derive(Clone, Default, clap::Args)]
pub struct RunOptions {
    /// The function to call [default: solve]
    #[arg(long, value_name = "NAME")]
    entry: Option<String>,
    /// How long the solver may take [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,
}

impl RunOptions {
    pub fn settings(&self) -> Settings {
        Settings { entry: self.entry.clone(), timeout: self.timeout, ..Settings::default() }
    }
}

pub fn read_solver(path: &Path) -> Result<Source> {
    let source = Source::read(path)?;
    if let Some(advice) = check::advice_for_source_code(path) {
        bail!("run takes a solver written in rhai. To check this program: {advice}");
    }
    Ok(source)
}

/// A run, ready to be stepped through.
pub fn as_plan(report: &Report, recording: Recording) -> ScriptRun {
    let fault = report.problem().filter(|_| !report.outcome.verdict.reaches_goal()).map(view::report::cause);
    let source = report.excerpt.as_ref().map(|excerpt| excerpt.text.clone()).unwrap_or_default();
    ScriptRun { source, recording, fault, refused: report.outcome.refused }
}
