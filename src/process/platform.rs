//! Everything that differs between operating systems.

use process_wrap::std::{ChildWrapper, CommandWrap};
use std::{io, process::Command};

pub fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}

/// A second fence behind the worker's own count of its memory. Not every system honours it.
pub fn confine_worker() {
    #[cfg(unix)]
    for (resource, limit) in [(rlimit::Resource::AS, 1 << 30), (rlimit::Resource::CORE, 0)] {
        let _ = resource.set(limit, limit);
    }
}

#[cfg(unix)]
pub const TERMINATION_SIGNALS: &[i32] = &[signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
pub const TERMINATION_SIGNALS: &[i32] = &[signal_hook::consts::SIGTERM];
