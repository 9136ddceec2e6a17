//! A second copy of this binary, which holds one script and answers each request with a line of JSON.

use super::protocol::{WorkerRequest, WorkerSetup};
use super::script::CompiledScript;
use super::{jobs, limits};
use crate::system::process::platform;
use anyhow::Result;
use serde::Serialize;
use std::alloc::System;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc;
use std::{process, thread};

/// The first argument that makes the binary a worker.
pub const ARGUMENT: &str = "--internal-worker";

/// Rhai's own limits on sizes miss some growth, and make pushing to an array quadratic.
#[global_allocator]
static MEMORY: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

pub fn serve() -> io::Result<()> {
    platform::confine_worker();
    let (sender, lines) = mpsc::channel();
    thread::Builder::new()
        .stack_size(limits::STACK_BYTES)
        .spawn(move || {
            let finished = std::panic::catch_unwind(|| answer_each(lines));
            process::exit(i32::from(!matches!(finished, Ok(Ok(())))));
        })?;
    // The parent holds our input open, so its end means that the parent is gone, however that came about.
    for line in io::stdin().lines() {
        sender.send(line?).map_err(io::Error::other)?;
    }
    Ok(())
}

fn answer_each(lines: mpsc::Receiver<String>) -> Result<()> {
    let mut worker = Worker::default();
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    for line in lines {
        worker.answer(&line, &mut out)?;
        writeln!(out)?;
        out.flush()?;
    }
    Ok(())
}

/// It has no script until its first line, which is a `WorkerSetup`.
#[derive(Default)]
pub struct Worker(Option<CompiledScript>);

impl Worker {
    pub fn answer(&mut self, line: &str, out: &mut impl Write) -> Result<()> {
        let Some(script) = &self.0 else {
            return self.set_up(&serde_json::from_str(line)?, out);
        };
        match serde_json::from_str(line)? {
            WorkerRequest::Run(puzzle, mode) => send(out, &jobs::run(script, puzzle, mode)),
            WorkerRequest::Observe(puzzle, mode) => send(out, &jobs::observe(script, puzzle, mode)),
            WorkerRequest::Induce(puzzle) => send(out, &jobs::induce(script, puzzle)),
            WorkerRequest::RunForOutput(request, text) => send(
                out,
                &jobs::run_for_output(script, &request, text.as_deref()),
            ),
            WorkerRequest::Screen(text, cases) => send(out, &jobs::screen(script, &text, &cases)),
            WorkerRequest::Evaluate {
                present,
                earlier_moves,
            } => send(out, &script.evaluate(present, earlier_moves)),
        }
    }

    fn set_up(&mut self, setup: &WorkerSetup, out: &mut impl Write) -> Result<()> {
        MEMORY
            .set_limit(limits::MEMORY_BYTES)
            .map_err(|()| io::Error::from(io::ErrorKind::OutOfMemory))?;
        let script = CompiledScript::new(&setup.text, &setup.entry);
        send(
            out,
            &script
                .as_ref()
                .map(|script| script.profile(&setup.first_case)),
        )?;
        // Edited copies of a script that cannot be read are still screened.
        self.0 = script
            .or_else(|_| CompiledScript::new("", &setup.entry))
            .ok();
        Ok(())
    }
}

fn send(out: &mut impl Write, answer: &impl Serialize) -> Result<()> {
    Ok(serde_json::to_writer(out, answer)?)
}
