//! `hanoi init`.

use crate::actions::Status;
use crate::term::Console;
use crate::{check, files};
use anyhow::{Result, bail};
use std::path::PathBuf;

const STARTER: &str = include_str!("../../scripts/starter.rhai");

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write; an existing one is never touched
    #[arg(default_value = "solver.rhai")]
    file: PathBuf,
}

impl Arguments {
    pub fn perform(mut self, console: &Console) -> Result<Status> {
        if self.file.is_dir() {
            bail!("{} is a folder: name a file inside it, such as solver.rhai", self.file.display());
        }
        if self.file.extension().is_none() {
            self.file.set_extension("rhai");
        }
        let name = self.file.to_string_lossy();
        if !check::is_solver(&self.file) {
            bail!("a solver's name ends in .rhai: try hanoi init {}", self.file.with_extension("rhai").display());
        }
        if !files::create(&self.file, STARTER)? {
            bail!("{name} already exists and was left as it is: choose another name, as in hanoi init second-try.rhai");
        }
        console.say(&format!(
            "Wrote {name}. Open it in an editor, fill it in, and then run:\n  hanoi check {}",
            shlex::try_quote(&name)?
        ))?;
        Ok(Status::Done)
    }
}
