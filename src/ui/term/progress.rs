//! A bar on standard error for work that turns out to take long.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// Quick work shows no bar, which would only flash.
const DELAY_BEFORE_BAR: Duration = Duration::from_millis(300);
const TICK: Duration = Duration::from_millis(100);

fn style(bar: &ProgressBar, ascii: bool) -> ProgressStyle {
    let template = if bar.length().is_some() {
        "{msg} {wide_bar} {percent:>3}%"
    } else {
        "{spinner} {msg} {elapsed}"
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    style
        .progress_chars(if ascii { "#-" } else { "█░" })
        .tick_chars("|/-\\ ")
}

/// Until the work gives the bar a length, it shows the time that has passed.
pub fn show<T>(label: &'static str, ascii: bool, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = &ProgressBar::hidden().with_message(label);
    if !io::stderr().is_terminal() {
        return work(bar);
    }
    // Dropping the sender ends the ticks.
    let (sender, stop) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            if stop.recv_timeout(DELAY_BEFORE_BAR) != Err(RecvTimeoutError::Timeout) {
                return;
            }
            bar.set_style(style(bar, ascii));
            bar.set_draw_target(ProgressDrawTarget::stderr());
            while stop.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let _sender = sender;
        work(bar)
    })
}
