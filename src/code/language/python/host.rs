//! Where the helper runs: on this machine's Python, in a scratch folder.

use super::interpreter::{self, Interpreter};
use crate::code::program::{Event, FolderSnapshot, Scratch};
use crate::code::solver::{RunOptions, Source, Uploads};
use crate::system::process::{Cancel, Helper};
use anyhow::{Context, Result, bail};
use serde::de::IgnoredAny;
use std::time::Duration;

pub struct Host {
    interpreter: &'static Interpreter,
    scratch: Scratch,
    cancel: Cancel,
}

impl Host {
    /// Without a fork, the helper ends with the run.
    pub const OUTLIVES_A_RUN: bool = cfg!(unix);

    pub fn new(source: &Source, uploads: &Uploads, options: &RunOptions) -> Result<Self> {
        let mut scratch = Scratch::new(source, uploads, options)?;
        let interpreter = interpreter::find()?;
        scratch.allow_toolchain(&interpreter.path);
        for folder in &interpreter.libraries {
            scratch.allow(folder);
        }
        Ok(Self {
            interpreter,
            scratch,
            cancel: options.cancel.clone(),
        })
    }

    /// 11 stands for Python 3.11.
    pub fn version(&self) -> u32 {
        self.interpreter.version
    }

    pub fn start(&self, helper: &mut Helper, time: Duration) -> Result<()> {
        let mut command = self.scratch.command(&self.interpreter.path)?;
        command.args(["-S", "-B", "-X", "utf8", "-W", "ignore"]);
        command.args(["-c", include_str!("helper/start.py")]);
        // Sets then have the same order in every run, and charts open no window.
        command
            .env("PYTHONHASHSEED", "0")
            .env("MPLBACKEND", "Agg")
            .env_remove("PYTHONSAFEPATH");
        helper
            .start(command, &self.cancel)
            .context("cannot start Python")?;
        let modules = &*self.interpreter.compiled_helper;
        let Err(exit) = helper.ask::<IgnoredAny>(modules, time)? else {
            return Ok(());
        };
        let said = exit.stderr.trim();
        if let Some(refusal) = self.scratch.refusal("Python", said) {
            bail!(refusal);
        }
        bail!("Python did not start, which is a fault of hanoi or of this machine: {said}")
    }

    pub fn listing(&self) -> FolderSnapshot {
        self.scratch.listing()
    }

    pub fn take_written_files(&self, before: &FolderSnapshot, most_bytes: u64) -> Vec<Event> {
        self.scratch.take_written_files(before, most_bytes)
    }
}
