//! A child process with a time limit.

use super::{Cancel, platform};
use process_wrap::std::ChildWrapper;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(20);
/// A short time limit is meant for the learner's code, not for starting a process on a busy machine.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Of a long standard error, this many bytes are kept at each end.
const STDERR_KEPT: usize = 4096;
/// The same for a compiler, all of whose errors may be needed.
const COMPLAINTS_KEPT: usize = 4 << 20;

/// What happens to a child's standard input after it was given its text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Close,
    /// The child can tell from the end of its input that we are gone.
    HoldOpen,
}

/// A child in a process group of its own. Reading it gives its output, until its time is up. Dropping it ends the group.
pub struct Child {
    group: Box<dyn ChildWrapper>,
    input: Option<std::process::ChildStdin>,
    chunks: mpsc::Receiver<Vec<u8>>,
    unread: io::Cursor<Vec<u8>>,
    stderr: Arc<Mutex<Vec<u8>>>,
    stderr_pump: JoinHandle<()>,
    deadline: Instant,
    pub(super) cancel: Cancel,
    timed_out: bool,
    status: Option<ExitStatus>,
}

pub struct Exit {
    pub timed_out: bool,
    /// None if it was still running.
    pub status: Option<ExitStatus>,
    pub stderr: String,
}

impl Exit {
    pub fn exit_code(&self) -> Option<i32> {
        self.status?.code()
    }

    /// Whether it was ended by a signal that no fault of its own raises.
    pub fn was_killed(&self) -> bool {
        self.status.is_some_and(platform::is_from_outside)
    }

    /// Whether it ended as a shell does that cannot find or start a command.
    pub fn could_not_start(&self) -> bool {
        matches!(self.exit_code(), Some(126 | 127))
    }
}

/// All that a command says, if it succeeds.
pub fn first_words(command: Command) -> Option<String> {
    let mut child =
        Child::spawn(command, b"", Input::Close, 3 * PATIENCE, &Cancel::default()).ok()?;
    let mut output = String::new();
    child.read_to_string(&mut output).ok()?;
    Some(child.wait())
        .filter(|ending| ending.exit_code() == Some(0))
        .map(|ending| output + ending.stderr.as_str())
}

impl Child {
    pub fn spawn(
        command: Command,
        text: &[u8],
        input: Input,
        time: Duration,
        cancel: &Cancel,
    ) -> io::Result<Self> {
        Self::spawn_keeping(STDERR_KEPT, command, text, input, time, cancel)
    }

    pub fn spawn_compiler(command: Command, time: Duration, cancel: &Cancel) -> io::Result<Self> {
        Self::spawn_keeping(COMPLAINTS_KEPT, command, b"", Input::Close, time, cancel)
    }

    fn spawn_keeping(
        stderr_kept: usize,
        mut command: Command,
        text: &[u8],
        input: Input,
        time: Duration,
        cancel: &Cancel,
    ) -> io::Result<Self> {
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut group = platform::spawn_group(command)?;
        let (sender, chunks) = mpsc::sync_channel(4);
        pump(group.stdout().take(), move |chunk| {
            sender.send(chunk.to_vec()).is_ok()
        });
        let stderr = Arc::new(Mutex::new(Vec::new()));
        let tail = Arc::clone(&stderr);
        let stderr_pump = pump(group.stderr().take(), move |chunk| {
            let Ok(mut tail) = tail.lock() else {
                return false;
            };
            tail.extend(chunk);
            let surplus = tail.len().saturating_sub(2 * stderr_kept);
            if surplus > 0 {
                tail.drain(stderr_kept..stderr_kept + surplus);
            }
            true
        });
        let mut stdin = group.stdin().take();
        if let Some(stdin) = &mut stdin {
            // A child is free not to read its input.
            let _ = stdin.write_all(text);
        }
        Ok(Self {
            group,
            input: stdin.filter(|_| input == Input::HoldOpen),
            chunks,
            unread: io::Cursor::default(),
            stderr,
            stderr_pump,
            deadline: Instant::now() + time,
            cancel: cancel.clone(),
            timed_out: false,
            status: None,
        })
    }

    /// A child that does not take it has died, as reading will show.
    pub fn send(&mut self, text: &[u8]) {
        let _ = self.input.as_mut().map(|input| input.write_all(text));
    }

    /// Starts the clock again.
    pub fn allow(&mut self, time: Duration) {
        self.deadline = Instant::now() + time;
    }

    fn is_out_of_time(&mut self) -> bool {
        self.timed_out |= Instant::now() >= self.deadline;
        self.timed_out || self.cancel.check().is_err()
    }

    /// Notes whether the child has exited. What it left running is then ended, since it may hold the output open.
    fn has_exited(&mut self) -> bool {
        if self.status.is_none()
            && let Ok(Some(status)) = self.group.inner_mut().try_wait()
        {
            self.status = Some(status);
            let _ = self.group.start_kill();
        }
        self.status.is_some()
    }

    /// Waits for the child to exit, as long as its time lasts.
    pub fn wait(mut self) -> Exit {
        let mut pause = Duration::from_micros(50);
        while !self.has_exited() && !self.is_out_of_time() {
            thread::sleep(pause);
            pause = POLL.min(pause * 2);
        }
        self.stop()
    }

    /// Ends the child now.
    pub fn stop(mut self) -> Exit {
        self.kill();
        // A process that left the group can hold stderr open for ever.
        let patience = Instant::now() + 10 * POLL;
        while !self.stderr_pump.is_finished() && Instant::now() < patience {
            thread::sleep(Duration::from_micros(100));
        }
        let stderr = self
            .stderr
            .lock()
            .map(|tail| String::from_utf8_lossy(&tail).into_owned())
            .unwrap_or_default();
        Exit {
            timed_out: self.timed_out,
            status: self.status,
            stderr,
        }
    }

    fn kill(&mut self) {
        if self.status.is_none() {
            // A supervisor is given time to end what it watches over.
            #[cfg(unix)]
            if self.group.signal(signal_hook::consts::SIGTERM).is_ok() {
                let patience = Instant::now() + PATIENCE;
                while matches!(self.group.inner_mut().try_wait(), Ok(None))
                    && Instant::now() < patience
                {
                    thread::sleep(Duration::from_micros(100));
                }
            }
            let _ = self.group.start_kill();
            let _ = self.group.inner_mut().wait();
        }
    }
}

impl Read for Child {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let read = self.unread.read(buffer)?;
            if read > 0 || self.is_out_of_time() {
                return Ok(read);
            }
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => self.unread = io::Cursor::new(chunk),
                Err(mpsc::RecvTimeoutError::Timeout) => _ = self.has_exited(),
                Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(0),
            }
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

fn pump(
    source: Option<impl Read + Send + 'static>,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> JoinHandle<()> {
    thread::spawn(move || {
        let Some(mut source) = source else { return };
        let mut buffer = vec![0; 1 << 16];
        while source
            .read(&mut buffer)
            .is_ok_and(|read| read > 0 && take(&buffer[..read]))
        {}
    })
}
