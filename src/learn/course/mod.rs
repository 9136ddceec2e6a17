//! The course. A learner's file is never overwritten without a copy being kept.
//!
//! Start with `lesson`, which lists the lessons and explains their keys. `answer` checks a learner's file, by
//! `code_answer` or `quiz`. `Course` below holds the place that they have reached, and `bundle` carries a course folder
//! as a zip.

mod answer;
pub mod bundle;
mod code_answer;
mod folder;
mod lesson;
mod prediction;
mod progress;
mod quiz;

pub use answer::Answer;
pub use code_answer::small_puzzle;
pub use folder::is_course_file;
pub use lesson::{CourseLanguage, Lesson, LessonKind};
pub use quiz::Quiz;

use crate::check::{Preview, Report, Settings, Work};
use crate::system::files;
use crate::system::process::Cancel;
use crate::system::words::{clipped, closest};
use anyhow::{Result, anyhow, bail};
use folder::{PYTHON_MODULE, USUAL_FOLDER};
use progress::CourseProgress;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LessonState {
    Open,
    Skipped,
    Passed,
}

pub struct Course {
    folder: PathBuf,
    pub lessons: Vec<Lesson>,
    progress: CourseProgress,
    /// The lesson in hand. After a pass it stays, while the saved place is already the next one.
    index: usize,
    /// Where a damaged progress file was put.
    pub damaged_copy: Option<PathBuf>,
}

impl Course {
    /// With no folder named, a learner who is inside theirs stays there.
    pub fn folder(named: Option<&Path>) -> PathBuf {
        match named {
            Some(folder) => folder.to_owned(),
            None if Path::new(progress::FILE).is_file() => PathBuf::new(),
            None => USUAL_FOLDER.into(),
        }
    }

    /// The course as it would be at the start. Nothing is written.
    pub fn unbegun(folder: PathBuf, language: CourseLanguage) -> Result<Self> {
        Ok(Self {
            folder,
            lessons: Lesson::all(language)?,
            progress: CourseProgress::new(),
            index: 0,
            damaged_copy: None,
        })
    }

    /// Sets up whatever is missing.
    pub fn open(folder: PathBuf, chosen: Option<CourseLanguage>, cancel: &Cancel) -> Result<Self> {
        if files::is_file(&folder) {
            bail!(
                "{} is a file: name a folder for the course, or pick a lesson with --lesson",
                folder.display()
            );
        }
        files::make_folder(&folder)?;
        let record = folder.join(progress::FILE);
        let saved = if files::exists(&record) {
            CourseProgress::read(&record)?
        } else {
            None
        };
        let remembered = saved.as_ref().map(|saved| saved.language);
        let language = match chosen.or(remembered) {
            Some(language) => language,
            None => language_of_files_in(&folder)?,
        };
        let mut course = Self::unbegun(folder, language)?;
        match saved {
            Some(saved) => course.progress = saved,
            None if files::exists(&record) => {
                course.damaged_copy = Some(files::set_aside(&record)?)
            }
            None => {}
        }
        course.progress.language = language;
        if language == CourseLanguage::Python {
            files::create(&course.folder.join(PYTHON_MODULE.0), PYTHON_MODULE.1)?;
        }
        for index in 0..course.lessons.len() {
            course.index = index;
            let is_new = files::create(&course.path(), course.lesson().starter)?;
            // Without a record of progress, the learner's files tell what they have passed.
            if remembered.is_none() && !is_new && course.is_solved_by_its_file(cancel) {
                course
                    .progress
                    .passed
                    .insert(course.lesson().name().to_owned());
            }
        }
        cancel.check()?;
        let saved_place = course
            .lessons
            .iter()
            .position(|lesson| lesson.name() == course.progress.current);
        course.index = saved_place
            .or_else(|| course.first_open(0))
            .unwrap_or(course.lessons.len() - 1);
        if saved_place.is_none() || remembered != Some(language) {
            course.go_to(course.index)?;
        }
        Ok(course)
    }

    fn is_solved_by_its_file(&self, cancel: &Cancel) -> bool {
        !self.is_untouched()
            && self
                .judge(cancel, &|_| {})
                .is_ok_and(|report| report.passed())
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lessons[self.index]
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(self.lesson().file)
    }

    pub fn state_of(&self, lesson: &Lesson) -> LessonState {
        match lesson.name() {
            name if self.progress.passed.contains(name) => LessonState::Passed,
            name if self.progress.skipped.contains(name) => LessonState::Skipped,
            _ => LessonState::Open,
        }
    }

    pub fn is_passed(&self) -> bool {
        self.state_of(self.lesson()) == LessonState::Passed
    }

    pub fn is_untouched(&self) -> bool {
        files::read_bytes(&self.path())
            .is_ok_and(|bytes| self.lesson().is_untouched(&String::from_utf8_lossy(&bytes)))
    }

    /// The first lesson from this one on that is not passed, going round to the start.
    fn first_open(&self, from: usize) -> Option<usize> {
        (from..self.lessons.len())
            .chain(0..from)
            .find(|&index| self.state_of(&self.lessons[index]) != LessonState::Passed)
    }

    /// Questions on a lesson come straight after it, and the course then goes on from there.
    pub fn upcoming(&self) -> Option<&Lesson> {
        let is_open = |lesson: &&Lesson| {
            self.state_of(lesson) == LessonState::Open && lesson.number != self.lesson().number
        };
        let questions = self
            .lessons
            .iter()
            .filter(|lesson| lesson.about.as_deref() == Some(self.lesson().name()));
        let after_the_subject = self
            .subject_of_questions()
            .map_or(&[][..], |subject| &self.lessons[subject.number..]);
        let next = self
            .first_open(self.index + 1)
            .filter(|&index| index != self.index);
        questions
            .chain(after_the_subject)
            .find(is_open)
            .or(next.map(|index| &self.lessons[index]))
    }

    /// The lesson whose solution the present one asks about.
    pub fn subject_of_questions(&self) -> Option<&Lesson> {
        self.lessons
            .iter()
            .find(|lesson| Some(lesson.name()) == self.lesson().about.as_deref())
    }

    fn save(&self) -> Result<()> {
        self.progress.write(&self.folder.join(progress::FILE))
    }

    fn go_to(&mut self, index: usize) -> Result<()> {
        (self.index, self.progress.current) = (index, self.lessons[index].name().to_owned());
        self.save()
    }

    /// By its name, its number or its file.
    pub fn choose(&mut self, wanted: &str) -> Result<()> {
        let is_meant = |lesson: &Lesson| {
            wanted.parse() == Ok(lesson.number)
                || [lesson.name(), lesson.stem(), lesson.file]
                    .iter()
                    .any(|name| name.eq_ignore_ascii_case(wanted))
        };
        let index = self.lessons.iter().position(is_meant).ok_or_else(|| {
            let advice = match closest(wanted, self.lessons.iter().map(Lesson::name)) {
                Some(meant) => format!("did you mean {meant}?"),
                None => format!(
                    "give a number from 1 to {}, or a name from the list",
                    self.lessons.len()
                ),
            };
            anyhow!("there is no lesson \"{}\": {advice}", clipped(wanted, 40))
        })?;
        self.go_to(index)
    }

    /// Goes on to the next lesson that is not passed, and says whether there is one.
    pub fn go_on(&mut self) -> Result<bool> {
        let Some(number) = self.upcoming().map(|lesson| lesson.number) else {
            return Ok(false);
        };
        if self.state_of(self.lesson()) == LessonState::Open {
            self.progress
                .skipped
                .insert(self.lesson().name().to_owned());
        }
        self.go_to(number - 1).map(|()| true)
    }

    fn judge(&self, cancel: &Cancel, preview: Preview) -> Result<Report> {
        self.with_its_answer(cancel, |answer| answer.judge(preview))
    }

    /// Of the lesson in hand.
    pub fn with_its_answer<T>(&self, cancel: &Cancel, work: impl FnOnce(&Answer) -> T) -> T {
        work(&Answer {
            lesson: self.lesson(),
            path: &self.path(),
            options: &Settings::default(),
            cancel,
        })
    }

    pub fn quiz(&self, cancel: &Cancel) -> Result<Quiz<'_>> {
        Quiz::of(self.lesson(), self.path(), cancel)
    }

    pub fn check(&mut self, cancel: &Cancel, preview: Preview) -> Result<Report> {
        files::create(&self.path(), self.lesson().starter)?;
        let mut report = self.judge(cancel, preview)?;
        // Before the learner's first try, a report shows what goes wrong and keeps back where and why.
        if self.is_untouched()
            && let Work::Solver(solver) = &mut report.work
        {
            solver.explanation.diagnosis = None;
            solver.explanation.pass = None;
            report.outcome.better = None;
        }
        if report.passed() {
            let name = self.lesson().name();
            self.progress.skipped.remove(name);
            self.progress.passed.insert(name.to_owned());
            self.progress.current = self.upcoming().map_or(name, Lesson::name).to_owned();
            self.save()?;
        }
        Ok(report)
    }

    pub fn hints_shown(&self) -> usize {
        self.progress
            .hints
            .get(self.lesson().name())
            .map_or(0, |&shown| self.lesson().hints.len().min(shown.into()))
    }

    pub fn reveal_a_hint(&mut self) -> Result<()> {
        let shown = self.lesson().hints.len().min(self.hints_shown() + 1);
        self.progress
            .hints
            .insert(self.lesson().name().to_owned(), shown as u8);
        self.save()
    }

    /// Gives the lesson's file a new text, and says where the old one was kept, unless that was the starter.
    pub fn replace(&self, text: &str) -> Result<Option<PathBuf>> {
        let is_worth_keeping = files::read_bytes(&self.path())
            .is_ok_and(|old| old != text.as_bytes())
            && !self.is_untouched();
        let copy = is_worth_keeping
            .then(|| files::set_aside(&self.path()))
            .transpose()?;
        files::write_text(&self.path(), text).map(|()| copy)
    }

    pub fn reset(&mut self) -> Result<Option<PathBuf>> {
        let (copy, name) = (self.replace(self.lesson().starter)?, self.lesson().name());
        self.progress.passed.remove(name);
        self.progress.skipped.remove(name);
        self.progress.hints.remove(name);
        self.go_to(self.index).map(|()| copy)
    }
}

fn language_of_files_in(folder: &Path) -> Result<CourseLanguage> {
    let is_there =
        |lesson: &Lesson| lesson.file.ends_with(".py") && files::exists(&folder.join(lesson.file));
    let has_python = Lesson::all(CourseLanguage::Python)?.iter().any(is_there);
    Ok(if has_python {
        CourseLanguage::Python
    } else {
        CourseLanguage::Rhai
    })
}
