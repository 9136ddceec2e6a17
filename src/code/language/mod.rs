//! The languages that solvers are written in, and which of them a file holds.
//!
//! Start with `LANGUAGES`: a language is a folder and a row there. Java, C, C++ and JavaScript share `instrument`, and
//! `javascript` is its shortest use. Each `helper` folder holds the code that runs beside a program and reports on it.
//! `command` runs what is in none of these languages.

mod c;
mod command;
mod instrument;
mod java;
mod javascript;
mod kind;
mod patterns;
pub mod python;
pub mod rhai;
mod subprocess;
mod uploads;

pub use command::ExternalCommand;
pub use java::Classes as JavaClasses;
pub use kind::{Document, FileKind};

use crate::code::solver::{Dialect, RunOptions, Solver, Upload, Uploads};
use crate::system::files;
use anyhow::Result;
use std::path::{Path, PathBuf};

pub const LANGUAGES: &[&Language] = &[
    &rhai::LANGUAGE,
    &python::LANGUAGE,
    &java::LANGUAGE,
    &c::C,
    &c::CPP,
    &javascript::LANGUAGE,
];

#[derive(Debug)]
pub struct Language {
    pub dialect: &'static Dialect,
    pub endings: &'static [&'static str],
    /// What `hanoi init` writes.
    pub starter: Option<&'static str>,
    /// Its code cannot reach outside the tool, so `grade` runs it unasked.
    pub is_embedded: bool,
    /// Whether a file only serves one of the others.
    pub is_accessory: fn(&Upload, &[&Upload]) -> bool,
    /// The programs on this machine that run it. None if it is embedded, or if they are missing.
    pub toolchain: fn() -> Vec<PathBuf>,
    pub open: fn(&Uploads, &RunOptions) -> Result<Box<dyn Solver>>,
}

impl Language {
    /// By its own name or by one of its endings, as an assignment may name it.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = name
            .trim_start_matches('.')
            .to_lowercase()
            .replace("++", "pp");
        LANGUAGES.iter().copied().find(|language| {
            language.dialect.language == name || language.endings.contains(&&*name)
        })
    }

    /// The language that a text shows itself to be in, whatever its file is called.
    fn recognised_in(text: &str) -> Option<&'static Self> {
        text.lines()
            .any(rhai::starts_a_function)
            .then_some(&rhai::LANGUAGE)
    }

    fn has_ending_of(&self, name: &Path) -> bool {
        self.endings
            .iter()
            .any(|ending| files::has_extension(name, ending))
    }

    /// A file, and those beside it that it could need.
    pub fn uploads(&self, path: &Path) -> Result<Uploads> {
        files::open(path)?;
        if !self.is_embedded {
            return Ok(Uploads::around(path));
        }
        Ok(Uploads {
            main: Upload {
                path: path.to_owned(),
                name: path.to_owned(),
            },
            beside: Vec::new(),
        })
    }
}

/// What a new file of this name starts as.
pub fn starter_for(name: &Path) -> Option<&'static str> {
    match FileKind::by_name(name)? {
        FileKind::Solver(language) if !files::has_extension(name, "ipynb") => language.starter,
        _ => None,
    }
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.dialect.language == other.dialect.language
    }
}
