//! The whole screen, borrowed for drawing in place. It is given back however the borrower ends.

use super::console::Console;
use crate::system::process::Cancelled;
use crossterm::event::{self, KeyCode, KeyEvent, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType};
use crossterm::{cursor, queue};
use std::io::{self, IsTerminal, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::{Duration, Instant};

/// How often the keyboard is looked at while a key is awaited.
const KEY_POLL: Duration = Duration::from_millis(10);

static IS_BORROWED: AtomicBool = AtomicBool::new(false);

pub struct FullScreen {
    shown: Vec<String>,
    size: (u16, u16),
    has_colour: bool,
}

impl FullScreen {
    pub fn enter(has_colour: bool) -> io::Result<Self> {
        static HOOK: Once = Once::new();
        // A panic prints before it unwinds, and its message would vanish with the borrowed screen.
        HOOK.call_once(|| {
            let print_panic = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                give_back();
                print_panic(panic);
            }));
        });
        terminal::enable_raw_mode()?;
        IS_BORROWED.store(true, SeqCst);
        let screen = Self {
            shown: Vec::new(),
            size: (0, 0),
            has_colour,
        };
        crossterm::execute!(io::stdout(), terminal::EnterAlternateScreen, cursor::Hide)?;
        Ok(screen)
    }

    /// Rewrites only the lines that changed, in one write, so that nothing flickers.
    pub fn show(&mut self, lines: Vec<String>) -> io::Result<()> {
        let mut out: Vec<u8> = Vec::new();
        let size = terminal::size()?;
        if size != self.size {
            self.size = size;
            self.shown.clear();
            queue!(out, Clear(ClearType::All))?;
        }
        for (row, line) in (0..).zip(&lines) {
            if self.shown.get(usize::from(row)) == Some(line) {
                continue;
            }
            queue!(out, cursor::MoveTo(0, row))?;
            let text = if self.has_colour {
                line.clone()
            } else {
                crate::ui::view::unpainted(line)
            };
            out.extend(text.as_bytes());
            // On a full line the cursor stays on the last character, which clearing would take away.
            if console::measure_text_width(line) < usize::from(size.0) {
                queue!(out, Clear(ClearType::UntilNewLine))?;
            }
        }
        self.shown = lines;
        let mut screen = io::stdout().lock();
        screen.write_all(&out)?;
        screen.flush()
    }
}

/// None if no key is pressed in time. On the full screen Ctrl-C is a key, and no signal.
pub fn next_key(console: &Console, wait: Duration) -> anyhow::Result<Option<KeyCode>> {
    let end = Instant::now() + wait;
    let key = loop {
        // Crossterm spins for ever on a terminal that is closed while it waits, so the waiting is done here.
        if !io::stdout().is_terminal() {
            return Err(Cancelled.into());
        }
        console.signals.cancel.check()?;
        if event::poll(Duration::ZERO)? {
            break event::read()?.as_key_press_event();
        }
        let left = end.saturating_duration_since(Instant::now());
        if left.is_zero() {
            break None;
        }
        std::thread::sleep(left.min(KEY_POLL));
    };
    match key {
        Some(KeyEvent {
            code: KeyCode::Char('c'),
            modifiers: KeyModifiers::CONTROL,
            ..
        }) => Err(Cancelled.into()),
        key => Ok(key.map(|key| key.code)),
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        give_back();
    }
}

fn give_back() {
    if IS_BORROWED.swap(false, SeqCst) {
        // The terminal may be gone by now, and then there is nothing to put back.
        let _ = crossterm::execute!(io::stdout(), cursor::Show, terminal::LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};
    use std::io::Read;

    const FAILURE: &str = "HANOI_TEST_FAILURE";

    fn draw_and_fail(failure: &str) -> io::Result<()> {
        let mut screen = FullScreen::enter(true)?;
        screen.show(vec!["drawn".to_owned()])?;
        assert!(failure != "panic", "a failure");
        Err(io::Error::other("a failure"))
    }

    /// Runs itself again in a pseudo-terminal, where the failure happens.
    #[test]
    fn the_terminal_is_put_back_after_an_error_or_a_panic() {
        if let Ok(failure) = std::env::var(FAILURE) {
            return println!("{}", draw_and_fail(&failure).unwrap_err());
        }
        for failure in ["error", "panic"] {
            let pair = native_pty_system().openpty(PtySize::default()).unwrap();
            let modes = pair.master.get_termios();
            let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
            command.args(["the_terminal_is_put_back_after", "--nocapture"]);
            command.env(FAILURE, failure);
            command.env("RUST_BACKTRACE", "0");
            let mut child = pair.slave.spawn_command(command).unwrap();
            drop(pair.slave);
            let mut output = Vec::new();
            let _ = pair
                .master
                .try_clone_reader()
                .unwrap()
                .read_to_end(&mut output);
            child.wait().unwrap();
            let mut parser = vt100::Parser::default();
            parser.process(&output);
            let screen = parser.screen();
            assert!(String::from_utf8_lossy(&output).contains("drawn"));
            assert!(
                !screen.alternate_screen() && !screen.hide_cursor(),
                "{failure}"
            );
            assert!(
                screen.contents().contains("a failure"),
                "{}",
                screen.contents()
            );
            assert_eq!(pair.master.get_termios(), modes);
        }
    }
}
