//! The course as its prompt holds it: beginning a lesson, and checking its file.

use crate::check::Report;
use crate::learn::course::{Course, LessonKind, small_puzzle};
use crate::learn::game::Game;
use crate::puzzle::Names;
use crate::puzzle::judge::ProblemKind;
use crate::system::files::Watcher;
use crate::ui::commands::learn::FINISHED;
use crate::ui::repl::session::Session;
use crate::ui::term::Console;
use crate::ui::view::report::Headline;
use crate::ui::view::{self, Tone, paint};
use anyhow::Result;

/// Around a verdict stand the line that was typed or the sign of a save, the advice, and the prompt.
const ROWS_AROUND_A_VERDICT: usize = 5;

pub struct CourseState {
    pub course: Course,
    watcher: Watcher,
    /// The last report, and the contents of the file that it is about.
    last_check: Option<(Report, Vec<u8>)>,
}

impl CourseState {
    pub fn new(course: Course) -> Self {
        Self {
            course,
            watcher: Watcher::new(&[]),
            last_check: None,
        }
    }

    pub fn lesson_kind(&self) -> LessonKind {
        self.course.lesson().kind
    }

    pub fn was_saved(&mut self) -> bool {
        self.watcher.has_changed()
    }

    /// Watches the present lesson's file, and ignores the saves so far.
    fn restart_watch(&mut self) {
        self.watcher = Watcher::new(&[self.course.path()]);
    }

    fn file_contents(&self) -> Option<Vec<u8>> {
        std::fs::read(self.course.path()).ok()
    }

    /// The verdict goes to `show` at once, and the rest when the line to change is found.
    pub fn check(&mut self, console: &Console, show: &dyn Fn(String)) -> Result<()> {
        self.restart_watch();
        let (headline, viewport) = (Headline::default(), console.viewport());
        let contents = self.file_contents();
        let preview = |report: &Report| show(headline.early(report, viewport));
        let report = self.course.check(&console.signals.cancel, &preview)?;

        let rows = viewport
            .is_screen
            .then(|| viewport.rows.saturating_sub(ROWS_AROUND_A_VERDICT));
        let verdict = view::course::verdict(&self.course, &report, rows, viewport);
        let mut advice = self.advice(&report);
        if !report.passed()
            && verdict != view::course::verdict(&self.course, &report, None, viewport)
        {
            advice += "\nType more for the whole report.";
        }
        self.last_check = contents.map(|contents| (report, contents));
        let (verdict, advice) = (headline.rest(verdict), viewport.paragraph("", &advice));
        show(format!("{verdict}\n{advice}"));
        Ok(())
    }

    pub fn check_and_print(&mut self, console: &Console) -> Result<()> {
        self.check(console, &|text| _ = console.print(&text))
    }

    /// What to do next.
    fn advice(&self, report: &Report) -> String {
        if report.passed() {
            return match self.course.upcoming() {
                Some(next) if next.about.as_deref() == Some(self.course.lesson().name()) => {
                    format!(
                        "Press Enter for lesson {}: {}. It comes now, since it asks about this solver.",
                        next.number, next.title
                    )
                }
                Some(next) => format!("Press Enter for lesson {}: {}.", next.number, next.title),
                None => FINISHED.to_owned(),
            };
        }
        let advice = match self.lesson_kind() {
            LessonKind::ByHand => "Type undo to go back, or reset to start again.",
            LessonKind::Prediction => "Type your prediction here.",
            LessonKind::Solver | LessonKind::Functions
                if report.outcome.kind() != Some(ProblemKind::Syntax) =>
            {
                "Change the file and save it again. If you are stuck, type hint or debug."
            }
            _ => "Change the file and save it again. If you are stuck, type hint.",
        };
        advice.to_owned()
    }

    /// The report on the file as it is now.
    pub fn report(&mut self, console: &Console) -> Result<Report> {
        match (&self.last_check, self.file_contents()) {
            (Some((report, checked)), Some(contents))
                if report.file == self.course.lesson().file && *checked == contents =>
            {
                Ok(report.clone())
            }
            _ => self.course.check(&console.signals.cancel, &|_| {}),
        }
    }

    pub fn begin_lesson(&mut self, session: &mut Session) -> Result<()> {
        session
            .playing
            .start(Game::new(small_puzzle(self.course.lesson())?));
        self.show_lesson(session)?;
        // The file may have been saved while nobody was watching.
        let is_code = matches!(
            self.lesson_kind(),
            LessonKind::Solver | LessonKind::Functions
        );
        let is_under_way = !self.course.is_untouched() && !self.course.is_passed();
        if !is_code || !is_under_way {
            return Ok(());
        }
        if self.report(session.console)?.passed() {
            session.print("\n")?;
            return self.check_and_print(session.console);
        }
        // The whole report would push the lesson off the screen.
        session
            .say("Your file does not pass yet. Type check to see why.")
            .map(drop)
    }

    pub fn show_lesson(&mut self, session: &Session) -> Result<()> {
        self.restart_watch();
        let lesson = view::course::lesson(&self.course, session.console.viewport());
        session.print(&format!("\n{lesson}\n"))?;
        match self.lesson_kind() {
            LessonKind::ByHand => {
                session.playing.draw_board()?;
                session
                    .say("\nType A C to move a disk from A to C. Also: undo, hint, help, quit.")?;
                Ok(())
            }
            LessonKind::Prediction if self.course.is_passed() => Ok(()),
            // The report asks the open question.
            LessonKind::Prediction => self.check_and_print(session.console),
            LessonKind::Solver | LessonKind::Functions => self.show_where_to_write(session),
        }
    }

    fn show_where_to_write(&self, session: &Session) -> Result<()> {
        let (puzzle, viewport) = (session.playing.game.puzzle(), session.console.viewport());
        let starts_scattered = puzzle.from.is_none();
        if starts_scattered {
            let example =
                view::game::titled("For example", &puzzle.start, &Names::default(), viewport);
            session.print(&example)?;
        }
        let path = std::path::absolute(self.course.path())?;
        let path = paint(Tone::Command, view::inert(&path.to_string_lossy()));
        session.print(&format!(
            "Type edit, or open this file in any editor:\n  {path}\n"
        ))?;
        session
            .say("Each save is checked here. You can also type: hint, debug, watch, help, quit.")?;
        Ok(())
    }
}
