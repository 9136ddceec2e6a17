//! A script as the checker sees it. The death of its worker becomes a verdict.

use super::entry::EntryOptions;
use super::limits::Limit;
use super::protocol::{WorkerRequest, WorkerSetup};
use super::{limits, slips, worker};
use crate::code::solver::{
    Death, Edit, Failure, Observation, OutputRequest, Printout, Profile, Run, RunMode, RunOptions,
    Screening, Slip, Solver, Source, TraceMode,
};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::puzzle::solve::expected_moves;
use crate::system::process::{Exit, Helper, PATIENCE};
use crate::system::words::count;
use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::time::Duration;

/// Past this many moves, running out of time or memory says more about the size than about the solver.
const FAIR_MOVES: u128 = 1 << 16;
/// The same for printed moves, of which only 1 MiB is kept.
const FAIR_PRINTED_MOVES: u128 = 10_000;
/// An edit that ends the worker is no repair, and few such can be afforded.
const COST_OF_A_DEAD_WORKER: u64 = 1_000_000;

pub struct Proxy {
    source: Source,
    profile: Profile,
    /// Why it cannot be run at all.
    unreadable: Option<Box<Failure>>,
    setup: WorkerSetup,
    worker: RefCell<Helper>,
    options: RunOptions,
}

impl Proxy {
    pub fn open(source: Source, options: &RunOptions) -> Result<Self> {
        let setup = WorkerSetup {
            text: text_to_run(&source, options),
            entry: EntryOptions {
                name: options.entry.clone(),
                order: options.order.clone(),
                stated_run: options.stated_run.clone(),
                labels: options.labels.clone(),
            },
            first_case: options.first_case,
        };
        let mut proxy = Self {
            source,
            profile: Profile::default(),
            unreadable: None,
            setup,
            worker: RefCell::default(),
            options: options.clone(),
        };
        let opened = match &proxy.setup.text {
            text if text.len() > limits::SOURCE_BYTES => {
                Err(Box::new(Limit::SourceSize.problem().into()))
            }
            text if text.contains('\0') => Err(Box::new(Limit::NotText.problem().into())),
            _ => proxy.start()?,
        };
        match opened {
            Ok(profile) => proxy.profile = profile,
            Err(failure) => proxy.unreadable = Some(failure),
        }
        Ok(proxy)
    }

    pub fn is_readable(&self) -> bool {
        self.unreadable.is_none()
    }

    /// Runs the top level on a game in progress. The text is the value that it came to.
    pub fn evaluate(&self, present: Puzzle, earlier_moves: u128) -> Result<(Run, Option<String>)> {
        if !self.is_readable() {
            return Ok((self.run(present, RunMode::Recorded)?, None));
        }
        let request = WorkerRequest::Evaluate {
            present,
            earlier_moves,
        };
        match self.ask(&request, self.options.timeout)? {
            Ok(answer) => Ok(answer),
            Err(exit) => Ok((
                run_of_dead_worker(present, &exit, self.options.timeout)?,
                None,
            )),
        }
    }

    fn with_printout(&self, mut run: Run) -> Run {
        if self.options.keeps_output {
            let was_stopped = run.failure.is_some() || run.outcome.verdict == Verdict::Illegal;
            let printout = run.printout.insert(Printout {
                is_complete: !was_stopped && !run.recording.prints_dropped,
                holds_the_moves: run.recording.moves_are_printed,
                ..Printout::default()
            });
            for print in &run.recording.prints {
                printout.write(&format!("{}\n", print.text), 0);
            }
        }
        // The teacher's call has no line in the script.
        let last_line = self.setup.text.lines().count() as u64;
        if let Some(problem) = &mut run.outcome.problem {
            problem.place.take_if(|place| place.line > last_line);
        }
        run
    }

    /// A short `--timeout` is meant for the runs that are judged, and not for the tool's other work.
    fn generous_timeout(&self) -> Duration {
        self.options.timeout.max(PATIENCE)
    }

    fn start(&self) -> Result<Result<Profile, Box<Failure>>> {
        let mut worker = self.worker.borrow_mut();
        worker
            .start_copy(worker::ARGUMENT, &self.options.cancel)
            .context("cannot start a process to run the script in")?;
        let answer = worker.ask(&self.setup, self.generous_timeout())?;
        answer.map_err(|exit| {
            anyhow!(
                "the script's process ended early, which is a fault of hanoi or of this machine: {}",
                exit.stderr.trim()
            )
        })
    }

    /// The inner error is the death of the worker. The next request starts another.
    fn ask<A: DeserializeOwned>(
        &self,
        request: &WorkerRequest,
        time: Duration,
    ) -> Result<Result<A, Exit>> {
        if !self.worker.borrow().is_running() {
            let _ = self.start()?;
        }
        self.worker.borrow_mut().ask(request, time)
    }

    /// For what only explains a verdict, so that a crash costs the learner nothing and is not repeated.
    fn ask_if_alive<A: DeserializeOwned>(&self, request: &WorkerRequest) -> Option<A> {
        if !self.is_readable() || !self.worker.borrow().is_running() {
            return None;
        }
        match self.ask(request, self.generous_timeout()) {
            Ok(Ok(answer)) => answer,
            _ => None,
        }
    }
}

impl Solver for Proxy {
    fn source(&self) -> &Source {
        &self.source
    }

    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn run(&self, puzzle: Puzzle, mode: RunMode) -> Result<Run> {
        if let Some(failure) = self.unreadable.as_deref() {
            return Ok(Run {
                failure: Some(failure.clone()),
                ..Outcome::failed(puzzle, failure.problem.clone()).into()
            });
        }
        let request = WorkerRequest::Run(puzzle, mode);
        let run = match self.ask::<Result<Run, String>>(&request, self.options.timeout)? {
            Ok(Ok(run)) => run,
            Ok(Err(refusal)) => bail!(refusal),
            Err(exit) => return run_of_dead_worker(puzzle, &exit, self.options.timeout),
        };
        if run.outcome.kind() == Some(ProblemKind::TooBig)
            && expected_moves(&puzzle) > FAIR_PRINTED_MOVES
        {
            bail!(
                "the printed moves for {} are more than the 1 MiB that is kept: use fewer disks, or make the moves with move_disk",
                count(puzzle.disks(), "disk")
            );
        }
        if run.outcome.kind() == Some(ProblemKind::TooDeep) {
            limits::excuse_depth(puzzle.disks().into())?;
        }
        Ok(self.with_printout(run))
    }

    fn run_for_output(&self, request: &OutputRequest, edits: &[Edit]) -> Result<Run> {
        if !self.is_readable() {
            return self.run(request.puzzle, RunMode::Trial);
        }
        let edited =
            (!edits.is_empty()).then(|| text_to_run(&self.source.edited(edits), &self.options));
        let timeout = self.options.timeout;
        match self.ask::<Option<Run>>(
            &WorkerRequest::RunForOutput(request.clone(), edited),
            timeout,
        )? {
            Ok(run) => Ok(self.with_printout(run.context("the edited script cannot be read")?)),
            Err(exit) => run_of_dead_worker(request.puzzle, &exit, timeout),
        }
    }

    fn observe(&self, puzzle: Puzzle, mode: TraceMode) -> Option<Observation> {
        if !self.options.can_be_run_with(puzzle.disks()) {
            return None;
        }
        self.ask_if_alive(&WorkerRequest::Observe(puzzle, mode))
    }

    fn induce(&self, puzzle: Puzzle) -> Option<Run> {
        self.ask_if_alive(&WorkerRequest::Induce(puzzle))
    }

    fn screen(&self, edits: &[Edit], cases: &[Puzzle]) -> Result<Screening> {
        let text = text_to_run(&self.source.edited(edits), &self.options);
        let request = WorkerRequest::Screen(text, cases.to_vec());
        let answer = self.ask(&request, self.generous_timeout())?;
        Ok(answer.unwrap_or(Screening::costing(COST_OF_A_DEAD_WORKER)))
    }

    fn edited(&self, edits: &[Edit]) -> Result<Box<dyn Solver>> {
        let edited = Self::open(self.source.edited(edits), &self.options)?;
        Ok(Box::new(edited))
    }

    fn quiet_slip(&self, run: &Run, seen: Option<&Observation>) -> Option<Slip> {
        slips::quiet::find(&self.profile.functions, &self.source, run, seen?)
    }
}

fn text_to_run(source: &Source, options: &RunOptions) -> String {
    let text = source.text();
    // To rhai a `#!` line is a syntax error.
    let text = if text.starts_with("#!") {
        text.replacen("#!", "//", 1)
    } else {
        text.to_owned()
    };
    if options.appendix.is_empty() {
        text
    } else {
        format!("{text}\n;{}", options.appendix)
    }
}

/// An error where the death is not the script's fault.
fn run_of_dead_worker(puzzle: Puzzle, exit: &Exit, timeout: Duration) -> Result<Run> {
    let is_large = expected_moves(&puzzle) > FAIR_MOVES;
    let (size, seconds) = (count(puzzle.disks(), "disk"), timeout.as_secs_f64());
    if exit.timed_out {
        if is_large {
            bail!(
                "{size} could not be replayed within {seconds} s: use fewer disks, or raise --timeout"
            );
        }
        let mut outcome = Outcome::failed(puzzle, Limit::Time(timeout).problem());
        outcome.verdict = Verdict::Unreadable;
        return Ok(Run {
            death: Some(Death::ByTheClock),
            ..outcome.into()
        });
    }
    // A failed allocation and a stack overflow end in the same signal.
    let says = |words: &str| exit.stderr.contains(words);
    let problem = if says("memory allocation") || says("capacity overflow") {
        if is_large {
            bail!("this script needs more than the limit of 256 MiB for {size}: use fewer disks");
        }
        Limit::Memory.problem()
    } else if says("overflowed its stack") {
        Problem::new(
            ProblemKind::TooDeep,
            "the script nested its values too deeply: look for an array, a map or a closure that keeps being wrapped in another",
        )
    } else if says("panicked at") && says("rhai") {
        Problem::new(
            ProblemKind::Runtime,
            "rhai itself gave up on this script: look for a value that contains itself",
        )
    } else {
        bail!(
            "the script's process was ended from outside, or by a fault of hanoi, so there is no verdict: try again. {}",
            exit.stderr.trim()
        );
    };
    Ok(Run {
        death: Some(Death::Crash),
        ..Outcome::failed(puzzle, problem).into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::rhai::testing::tower;

    /// None where there is no verdict.
    fn blame(disks: u8, stderr: &str) -> Option<ProblemKind> {
        let exit = Exit {
            timed_out: false,
            status: None,
            stderr: stderr.to_owned(),
        };
        run_of_dead_worker(tower(disks), &exit, Duration::ZERO)
            .ok()?
            .outcome
            .kind()
    }

    #[test]
    fn a_script_is_blamed_only_for_a_crash_that_it_caused() {
        assert_eq!(
            blame(3, "memory allocation failed"),
            Some(ProblemKind::TooBig)
        );
        assert_eq!(blame(20, "memory allocation failed"), None);
        assert_eq!(
            blame(3, "has overflowed its stack"),
            Some(ProblemKind::TooDeep)
        );
        assert_eq!(blame(3, ""), None);
    }
}
