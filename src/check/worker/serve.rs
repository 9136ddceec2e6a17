//! The life of a worker process.

use super::{Message, Request, jobs};
use crate::process::platform;
use crate::script::limits;
use std::alloc::System;
use std::io::{self, BufWriter, Write};
use std::{process, thread};

#[global_allocator]
static MEMORY: cap::Cap<System> = cap::Cap::new(System, usize::MAX);

pub fn serve() -> io::Result<()> {
    MEMORY.set_limit(limits::MEMORY_BYTES).map_err(|()| io::ErrorKind::OutOfMemory)?;
    platform::confine_worker();
    let mut line = String::new();
    io::stdin().read_line(&mut line)?;
    let request: Request = serde_json::from_str(&line)?;
    thread::Builder::new().stack_size(limits::STACK_BYTES).spawn(move || {
        let finished = std::panic::catch_unwind(|| jobs::perform(&request));
        process::exit(i32::from(finished.is_err()));
    })?;
    // The parent holds our input open, so its end means that the parent is gone, however that came about.
    io::copy(&mut io::stdin(), &mut io::sink())?;
    Ok(())
}

pub(super) fn send(message: &Message) {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let sent = serde_json::to_writer(&mut out, message)
        .map_err(io::Error::from)
        .and_then(|()| writeln!(out))
        .and_then(|()| out.flush());
    if sent.is_err() {
        process::exit(1);
    }
}
