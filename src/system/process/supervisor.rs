//! Stands between the tool and a learner's program, and ends all that the program started: when it exits, when it
//! outgrows its limits, and when the tool is gone, however that came about.

use serde::{Deserialize, Serialize};
use std::ffi::OsStr;
use std::io;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

/// The first argument that makes the binary a supervisor.
pub const ARGUMENT: &str = "--internal-supervisor";
/// The exit status after a program has started too many processes, or filled too much memory with them.
pub const OUTGREW: i32 = 121;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Limits {
    #[default]
    None,
    /// On the number of processes, the memory that they fill together, and the size of a file.
    Overall,
    /// On the memory that one process asks for as well. An unknown runtime may ask for far more than it fills.
    EachProcess,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Supervision {
    pub limits: Limits,
    /// A folder to remove if the tool is no longer there to do so.
    pub scratch: Option<PathBuf>,
    /// It holds a `Sandbox` as JSON, which can be too long for a command line.
    pub sandbox_file: Option<PathBuf>,
}

impl Supervision {
    /// The command that runs a program in this way. Its arguments are yet to be added.
    pub fn command(&self, program: impl AsRef<OsStr>) -> io::Result<Command> {
        if cfg!(not(unix)) {
            // There the job object does this work.
            return Ok(Command::new(program));
        }
        let mut command = Command::new(std::env::current_exe()?);
        command
            .arg(ARGUMENT)
            .arg(serde_json::to_string(&(std::process::id(), self))?)
            .arg(program);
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
    use super::{Limits, OUTGREW, Supervision};
    use crate::system::process::platform::set_limit;
    use crate::system::process::sandbox::Sandbox;
    use rustix::process::{self as sys, Pid, Resource, Signal, WaitOptions};
    use std::collections::BTreeSet;
    use std::convert::Infallible;
    use std::ffi::OsString;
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
        let (tool, supervision): (u32, Supervision) =
            serde_json::from_str(&words.next().unwrap_or_default().to_string_lossy())?;
        let Supervision {
            limits,
            scratch,
            sandbox_file,
        } = supervision;
        // A byte arrives here when the program has exited, or when the tool says to stop.
        let (mut wake_up, mut waker) = UnixStream::pair()?;
        signal_hook::low_level::pipe::register(signal_hook::consts::SIGTERM, waker.try_clone()?)?;
        wake_up.set_read_timeout(Some(POLL))?;
        // What leaves the program's process group then still comes to us when its parent ends. Older gVisors refuse.
        #[cfg(target_os = "linux")]
        let _ = sys::set_child_subreaper(Some(sys::getpid()));
        set_resource_limits(limits);
        let (program, arguments) = (
            words.next().unwrap_or_default(),
            words.collect::<Vec<OsString>>(),
        );
        let mut child = match sandbox_file {
            Some(file) => serde_json::from_slice::<Sandbox>(&std::fs::read(file)?)?
                .spawn(&program, &arguments)?,
            None => Command::new(program)
                .args(arguments)
                .process_group(0)
                .spawn()?,
        };
        let group = Pid::from_child(&child);
        let (sender, exits) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            let _ = sender.send(child.wait());
            waker.write_all(b"!")
        });
        let outgrew = loop {
            let outgrew = limits != Limits::None && has_outgrown();
            if outgrew || parent_id() != tool || wake_up.read(&mut [0]).is_ok() {
                break outgrew;
            }
        };
        let status = exits.try_recv().ok().and_then(Result::ok);
        end_all(group);
        if let Some(scratch) = scratch.filter(|_| parent_id() != tool) {
            let _ = std::fs::remove_dir_all(scratch);
        }
        if let Some(signal) = status
            .and_then(|status| status.signal())
            .filter(|_| !outgrew)
        {
            set_limit(Resource::Core, 0);
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        exit(if outgrew {
            OUTGREW
        } else {
            status.and_then(|status| status.code()).unwrap_or(1)
        })
    }

    fn set_resource_limits(limits: Limits) {
        if limits != Limits::None {
            set_limit(Resource::Fsize, LARGEST_FILE);
            set_limit(Resource::Core, 0);
        }
        if limits == Limits::EachProcess {
            set_limit(Resource::Data, MOST_MEMORY);
        }
    }

    fn end_all(group: Pid) {
        let _ = sys::kill_process_group(group, Signal::KILL);
        loop {
            let left = descendants();
            left.iter()
                .for_each(|&process| _ = sys::kill_process(process, Signal::KILL));
            while matches!(sys::wait(WaitOptions::NOHANG), Ok(Some(_))) {}
            if left.is_empty() {
                return;
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn has_outgrown() -> bool {
        let processes = descendants();
        let kibibytes: u64 = processes
            .iter()
            .filter_map(|&process| status_field(process, "VmRSS:"))
            .sum();
        processes.len() > MOST_PROCESSES || 1024 * kibibytes > 2 * MOST_MEMORY
    }

    fn status_field(process: Pid, label: &str) -> Option<u64> {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", process.as_raw_nonzero())).ok()?;
        // A process chooses its own name, which stands in the first line.
        status
            .lines()
            .find_map(|line| line.strip_prefix(label))?
            .split_whitespace()
            .next()?
            .parse()
            .ok()
    }

    /// Empty on a system without `/proc`, where the process group is all that is ended.
    fn descendants() -> Vec<Pid> {
        let (mut found, mut next) = (children(sys::getpid()), 0);
        while let Some(&parent) = found.get(next) {
            found.extend(children(parent));
            next += 1;
        }
        found
    }

    fn children(parent: Pid) -> Vec<Pid> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero()))
            .into_iter()
            .flatten();
        let lists = threads.filter_map(|thread| {
            std::fs::read_to_string(thread.ok()?.path().join("children")).ok()
        });
        let lists = lists.collect::<Vec<String>>().join(" ");
        let listed = lists
            .split_whitespace()
            .filter_map(|number| Pid::from_raw(number.parse().ok()?));
        // gVisor lists every thread of a child, and each would count as a process with all of its memory.
        let processes: BTreeSet<u64> = listed
            .filter_map(|task| status_field(task, "Tgid:"))
            .collect();
        processes
            .into_iter()
            .filter_map(|number| Pid::from_raw(number.try_into().ok()?))
            .collect()
    }
}
