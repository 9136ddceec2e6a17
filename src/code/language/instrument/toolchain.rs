//! What each instrumented language supplies.

use super::marks::MarkSyntax;
use crate::code::program::{Argument, Execution, Job, Raised, Routine, Scratch, TestCall};
use crate::code::solver::{Comments, Edit, words};
use crate::code::syntax::Outline;
use anyhow::Result;

/// An error is a fault of the machine.
pub trait Toolchain {
    const MARK_SYNTAX: MarkSyntax;

    fn scratch(&self) -> &Scratch;

    /// In the units of a `Screening`.
    fn cost_of_a_build(&self) -> u64 {
        35_000
    }

    /// What has to change before the program can run here, such as its pauses.
    fn adapt(&self, outline: &Outline) -> Vec<Edit>;

    /// What has to change before the teacher's call can be run. It must not change the number of a line.
    fn make_room_for(&self, _call: &TestCall, _outline: &Outline) -> Vec<Edit> {
        Vec::new()
    }

    /// An expression that reads the n-th of a run's `size_literals`, so that one build serves every size.
    fn size_literal_at_run_time(&self, _index: usize) -> Option<String> {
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

    /// Runs the latest build.
    fn run(&mut self, job: &Job, size_literals: &[String]) -> Result<Execution>;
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
