//! A script as the checker sees it. The death of its worker becomes a verdict.

use super::worker::{self, Opening, Request};
use super::{limits, slips};
use crate::code::program::out_of_time;
use crate::code::solver::RunOptions;
use crate::code::solver::{
    Death, Edit, Failure, Observation, Profile, Run, RunMode, Screening, Slip, Solver, Source,
    TraceMode,
};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::Verdict;
use crate::puzzle::judge::{Outcome, Problem, ProblemKind};
use crate::puzzle::solve::expected_moves;
use crate::system::process::{Exit, Helper, PATIENCE};
use crate::system::words::count;
use anyhow::{Context, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::process::Command;
use std::time::Duration;

/// Past this many moves, running out of time or memory says more about the size than about the solver.
const FAIR_MOVES: u128 = 1 << 16;
/// The same for printed moves, of which only 1 MiB is kept.
const FAIR_PRINTED_MOVES: u128 = 10_000;

pub struct Proxy {
    source: Source,
    profile: Profile,
    /// Why it cannot be run at all.
    unreadable: Option<Box<Failure>>,
    opening: Opening,
    worker: RefCell<Helper>,
    run_options: RunOptions,
}

impl Proxy {
    pub fn open(source: Source, run_options: &RunOptions) -> Result<Self> {
        let text = whole_text(&source, run_options);
        let mut proxy = Self {
            source,
            profile: Profile::default(),
            unreadable: None,
            opening: Opening {
                text,
                entry: run_options.entry.clone(),
                order: run_options.order.to_vec(),
                like: run_options.first_case,
            },
            worker: RefCell::default(),
            run_options: run_options.clone(),
        };
        let opened = match &proxy.opening.text {
            text if text.len() > limits::SOURCE_BYTES => {
                Err(Box::new(limits::source_too_large().into()))
            }
            text if text.contains('\0') => Err(Box::new(limits::not_text().into())),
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
        let answer = self.ask(
            &Request::Evaluate {
                present,
                earlier_moves,
            },
            self.run_options.timeout,
        )?;
        answer.or_else(|ending| {
            Ok((
                post_mortem(present, &ending, self.run_options.timeout)?,
                None,
            ))
        })
    }

    fn start(&self) -> Result<Result<Profile, Box<Failure>>> {
        let mut command = Command::new(
            std::env::current_exe()
                .context("cannot find the hanoi program to run the script with")?,
        );
        command.arg(worker::ARGUMENT).env_remove("RUST_BACKTRACE");
        let mut worker = self.worker.borrow_mut();
        worker
            .start(command, &self.run_options.cancel)
            .context("cannot start a process to run the script in")?;
        worker.ask(&self.opening, self.run_options.timeout.max(PATIENCE))?.map_err(|ending| {
            anyhow!(
                "the script's process ended early, which is a fault of hanoi or of this machine: {}",
                ending.stderr.trim()
            )
        })
    }

    fn ask<A: DeserializeOwned>(
        &self,
        request: &Request,
        time: Duration,
    ) -> Result<Result<A, Exit>> {
        if !self.worker.borrow().is_running() {
            let _ = self.start()?;
        }
        self.worker.borrow_mut().ask(request, time)
    }

    /// For what only explains a verdict, so that a crash costs the learner nothing and is not repeated.
    fn ask_aside<A: DeserializeOwned>(&self, request: &Request) -> Option<A> {
        let can_answer = self.is_readable() && self.worker.borrow().is_running();
        can_answer.then(|| {
            self.ask::<Option<A>>(request, self.run_options.timeout.max(PATIENCE))
                .ok()?
                .ok()?
        })?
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
        let run = match self
            .ask::<Result<Run, String>>(&Request::Run(puzzle, mode), self.run_options.timeout)?
        {
            Ok(answer) => answer.map_err(|refusal| anyhow!(refusal))?,
            Err(ending) => return post_mortem(puzzle, &ending, self.run_options.timeout),
        };
        if run.outcome.kind() == Some(ProblemKind::TooBig)
            && expected_moves(&puzzle) > FAIR_PRINTED_MOVES
        {
            bail!(
                "the printed moves for {} are more than the 1 MiB that is kept: use fewer disks, or make the moves with move_disk",
                count(puzzle.disks(), "disk")
            );
        }
        Ok(run)
    }

    fn observe(&self, puzzle: Puzzle, trace_mode: TraceMode) -> Option<Observation> {
        self.ask_aside(&Request::Observe(puzzle, trace_mode))
    }

    fn induce(&self, puzzle: Puzzle) -> Option<Run> {
        self.ask_aside(&Request::Induce(puzzle))
    }

    fn screen(&self, edits: &[Edit], cases: &[Puzzle]) -> Result<Screening> {
        let request = Request::Screen(
            whole_text(&self.source.edited(edits), &self.run_options),
            cases.to_vec(),
        );
        // An edit that ends the worker is no repair, and few such can be afforded.
        Ok(self
            .ask(&request, self.run_options.timeout.max(PATIENCE))?
            .unwrap_or(Screening::costing(1_000_000)))
    }

    fn edited(&self, edits: &[Edit]) -> Result<Box<dyn Solver>> {
        Ok(Box::new(Self::open(
            self.source.edited(edits),
            &self.run_options,
        )?))
    }

    fn quiet_slip(&self, run: &Run, seen: &Observation) -> Option<Slip> {
        slips::quiet::diagnose(&self.profile.functions, self.source.text(), run, seen)
            .or_else(|| slips::lost_result(&self.source, seen))
    }
}

fn whole_text(source: &Source, run_options: &RunOptions) -> String {
    let text = source.text();
    let text = if text.starts_with("#!") {
        text.replacen("#!", "//", 1)
    } else {
        text.to_owned()
    };
    if run_options.appendix.is_empty() {
        text
    } else {
        format!("{text}\n;{}", run_options.appendix)
    }
}

fn post_mortem(puzzle: Puzzle, ending: &Exit, timeout: Duration) -> Result<Run> {
    let is_large = expected_moves(&puzzle) > FAIR_MOVES;
    let (size, seconds) = (count(puzzle.disks(), "disk"), timeout.as_secs_f64());
    let problem = if ending.timed_out {
        if is_large {
            bail!(
                "{size} could not be replayed within {seconds} s: use fewer disks, or raise --timeout"
            );
        }
        out_of_time("script", timeout)
    } else if ending.stderr.contains("memory allocation")
        || ending.stderr.contains("capacity overflow")
    {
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
        Problem::new(
            ProblemKind::Runtime,
            "rhai itself gave up on this script: look for a value that contains itself",
        )
    } else {
        bail!(
            "the script's process was ended from outside, or by a fault of hanoi, so there is no verdict: try again. {}",
            ending.stderr.trim()
        );
    };
    let outcome = Outcome::failed(puzzle, problem);
    Ok(match ending.timed_out {
        true => Run {
            death: Some(Death::ByTheClock),
            ..Outcome {
                verdict: Verdict::Unreadable,
                ..outcome
            }
            .into()
        },
        false => Run {
            death: Some(Death::Crash),
            ..outcome.into()
        },
    })
}
