//! What the languages share in running a command.

use crate::code::program::Job;
use crate::system::process::{Cancel, Child, Exit};
use anyhow::Result;
use std::io;
use std::process::Command;
use std::time::Duration;

pub const ENDED_FROM_OUTSIDE: &str =
    "the program was ended from outside, so there is no verdict: try again";

/// Runs a compiler or the like, of which only the exit status and standard error matter.
pub fn run_for_complaints(command: Command, time: Duration, cancel: &Cancel) -> Result<Exit> {
    let mut child = Child::spawn_compiler(command, time, cancel)?;
    io::copy(&mut child, &mut io::sink())?;
    let exit = child.wait();
    cancel.check()?;
    Ok(exit)
}

/// A job's answers as somebody would type them.
pub fn typed_answers(job: &Job) -> String {
    job.answers.iter().map(|line| format!("{line}\n")).collect()
}
