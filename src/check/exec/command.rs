//! The program to check, and how it is started for one size.

use crate::check::Settings;
use crate::process::platform::{self, EVERY_COMMAND_NEEDS_THE_SHELL, SHELL};
use crate::process::warden::Terms;
use crate::process::{Cancel, Child, Input};
use anyhow::{Result, anyhow, bail};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

const SHELL_SYNTAX: &str = "|&;<>$`*?()~\n";

#[derive(Clone, Debug)]
pub struct Program {
    pub name: String,
    /// The program and its arguments, which no shell sees. `{n}` in any of them becomes the size.
    pub words: Vec<OsString>,
    /// Where it runs, if not in the current folder.
    pub folder: Option<PathBuf>,
}

impl Program {
    /// Only a command that needs a shell gets one, so that a missing program is told from a failing one.
    pub fn from_command_line(line: &str) -> Result<Self> {
        let Some(words) = shlex::split(line) else {
            bail!("the command after --exec has a quote that is not closed: {line}");
        };
        let Some(first) = words.first() else {
            bail!("--exec needs the command that runs the program, as in --exec 'python3 hanoi.py'");
        };
        let needs_shell =
            EVERY_COMMAND_NEEDS_THE_SHELL || first.contains('=') || line.contains(|c| SHELL_SYNTAX.contains(c));
        let words = match needs_shell {
            true => [SHELL[0], SHELL[1], line].map(OsString::from).to_vec(),
            false => words.into_iter().map(OsString::from).collect(),
        };
        Ok(Self { name: line.to_owned(), words, folder: None })
    }

    pub(super) fn start(&self, disks: u8, settings: &Settings, cancel: &Cancel) -> Result<Child> {
        let sized = |text: &str| text.replace("{n}", &disks.to_string());
        let mut words =
            self.words.iter().map(|word| word.to_str().map_or_else(|| word.clone(), |word| sized(word).into()));
        let Some(program) = words.next() else { bail!("there is no command to run for {}", self.name) };
        let mut command = Terms::default().command(self.find(&program)?)?;
        platform::add_arguments(&mut command, &words.collect::<Vec<OsString>>());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let input = sized(settings.input.as_deref().unwrap_or("{n}")).replace("\\n", "\n");
        let input = if input.ends_with('\n') { input } else { input + "\n" };
        Child::spawn(command, input.as_bytes(), Input::Close, settings.timeout(), cancel)
            .map_err(|error| anyhow!("cannot run {}: {error}", program.display()))
    }

    fn find(&self, program: &OsStr) -> Result<PathBuf> {
        let folder = std::path::absolute(self.folder.as_deref().unwrap_or(Path::new(".")))?;
        which::which_in(program, std::env::var_os("PATH"), &folder).map_err(|_| {
            let (is_here, is_bare) = (folder.join(program).is_file(), Path::new(program).components().count() == 1);
            let program = program.display();
            let advice = format!("put what runs it first, as in 'python3 {program}'");
            match (is_here, is_bare) {
                (true, true) => {
                    anyhow!("cannot run {program}: write ./{program} for a program in this folder, or {advice}")
                }
                (true, false) => anyhow!("cannot run {program}: it is not executable, so {advice}"),
                (false, _) => anyhow!(
                    "cannot run {program}: there is no such program, so check its name and that it is installed"
                ),
            }
        })
    }
}
