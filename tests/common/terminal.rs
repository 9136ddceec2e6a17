//! The binary in a pseudo-terminal, with a screen that can be read.

use super::{Folder, HANOI};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Only there so that a failing test ends.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<u8>,
    parser: vt100::Parser,
}

impl Terminal {
    pub fn open(folder: &Folder, arguments: &str, columns: u16, rows: u16) -> Self {
        let pair = native_pty_system()
            .openpty(PtySize {
                rows,
                cols: columns,
                ..PtySize::default()
            })
            .unwrap();
        let mut command = CommandBuilder::new(HANOI);
        command.args(shlex::split(arguments).unwrap());
        command.cwd(folder.path());
        command.env("TERM", "xterm-256color");
        command.env("XDG_STATE_HOME", folder.path().join("state"));
        command.env_remove("NO_COLOR");
        let child = pair.slave.spawn_command(command).unwrap();
        let reader = std::io::BufReader::new(pair.master.try_clone_reader().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            reader
                .bytes()
                .map_while(Result::ok)
                .try_for_each(|byte| sender.send(byte))
        });
        let keyboard = pair.master.take_writer().unwrap();
        Self {
            child,
            master: pair.master,
            keyboard,
            output,
            parser: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
        }
    }

    pub fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Types a line once the prompt is there.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> &mut Self {
        self.wait_for_prompt()
            .press(line)
            .press("\r")
            .wait_until("the line to be taken", |screen| {
                screen.cursor_position().1 == 0
            })
    }

    #[track_caller]
    pub fn wait_for_prompt(&mut self) -> &mut Self {
        self.wait_until("a prompt", |screen| {
            let (row, column) = screen.cursor_position();
            let line = screen.contents_between(row, 0, row, column);
            line.ends_with("> ") || line.ends_with("... ")
        })
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |screen| screen.contents().contains(text))
    }

    /// Looks at the screen after every byte, so that no passing frame is missed.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.screen()) {
            match self
                .output
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(byte) => self.parser.process(&[byte]),
                Err(_) => panic!("waited in vain for {what:?} on:\n{}", self.text()),
            }
        }
        self
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn text(&self) -> String {
        self.screen().contents()
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.parser
            .screen_mut()
            .set_size(rows.try_into().unwrap(), columns.try_into().unwrap());
        self.master
            .resize(PtySize {
                rows,
                cols: columns,
                ..PtySize::default()
            })
            .unwrap();
        self
    }

    /// Reads the rest of the output, and gives the exit status.
    pub fn finish(&mut self) -> u32 {
        while let Ok(byte) = self.output.recv_timeout(PATIENCE) {
            self.parser.process(&[byte]);
        }
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
