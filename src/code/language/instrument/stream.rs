//! Reads a marked program's output. Each event is a record separator, a line of JSON, and a line break.

use super::TOOL_FAULT;
use super::stacks::Stacks;
use crate::code::program::{Ending, Event, Execution, Job, Raised, Value};
use crate::system::files;
use crate::system::process::{Cancel, Child, Input, supervisor};
use anyhow::{Context, Result, bail};
use serde::Deserialize;
use std::io::Read;
use std::process::Command;
use std::time::Duration;

const SEPARATOR: char = '\x1e';
/// Room for the marks beside what may be printed.
const BYTES_FOR_AN_EVENT: u64 = 200;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Record {
    /// Written as a bare number, since most marks are of this kind.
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
    job.budget.bytes
        + if wants_calls(job) {
            BYTES_FOR_AN_EVENT * job.budget.events
        } else {
            0
        }
}

/// Runs a command that writes marks. The inner error is what it complained of, if it never got as far as its first.
pub fn read_run(
    command: Command,
    job: &Job,
    time: Duration,
    cancel: &Cancel,
) -> Result<Result<Execution, String>> {
    let mut child = Child::spawn(command, b"", Input::Close, time, cancel)
        .context("cannot start the program")?;
    let (mut output, most) = (String::new(), most_bytes(job));
    files::decode((&mut child).take(most + 100)).read_to_string(&mut output)?;
    let is_flood = output.len() as u64 > most;
    let death = if is_flood { child.stop() } else { child.wait() };
    cancel.check()?;
    let Some(log) = read_events(&output, job) else {
        return Ok(Err(death.stderr));
    };
    let ending = match death.exit_code() {
        _ if log.ending != Ending::Finished => log.ending,
        _ if is_flood => Ending::Flooded,
        _ if death.timed_out => {
            return Ok(Ok(Execution {
                events: Vec::new(),
                ending: Ending::TimedOut,
            }));
        }
        Some(supervisor::OUTGREW) => Ending::Outgrew,
        // A `void main` leaves any status behind.
        Some(_) => Ending::Finished,
        None if death.stderr.contains("out of memory") => Ending::Outgrew,
        None if death.was_killed() => {
            bail!("the program was ended from outside, so there is no verdict: try again")
        }
        None => Ending::Crashed,
    };
    Ok(Ok(Execution { ending, ..log }))
}

/// None if the program never started.
pub fn read_events(output: &str, job: &Job) -> Option<Execution> {
    let mut log = Execution {
        events: Vec::new(),
        ending: Ending::Finished,
    };
    // The line that each open call has reached, the top level first.
    let (mut lines, mut printed, mut has_started) = (vec![0], 0, false);
    let mut stacks = Stacks::default();
    for record in output.split(SEPARATOR).skip(1) {
        let (json, mut text) = record.split_once('\n').unwrap_or((record, ""));
        let depth = lines.len() - 1;
        match json
            .parse()
            .map(Record::Line)
            .or_else(|_| serde_json::from_str(json))
        {
            Ok(Record::Line(line)) => {
                lines[depth] = line;
                log.events
                    .extend(job.wanted.lines.then_some(Event::Line(line)));
            }
            Ok(Record::Start) => has_started = true,
            // The tool sees a program's `main` as its top level.
            Ok(Record::Call(name, _)) if name == "main" && depth == 0 => {}
            Ok(Record::Return | Record::Returned(_)) if depth == 0 => {}
            Ok(Record::Call(name, arguments)) => {
                if job.wanted.peg_lists {
                    log.events.extend(stacks.changes(&name, &arguments));
                }
                log.events.push(Event::Call(name, arguments, lines[depth]));
                lines.push(0);
            }
            Ok(Record::Return) => {
                lines.pop();
                let unknown = Value::Thing {
                    shown: String::new(),
                    label: None,
                    peg_list: None,
                    length: None,
                };
                log.events.push(Event::Return(unknown));
            }
            Ok(Record::Returned(number)) => {
                lines.pop();
                log.events.push(Event::Return(Value::Number(number)));
            }
            Ok(Record::Answer(answer)) => log.events.push(Event::Answer(answer)),
            Ok(Record::PegList(name, items)) => log.events.push(Event::PegList(name, items)),
            Ok(Record::Result(result)) => log.events.push(Event::Result(String::new(), result)),
            Ok(Record::End(ending)) => {
                log.ending = ending;
                break;
            }
            // The output was cut off in the middle of a mark.
            Err(_) if !record.contains('\n') => {}
            Err(_) if json.starts_with("{\"") => {
                let message = "one of its values could not be passed on".to_owned();
                log.ending = Ending::Raised(Raised {
                    kind: TOOL_FAULT.to_owned(),
                    message,
                    line: 0,
                });
                break;
            }
            // The program printed the separator itself.
            Err(_) => text = record,
        }
        printed += text.len() as u64;
        log.events.extend(
            (!text.is_empty())
                .then(|| Event::Print(text.replace("\r\n", "\n"), lines[lines.len() - 1])),
        );
        if printed > job.budget.bytes || log.events.len() as u64 > job.budget.events {
            log.ending = Ending::Flooded;
            break;
        }
    }
    has_started.then_some(log)
}
