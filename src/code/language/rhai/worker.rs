//! A second copy of this binary, which holds one script and answers each request with a line of JSON.

use super::protocol::{WorkerRequest, WorkerSetup};
use super::script::CompiledScript;
use super::{jobs, limits};
use crate::system::process::platform;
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
    MEMORY
        .set_limit(limits::MEMORY_BYTES)
        .map_err(|()| io::ErrorKind::OutOfMemory)?;
    platform::confine_worker();
    let (sender, lines) = mpsc::channel();
    thread::Builder::new()
        .stack_size(limits::STACK_BYTES)
        .spawn(move || {
            let finished = std::panic::catch_unwind(|| answer(lines));
            process::exit(i32::from(!matches!(finished, Ok(Ok(())))));
        })?;
    // The parent holds our input open, so its end means that the parent is gone, however that came about.
    for line in io::stdin().lines() {
        sender.send(line?).map_err(io::Error::other)?;
    }
    Ok(())
}

fn answer(lines: mpsc::Receiver<String>) -> anyhow::Result<()> {
    let setup: WorkerSetup = serde_json::from_str(&lines.recv()?)?;
    let script = CompiledScript::new(&setup.text, &setup.entry);
    send(
        &script
            .as_ref()
            .map(|script| script.profile(&setup.first_case)),
    )?;
    // Edited copies of a script that cannot be read are still screened.
    let Ok(script) = script.or_else(|_| CompiledScript::new("", &setup.entry)) else {
        return Ok(());
    };
    for line in lines {
        match serde_json::from_str(&line)? {
            WorkerRequest::Run(puzzle, mode) => send(&jobs::run(&script, puzzle, mode)),
            WorkerRequest::Observe(puzzle, mode) => send(&jobs::observe(&script, puzzle, mode)),
            WorkerRequest::Induce(puzzle) => send(&jobs::induce(&script, puzzle)),
            WorkerRequest::RunForOutput(request, text) => {
                send(&jobs::run_for_output(&script, &request, text.as_deref()))
            }
            WorkerRequest::Screen(text, cases) => send(&jobs::screen(&script, &text, &cases)),
            WorkerRequest::Evaluate {
                present,
                earlier_moves,
            } => send(&script.evaluate(present, earlier_moves)),
        }?;
    }
    Ok(())
}

fn send(answer: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde_json::to_writer(&mut out, answer)?;
    writeln!(out)?;
    out.flush()
}
