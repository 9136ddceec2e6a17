//! A child that answers each line of JSON with one of its own.

use super::{Cancel, Child, Exit, Input, PATIENCE};
use anyhow::{Context, Result};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, BufRead, BufReader};
use std::process::Command;
use std::time::Duration;

/// It is started when it is first asked, and again after it has died.
#[derive(Default)]
pub struct Helper(Option<BufReader<Child>>);

impl Helper {
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn start(&mut self, command: Command, cancel: &Cancel) -> io::Result<()> {
        self.0 = Some(BufReader::new(Child::spawn(
            command,
            b"",
            Input::HoldOpen,
            PATIENCE,
            cancel,
        )?));
        Ok(())
    }

    /// Starts a copy of this program, whose first argument tells it its job.
    pub fn start_copy(&mut self, argument: &str, cancel: &Cancel) -> io::Result<()> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(argument).env_remove("RUST_BACKTRACE");
        self.start(command, cancel)
    }

    /// The answer, or how the helper ended instead.
    pub fn ask<A: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
        time: Duration,
    ) -> Result<Result<A, Exit>> {
        let mut output = self
            .0
            .take()
            .context("the helper process was not started, which is a fault of hanoi")?;
        output.get_mut().allow(time);
        output
            .get_mut()
            .send((serde_json::to_string(request)? + "\n").as_bytes());
        let mut line = Vec::new();
        if output.read_until(b'\n', &mut line).is_err() || !line.ends_with(b"\n") {
            let child = output.into_inner();
            child.cancel.check()?;
            return Ok(Err(child.wait()));
        }
        let answer = serde_json::from_slice(&line);
        self.0 = Some(output);
        Ok(Ok(answer.context(
            "the helper process gave a garbled answer, which is a fault of hanoi",
        )?))
    }
}
