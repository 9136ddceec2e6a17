//! A teacher's own commands for building and running the programs of one language.

use crate::code::language::ExternalCommand;
use anyhow::{Result, bail};

/// Commands are split into words before anything is put into them, and no shell sees them.
#[derive(Clone)]
pub struct Runner {
    /// None for the command of `--exec`, which no assignment names.
    ending: Option<String>,
    pub build: Option<Vec<String>>,
    pub run: Vec<String>,
}

impl Runner {
    pub fn new(ending: &str, build: Option<&str>, run: &str) -> Result<Self> {
        Ok(Self {
            ending: Some(bare(ending)),
            build: build.map(words).transpose()?,
            run: words(run)?,
        })
    }

    pub fn of_exec(line: &str) -> Result<Self> {
        Ok(Self {
            ending: None,
            build: None,
            run: ExternalCommand::from_line(line)?.words,
        })
    }

    /// Of both commands.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.build
            .iter()
            .flatten()
            .chain(&self.run)
            .map(String::as_str)
    }

    pub fn is_from_the_assignment(&self) -> bool {
        self.ending.is_some()
    }

    pub fn ending(&self) -> Option<&str> {
        self.ending.as_deref()
    }

    pub fn answers_to(&self, ending: &str) -> bool {
        self.ending == Some(bare(ending))
    }
}

fn bare(ending: &str) -> String {
    ending.trim_start_matches('.').to_lowercase()
}

fn words(command: &str) -> Result<Vec<String>> {
    let Some(words) = shlex::split(command).filter(|words| !words.is_empty()) else {
        bail!("the command \"{command}\" is empty, or has a quote that is not closed");
    };
    if let Some(operator) = words
        .iter()
        .find(|word| ["&&", "||", "|", ";", "<", ">"].contains(&word.as_str()))
    {
        bail!(
            "a runner's command is not given to a shell, so it cannot hold {operator}: write sh -c '...'"
        );
    }
    Ok(words)
}
