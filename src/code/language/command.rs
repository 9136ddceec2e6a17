//! A program in any other language, started by a command. Only its output is seen.

use super::subprocess::{ENDED_FROM_OUTSIDE, typed_answers};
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
/// With its input held open, a program that flooded gets this many times as long. If it then prints less by the same
/// factor, it was waiting for an answer.
const WAITING_FACTOR: u32 = 4;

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

    pub fn open(&self, options: &RunOptions) -> Result<Program> {
        let runtime = CommandRuntime {
            command: self.clone(),
            timeout: options.timeout,
            cancel: options.cancel.clone(),
        };
        let sandbox = if self.scratch.is_some() {
            options.sandbox.clone()
        } else {
            SandboxOptions::unconfined()
        };
        let options = RunOptions {
            sandbox,
            ..options.clone()
        };
        let source = Source::new(&self.name, "", &Dialect::NONE);
        Program::of_command(
            source,
            &self.words,
            Rc::new(RefCell::new(runtime)),
            &options,
        )
    }

    fn find(&self, program: &str) -> Result<PathBuf> {
        let folder = self
            .scratch
            .as_deref()
            .map_or(Path::new("."), Scratch::path);
        let folder = std::path::absolute(folder)?;
        if let Ok(path) = which::which_in(program, std::env::var_os("PATH"), &folder) {
            return Ok(path);
        }
        let is_here = folder.join(program).is_file();
        let is_bare = Path::new(program).components().count() == 1;
        let advice = format!("put what runs it first, as in 'python3 {program}'");
        let reason = match (is_here, is_bare) {
            (true, true) => &format!("write ./{program} for a program in this folder, or {advice}"),
            (true, false) => &format!("it is not executable, so {advice}"),
            (false, false) if self.scratch.is_some() => {
                "there is no such file among the student's, so name a program of your own by its whole path"
            }
            (false, _) => "there is no such program, so check its name and that it is installed",
        };
        bail!("cannot run {program}: {reason}")
    }

    fn why_it_did_not_start(&self, stderr: &str) -> String {
        let last_line = stderr.trim().lines().next_back();
        let reason = last_line.unwrap_or("the shell found no such program");
        if let Some(scratch) = &self.scratch
            && let Some(refusal) = scratch.refusal("it", reason)
        {
            return format!("{refusal}. A command that compiles belongs in the build of a runner");
        }
        reason.to_owned()
    }
}

struct CommandRuntime {
    command: ExternalCommand,
    timeout: Duration,
    cancel: Cancel,
}

struct CapturedOutput {
    text: String,
    is_flood: bool,
    exit: process::Exit,
}

impl CommandRuntime {
    fn run(&self, job: &Job, input: Input, time: Duration) -> Result<CapturedOutput> {
        let Some((program, arguments)) = job.arguments.split_first() else {
            bail!("there is no command to run for {}", self.command.name)
        };
        let path = self.command.find(program)?;
        let mut command = match &self.command.scratch {
            Some(scratch) => scratch.command(path)?,
            None => Supervision::default().command(path)?,
        };
        let arguments: Vec<OsString> = arguments.iter().map(OsString::from).collect();
        platform::add_arguments(&mut command, &arguments);
        let answers = typed_answers(job);
        let mut child = Child::spawn(command, answers.as_bytes(), input, time, &self.cancel)
            .map_err(|error| anyhow!("cannot run {program}: {error}"))?;
        let mut text = String::new();
        let mut unread = (&mut child).take(job.budget.bytes);
        files::decode(&mut unread).read_to_string(&mut text)?;
        let is_flood = unread.limit() == 0;
        let exit = if is_flood { child.stop() } else { child.wait() };
        self.cancel.check()?;
        Ok(CapturedOutput {
            text,
            is_flood,
            exit,
        })
    }

    fn ending(&self, output: &CapturedOutput) -> Result<Ending> {
        let exit = &output.exit;
        let has_limits = self.command.scratch.is_some();
        Ok(match exit.status {
            _ if output.is_flood => Ending::Flooded,
            _ if exit.timed_out => Ending::TimedOut,
            _ if exit.could_not_start() && output.text.is_empty() => {
                let reason = self.command.why_it_did_not_start(&exit.stderr);
                bail!("cannot run {}: {reason}", self.command.name)
            }
            _ if has_limits && exit.exit_code() == Some(supervisor::OUTGREW) => Ending::Outgrew,
            _ if exit.was_killed() => bail!(ENDED_FROM_OUTSIDE),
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
            let time = LEAST_WAIT.max(WAITING_FACTOR * start.elapsed());
            let waiting = self.run(job, Input::HoldOpen, time)?;
            if WAITING_FACTOR as usize * waiting.text.len() < output.text.len() {
                (output, ending) = (waiting, Ending::Asked);
            }
        }
        let mut events = vec![Event::Print(output.text, 0)];
        let stderr = first_and_last_lines(&output.exit.stderr);
        events.extend(stderr.into_iter().map(Event::Stderr));
        Ok(Execution {
            library: Default::default(),
            events,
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
    let mut lines: Vec<String> = stderr
        .lines()
        .map(printable)
        .filter(|line| !line.is_empty())
        .collect();
    let left_out = 1..lines.len().saturating_sub(STDERR_LINES_KEPT);
    // Dots in place of a single line would save nothing.
    if left_out.len() > 1 {
        lines.splice(left_out, ["...".to_owned()]);
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_complaint_loses_its_middle() {
        let kept = |lines: &str| first_and_last_lines(&lines.replace(' ', "\n")).join(" ");
        assert_eq!(kept("1 2 3 4 5 6 7 8"), "1 2 3 4 5 6 7 8");
        assert_eq!(kept("1 2 3 4 5 6 7 8 9"), "1 ... 4 5 6 7 8 9");
    }
}
