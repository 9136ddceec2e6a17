//! `hanoi init`.

use crate::code::language::starter_for;
use crate::system::files;
use crate::ui::status::Status;
use crate::ui::term::Console;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};

pub const EXAMPLES: &str = "\
Examples:
  hanoi init
  hanoi init second-try.rhai
  hanoi init solver.py";

#[derive(clap::Args)]
pub struct InitArguments {
    /// The file to write, in rhai or, with .py, in Python; an existing one is never touched
    #[arg(default_value = "solver.rhai")]
    file: PathBuf,
}

impl InitArguments {
    pub fn perform(mut self, console: &Console) -> Result<Status> {
        if self.file.is_dir() {
            bail!(
                "{} is a folder: name a file inside it, such as solver.rhai",
                self.file.display()
            );
        }
        if self.file.extension().is_none() {
            self.file.set_extension("rhai");
        }
        let name = self.file.to_string_lossy();
        let Some(starter) = starter_for(&self.file) else {
            bail!(
                "a solver's name ends in .rhai or .py: try hanoi init {}",
                self.file.with_extension("rhai").display()
            );
        };
        if !files::create(&self.file, starter)? {
            let other =
                Path::new("second-try").with_extension(self.file.extension().unwrap_or_default());
            bail!(
                "{name} already exists and was left as it is: choose another name, as in hanoi init {}",
                other.display()
            );
        }
        console.say(&format!(
            "Wrote {name}. Open it in an editor, fill it in, and then run:\n  hanoi check {}",
            shlex::try_quote(&name)?
        ))?;
        Ok(Status::Done)
    }
}
