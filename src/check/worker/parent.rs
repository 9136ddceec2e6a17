//! Starts a worker, gathers its answers, and turns its death into a verdict.

use super::{ARGUMENT, Message, Request};
use crate::diagnose::Explanation;
use crate::judge::{Outcome, Problem, ProblemKind};
use crate::process::{Cancel, Child, Ending, Input};
use crate::puzzle::Puzzle;
use crate::script::{Function, limits};
use crate::trace::Recording;
use crate::words::count;
use anyhow::{Context, Result, bail};
use std::io::{BufRead, BufReader};
use std::process::Command;
use std::time::Duration;

/// Past this many moves, running out of time or memory says more about the size than about the solver.
const FAIR_MOVES: u128 = 1 << 16;
/// The same for printed moves, of which only 1 MiB is kept.
const FAIR_PRINTED_MOVES: u128 = 10_000;

#[derive(Default)]
pub struct Answers {
    pub cases: Vec<Outcome>,
    pub remarks: Vec<String>,
    pub recording: Recording,
    pub value: Option<String>,
    pub functions: Vec<Function>,
    pub used_induction: bool,
    pub recursive: Option<bool>,
    pub explanation: Explanation,
    /// The last case ended the worker, so those after it were not tried.
    pub died: bool,
    pub hit_the_clock: bool,
}

pub fn ask(request: &Request, timeout: Duration, cancel: &Cancel) -> Result<Answers> {
    let mut command =
        Command::new(std::env::current_exe().context("cannot find the hanoi program to run the script with")?);
    command.arg(ARGUMENT).env_remove("RUST_BACKTRACE");
    let text = serde_json::to_string(request)? + "\n";
    // A short limit is meant for the script, not for starting a process on a busy machine.
    let patience = timeout.max(Duration::from_secs(10));
    let child = Child::spawn(command, text.as_bytes(), Input::HoldOpen, patience, cancel);
    let mut output = BufReader::new(child.context("cannot start a process to run the script in")?);
    let mut answers = Answers::default();
    let (mut running, mut settled, mut line) = (None, false, String::new());
    while output.read_line(&mut line).is_ok() && line.ends_with('\n') {
        match serde_json::from_str(&line)
            .context("the script's process gave a garbled answer, which is a fault of hanoi")?
        {
            Message::Begin(puzzle) => running = Some(puzzle),
            Message::Outcome(outcome) => {
                refuse_if_unfair(&outcome)?;
                answers.cases.push(*outcome);
                running = None;
            }
            Message::Settled => settled = true,
            Message::Refusal(reason) => bail!(reason),
            Message::Remark(remark) => answers.remarks.push(remark),
            Message::Recording(recording) => answers.recording = recording,
            Message::Trace(trace) => answers.recording.trace = Some(trace),
            Message::Value(value) => answers.value = Some(value),
            Message::Functions(functions) => answers.functions = functions,
            Message::UsedInduction => answers.used_induction = true,
            Message::Recursive(recursive) => answers.recursive = Some(recursive),
            Message::Explanation(explanation) => answers.explanation = explanation,
            Message::Done => return Ok(answers),
        }
        output.get_mut().allow(if running.is_some() { timeout } else { patience });
        line.clear();
    }
    let ending = output.into_inner().wait();
    cancel.check()?;
    match running {
        Some(puzzle) => {
            (answers.died, answers.hit_the_clock) = (true, ending.timed_out);
            answers.cases.push(post_mortem(puzzle, &ending, timeout)?);
        }
        None if settled => {}
        None => bail!(
            "the script's process ended early, which is a fault of hanoi or of this machine: {}",
            ending.stderr.trim()
        ),
    }
    Ok(answers)
}

fn post_mortem(puzzle: Puzzle, ending: &Ending, timeout: Duration) -> Result<Outcome> {
    let is_large = limits::expected_moves(&puzzle) > FAIR_MOVES;
    let (size, seconds) = (count(puzzle.disks(), "disk"), timeout.as_secs_f64());
    let problem = if ending.timed_out {
        if is_large {
            bail!("{size} could not be replayed within {seconds} s: use fewer disks, or raise --timeout");
        }
        Problem::new(
            ProblemKind::TooLong,
            format!(
                "the script was still running after {seconds} s, the time limit: look for something that never ends"
            ),
        )
    } else if ending.stderr.contains("memory allocation") || ending.stderr.contains("capacity overflow") {
        if is_large {
            bail!("this script needs more than the limit of 256 MiB for {size}: use fewer disks");
        }
        limits::too_much_memory()
    } else if ending.stderr.contains("overflowed its stack") {
        Problem::new(
            ProblemKind::TooDeep,
            "the script nested its values too deeply: look for an array, a map or a closure that keeps being wrapped in another",
        )
    } else if ending.stderr.contains("panicked at") && ending.stderr.contains("rhai") {
        Problem::new(ProblemKind::Runtime, "rhai itself gave up on this script: look for a value that contains itself")
    } else {
        bail!(
            "the script's process was ended from outside, or by a fault of hanoi, so there is no verdict: try again. {}",
            ending.stderr.trim()
        );
    };
    Ok(Outcome::failed(puzzle, problem))
}

fn refuse_if_unfair(outcome: &Outcome) -> Result<()> {
    if outcome.kind() == Some(ProblemKind::TooBig) && limits::expected_moves(&outcome.puzzle) > FAIR_PRINTED_MOVES {
        bail!(
            "the printed moves for {} are more than the 1 MiB that is kept: use fewer disks, or make the moves with move_disk",
            count(outcome.puzzle.disks(), "disk")
        );
    }
    Ok(())
}
