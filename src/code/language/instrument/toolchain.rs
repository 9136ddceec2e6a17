//! What each instrumented language supplies.

use super::marks::MarkSyntax;
use crate::code::program::{Argument, Execution, Job, Raised, Routine, Scratch, TestCall};
use crate::code::solver::{Comments, Edit, words};
use crate::code::syntax::Outline;
use anyhow::Result;
use serde::Serialize;

/// An error is a fault of the machine.
pub trait Toolchain {
    const MARK_SYNTAX: MarkSyntax;

    fn scratch(&self) -> &Scratch;

    /// For this job, or to find out whether a source compiles. In the units of a `Screening`.
    fn cost_of_a_build(&self, job: Option<&Job>) -> u64;

    /// What has to change before the program can run here, such as its pauses.
    fn adapt(&self, outline: &Outline) -> Vec<Edit>;

    /// What has to change before the teacher's call can be run. It must not change the number of a line.
    fn make_room_for(&self, _call: &TestCall, _outline: &Outline) -> Vec<Edit> {
        Vec::new()
    }

    /// An expression that reads the n-th of a run's `size_literals`, so that one build serves every size.
    /// `_line` has the words of the line that the literal stands in.
    fn size_literal_at_run_time(&self, _index: usize, _line: &[&str]) -> Option<String> {
        None
    }

    /// The compiler's first message, if it refuses the files. The main file comes first.
    /// Without a job, the build is only to find out whether the source compiles.
    fn build(
        &mut self,
        files: &[BuildFile],
        routines: &[Routine],
        job: Option<&Job>,
    ) -> Result<Option<Raised>>;

    /// Builds a schema, in a language that has a syntax for one. If the compiler refuses it, the lines of all its errors.
    fn build_batch(
        &mut self,
        _files: &[BuildFile],
        _routines: &[Routine],
        _job: &Job,
    ) -> Result<Option<Vec<u64>>> {
        Ok(Some(Vec::new()))
    }

    fn run(&mut self, job: &Job, choices: &Choices) -> Result<Execution>;
}

/// What a built program is told when it is run.
#[derive(Default, Serialize)]
pub struct Choices {
    pub size_literals: Vec<String>,
    /// Of the latest batch. If there are none, the latest plain build is run.
    pub variants: Vec<usize>,
}

/// Blank lines in front give each line the number that it has in the whole source.
#[derive(Clone, PartialEq)]
pub struct BuildFile {
    pub name: String,
    pub text: String,
}

/// The words and single signs of some files, with one space between them. Comments and texts cannot match a pattern.
pub fn bare_code(files: &[BuildFile]) -> String {
    let words = files
        .iter()
        .flat_map(|file| words(&file.text, Comments::Slashes));
    words.collect::<Vec<&str>>().join(" ")
}

/// Arguments as a helper takes them in a typed language, where it makes of each what the parameter needs.
pub fn argument_words(arguments: &[Argument]) -> Vec<String> {
    let word = |argument: &Argument| match argument {
        Argument::Number(number) => number.to_string(),
        Argument::Text(text) => text.clone(),
        Argument::List(_) => String::new(),
        Argument::PegList {
            peg_list: (name, disks),
        } => format!("{name}:{}", disks.len()),
    };
    arguments.iter().map(word).collect()
}
