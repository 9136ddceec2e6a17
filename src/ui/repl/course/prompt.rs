//! Two threads: one obeys the lines that are typed, and the other checks each save.

use super::state::CourseState;
use super::table;
use crate::learn::course::{Course, Lesson};
use crate::system::files::Watcher;
use crate::system::process::Cancelled;
use crate::ui::repl::complete::Completions;
use crate::ui::repl::input::{InputLine, LineReader};
use crate::ui::repl::session::Session;
use crate::ui::term::{self, Console};
use crate::ui::view::{self, Tone, paint};
use anyhow::Result;
use rustyline::ExternalPrinter;
use std::cell::RefCell;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub fn run(course: Course, console: &Console, input: &mut LineReader) -> Result<()> {
    let signals = &console.signals;
    let _guard = console.is_interactive().then(|| signals.catch_interrupts());
    let mut session = Session::new(console)?;
    let state = &Mutex::new(CourseState::new(course));
    lock(state).begin_lesson(&mut session)?;
    std::thread::scope(|scope| {
        // Dropping the sender ends the watch.
        let (_sender, stop) = mpsc::channel();
        if let Some(printer) = input.printer() {
            scope.spawn(move || check_each_save(state, console, printer, &stop));
        }
        obey_lines(state, &mut session, input)
    })
}

/// Whoever holds the lock may write to the screen.
fn lock(state: &Mutex<CourseState>) -> MutexGuard<'_, CourseState> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

fn check_each_save(
    state: &Mutex<CourseState>,
    console: &Console,
    printer: impl ExternalPrinter,
    stop: &Receiver<()>,
) {
    let printer = RefCell::new(printer);
    let show = |text: String| {
        let text = if console.has_colour() {
            text
        } else {
            view::unpainted(&text)
        };
        _ = printer.borrow_mut().print(text);
    };
    while stop.recv_timeout(Watcher::PAUSE) == Err(RecvTimeoutError::Timeout) {
        let mut state = lock(state);
        if state.was_saved() {
            let divider = paint(Tone::Faint, format!("{:-^56}", " saved "));
            show(format!("\n{divider}\n"));
            if let Err(error) = state.check(console, &show) {
                show(view::inert(&format!("{error:#}\n")));
            }
        }
    }
}

fn obey_lines(
    state: &Mutex<CourseState>,
    session: &mut Session,
    input: &mut LineReader,
) -> Result<()> {
    let console = session.console;
    let lessons: Vec<&str> = lock(state)
        .course
        .lessons
        .iter()
        .map(Lesson::name)
        .collect();
    while !session.is_over {
        let prompt = format!("lesson {}> ", lock(state).course.lesson().number);
        let completions = Completions::Course {
            commands: table::names().collect(),
            lessons: lessons.clone(),
        };
        let InputLine::Text(line) = input.read(&prompt, completions)? else {
            break;
        };
        input.remember(&line);
        match table::obey(&mut lock(state), session, line.trim()) {
            Ok(()) => {}
            Err(error) if term::is_closed_pipe(&error) || console.signals.must_terminate() => {
                return Err(error);
            }
            Err(error) if error.is::<Cancelled>() => console.say("\nStopped.")?,
            Err(error) => console.print_prompt_error(&error),
        }
        console.signals.cancel.clear();
    }
    Ok(console.say("Your place is kept. The same command brings you back to it.")?)
}
