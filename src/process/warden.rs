//! Stands between the tool and a learner's program, and ends all that the program started: when it exits, when it
//! outgrows its bounds, and when the tool is gone, however that came about.

use super::confinement::Confinement;
use serde::{Deserialize, Serialize};
use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

/// The first argument that makes the binary a warden.
pub const ARGUMENT: &str = "--internal-warden";
/// The exit status after a program has started too many processes, or filled too much memory with them.
pub const OUTGREW: i32 = 121;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Terms {
    /// Whether its memory, processes and files are bounded.
    pub is_bounded: bool,
    /// A folder to remove if the tool is no longer there to do so.
    pub scratch: Option<PathBuf>,
    pub confinement: Option<Confinement>,
}

impl Terms {
    /// The command that runs a program on these terms. Its arguments are yet to be added.
    pub fn command(&self, program: impl AsRef<OsStr>) -> io::Result<Command> {
        if cfg!(not(unix)) {
            // There the job object does this work.
            return Ok(Command::new(program));
        }
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(ARGUMENT).arg(serde_json::to_string(&(std::process::id(), self))?).arg(program);
        Ok(command)
    }
}

#[cfg(not(unix))]
pub fn serve() -> ExitCode {
    ExitCode::FAILURE
}

#[cfg(unix)]
pub fn serve() -> ExitCode {
    let Err(error) = unix::serve();
    eprintln!("cannot start the program: {error}");
    ExitCode::from(126)
}

#[cfg(unix)]
mod unix {
    use super::{OUTGREW, Terms};
    use rlimit::Resource;
    use rustix::process::{self as sys, Pid, Signal, WaitOptions};
    use std::convert::Infallible;
    use std::io::{self, Read, Write};
    use std::os::unix::net::UnixStream;
    use std::os::unix::process::{CommandExt, ExitStatusExt, parent_id};
    use std::process::{Command, exit};
    use std::time::Duration;

    const POLL: Duration = Duration::from_millis(25);
    const MOST_PROCESSES: usize = 64;
    const MOST_MEMORY: u64 = 1 << 30;
    const LARGEST_FILE: u64 = 64 << 20;

    pub fn serve() -> io::Result<Infallible> {
        let mut words = std::env::args_os().skip(2);
        let (tool, terms): (u32, Terms) = serde_json::from_str(&words.next().unwrap_or_default().to_string_lossy())?;
        let (mut bell, mut rope) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(signal_hook::consts::SIGTERM, rope.try_clone()?)?;
        bell.set_read_timeout(Some(POLL))?;
        // What leaves the program's process group then still comes to us when its parent ends.
        #[cfg(target_os = "linux")]
        sys::set_child_subreaper(Some(sys::getpid()))?;
        if terms.is_bounded {
            for (resource, limit) in
                [(Resource::DATA, MOST_MEMORY), (Resource::FSIZE, LARGEST_FILE), (Resource::CORE, 0)]
            {
                let _ = resource.set(limit, limit);
            }
        }
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).process_group(0);
        // Only this thread is confined, which leaves the warden out of the program's reach.
        let start = || {
            terms.confinement.iter().try_for_each(|confinement| confinement.enter(terms.scratch.as_deref()))?;
            command.spawn()
        };
        let mut child = std::thread::scope(|scope| scope.spawn(start).join()).map_err(|_| io::ErrorKind::Other)??;
        let group = Pid::from_child(&child);
        let (sender, exits) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            let _ = sender.send(child.wait());
            rope.write_all(b"!")
        });
        let outgrew = loop {
            let outgrew = terms.is_bounded && has_outgrown();
            if outgrew || parent_id() != tool || bell.read(&mut [0]).is_ok() {
                break outgrew;
            }
        };
        let status = exits.try_recv().ok().and_then(Result::ok);
        end_all(group);
        if let Some(scratch) = terms.scratch.filter(|_| parent_id() != tool) {
            let _ = std::fs::remove_dir_all(scratch);
        }
        if let Some(signal) = status.and_then(|status| status.signal()).filter(|_| !outgrew) {
            let _ = Resource::CORE.set(0, 0);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        exit(if outgrew { OUTGREW } else { status.and_then(|status| status.code()).unwrap_or(1) })
    }

    fn end_all(group: Pid) {
        let _ = sys::kill_process_group(group, Signal::KILL);
        loop {
            let left = descendants();
            left.iter().for_each(|&process| _ = sys::kill_process(process, Signal::KILL));
            while matches!(sys::wait(WaitOptions::NOHANG), Ok(Some(_))) {}
            if left.is_empty() {
                return;
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn has_outgrown() -> bool {
        let resident = |process: &Pid| {
            let status = std::fs::read_to_string(format!("/proc/{}/status", process.as_raw_nonzero())).ok()?;
            status.split_once("VmRSS:")?.1.split_whitespace().next()?.parse::<u64>().ok()
        };
        let all = descendants();
        all.len() > MOST_PROCESSES || 1024 * all.iter().filter_map(resident).sum::<u64>() > 2 * MOST_MEMORY
    }

    /// Empty on a system without `/proc`, where the process group is all that is ended.
    fn descendants() -> Vec<Pid> {
        let children = |parent: Pid| {
            let threads =
                std::fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero())).into_iter().flatten().flatten();
            let lists: String =
                threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok()).collect();
            lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect::<Vec<Pid>>()
        };
        let (mut found, mut next) = (children(sys::getpid()), 0);
        while let Some(&parent) = found.get(next) {
            found.extend(children(parent));
            next += 1;
        }
        found
    }
}
