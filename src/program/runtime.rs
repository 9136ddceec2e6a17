//! What a language must be able to do with a program. It reports events, and judges nothing.

use crate::judge::Place;
use crate::process::{self, warden};
use crate::puzzle::Peg;
use crate::subject::{Edit, Failure, Function, Run, Slip, Source};
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use std::fmt;

/// An error is a fault of the machine, or a reason why this program cannot be judged on it.
pub trait Runtime {
    /// The program's functions, or its syntax error.
    fn outline(&mut self, source: &Source) -> Result<Result<Vec<Routine>, Failure>>;

    fn execute(&mut self, source: &Source, job: &Job) -> Result<Execution>;

    fn follows_calls(&self) -> bool {
        true
    }

    /// The work of running an edited copy at all, in the units of a `Screening`.
    fn cost_of_an_edit(&self) -> u64;

    fn failure(&self, source: &Source, error: &Raised) -> Result<Failure>;

    /// A slip in the language that raised no error, and that explains this failed run.
    fn quiet_slip(&self, source: &Source, run: &Run) -> Option<Slip>;
}

#[derive(Clone, Debug, Deserialize)]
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

#[derive(Clone, Debug, Deserialize)]
pub struct Parameter {
    pub name: String,
    pub is_optional: bool,
    /// Its type as written, in a language that has one.
    #[serde(default)]
    pub declared: String,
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

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Job {
    /// A repair that is being tried.
    #[serde(skip)]
    pub edits: Vec<Edit>,
    /// What changes the size that is written in.
    #[serde(skip)]
    pub resized: Vec<Edit>,
    pub arguments: Vec<String>,
    /// A line for each time that it reads one.
    pub answers: Vec<String>,
    /// After the answers, input ends. Otherwise the run ends at the next question.
    pub input_ends: bool,
    /// Called in place of the top level.
    pub call: Option<Invocation>,
    pub stage: Option<Stage>,
    #[serde(flatten)]
    pub wanted: Wanted,
    #[serde(flatten)]
    pub budget: Budget,
}

/// A board that the program can ask about and move on, as a rhai script can.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Stage {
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
    pub fn apply_to(&self, source: &Source) -> Source {
        source.edited(&[&self.edits[..], &self.resized].concat())
    }
}

/// The events to report beside prints and answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Wanted {
    pub calls: bool,
    pub lines: bool,
    pub variables: bool,
    pub piles: bool,
    pub results: bool,
}

/// Work is counted, not timed, so that verdicts do not depend on the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Budget {
    pub steps: u64,
    pub bytes: u64,
    pub events: u64,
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
    Pile {
        pile: (String, Vec<u8>),
    },
}

#[derive(Debug, Deserialize)]
pub struct Execution {
    pub events: Vec<Event>,
    pub ending: Ending,
}

/// Line 0 stands for no line of the source.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Print(String, u64),
    /// It read this line of input.
    Answer(String),
    Line(u64),
    /// On a stage: the two pegs as they were given, and the line.
    Move(String, String, u64),
    /// Those of the innermost call, as a line is begun.
    Variables(Vec<(String, Value)>),
    Call(String, Vec<Value>, u64),
    Return(Value),
    /// A list by this name now holds these items.
    Pile(String, Vec<Value>),
    /// The whole of what an outermost call returned, or of a list that was left at the end.
    Result(String, Value),
    /// The name and the text of a file that it wrote. These come last.
    File(String, String),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Number(i64),
    Text(String),
    Nothing,
    List(Vec<Value>),
    Thing { shown: String, label: Option<String>, pile: Option<String>, length: Option<usize> },
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) | Self::Thing { shown: text, .. } => text.fmt(f),
            Self::Nothing => "None".fmt(f),
            Self::List(items) => {
                write!(f, "({})", items.iter().map(Self::to_string).collect::<Vec<String>>().join(", "))
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Finished,
    /// It waits for more input than it was given.
    Asked,
    Raised(Raised),
    /// With the line of the last call.
    TooDeep(u64),
    /// It used up its steps.
    Endless,
    /// It used up its bytes or its events.
    Flooded,
    Crashed,
    TimedOut,
    /// It started too many processes, or filled too much memory.
    Outgrew,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Raised {
    pub kind: String,
    pub message: String,
    pub line: u64,
}

impl Execution {
    /// For a helper that gave no answer.
    pub fn of_death(death: &process::Ending) -> Result<Self> {
        let ending = match death.exit_code() {
            _ if death.timed_out => Ending::TimedOut,
            Some(warden::OUTGREW) => Ending::Outgrew,
            _ => bail!(
                "the program's process was ended from outside, or by a fault of hanoi, so there is no verdict: try again. {}",
                death.stderr.trim()
            ),
        };
        Ok(Self { events: Vec::new(), ending })
    }

    pub fn calls(&self) -> usize {
        self.events.iter().filter(|event| matches!(event, Event::Call(..))).count()
    }

    pub fn is_cut_off(&self) -> bool {
        matches!(self.ending, Ending::Endless | Ending::Flooded)
    }
}
