//! What differs between operating systems, apart from the sandbox.

use process_wrap::std::{ChildWrapper, CommandWrap};
use std::process::{Command, ExitStatus};
use std::{ffi::OsString, fs::File, io, path::Path};

pub fn spawn_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn()
}

#[cfg(any(unix, windows))]
pub fn standard_output() -> io::Result<File> {
    #[cfg(unix)]
    let output = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned();
    #[cfg(windows)]
    let output = std::os::windows::io::AsHandle::as_handle(&io::stdout()).try_clone_to_owned();
    output.map(File::from)
}

/// For a file that a sandboxed program made, and could replace with a link to a file that it may not read.
pub fn open_without_following(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    {
        use rustix::fs::OFlags;
        std::os::unix::fs::OpenOptionsExt::custom_flags(
            &mut options,
            (OFlags::NOFOLLOW | OFlags::NONBLOCK).bits() as i32,
        );
    }
    options.read(true).open(path)
}

/// For a file that a sandboxed program made. A link in its place is not followed.
pub fn make_executable(path: &Path) -> io::Result<()> {
    let file = open_without_following(path)?;
    #[cfg(unix)]
    file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    _ = file;
    Ok(())
}

/// A second limit behind the worker's own count of its memory.
pub fn confine_worker() {
    #[cfg(unix)]
    {
        set_limit(rustix::process::Resource::As, 1 << 30);
        set_limit(rustix::process::Resource::Core, 0);
    }
}

/// For this process and its children. Not every system honours it.
#[cfg(unix)]
pub fn set_limit(resource: rustix::process::Resource, most: u64) {
    let limit = rustix::process::Rlimit {
        current: Some(most),
        maximum: Some(most),
    };
    _ = rustix::process::setrlimit(resource, limit);
}

#[cfg(unix)]
pub const TERMINATION_SIGNALS: &[i32] =
    &[signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP];
/// `SIGTERM`, as Windows' C library numbers it.
#[cfg(not(unix))]
pub const TERMINATION_SIGNALS: &[i32] = &[15];

pub fn is_from_outside(status: ExitStatus) -> bool {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal = status.code().and(None::<i32>);
    signal.is_some_and(|signal| signal == 9 || TERMINATION_SIGNALS.contains(&signal))
}

/// Windows' `cmd` does not undo the usual quoting of an argument, but takes off one outer pair of quotes.
pub fn add_arguments(command: &mut Command, arguments: &[OsString]) {
    #[cfg(windows)]
    if let [switch, line] = arguments
        && switch == SHELL[1]
    {
        std::os::windows::process::CommandExt::raw_arg(
            command,
            format!("/S /C \"{}\"", line.display()),
        );
        return;
    }
    command.args(arguments);
}

/// The fonts of Windows' old console have no ticks or crosses. Newer terminals announce themselves.
pub fn console_lacks_symbols() -> bool {
    cfg!(windows)
        && ["WT_SESSION", "TERM_PROGRAM", "TERM"]
            .iter()
            .all(|name| std::env::var_os(name).is_none())
}

pub const SHELL: [&str; 2] = if cfg!(windows) {
    ["cmd", "/C"]
} else {
    ["sh", "-c"]
};
/// Windows has no common way to split a command into words, so there only the shell can do it.
pub const EVERY_COMMAND_NEEDS_THE_SHELL: bool = cfg!(windows);
