//! What Java, C, C++ and JavaScript share. In a copy of the source, a mark is put on the same line in front of each
//! statement and at each function's entry. As the program runs, the marks write its events in among what it prints.

mod data_files;
pub mod edits;
mod loops;
mod marks;
mod routines;
mod runtime;
mod slips;
mod stacks;
mod stream;

pub use data_files::{ANSWERS_FILE, CONTEST_INPUT, wrap_contest_input};
pub use marks::MarkSyntax;
pub use routines::{defines, routines};
pub use stream::{most_bytes, read_events, read_run, wants_calls};

use crate::code::program::{Argument, Execution, Job, Program, Raised, Routine, Scratch};
use crate::code::solver::{
    Comments, Dialect, Edit, RunOptions, Section, Solver, Source, Upload, Uploads,
};
use crate::code::syntax::Outline;
use anyhow::Result;
use regex::Regex;
use runtime::Instrumented;
use std::cell::RefCell;
use std::rc::Rc;

/// The kind of a `Raised` that comes from a compiler.
pub const COMPILER: &str = "compiler";
/// The kind of one that names what the program needs and cannot have here.
pub const NEEDS: &str = "needs";
/// The kind of one that comes from what the tool added to the program.
pub const TOOL_FAULT: &str = "tool";

/// An error is a fault of the machine.
pub trait Toolchain {
    const MARK_SYNTAX: MarkSyntax;

    fn scratch(&self) -> &Scratch;

    /// In the units of a `Screening`.
    fn cost_of_a_build(&self) -> u64;

    /// What has to change before the program can run here, such as its pauses.
    fn adapt(&self, outline: &Outline) -> Vec<Edit>;

    /// An expression that reads the n-th of a run's `size_literals`, so that one build serves every size.
    fn size_literal_at_run_time(&self, _index: usize) -> Option<String> {
        None
    }

    /// The compiler's first message, if it refuses the files.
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

pub fn open<T: Toolchain + 'static>(
    uploads: &Uploads,
    run_options: &RunOptions,
    dialect: &'static Dialect,
    is_needed: fn(&str, &Upload) -> bool,
    toolchain: fn(Scratch, &RunOptions) -> Result<T>,
) -> Result<Box<dyn Solver>> {
    let mut sections = vec![(
        Section::main(uploads.main.first_name()),
        uploads.main.text()?,
    )];
    super::uploads::add_needed(&mut sections, uploads, is_needed)?;
    let source = Source::of_sections(&uploads.main.path.display().to_string(), sections, dialect);
    let runtime = Instrumented::new(toolchain(
        Scratch::new(&source, uploads, run_options)?,
        run_options,
    )?);
    Ok(Box::new(Program::open(
        source,
        Rc::new(RefCell::new(runtime)),
        run_options,
    )?))
}

/// Whether another file has the program's `main`, and this one has none or that of a test.
pub fn lacks_real_main(file: &Upload, among: &[&Upload], dialect: &'static Dialect) -> bool {
    let has_main = |file: &Upload| {
        file.text()
            .is_ok_and(|text| defines(&text, dialect).iter().any(|name| name == "main"))
    };
    let has_real_main =
        |file: &Upload| has_main(file) && !names_a_test(&file.name.to_string_lossy());
    let counts: &dyn Fn(&Upload) -> bool = if has_main(file) {
        &has_real_main
    } else {
        &has_main
    };
    !counts(file) && among.iter().any(|other| counts(other))
}

/// As `tests.c` and `HanoiTest` do, and `contest.cpp` does not.
pub fn names_a_test(name: &str) -> bool {
    matches(r"Test|(^|[^a-zA-Z])(test|TEST)", name)
}

/// For the patterns in the toolchains' tables.
pub fn matches(pattern: &str, text: &str) -> bool {
    Regex::new(pattern)
        .expect("the pattern is a constant")
        .is_match(text)
}

/// The words and single signs of some files, with one space between them. Comments and texts cannot match a pattern.
pub fn bare_code(files: &[BuildFile]) -> String {
    let words = files
        .iter()
        .flat_map(|file| crate::code::solver::words(&file.text, Comments::Slashes));
    words.collect::<Vec<&str>>().join(" ")
}

/// Arguments as a helper takes them from its command line.
pub fn command_line(arguments: &[Argument]) -> Vec<String> {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A text in C, with the edits that a function finds for it.
    pub fn edited(text: &str, edits: impl Fn(&Outline) -> Vec<Edit>) -> String {
        let source = Source::new("", text, crate::code::language::c::C.dialect);
        source
            .edited(&edits::outermost(edits(&Outline::of(&source))))
            .text()
            .to_owned()
    }

    #[test]
    fn a_test_is_known_by_its_name() {
        assert!(
            ["tests.c", "unit_test.cpp", "test/a.c", "HanoiTester"]
                .into_iter()
                .all(names_a_test)
        );
        assert!(
            !["contest.cpp", "Shortest", "main.c"]
                .into_iter()
                .any(names_a_test)
        );
    }
}
