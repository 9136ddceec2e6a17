//! A program in any other language, started by a command. Only its output is seen.

use crate::code::program::{Ending, Event, Execution, Job, Program, Routine, Runtime, Scratch};
use crate::code::solver::{Dialect, Failure, RunOptions, Source};
use crate::moves::read::quoted_line;
use crate::system::files;
use crate::system::process::platform::{self, EVERY_COMMAND_NEEDS_THE_SHELL, SHELL};
use crate::system::process::sandbox::SandboxOptions;
use crate::system::process::supervisor::{self, Supervision};
use crate::system::process::{self, Cancel, Child, Input};
use anyhow::{Result, anyhow, bail};
use std::cell::RefCell;
use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

const SHELL_SYNTAX: &str = "|&;<>$`*?()~\n";
const STDERR_LINES_KEPT: usize = 6;
const LONGEST_STDERR_LINE: usize = 200;
/// The least time in which a program may show that it floods its output without being at the end of its input.
const LEAST_WAIT: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct ExternalCommand {
    /// What reports call it.
    pub name: String,
    /// The program and its arguments, which no shell sees. `{n}` in any of them becomes the size.
    pub words: Vec<String>,
    /// Without one it runs in the current folder, with the user's own rights.
    pub scratch: Option<Rc<Scratch>>,
}

impl ExternalCommand {
    /// Only a command that needs a shell gets one, so that a missing program is told from a failing one.
    pub fn from_line(line: &str) -> Result<Self> {
        let Some(words) = shlex::split(line) else {
            bail!("the command after --exec has a quote that is not closed: {line}");
        };
        let Some(first) = words.first() else {
            bail!(
                "--exec needs the command that runs the program, as in --exec 'python3 hanoi.py'"
            );
        };
        let needs_shell = EVERY_COMMAND_NEEDS_THE_SHELL
            || first.contains('=')
            || line.contains(|c| SHELL_SYNTAX.contains(c));
        let words = if needs_shell {
            [SHELL[0], SHELL[1], line].map(str::to_owned).to_vec()
        } else {
            words
        };
        Ok(Self {
            name: line.to_owned(),
            words,
            scratch: None,
        })
    }

    pub fn open(&self, run_options: &RunOptions) -> Result<Program> {
        let runtime = CommandRuntime {
            command: self.clone(),
            timeout: run_options.timeout,
            cancel: run_options.cancel.clone(),
        };
        let sandbox = if self.scratch.is_some() {
            run_options.sandbox.clone()
        } else {
            SandboxOptions::unconfined()
        };
        Program::of_command(
            Source::new(&self.name, "", &Dialect::NONE),
            &self.words,
            Rc::new(RefCell::new(runtime)),
            &RunOptions {
                sandbox,
                ..run_options.clone()
            },
        )
    }

    fn find(&self, program: &str) -> Result<PathBuf> {
        let folder = std::path::absolute(
            self.scratch
                .as_deref()
                .map_or(Path::new("."), Scratch::path),
        )?;
        which::which_in(program, std::env::var_os("PATH"), &folder).map_err(|_| {
            let (is_here, is_bare) = (folder.join(program).is_file(), Path::new(program).components().count() == 1);
            let advice = format!("put what runs it first, as in 'python3 {program}'");
            let reason = match (is_here, is_bare) {
                (true, true) => format!("write ./{program} for a program in this folder, or {advice}"),
                (true, false) => format!("it is not executable, so {advice}"),
                (false, false) if self.scratch.is_some() => {
                    "there is no such file among the student's, so name a program of your own by its whole path"
                        .to_owned()
                }
                (false, _) => "there is no such program, so check its name and that it is installed".to_owned(),
            };
            anyhow!("cannot run {program}: {reason}")
        })
    }
}

struct CommandRuntime {
    command: ExternalCommand,
    timeout: Duration,
    cancel: Cancel,
}

struct CommandOutput {
    text: String,
    is_flood: bool,
    ending: process::Exit,
}

impl CommandRuntime {
    fn run(&self, job: &Job, input: Input, time: Duration) -> Result<CommandOutput> {
        let Some((program, arguments)) = job.arguments.split_first() else {
            bail!("there is no command to run for {}", self.command.name)
        };
        let path = self.command.find(program)?;
        let mut command = match &self.command.scratch {
            Some(scratch) => scratch.command(path)?,
            None => Supervision::default().command(path)?,
        };
        platform::add_arguments(
            &mut command,
            &arguments
                .iter()
                .map(OsString::from)
                .collect::<Vec<OsString>>(),
        );
        let answers: String = job
            .answers
            .iter()
            .map(|answer| format!("{answer}\n"))
            .collect();
        let mut child = Child::spawn(command, answers.as_bytes(), input, time, &self.cancel)
            .map_err(|error| anyhow!("cannot run {program}: {error}"))?;
        let (mut text, mut unread) = (String::new(), (&mut child).take(job.budget.bytes));
        files::decode(&mut unread).read_to_string(&mut text)?;
        let is_flood = unread.limit() == 0;
        let ending = if is_flood { child.stop() } else { child.wait() };
        self.cancel.check()?;
        Ok(CommandOutput {
            text,
            is_flood,
            ending,
        })
    }

    fn ending(&self, output: &CommandOutput) -> Result<Ending> {
        let ending = &output.ending;
        Ok(match ending.status {
            _ if output.is_flood => Ending::Flooded,
            _ if ending.timed_out => Ending::TimedOut,
            _ if ending.could_not_start() && output.text.is_empty() => {
                let reason = ending
                    .stderr
                    .trim()
                    .lines()
                    .next_back()
                    .unwrap_or("the shell found no such program");
                let refusal = self
                    .command
                    .scratch
                    .as_ref()
                    .and_then(|scratch| scratch.refusal("it", reason));
                let refusal = refusal.map(|text| {
                    text + ". A command that compiles belongs in the build of a runner"
                });
                bail!(
                    "cannot run {}: {}",
                    self.command.name,
                    refusal.as_deref().unwrap_or(reason)
                )
            }
            _ if self.command.scratch.is_some()
                && ending.exit_code() == Some(supervisor::OUTGREW) =>
            {
                Ending::Outgrew
            }
            _ if ending.was_killed() => {
                bail!("the program was ended from outside, so there is no verdict: try again")
            }
            Some(status) if !status.success() => Ending::BadExit(match status.code() {
                Some(code) => format!("ended with exit status {code}"),
                None => format!("crashed ({status})"),
            }),
            _ => Ending::Finished,
        })
    }
}

impl Runtime for CommandRuntime {
    fn outline(&mut self, _: &Source) -> Result<Result<Vec<Routine>, Failure>> {
        Ok(Ok(Vec::new()))
    }

    fn execute(&mut self, _: &Source, job: &Job) -> Result<Execution> {
        let start = Instant::now();
        let mut output = self.run(job, Input::Close, self.timeout)?;
        let mut ending = self.ending(&output)?;
        if output.is_flood {
            // A program that asks until it gets an answer floods only because its input has ended.
            let waiting = self.run(job, Input::HoldOpen, LEAST_WAIT.max(4 * start.elapsed()))?;
            if 4 * waiting.text.len() < output.text.len() {
                (output, ending) = (waiting, Ending::Asked);
            }
        }
        let stderr = first_and_last_lines(&output.ending.stderr)
            .into_iter()
            .map(Event::Stderr);
        Ok(Execution {
            events: std::iter::once(Event::Print(output.text, 0))
                .chain(stderr)
                .collect(),
            ending,
        })
    }

    fn follows_calls(&self) -> bool {
        false
    }

    fn is_command(&self) -> bool {
        true
    }
}

/// Java names its exception first, and Python last.
fn first_and_last_lines(stderr: &str) -> Vec<String> {
    let printable = |line: &str| quoted_line(line, LONGEST_STDERR_LINE);
    let lines: Vec<String> = stderr
        .lines()
        .map(printable)
        .filter(|line| !line.is_empty())
        .collect();
    match lines.len().checked_sub(STDERR_LINES_KEPT) {
        Some(surplus) if surplus > 2 => {
            [&[lines[0].clone(), "...".to_owned()], &lines[surplus..]].concat()
        }
        _ => lines,
    }
}
