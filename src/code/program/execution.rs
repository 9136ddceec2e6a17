//! What a program did in one run, and how the run ended. Helpers in other languages write it as JSON, by these names.

use crate::code::solver::Printout;
use crate::puzzle::judge::Place;
use crate::system::process::{self, supervisor};
use anyhow::{Result, bail};
use serde::Deserialize;
use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

#[derive(Debug, Deserialize)]
pub struct Execution {
    pub events: Vec<Event>,
    pub ending: Ending,
    /// Those calls are not among the events.
    #[serde(skip)]
    pub library: LibraryCalls,
}

/// What a program's own code asked of the teacher's provided files.
#[derive(Debug, Default)]
pub struct LibraryCalls {
    pub count: usize,
    /// The names of the lists and objects among their arguments.
    pub given: HashSet<String>,
}

/// Line 0 stands for no line of the source.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Print(String, u64),
    /// It read this line of input.
    Answer(String),
    Line(u64),
    /// On a lesson's board: the two pegs as they were given, and the line.
    Move(String, String, u64),
    /// Those of the innermost call, as a line is begun.
    Variables(Vec<(String, Value)>),
    Call(String, Vec<Value>, u64),
    Return(Value),
    /// A list by this name now holds these items.
    PegList(String, Vec<Value>),
    /// The whole of what an outermost call returned, or of a list that was left at the end.
    Result(String, Value),
    /// The name and the text of a file that it wrote. These come last.
    File(String, String),
    /// A line that a command wrote on standard error. These come last.
    Stderr(String),
}

impl Event {
    /// From the name and the text of each file that a run wrote.
    pub fn of_written_files(files: impl IntoIterator<Item = (String, String)>) -> Vec<Self> {
        /// A program that writes more files than this is not keeping its moves in them.
        const MOST_FILES_READ: usize = 8;
        let texts = files.into_iter().filter(|(_, text)| !text.contains('\0'));
        let event = |(name, text): (String, String)| Self::File(name, text.replace("\r\n", "\n"));
        texts.take(MOST_FILES_READ).map(event).collect()
    }

    pub fn is_call(&self) -> bool {
        matches!(self, Self::Call(..))
    }

    pub fn is_answer(&self) -> bool {
        matches!(self, Self::Answer(_))
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Value {
    Number(i64),
    Text(String),
    Nothing,
    List(Vec<Value>),
    Thing {
        shown: String,
        label: Option<String>,
        peg_list: Option<String>,
        length: Option<usize>,
    },
}

impl Value {
    /// The name of the list that it is or holds. In C and C++, any object has one.
    pub fn peg_list(&self) -> Option<&str> {
        match self {
            Self::Thing { peg_list, .. } => peg_list.as_deref(),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) | Self::Thing { shown: text, .. } => text.fmt(f),
            Self::Nothing => "None".fmt(f),
            Self::List(items) => {
                let items: Vec<String> = items.iter().map(Self::to_string).collect();
                write!(f, "({})", items.join(", "))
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
    /// The teacher's call could not be made, or failed on what it got back. With the language's message.
    CallFailed(String),
    /// It could be taken no further, as when a window waits for a click. Right moves count, and wrong ones prove nothing.
    Inconclusive(Raised),
    /// With the line of the last call.
    TooDeep(u64),
    /// It used up its steps.
    Endless,
    /// It used up its bytes or its events.
    Flooded,
    Crashed,
    /// How a command ended, as in "ended with exit status 1".
    BadExit(String),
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
    pub fn of_death(death: &process::Exit) -> Result<Self> {
        let ending = match death.exit_code() {
            _ if death.timed_out => Ending::TimedOut,
            Some(supervisor::OUTGREW) => Ending::Outgrew,
            _ => bail!(
                "the program's process was ended from outside, or by a fault of hanoi, so there is no verdict: try again. {}",
                death.stderr.trim()
            ),
        };
        Ok(Self {
            events: Vec::new(),
            ending,
            library: LibraryCalls::default(),
        })
    }

    pub fn is_cut_off(&self) -> bool {
        matches!(self.ending, Ending::Endless | Ending::Flooded)
    }

    /// Whether it ended in an error or at a limit.
    pub fn has_failed(&self) -> bool {
        !matches!(
            self.ending,
            Ending::Finished | Ending::Asked | Ending::Inconclusive(_)
        )
    }

    pub fn calls(&self) -> usize {
        self.events.iter().filter(|event| event.is_call()).count()
    }

    pub fn answers_read(&self) -> usize {
        self.events.iter().filter(|event| event.is_answer()).count()
    }

    /// Whether some list starts out with this many items.
    pub fn has_a_list_of(&self, length: i64) -> bool {
        let mut seen = HashSet::new();
        self.events.iter().any(|event| match event {
            Event::PegList(name, items) => seen.insert(name) && items.len() as i64 == length,
            _ => false,
        })
    }

    /// What it printed since it last read an answer.
    pub fn last_question(&self) -> String {
        let last_turn = self.events.rsplit(Event::is_answer).next();
        printed(last_turn.unwrap_or_default())
    }

    pub fn printout(&self) -> Printout {
        let mut printout = Printout {
            is_complete: matches!(self.ending, Ending::Finished | Ending::Asked),
            is_followed: self.calls() > 0,
            ..Printout::default()
        };
        for event in &self.events {
            match event {
                Event::Print(text, line) => printout.write(text, *line),
                Event::Result(name, _) if !name.contains('.') => {
                    printout.has_returned_a_value = true
                }
                _ => {}
            }
        }
        printout
    }

    pub fn stderr(&self) -> Vec<String> {
        let lines = self.events.iter().filter_map(|event| match event {
            Event::Stderr(line) => Some(line.clone()),
            _ => None,
        });
        lines.collect()
    }

    /// The functions that were called while a call of theirs was under way.
    pub fn recursive_functions(&self) -> HashSet<&str> {
        let (mut open, mut recursive) = (Vec::new(), HashSet::new());
        for event in &self.events {
            match event {
                Event::Call(name, ..) => {
                    if !recursive.contains(name.as_str()) && open.contains(&name) {
                        recursive.insert(name.as_str());
                    }
                    open.push(name);
                }
                Event::Return(_) => _ = open.pop(),
                _ => {}
            }
        }
        recursive
    }

    /// The outermost calls among those of the functions that `counts`.
    pub fn outermost_calls(&self, counts: impl Fn(&str) -> bool) -> Vec<OutermostCall<'_>> {
        let mut calls: Vec<OutermostCall> = Vec::new();
        // How many calls are under way from the outermost one inwards.
        let mut depth = 0usize;
        for (index, event) in self.events.iter().enumerate() {
            match event {
                Event::Call(..) if depth > 0 => depth += 1,
                Event::Call(function, arguments, _) if counts(function) => {
                    depth = 1;
                    calls.push(OutermostCall {
                        function,
                        arguments,
                        events: index..self.events.len(),
                        result: None,
                    });
                }
                Event::Return(result) if depth > 0 => {
                    depth -= 1;
                    if depth == 0
                        && let Some(call) = calls.last_mut()
                    {
                        call.events.end = index + 1;
                        call.result = Some(result);
                    }
                }
                _ => {}
            }
        }
        calls
    }

    pub fn outermost_recursive_calls(&self) -> Vec<OutermostCall<'_>> {
        let recursive = self.recursive_functions();
        self.outermost_calls(|function| recursive.contains(function))
    }
}

pub struct OutermostCall<'a> {
    pub function: &'a str,
    pub arguments: &'a [Value],
    /// From its own call to its return, or to the end of the run.
    pub events: Range<usize>,
    /// None if it never returned.
    pub result: Option<&'a Value>,
}

/// None for line 0.
pub fn place_of(line: u64) -> Option<Place> {
    (line > 0).then(|| Place::line(line))
}

pub fn printed(events: &[Event]) -> String {
    let texts = events.iter().filter_map(|event| match event {
        Event::Print(text, _) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

pub fn last_line(text: &str) -> &str {
    text.trim_end()
        .lines()
        .next_back()
        .unwrap_or_default()
        .trim()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::{call, finished, print};

    #[test]
    fn a_call_that_never_returns_lasts_to_the_end_of_the_run() {
        let back = || Event::Return(Value::Nothing);
        let execution = finished(vec![
            call("main", &[]),
            call("f", &[1]),
            call("f", &[0]),
            back(),
            back(),
            call("f", &[2]),
            print("stuck"),
        ]);
        let calls = execution.outermost_recursive_calls();
        let spans: Vec<_> = calls
            .iter()
            .map(|call| (call.events.clone(), call.result.is_some()))
            .collect();
        assert_eq!(spans, [(1..5, true), (5..7, false)]);
    }

    #[test]
    fn the_last_question_is_what_was_printed_since_the_last_answer() {
        let execution = finished(vec![
            print("Disks: "),
            Event::Answer("3".to_owned()),
            print("Thanks\n"),
            print("Goal: "),
        ]);
        assert_eq!(execution.last_question(), "Thanks\nGoal: ");
        assert_eq!(last_line(&execution.last_question()), "Goal:");
    }
}
