//! A lesson of predictions: the run that they are about, and the learner's answers so far.

use super::Lesson;
use super::code_answer::CodeAnswer;
use super::prediction::{self, Question};
use crate::check::Report;
use crate::check::Settings;
use crate::learn::game::{ScriptRun, Story, Tree};
use crate::moves::list::KeptMoves;
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::system::files;
use crate::system::process::Cancel;
use anyhow::{Context, Result};
use std::path::PathBuf;

const MOST_BYTES: usize = 1 << 16;

pub struct Quiz<'a> {
    lesson: &'a Lesson,
    path: PathBuf,
    sheet: String,
    /// Of the solver that the questions are about.
    pub report: Report,
    pub run: ScriptRun,
    story: Story,
}

impl<'a> Quiz<'a> {
    /// `path` is the file of the learner's answers.
    pub fn of(lesson: &'a Lesson, path: PathBuf, cancel: &Cancel) -> Result<Self> {
        let solved = &lesson.subject()?.context("this lesson has no questions")?;
        let (report, recording) = CodeAnswer {
            lesson: solved,
            path: &path,
            stand_in: Some(solved.solution),
            options: &Settings::default(),
            cancel,
        }
        .run(None)?;
        let kept = KeptMoves {
            moves_before: 0,
            start: report.outcome.puzzle.start,
            steps: recording.steps.clone(),
        };
        let source = report.solver().map(|solver| solver.source.clone());
        let run = ScriptRun {
            source,
            names: report.names.clone(),
            recording,
            fault: None,
            refused: None,
        };
        let tree = Tree::of_run(&run)
            .context("the lesson's own solver could not be followed, which is a fault of hanoi or of this machine")?;
        let story = Story::new(Some(&tree), kept, usize::MAX);
        let sheet = files::read_text(&path, MOST_BYTES)?.with_context(|| {
            format!(
                "{} is larger than 64 KiB, which is the limit",
                path.display()
            )
        })?;
        Ok(Self {
            lesson,
            path,
            sheet,
            report,
            run,
            story,
        })
    }

    /// The first that has no right answer yet, with its number.
    pub fn open_question(&self) -> Option<(usize, &'a Question)> {
        let is_open = |&(number, question): &(usize, &Question)| {
            !question.accepts(prediction::answer(&self.sheet, number), &self.story)
        };
        (1..).zip(&self.lesson.questions).find(is_open)
    }

    /// Writes down an answer to the open question, and gives the moment at which to see it.
    pub fn answer(&mut self, answer: &str) -> Result<Option<usize>> {
        let Some((number, question)) = self.open_question() else {
            return Ok(None);
        };
        self.sheet = prediction::with_answer(&self.sheet, number, answer);
        files::write_text(&self.path, &self.sheet)?;
        Ok(Some(question.moment(&self.story)))
    }

    pub fn report(self) -> Report {
        let unmet_demand = self.open_question().map(|(number, question)| {
            let standing = match prediction::answer(&self.sheet, number) {
                "" if number > 1 => format!("Your answer to question {} is right.\n", number - 1),
                "" => String::new(),
                wrong => format!("\"{wrong}\" is not what happens. Try again.\n"),
            };
            Problem::new(
                ProblemKind::Incomplete,
                format!(
                    "{standing}Question {number} of {}: {}",
                    self.lesson.questions.len(),
                    question.text
                ),
            )
        });
        Report {
            file: self.lesson.file.to_owned(),
            unmet_demand,
            ..self.report
        }
    }
}
