//! The lessons, which are data under `scripts/lessons/`.

use super::prediction::Question;
use crate::check::Settings;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A file's name, its starter and its solution.
type LessonFile = (&'static str, &'static str, &'static str);

/// For each lesson, its `lesson.toml` and a file for each ending: rhai's first, and Python's last.
macro_rules! sources {
    ($($folder:literal $($ending:literal)+),* $(,)?) => {
        [$((
            include_str!(concat!("../../../scripts/lessons/", $folder, "/lesson.toml")),
            &[$((
                concat!($folder, $ending),
                include_str!(concat!("../../../scripts/lessons/", $folder, "/starter", $ending)),
                include_str!(concat!("../../../scripts/lessons/", $folder, "/solution", $ending)),
            )),+],
        )),*]
    };
}

/// Learners' folders hold these names, and `--lesson` takes their numbers, so they never change.
const SOURCES: &[(&str, &[LessonFile])] = &sources![
    "01-play" ".txt",
    "02-pattern" ".txt",
    "03-two-disks" ".rhai" ".py",
    "04-leap" ".rhai" ".py",
    "05-base-case" ".rhai" ".py",
    "06-count" ".rhai" ".py",
    "07-mend" ".rhai" ".py",
    "08-adjacent" ".rhai" ".py",
    "09-cyclic" ".rhai" ".py",
    "10-no-recursion" ".rhai" ".py",
    "11-any-position" ".rhai" ".py",
    "12-predict" ".txt",
    "13-move-k" ".rhai" ".py",
];

/// Whether a file of this name is a lesson's, or a copy that was kept of one.
pub fn is_lesson_file(name: &str) -> bool {
    let stem = |file: &'static str| file.split_once('.').unwrap_or_default().0;
    SOURCES
        .iter()
        .any(|(_, files)| name.split('.').next() == Some(stem(files[0].0)))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum CourseLanguage {
    #[default]
    Rhai,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LessonKind {
    /// Played on the board. Its file is a list of moves.
    ByHand,
    Solver,
    /// Functions that move nothing. The helper calls them, and throws what it finds wrong.
    Functions,
    /// Questions on a solver's run. Its file holds the answers.
    Prediction,
}

/// A call, for `n` disks, that must, or must not, be answered by recursion.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecursionDemand {
    pub call: String,
    pub recurses: bool,
    pub otherwise: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    pub kind: LessonKind,
    pub text: String,
    pub task: String,
    pub hints: [String; 3],
    pub afterword: String,
    /// The options of each `hanoi check` that must pass.
    #[serde(default)]
    checks: Vec<String>,
    /// Code that is put after the learner's. For `Functions` it defines `lesson_check(n, to)`.
    #[serde(default)]
    pub helper: String,
    #[serde(default, rename = "shapes")]
    pub recursion_demands: Vec<RecursionDemand>,
    #[serde(default)]
    pub questions: Vec<Question>,
    /// The lesson whose solution the questions are about. This one is offered straight after that.
    pub about: Option<String>,
    /// What to add to an illegal move, where the line that makes it is seldom the one to change. For
    /// `Functions`, what to say when they take too long.
    #[serde(default)]
    pub pitfall: String,
    /// What to say when a game reaches a position, given as for `--start`.
    #[serde(default)]
    pub milestones: BTreeMap<String, String>,
    /// Counted from 1.
    #[serde(skip)]
    pub number: usize,
    #[serde(skip)]
    pub file: &'static str,
    #[serde(skip)]
    pub starter: &'static str,
    #[serde(skip)]
    pub solution: &'static str,
    #[serde(skip)]
    pub language: CourseLanguage,
}

impl Lesson {
    /// In Python, the keys of a lesson's table `[python]` take the place of the others.
    pub fn all(language: CourseLanguage) -> Result<Vec<Self>> {
        let lesson = |(number, &(description, files)): (usize, &(&str, &[LessonFile]))| {
            let is_python = language == CourseLanguage::Python;
            let mut keys: toml::Table = description.parse()?;
            if let Some(toml::Value::Table(python)) = keys.remove("python")
                && is_python
            {
                keys.extend(python);
            }
            let (file, starter, solution) = files[if is_python { files.len() - 1 } else { 0 }];
            Ok(Self {
                number,
                file,
                starter,
                solution,
                language,
                ..keys.try_into()?
            })
        };
        (1..).zip(SOURCES).map(lesson).collect()
    }

    /// `leap` for `04-leap.rhai`.
    pub fn name(&self) -> &'static str {
        self.stem().split_once('-').unwrap_or_default().1
    }

    pub fn stem(&self) -> &'static str {
        self.file.split_once('.').unwrap_or_default().0
    }

    /// However an editor has changed its line endings.
    pub fn is_untouched(&self, text: &str) -> bool {
        text.lines().eq(self.starter.lines())
    }

    /// The lesson whose solution this one asks about.
    pub fn subject(&self) -> Result<Option<Self>> {
        let mut all = Self::all(self.language)?.into_iter();
        Ok(all.find(|lesson| Some(lesson.name()) == self.about.as_deref()))
    }

    pub fn checks(&self) -> Result<Vec<Settings>> {
        let settings = |options: &String| {
            Settings::from_arguments(
                &options
                    .split(' ')
                    .map(String::from)
                    .collect::<Vec<String>>(),
            )
        };
        self.checks.iter().map(settings).collect()
    }
}
