//! The languages that solvers are written in, and which of them a file holds.

mod kind;
pub mod rhai;

pub use kind::{Document, FileKind};

use crate::process::Cancel;
use crate::puzzle::Puzzle;
use crate::subject::Subject;
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

pub const LANGUAGES: &[&Language] = &[&rhai::LANGUAGE];

#[derive(Debug)]
pub struct Language {
    /// As in JSON.
    pub key: &'static str,
    pub endings: &'static [&'static str],
    /// What `hanoi init` writes.
    pub starter: &'static str,
    pub open: fn(&Path, &Brief) -> Result<Box<dyn Subject>>,
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

/// What a subject is told before it is run.
pub struct Brief<'a> {
    /// The first of the cases.
    pub like: Puzzle,
    pub entry: Option<&'a str>,
    pub timeout: Duration,
    pub cancel: &'a Cancel,
}
