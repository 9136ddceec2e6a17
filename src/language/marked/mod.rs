//! What Java, C, C++ and JavaScript share. In a copy of the source, a mark is put on the same line in front of each
//! statement and at each function's entry. As the program runs, the marks write its events in among what it prints.

mod marks;
mod routines;
mod slips;
mod stacks;
mod stream;

pub use marks::{Spelling, rename_calls};
pub use routines::{defines, routines};
pub use stream::{log, most_bytes, read_run};

use crate::program::{Argument, Ending, Execution, Job, Program, Raised, Routine, Runtime, Scratch};
use crate::subject::{Brief, Dialect, Edit, Failure, Run, Section, Slip, Source, Subject, Upload, Uploads};
use crate::syntax::Outline;
use anyhow::Result;
use std::cell::RefCell;
use std::rc::Rc;

/// The kind of a `Raised` that comes from a compiler.
pub const COMPILER: &str = "compiler";
/// The kind of one that names what the program needs and cannot have here.
pub const NEEDS: &str = "needs";

/// An error is a fault of the machine.
pub trait Toolchain {
    const SPELLING: Spelling;
    /// In the units of a `Screening`.
    fn cost_of_a_build(&self) -> u64;

    /// What has to change before the program can run here, such as its pauses.
    fn adapt(&self, outline: &Outline) -> Vec<Edit>;

    /// An expression for the n-th of a job's `numbers`, where one build can serve every size.
    fn dial(&self, _index: usize) -> Option<String> {
        None
    }

    /// The compiler's first message, if it refuses the files.
    fn build(&mut self, files: &[File], routines: &[Routine], job: Option<&Job>) -> Result<Option<Raised>>;

    fn run(&mut self, job: &Job, numbers: &[String]) -> Result<Execution>;
}

/// Blank lines in front give each line the number that it has in the whole source.
#[derive(Clone, PartialEq)]
pub struct File {
    pub name: String,
    pub text: String,
}

pub fn open<T: Toolchain + 'static>(
    uploads: &Uploads,
    brief: &Brief,
    dialect: &'static Dialect,
    is_needed: fn(&str, &Upload) -> bool,
    toolchain: fn(Scratch, &Brief) -> Result<T>,
) -> Result<Box<dyn Subject>> {
    let mut sections = vec![(Section::main(uploads.main.first_name()), uploads.main.text()?)];
    super::uploads::add_needed(&mut sections, uploads, is_needed)?;
    let source = Source::of_sections(&uploads.main.path.display().to_string(), sections, dialect);
    let toolchain = toolchain(Scratch::new(&source, uploads, brief)?, brief)?;
    let runtime = Marked { toolchain, takes_marks: true, undialled: Vec::new() };
    Ok(Box::new(Program::open(source, Rc::new(RefCell::new(runtime)), brief)?))
}

/// Whether a file has no `main`, and another has.
pub fn lacks_main(file: &Upload, among: &[&Upload], dialect: &'static Dialect) -> bool {
    let has_main =
        |file: &Upload| file.text().is_ok_and(|text| defines(&text, dialect).iter().any(|name| name == "main"));
    !has_main(file) && among.iter().any(|other| has_main(other))
}

/// Arguments as a helper takes them from its command line.
pub fn words(arguments: &[Argument]) -> Vec<String> {
    let word = |argument: &Argument| match argument {
        Argument::Number(number) => number.to_string(),
        Argument::Text(text) => text.clone(),
        Argument::List(_) => String::new(),
        Argument::Pile { pile: (name, disks) } => format!("{name}:{}", disks.len()),
    };
    arguments.iter().map(word).collect()
}

struct Marked<T> {
    toolchain: T,
    /// False for the rare source that builds only without them. Its calls are then not known.
    takes_marks: bool,
    /// The places where only a constant will do.
    undialled: Vec<Vec<usize>>,
}

impl<T: Toolchain> Marked<T> {
    fn build(&mut self, source: &Source, with_marks: bool, job: Option<&Job>) -> Result<Option<Raised>> {
        let outline = Outline::of(source);
        let mut edits = if with_marks { marks::marks(&outline, &T::SPELLING) } else { Vec::new() };
        edits.extend(self.toolchain.adapt(&outline));
        let adapted = source.edited(&edits);
        let file = |(section, first_line, text): (&Section, u64, &str)| File {
            name: section.file.to_string_lossy().replace('\\', "/"),
            text: format!("{}{text}\n", "\n".repeat(first_line as usize - 1)),
        };
        self.toolchain.build(&adapted.sections().map(file).collect::<Vec<File>>(), &routines(&outline), job)
    }
}

impl<T: Toolchain> Runtime for Marked<T> {
    fn outline(&mut self, source: &Source) -> Result<Result<Vec<Routine>, Failure>> {
        let takes_marks = self.build(source, true, None)?.is_none();
        if !takes_marks && let Some(error) = self.build(source, false, None)? {
            return self.failure(source, &error).map(Err);
        }
        self.takes_marks = takes_marks;
        Ok(Ok(routines(&Outline::of(source))))
    }

    fn execute(&mut self, source: &Source, job: &Job) -> Result<Execution> {
        let places: Vec<usize> = job.resized.iter().map(|edit| edit.span.start).collect();
        let dial = |(index, edit): (usize, &Edit)| {
            let is_number = !source.text()[edit.span.clone()].contains(',');
            Some(Edit { span: edit.span.clone(), text: self.toolchain.dial(index).filter(|_| is_number)? })
        };
        let dials: Option<Vec<Edit>> = job.resized.iter().enumerate().map(dial).collect();
        if let Some(dials) = dials.filter(|dials| !dials.is_empty() && !self.undialled.contains(&places)) {
            match self.build(&source.edited(&[&job.edits[..], &dials].concat()), self.takes_marks, Some(job))? {
                None => {
                    return self
                        .toolchain
                        .run(job, &job.resized.iter().map(|edit| edit.text.clone()).collect::<Vec<String>>());
                }
                Some(error) if !job.edits.is_empty() => {
                    return Ok(Execution { events: Vec::new(), ending: Ending::Raised(error) });
                }
                Some(_) => self.undialled.push(places),
            }
        }
        match self.build(&job.apply_to(source), self.takes_marks, Some(job))? {
            None => self.toolchain.run(job, &[]),
            Some(error) => Ok(Execution { events: Vec::new(), ending: Ending::Raised(error) }),
        }
    }

    fn follows_calls(&self) -> bool {
        self.takes_marks
    }

    fn cost_of_an_edit(&self) -> u64 {
        self.toolchain.cost_of_a_build()
    }

    fn failure(&self, source: &Source, error: &Raised) -> Result<Failure> {
        slips::failure(source, error)
    }

    fn quiet_slip(&self, source: &Source, _: &Run) -> Option<Slip> {
        slips::empty_test(source)
    }
}
