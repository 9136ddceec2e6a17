//! What a class is asked for, and what it is worth.

use super::attempts::{Attempts, Deadline};
use super::exercise::{Exercise, Medium};
use super::points::Points;
use super::runner::Runner;
use crate::check::{Settings, list};
use crate::code::language::{FileKind, LANGUAGES, Language};
use crate::puzzle::Sizes;
use crate::system::files;
use anyhow::Result;
use globset::GlobSet;
use serde::Deserialize;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Assignment {
    pub title: String,
    pub parts: Vec<Part>,
    pub attempts: Attempts,
    pub deadline: Deadline,
    /// Where it was read from, unless options stand in for it.
    pub file: Option<PathBuf>,
    /// That of its file.
    pub text: String,
}

#[derive(Clone)]
pub struct Part {
    pub name: String,
    pub points: Points,
    pub files: Option<FilePattern>,
    /// The marker's choice among one student's files.
    pub picked_file: Option<PathBuf>,
    /// With the sizes for solvers and programs.
    pub settings: Settings,
    pub list_size: Option<u8>,
    /// The share of the points for a legal but longer solution, from 0 to 1.
    pub longer_share: f64,
    /// The share of the points for a right program whose size is written in.
    pub fixed_size_share: f64,
    /// Work that a confirmed repair mends keeps this share of the mended work's mark for each slip.
    pub one_slip_share: f64,
    /// The share for work that solves the puzzle, but not as asked.
    pub off_task_share: f64,
    pub unmended: Unmended,
    pub programs: Programs,
    pub exercise: Exercise,
    /// If there are any, the part is a course folder. By their numbers.
    pub lessons: BTreeSet<usize>,
}

/// What becomes of a real attempt that fails, and has no confirmed repair.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Unmended {
    Score,
    Review,
}

/// The kinds of program that are run. No other is.
#[derive(Clone, Default)]
pub struct Programs {
    pub languages: Vec<&'static Language>,
    /// A runner comes before the tool's own way to run its language.
    pub runners: Vec<Runner>,
    /// The marker's `--exec`, which comes before both, and runs source code of any language.
    pub exec: Option<Runner>,
}

impl Programs {
    pub fn all(runners: &[Runner]) -> Self {
        Self {
            languages: LANGUAGES.to_vec(),
            runners: runners.to_vec(),
            exec: None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.languages.is_empty() && self.runners.is_empty() && self.exec.is_none()
    }
}

#[derive(Clone, Copy)]
pub enum WayToRun<'a> {
    AsSolver(&'static Language),
    By(&'a Runner),
}

impl WayToRun<'_> {
    pub fn medium(self, ending: &str) -> Medium<'_> {
        match self {
            Self::AsSolver(language) => Medium::Language(language),
            Self::By(_) => Medium::Runner(ending),
        }
    }
}

#[derive(Clone)]
pub struct FilePattern {
    pub as_written: String,
    pub globs: GlobSet,
}

impl Assignment {
    /// One size in `--disks` is meant for the lists, and must not let a solver off with that size alone.
    pub fn of_options(settings: Settings, programs: Programs) -> Result<Self> {
        let mut part = Part::new("Tower of Hanoi".to_owned(), Points::whole(100), settings)?;
        if let Some(size) = part
            .list_size
            .filter(|_| part.settings.puzzle.position().is_none())
        {
            let sizes = Sizes {
                largest: size.max(Sizes::DEFAULT.largest),
                ..Sizes::DEFAULT
            };
            part.settings.puzzle.disks = Some(sizes).filter(|&sizes| sizes != Sizes::DEFAULT);
        }
        part.programs = programs;
        Ok(Self {
            title: part.name.clone(),
            parts: vec![part],
            attempts: Attempts::default(),
            deadline: Deadline::NONE,
            file: None,
            text: String::new(),
        })
    }

    pub fn points(&self) -> Points {
        self.parts.iter().map(|part| part.points).sum()
    }

    /// The models and the provided files of all parts.
    pub fn exercise_files(&self) -> Vec<PathBuf> {
        let files = self.parts.iter().flat_map(|part| part.exercise.files());
        files.map(Path::to_owned).collect()
    }

    pub fn models(&self) -> impl Iterator<Item = &Path> {
        let models = self.parts.iter().flat_map(|part| &part.exercise.models);
        models.map(|model| &*model.path)
    }

    pub fn is_a_model(&self, path: &Path) -> bool {
        self.models().any(|model| files::is_same_place(model, path))
    }

    /// Keeps students' programs from reading these, wherever they lie.
    pub fn keep_private(&mut self, paths: &[&Path]) -> Result<()> {
        for part in &mut self.parts {
            part.settings
                .sandbox
                .private
                .extend(paths.iter().map(PathBuf::from));
            part.settings.sandbox.check_allowed_paths()?;
        }
        Ok(())
    }
}

impl Part {
    /// Options that could only fail for everybody are refused here.
    pub fn new(name: String, points: Points, settings: Settings) -> Result<Self> {
        let sizes = settings.puzzle.sizes();
        settings
            .puzzle
            .puzzle(sizes.unwrap_or(Sizes::DEFAULT).largest)?;
        list::validate(&settings)?;
        Ok(Self {
            name,
            points,
            files: None,
            picked_file: None,
            list_size: sizes.and_then(Sizes::single),
            longer_share: if settings.demands.optimal { 0.0 } else { 1.0 },
            fixed_size_share: 1.0,
            one_slip_share: 0.75,
            off_task_share: 0.5,
            unmended: Unmended::Review,
            programs: Programs::default(),
            exercise: Exercise::default(),
            lessons: BTreeSet::new(),
            settings,
        })
    }

    /// This part for one student, with these options in place of its own.
    pub fn with_options(
        &self,
        options: &Settings,
        picked_file: Option<PathBuf>,
        exec: Option<Runner>,
    ) -> Result<Self> {
        let fresh = Self::new(String::new(), self.points, self.settings.overlaid(options)?)?;
        Ok(Self {
            list_size: options
                .puzzle
                .sizes()
                .and(fresh.list_size)
                .or(self.list_size),
            longer_share: if options.demands.optimal {
                fresh.longer_share
            } else {
                self.longer_share
            },
            settings: fresh.settings,
            picked_file: picked_file.or(self.picked_file.clone()),
            programs: Programs {
                exec: exec.or(self.programs.exec.clone()),
                ..self.programs.clone()
            },
            ..self.clone()
        })
    }

    /// How a file of code is run, if this part asks for that.
    pub fn way_to_run(&self, kind: FileKind, ending: &str) -> Option<WayToRun<'_>> {
        let Programs {
            languages,
            runners,
            exec,
        } = &self.programs;
        let is_code = matches!(kind, FileKind::Solver(_) | FileKind::ForeignCode(_))
            || self.picked_file.is_some();
        let exec = exec.as_ref().filter(|_| is_code);
        match (
            kind,
            exec.or(runners.iter().find(|runner| runner.answers_to(ending))),
        ) {
            (FileKind::Solver(language), _) if language.is_embedded => {
                Some(WayToRun::AsSolver(language))
            }
            (_, Some(runner)) => Some(WayToRun::By(runner)),
            (FileKind::Solver(language), None) => languages
                .contains(&language)
                .then_some(WayToRun::AsSolver(language)),
            (_, None) => None,
        }
    }

    /// None if work of this kind cannot be run as the part says.
    pub fn settings_for(&self, medium: Medium) -> Option<Settings> {
        let (mut settings, input) = (self.settings.clone(), self.settings.input.as_ref());
        if self.exercise.is_stated(input) {
            settings.specification = Some(self.exercise.for_medium(medium, input)?);
        }
        Some(settings)
    }

    pub fn list_settings(&self) -> Option<Settings> {
        let puzzle = self
            .settings
            .puzzle
            .clone()
            .with_size(Some(self.list_size?));
        Some(Settings {
            puzzle,
            ..self.settings.clone()
        })
    }
}
