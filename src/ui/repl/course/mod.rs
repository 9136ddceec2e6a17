//! The course's loop: a prompt, and beside it a watch on the learner's file.

pub(super) mod handlers;

use super::complete::Completions;
use super::input::{InputLine, LineReader};
use super::session::Session;
use crate::check::Report;
use crate::learn::course::{Course, Lesson, LessonKind, answer};
use crate::learn::game::Game;
use crate::puzzle::Names;
use crate::puzzle::judge::ProblemKind;
use crate::system::files::Watcher;
use crate::system::process::Cancelled;
use crate::ui::commands::learn::FINISHED;
use crate::ui::term::{self, Console};
use crate::ui::view::report::Headline;
use crate::ui::view::{self, Tone, paint};
use anyhow::Result;
use rustyline::ExternalPrinter;
use std::cell::RefCell;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What the prompt and the watch share. Whoever holds it may write to the screen.
pub struct CourseSession {
    course: Course,
    watcher: Watcher,
    /// The last report, and the text that it is about.
    last_check: Option<(Report, Vec<u8>)>,
}

/// Around a verdict stand the line that was typed or the sign of a save, the advice, and the prompt.
const ROWS_AROUND_A_VERDICT: usize = 5;

impl CourseSession {
    /// Checks the file as it is now, so that the watch has nothing more to say about this save.
    /// The verdict goes to `show` at once, and the rest when the line to change is found.
    fn check(&mut self, console: &Console, show: &dyn Fn(String)) -> Result<()> {
        self.watcher = Watcher::new(&[self.course.path()]);
        let (headline, look, text) = (
            Headline::default(),
            console.look(),
            std::fs::read(self.course.path()).ok(),
        );
        let report = self.course.check(&console.signals.cancel, &|report| {
            show(headline.early(report, look))
        })?;
        let advice = match (report.passed(), self.course.upcoming()) {
            (true, Some(next)) => {
                format!("Press Enter for lesson {}: {}.", next.number, next.title)
            }
            (true, None) => FINISHED.to_owned(),
            (false, _) if self.course.lesson().kind == LessonKind::ByHand => {
                "Type undo to go back, or reset to start again.".to_owned()
            }
            (false, _) if self.course.lesson().kind == LessonKind::Prediction => {
                "Type your prediction here.".to_owned()
            }
            (false, _)
                if report.outcome.kind() == Some(ProblemKind::Syntax)
                    || self.course.lesson().kind == LessonKind::Functions =>
            {
                "Change the file and save it again. If you are stuck, type hint.".to_owned()
            }
            (false, _) => {
                "Change the file and save it again. If you are stuck, type hint or debug."
                    .to_owned()
            }
        };
        let rows = look
            .is_screen
            .then(|| look.rows.saturating_sub(ROWS_AROUND_A_VERDICT));
        let verdict = view::course::verdict(&self.course, &report, rows, look);
        let is_whole =
            report.passed() || verdict == view::course::verdict(&self.course, &report, None, look);
        let more = if is_whole {
            ""
        } else {
            "\nType more for the whole report."
        };
        self.last_check = text.map(|text| (report, text));
        show(format!(
            "{}\n{}",
            headline.rest(verdict),
            look.paragraph("", &format!("{advice}{more}"))
        ));
        Ok(())
    }

    /// The report on the file as it is now.
    fn report(&mut self, console: &Console) -> Result<Report> {
        let (file, now) = (
            self.course.lesson().file,
            std::fs::read(self.course.path()).ok(),
        );
        match &self.last_check {
            Some((report, text)) if report.file == file && Some(text) == now.as_ref() => {
                Ok(report.clone())
            }
            _ => self.course.check(&console.signals.cancel, &|_| {}),
        }
    }

    fn check_aloud(&mut self, console: &Console) -> Result<()> {
        self.check(console, &|text| _ = console.print(&text))
    }

    fn introduce(&mut self, session: &mut Session) -> Result<()> {
        let (console, lesson) = (session.console, self.course.lesson());
        self.watcher = Watcher::new(&[self.course.path()]);
        console.print(&format!(
            "\n{}\n",
            view::course::lesson(&self.course, console.look())
        ))?;
        if lesson.kind == LessonKind::ByHand {
            session.draw()?;
            console.say("\nType A C to move a disk from A to C. Also: undo, hint, help, quit.")?;
            return Ok(());
        } else if lesson.kind == LessonKind::Prediction {
            return if self.course.is_passed() {
                Ok(())
            } else {
                self.check_aloud(console)
            };
        } else if session.game.puzzle().from.is_none() {
            console.print(&view::game::titled(
                "For example",
                &session.game.puzzle().start,
                &Names::default(),
                console.look(),
            ))?;
        }
        let path = std::path::absolute(self.course.path())?;
        console.print(&format!(
            "Type edit, or open this file in any editor:\n  {}\n",
            paint(Tone::Command, view::inert(&path.to_string_lossy()))
        ))?;
        console
            .say("Each save is checked here. You can also type: hint, debug, watch, help, quit.")?;
        Ok(())
    }

    /// Turns to the lesson in hand.
    fn begin(&mut self, session: &mut Session) -> Result<()> {
        (session.game, session.hinted) =
            (Game::new(answer::small_puzzle(self.course.lesson())?), None);
        self.introduce(session)?;
        // It may have been saved while nobody was watching.
        if !self.course.is_untouched()
            && !self.course.is_passed()
            && matches!(
                self.course.lesson().kind,
                LessonKind::Solver | LessonKind::Functions
            )
        {
            session.console.print("\n")?;
            self.check_aloud(session.console)?;
        }
        Ok(())
    }
}

fn seat(course_session: &Mutex<CourseSession>) -> MutexGuard<'_, CourseSession> {
    course_session
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
}

pub fn converse(course: Course, console: &Console, input: &mut LineReader) -> Result<()> {
    let _guard = console
        .is_interactive()
        .then(|| console.signals.catch_interrupts());
    let mut session = Session::new(console)?;
    let course_session = &Mutex::new(CourseSession {
        watcher: Watcher::new(&[]),
        course,
        last_check: None,
    });
    seat(course_session).begin(&mut session)?;
    let mut printer = input.printer();
    // Dropping the sender ends the watch.
    let (is_present, presence) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while let (Some(printer), Err(RecvTimeoutError::Timeout)) =
                (&mut printer, presence.recv_timeout(Watcher::PAUSE))
            {
                let mut course_session = seat(course_session);
                if !course_session.watcher.has_changed() {
                    continue;
                }
                let printer = RefCell::new(printer);
                let show = |news: String| {
                    _ = printer.borrow_mut().print(if console.has_colour() {
                        news
                    } else {
                        view::unpainted(&news)
                    })
                };
                show(format!(
                    "\n{}\n",
                    paint(Tone::Faint, format!("{:-^56}", " saved "))
                ));
                if let Err(error) = course_session.check(console, &show) {
                    show(view::inert(&format!("{error:#}\n")));
                }
            }
        });
        let _is_present = is_present;
        obey_lines(course_session, &mut session, input)
    })
}

fn obey_lines(
    course_session: &Mutex<CourseSession>,
    session: &mut Session,
    input: &mut LineReader,
) -> Result<()> {
    let signals = &session.console.signals;
    let lessons: Vec<&str> = seat(course_session)
        .course
        .lessons
        .iter()
        .map(Lesson::name)
        .collect();
    while !session.is_over {
        let prompt = format!("lesson {}> ", seat(course_session).course.lesson().number);
        let line = match input.read(
            &prompt,
            Completions::of_course(handlers::names(), lessons.clone()),
        )? {
            InputLine::Text(line) => line,
            InputLine::Interrupted | InputLine::End => break,
        };
        input.remember(&line);
        match handlers::obey(&mut seat(course_session), session, line.trim()) {
            Ok(()) => {}
            Err(error) if term::is_closed_pipe(&error) || signals.must_terminate() => {
                return Err(error);
            }
            Err(error) if error.is::<Cancelled>() => session.console.say("\nStopped.")?,
            Err(error) => session.console.print_prompt_error(&error),
        }
        signals.cancel.clear();
    }
    Ok(session
        .console
        .say("Your place is kept. The same command brings you back to it.")?)
}
