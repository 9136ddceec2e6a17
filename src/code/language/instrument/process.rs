//! Runs a process that writes records, and keeps it for further runs.

use super::stream::read_events;
use crate::code::language::subprocess::ENDED_FROM_OUTSIDE;
use crate::code::program::{Ending, Execution, Job};
use crate::code::solver::RunOptions;
use crate::system::files;
use crate::system::process::{Child, Exit, Input, supervisor};
use anyhow::{Context, Result, bail};
use std::io::Read;
use std::process::Command;

/// With this a process says that its run is over, and that it waits for a line which asks for another.
const READY: &[u8] = b"\x1e\"ready\"\n";

/// How far past the limit the output is read, to see that it goes on.
const BYTES_PAST_THE_LIMIT: usize = 100;

/// A process that may stay for further runs. It is started when it is needed.
#[derive(Default)]
pub struct RunServer(Option<Child>);

/// What a process wrote for one request.
pub struct Answer {
    pub output: String,
    is_flood: bool,
    /// None if it stays.
    exit: Option<Exit>,
}

impl RunServer {
    pub fn ask(
        &mut self,
        command: impl FnOnce() -> Result<Command>,
        request: &str,
        most_bytes: u64,
        options: &RunOptions,
    ) -> Result<Answer> {
        let mut child = match self.0.take() {
            Some(child) => child,
            None => Child::spawn(
                command()?,
                b"",
                Input::HoldOpen,
                options.timeout,
                &options.cancel,
            )
            .context("cannot start the program")?,
        };
        child.allow(options.timeout);
        child.send(format!("{request}\n").as_bytes());

        let (mut bytes, mut buffer) = (Vec::new(), [0; 1 << 14]);
        let most_bytes = usize::try_from(most_bytes)? + BYTES_PAST_THE_LIMIT;
        while !bytes.ends_with(READY) && bytes.len() < most_bytes {
            // A flood is cut at the same byte each time, however it arrives.
            let room = buffer.len().min(most_bytes - bytes.len());
            match child.read(&mut buffer[..room])? {
                0 => break,
                length => bytes.extend(&buffer[..length]),
            }
        }
        let (is_flood, mut exit) = (bytes.len() == most_bytes, None);
        if bytes.ends_with(READY) {
            bytes.truncate(bytes.len() - READY.len());
            self.0 = Some(child);
        } else {
            exit = Some(if is_flood { child.stop() } else { child.wait() });
        }
        options.cancel.check()?;
        let mut output = String::new();
        files::decode(&bytes[..]).read_to_string(&mut output)?;
        Ok(Answer {
            output,
            is_flood,
            exit,
        })
    }
}

impl Answer {
    /// The inner error is what the process complained of, if it never got as far as its first record.
    pub fn into_execution(self, job: &Job) -> Result<Result<Execution, String>> {
        let Some(mut execution) = read_events(&self.output, job) else {
            return Ok(Err(self.exit.map(|exit| exit.stderr).unwrap_or_default()));
        };
        match self.exit {
            _ if execution.ending != Ending::Finished => {}
            _ if self.is_flood => execution.ending = Ending::Flooded,
            Some(exit) => execution.ending = ending_of(&exit)?,
            None => {}
        }
        if execution.ending == Ending::TimedOut {
            execution.events.clear();
        }
        Ok(Ok(execution))
    }
}

fn ending_of(exit: &Exit) -> Result<Ending> {
    Ok(match exit.exit_code() {
        _ if exit.timed_out => Ending::TimedOut,
        Some(supervisor::OUTGREW) => Ending::Outgrew,
        // A `void main` leaves any status behind.
        Some(_) => Ending::Finished,
        None if exit.stderr.contains("out of memory") => Ending::Outgrew,
        None if exit.was_killed() => bail!(ENDED_FROM_OUTSIDE),
        None => Ending::Crashed,
    })
}
