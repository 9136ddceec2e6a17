//! A learner's file for a lesson of any kind.

use super::code_answer::CodeAnswer;
use super::{Lesson, LessonKind, Quiz};
use crate::check::{Preview, Report, Settings, list};
use crate::system::files;
use crate::system::process::Cancel;
use anyhow::{Context, Result};
use std::path::Path;

pub struct Answer<'a> {
    pub lesson: &'a Lesson,
    pub path: &'a Path,
    /// Only its sandbox counts, and whether it skips the repair.
    pub options: &'a Settings,
    pub cancel: &'a Cancel,
}

impl Answer<'_> {
    pub fn judge(&self, preview: Preview) -> Result<Report> {
        let lesson = self.lesson;
        match lesson.kind {
            LessonKind::ByHand => {
                let settings = lesson.checks()?.pop().context("a lesson has a check")?;
                list::check(lesson.file, files::open(self.path)?, &settings, self.cancel)
            }
            LessonKind::Prediction => {
                Ok(Quiz::of(lesson, self.path.to_owned(), self.cancel)?.report())
            }
            LessonKind::Solver | LessonKind::Functions => self.as_code().check(preview),
        }
    }

    pub fn as_code(&self) -> CodeAnswer<'_> {
        let Self {
            lesson,
            path,
            options,
            cancel,
        } = *self;
        CodeAnswer {
            lesson,
            path,
            stand_in: None,
            options,
            cancel,
        }
    }
}
