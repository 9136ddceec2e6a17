//! What a language must be able to do with a program. It reports events, and judges nothing.

use super::execution::{Execution, Raised};
use crate::code::solver::{Edit, Failure, Function, Run, Slip, Source};
use crate::puzzle::Peg;
use crate::puzzle::judge::{Place, Problem, ProblemKind};
use anyhow::Result;
use serde::{Deserialize, Serialize};

/// An error is a fault of the machine, or a reason why this program cannot be judged on it.
pub trait Runtime {
    /// The program's functions, or its syntax error.
    fn outline(&mut self, source: &Source) -> Result<Result<Vec<Routine>, Failure>>;

    fn execute(&mut self, source: &Source, job: &Job) -> Result<Execution>;

    fn follows_calls(&self) -> bool {
        true
    }

    /// Whether it only starts a command, which is a job's arguments, and knows no source.
    fn is_command(&self) -> bool {
        false
    }

    /// Jobs with these edits will follow, in this order, so that several can be built at once.
    fn expect_edits(&mut self, _expected: Vec<Vec<Edit>>) {}

    /// In the units of a `Screening`.
    fn cost_of_a_build(&self) -> u64 {
        0
    }

    /// The work of reading and building sources since this was last asked, in the units of a `Screening`.
    fn take_cost(&mut self) -> u64 {
        0
    }

    /// The error in a beginner's words.
    fn failure(&self, _source: &Source, error: &Raised) -> Result<Failure> {
        Ok(Problem::new(ProblemKind::Runtime, &error.message).into())
    }

    /// A slip in the language that raised no error, and that explains this failed run.
    fn quiet_slip(&self, _source: &Source, _run: &Run) -> Option<Slip> {
        None
    }
}

/// A function or a method, as its language reports it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Routine {
    pub name: String,
    /// Its class.
    pub owner: Option<String>,
    /// Its first parameter is the object that it is called on.
    pub takes_self: bool,
    pub is_constructor: bool,
    /// It cannot be called from outside.
    pub is_nested: bool,
    pub parameters: Vec<Parameter>,
    pub first_line: u64,
    pub last_line: u64,
}

impl Routine {
    /// Whether the caller sees what it does to this argument. The object of a method is no argument.
    pub fn shares_its_argument(&self, index: usize) -> bool {
        let is_copied = self.parameters.get(index).is_some_and(|own| own.is_copied);
        let is_the_object = self.takes_self && index == 0;
        !is_copied && !is_the_object
    }

    pub fn holds(&self, line: u64) -> bool {
        (self.first_line..=self.last_line).contains(&line)
    }
}

pub fn routine_named<'a>(name: &str, routines: &'a [Routine]) -> Option<&'a Routine> {
    routines.iter().find(|routine| routine.name == name)
}

impl From<&Routine> for Function {
    fn from(routine: &Routine) -> Self {
        let parameters = routine.parameters.iter().skip(routine.takes_self.into());
        Self {
            name: routine.name.clone(),
            parameters: parameters.map(|parameter| parameter.name.clone()).collect(),
            place: Place::line(routine.first_line),
            last_line: routine.last_line,
            source: String::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub is_optional: bool,
    /// Its type as written, in a language that has one.
    #[serde(default)]
    pub declared: String,
    /// A list that is passed to it is copied, as in C++ without `&`.
    #[serde(default)]
    pub is_copied: bool,
}

/// A file or a cell, as a helper is given it.
#[derive(Serialize)]
pub struct Unit<'a> {
    pub name: String,
    pub text: &'a str,
    pub first_line: u64,
    pub is_main: bool,
    pub is_cell: bool,
}

impl<'a> Unit<'a> {
    pub fn all(source: &'a Source) -> Vec<Self> {
        let units = source.sections().map(|(section, first_line, text)| Self {
            name: section.file.to_string_lossy().replace('\\', "/"),
            text,
            first_line,
            is_main: section.is_main,
            is_cell: section.cell.is_some(),
        });
        units.collect()
    }
}

/// One run that a runtime is asked for. Helpers in other languages read it as JSON, by these names.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Job {
    /// A repair that is being tried.
    #[serde(skip)]
    pub edits: Vec<Edit>,
    /// What changes the size that is written in.
    #[serde(skip)]
    pub size_edits: Vec<Edit>,
    pub arguments: Vec<String>,
    /// A line for each time that it reads one.
    pub answers: Vec<String>,
    /// After the answers, input ends. Otherwise the run ends at the next question.
    pub input_ends: bool,
    /// Called in place of the top level.
    pub call: Option<Invocation>,
    /// The same, where the teacher wrote it.
    pub test_call: Option<TestCall>,
    pub board: Option<LessonBoard>,
    #[serde(flatten)]
    pub wanted: Wanted,
    #[serde(flatten)]
    pub budget: Budget,
}

/// A teacher's code, which is run in place of the program's own `main` or top-level calls.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct TestCall {
    pub code: String,
    /// The calls that are built together with it, and its own place among them.
    #[serde(skip)]
    pub batch: Vec<String>,
    #[serde(skip)]
    pub number: usize,
}

impl TestCall {
    pub fn among(code: String, batches: &[Vec<String>]) -> Self {
        let batch = batches.iter().find(|batch| batch.contains(&code));
        let batch = batch.cloned().unwrap_or(vec![code.clone()]);
        let number = batch.iter().position(|call| *call == code).unwrap_or(0);
        Self {
            code,
            batch,
            number,
        }
    }
}

/// A board that the program can ask about and move on, as a rhai script can.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct LessonBoard {
    /// Each peg's disks, bottom first.
    pub start: Vec<Vec<u8>>,
    pub goal: Peg,
    /// The moves that the rules allow, as in `AC`.
    pub moves: Vec<String>,
    /// It goes on past an illegal move.
    pub is_lenient: bool,
    /// Code of the tool's own, which is not followed.
    pub appendix: String,
}

impl Job {
    /// Whether one of these edits touches a place where the size is changed.
    pub fn conflicts_with(&self, edits: &[Edit]) -> bool {
        self.size_edits
            .iter()
            .any(|resized| edits.iter().any(|edit| edit.overlaps(resized)))
    }

    pub fn apply_to(&self, source: &Source) -> Source {
        source.edited(&[&self.edits[..], &self.size_edits].concat())
    }
}

/// The events to report beside prints and answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Wanted {
    pub calls: bool,
    pub lines: bool,
    pub variables: bool,
    pub peg_lists: bool,
    pub results: bool,
}

impl Wanted {
    /// All that could show a program's moves.
    pub const EVERY_MOVE_SOURCE: Self = Self {
        calls: true,
        lines: false,
        variables: false,
        peg_lists: true,
        results: true,
    };
}

/// Work is counted, not timed, so that verdicts do not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Budget {
    pub steps: u64,
    pub bytes: u64,
    pub events: u64,
    /// How many calls may be under way at once.
    pub depth: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Invocation {
    pub owner: Option<String>,
    /// The arguments for the owner's constructor, if an object is needed.
    pub construct: Option<Vec<Argument>>,
    pub function: String,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(untagged)]
pub enum Argument {
    Number(i64),
    Text(String),
    /// An empty list, to gather moves in.
    List([u8; 0]),
    /// A peg's name and its disks.
    PegList {
        peg_list: (String, Vec<u8>),
    },
}
