//! Reads an instrumented program's output. Each event is a record separator, a line of JSON, and a line break.

use super::error_kinds::{TOOL_FAULT, raised};
use super::stacks::Stacks;
use crate::code::program::{Ending, Event, Execution, Job, Value};
use serde::Deserialize;

const SEPARATOR: char = '\x1e';
/// Room for the marks beside what may be printed.
const BYTES_FOR_AN_EVENT: u64 = 200;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum StreamRecord {
    /// Written as a bare number, since most records are of this kind.
    Line(u64),
    Start,
    Call(String, Vec<Value>),
    Return,
    /// A return with a number.
    Returned(i64),
    Answer(String),
    PegList(String, Vec<Value>),
    Result(Value),
    End(Ending),
}

pub fn wants_calls(job: &Job) -> bool {
    job.wanted.calls || job.wanted.peg_lists || job.wanted.results
}

pub fn most_bytes(job: &Job) -> u64 {
    let events = if wants_calls(job) {
        job.budget.events
    } else {
        0
    };
    job.budget.bytes + BYTES_FOR_AN_EVENT * events
}

/// None if the program never started.
pub fn read_events(output: &str, job: &Job) -> Option<Execution> {
    let reader = RecordReader {
        wants_lines: job.wanted.lines,
        wants_peg_lists: job.wanted.peg_lists,
        most_printed: job.budget.bytes,
        most_events: job.budget.events,
        ..RecordReader::default()
    };
    reader.read_all(output)
}

#[derive(Default)]
struct RecordReader {
    wants_lines: bool,
    wants_peg_lists: bool,
    most_printed: u64,
    most_events: u64,
    events: Vec<Event>,
    ending: Option<Ending>,
    has_started: bool,
    /// The line that the innermost call has reached.
    line: u64,
    /// The line at which each open call was made.
    calling_lines: Vec<u64>,
    bytes_printed: u64,
    stacks: Stacks,
}

impl RecordReader {
    fn read_all(mut self, output: &str) -> Option<Execution> {
        for chunk in output.split(SEPARATOR).skip(1) {
            self.read(chunk);
            if self.ending.is_some() {
                break;
            }
        }
        self.has_started.then(|| Execution {
            library: Default::default(),
            events: self.events,
            ending: self.ending.unwrap_or(Ending::Finished),
        })
    }

    /// A chunk is what follows a separator: a record on one line, and then what the program printed.
    fn read(&mut self, chunk: &str) {
        let (json, mut printed) = chunk.split_once('\n').unwrap_or((chunk, ""));
        match json
            .parse()
            .map(StreamRecord::Line)
            .or_else(|_| serde_json::from_str(json))
        {
            Ok(record) => self.apply(record),
            // The output was cut off in the middle of a record.
            Err(_) if !chunk.contains('\n') => {}
            Err(_) if json.starts_with("{\"") => {
                let fault = raised(TOOL_FAULT, "one of its values could not be passed on", 0);
                self.ending = Some(Ending::Raised(fault));
            }
            // The program printed the separator itself.
            Err(_) => printed = chunk,
        }
        if self.ending.is_some() {
            return;
        }
        if !printed.is_empty() {
            self.bytes_printed += printed.len() as u64;
            self.events
                .push(Event::Print(printed.replace("\r\n", "\n"), self.line));
        }
        if self.bytes_printed > self.most_printed || self.events.len() as u64 > self.most_events {
            self.ending = Some(Ending::Flooded);
        }
    }

    fn apply(&mut self, record: StreamRecord) {
        match record {
            StreamRecord::Line(line) => {
                self.line = line;
                if self.wants_lines {
                    self.events.push(Event::Line(line));
                }
            }
            StreamRecord::Start => self.has_started = true,
            // The tool sees a program's `main` as its top level.
            StreamRecord::Call(name, _) if name == "main" && self.calling_lines.is_empty() => {}
            StreamRecord::Call(name, arguments) => {
                if self.wants_peg_lists {
                    self.events.extend(self.stacks.changes(&name, &arguments));
                }
                self.events.push(Event::Call(name, arguments, self.line));
                self.calling_lines.push(self.line);
                self.line = 0;
            }
            StreamRecord::Return => self.leave_call(Value::Thing {
                shown: String::new(),
                label: None,
                peg_list: None,
                length: None,
            }),
            StreamRecord::Returned(number) => self.leave_call(Value::Number(number)),
            StreamRecord::Answer(answer) => self.events.push(Event::Answer(answer)),
            StreamRecord::PegList(name, items) => self.events.push(Event::PegList(name, items)),
            StreamRecord::Result(result) => self.events.push(Event::Result(String::new(), result)),
            StreamRecord::End(ending) => self.ending = Some(ending),
        }
    }

    fn leave_call(&mut self, result: Value) {
        if let Some(line) = self.calling_lines.pop() {
            self.line = line;
            self.events.push(Event::Return(result));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` stands for the separator.
    fn read(output: &str) -> Option<Execution> {
        let reader = RecordReader {
            most_printed: 9,
            most_events: 9,
            ..RecordReader::default()
        };
        reader.read_all(&output.replace('|', "\x1e"))
    }

    #[test]
    fn a_print_belongs_to_the_line_that_its_call_has_reached() {
        let output = r#"|"start"
|{"call":["main",[]]}
|7
|{"call":["f",[]]}
|2
a|{"returned":1}
b|"return"
"#;
        assert_eq!(
            format!("{:?}", read(output).unwrap().events),
            r#"[Call("f", [], 7), Print("a", 2), Return(Number(1)), Print("b", 7)]"#
        );
    }

    #[test]
    fn the_ending_is_told_from_the_records() {
        let ending = |rest: &str| read(&format!("|\"start\"\n{rest}")).unwrap().ending;
        assert!(read("no such file").is_none());
        assert_eq!(ending("|{\"cal"), Ending::Finished);
        assert_eq!(ending("|{\"end\":\"asked\"}\n0123456789"), Ending::Asked);
        assert_eq!(ending("0123456789"), Ending::Flooded);
        assert!(matches!(ending("|{\"cal\n"), Ending::Raised(error) if error.kind == TOOL_FAULT));
    }
}
