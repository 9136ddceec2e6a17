//! A second copy of this binary, which holds one script and answers each request with a line of JSON.

use super::{jobs, limits};
use crate::code::solver::{RunMode, TraceMode};
use crate::code::trace::Role;
use crate::puzzle::Puzzle;
use crate::system::process::platform;
use serde::{Deserialize, Serialize};
use std::alloc::System;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc;
use std::{process, thread};

/// The first argument that makes the binary a worker.
pub const ARGUMENT: &str = "--internal-worker";

#[global_allocator]
static MEMORY: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Opening {
    pub text: String,
    pub entry: Option<String>,
    pub order: Vec<Role>,
    pub like: Puzzle,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Run(Puzzle, RunMode),
    Observe(Puzzle, TraceMode),
    Induce(Puzzle),
    /// With the text of an edited copy.
    Screen(String, Vec<Puzzle>),
    /// Runs the top level on a game in progress.
    Evaluate {
        present: Puzzle,
        earlier_moves: u128,
    },
}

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
    io::stdin()
        .lines()
        .try_for_each(|line| sender.send(line?).map_err(io::Error::other))
}

fn answer(lines: mpsc::Receiver<String>) -> anyhow::Result<()> {
    let opening: Opening = serde_json::from_str(&lines.recv()?)?;
    let script = jobs::open(&opening);
    send(&script.as_ref().map(|script| script.profile(&opening.like)))?;
    // Edited copies of a script that cannot be read are still screened.
    let script = script.or_else(|_| {
        jobs::open(&Opening {
            text: String::new(),
            ..opening.clone()
        })
    });
    let Ok(script) = script else { return Ok(()) };
    for line in lines {
        match serde_json::from_str(&line)? {
            Request::Run(puzzle, mode) => send(&jobs::run(&script, puzzle, mode)),
            Request::Observe(puzzle, trace_mode) => {
                send(&jobs::observe(&script, puzzle, trace_mode))
            }
            Request::Induce(puzzle) => send(&jobs::induce(&script, puzzle)),
            Request::Screen(text, cases) => send(&jobs::screen(&script, &text, &cases)),
            Request::Evaluate {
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
