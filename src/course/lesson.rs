//! The lessons, which are data under `scripts/lessons/`.

use crate::check::Settings;
use anyhow::Result;
use serde::Deserialize;
use std::collections::BTreeMap;

/// A lesson's file name, description, starter and solution.
macro_rules! sources {
    ($($folder:literal $ending:literal),* $(,)?) => {
        [$((
            concat!($folder, $ending),
            include_str!(concat!("../../scripts/lessons/", $folder, "/lesson.toml")),
            include_str!(concat!("../../scripts/lessons/", $folder, "/starter", $ending)),
            include_str!(concat!("../../scripts/lessons/", $folder, "/solution", $ending)),
        )),*]
    };
}

/// Learners' folders hold these names, so they never change.
const SOURCES: &[(&str, &str, &str, &str)] = &sources![
    "01-play" ".txt",
    "02-pattern" ".txt",
    "03-two-disks" ".rhai",
    "04-leap" ".rhai",
    "05-base-case" ".rhai",
    "06-count" ".rhai",
    "07-mend" ".rhai",
    "08-adjacent" ".rhai",
    "09-cyclic" ".rhai",
    "10-no-recursion" ".rhai",
    "11-any-position" ".rhai",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Played on the board. Its file is a list of moves.
    ByHand,
    Solver,
    /// Functions that move nothing. The helper calls them, and throws what it finds wrong.
    Functions,
}

/// A call, for `n` disks, that must, or must not, be answered by recursion.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub call: String,
    pub recurses: bool,
    pub otherwise: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    pub title: String,
    pub kind: Kind,
    pub text: String,
    pub task: String,
    pub hints: [String; 3],
    pub afterword: String,
    /// The options of each `hanoi check` that must pass.
    #[serde(default)]
    checks: Vec<String>,
    /// Rhai code that is put after the learner's.
    #[serde(default)]
    pub helper: String,
    #[serde(default)]
    pub shapes: Vec<Shape>,
    /// What to add to an illegal move, where the line that makes it is seldom the one to change.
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
}

impl Lesson {
    pub fn all() -> Result<Vec<Self>> {
        let lesson = |(number, &(file, description, starter, solution)): (usize, _)| {
            Ok(Self { number, file, starter, solution, ..toml::from_str(description)? })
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

    pub fn checks(&self) -> Result<Vec<Settings>> {
        let settings =
            |options: &String| Settings::from_arguments(&options.split(' ').map(String::from).collect::<Vec<String>>());
        self.checks.iter().map(settings).collect()
    }
}
