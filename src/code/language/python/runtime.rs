//! Talks to the helper, which is started once for a submission.

use super::host::Host;
use super::{no_verdict, quiet_slips, slips};
use crate::code::program::{Ending, Execution, Job, Raised, Routine, Runtime, Unit};
use crate::code::solver::{Comments, words};
use crate::code::solver::{Failure, Run, RunOptions, Slip, Source};
use crate::code::syntax::Outline;
use crate::system::process::{Helper, PATIENCE};
use anyhow::{Result, anyhow, bail};
use serde::Serialize;
use std::time::Duration;

/// For the helper to start, or to read a source.
const READING_TIME: Duration = PATIENCE.saturating_mul(3);

pub struct Python {
    helper: Helper,
    timeout: Duration,
    drops_stderr: bool,
    /// Of reading sources, since it was last asked for.
    cost: u64,
    // Last, so that the helper has ended before its folder is removed.
    host: Host,
}

#[derive(Serialize)]
struct PythonRequest<'a> {
    units: Vec<Unit<'a>>,
    #[serde(flatten)]
    job: Option<&'a Job>,
    drops_stderr: bool,
    /// The lines of the top level that a teacher's call takes the place of.
    demonstrations: Vec<u64>,
}

impl Python {
    pub fn new(host: Host, options: &RunOptions) -> Self {
        Self {
            helper: Helper::default(),
            timeout: options.timeout,
            drops_stderr: options.keeps_output,
            cost: 0,
            host,
        }
    }

    /// The text of each cell of a notebook, with the answers to other questions blanked out.
    pub fn answer_in_cells(&mut self, source: &Source) -> Result<Vec<String>> {
        let request = serde_json::json!({ "cells": Unit::all(source) });
        let answer = self.helper()?.ask(&request, READING_TIME)?;
        answer.map_err(|exit| {
            anyhow!(
                "Python could not read this notebook: {}",
                exit.stderr.trim()
            )
        })
    }

    fn helper(&mut self) -> Result<&mut Helper> {
        if !self.helper.is_running() {
            self.host.start(&mut self.helper, READING_TIME)?;
        }
        Ok(&mut self.helper)
    }
}

/// In the units of a `Screening`.
fn cost_of_reading(source: &Source) -> u64 {
    const COST_OF_A_FORK: u64 = 1_500;
    const COST_OF_A_TOKEN: u64 = 3;
    COST_OF_A_FORK + COST_OF_A_TOKEN * source.tokens().len() as u64
}

fn demonstrations(source: &Source, job: &Job) -> Vec<u64> {
    let Some(call) = &job.test_call else {
        return Vec::new();
    };
    let outline = Outline::of(source);
    let statements = outline.demonstrations(&words(&call.code, Comments::Hash));
    statements
        .iter()
        .map(|pieces| outline.pieces[pieces.start].line)
        .collect()
}

impl Runtime for Python {
    fn outline(&mut self, source: &Source) -> Result<Result<Vec<Routine>, Failure>> {
        let request = PythonRequest {
            units: Unit::all(source),
            job: None,
            drops_stderr: false,
            demonstrations: Vec::new(),
        };
        self.cost += cost_of_reading(source);
        match self.helper()?.ask(&request, READING_TIME)? {
            Ok(Ok(routines)) => Ok(Ok(routines)),
            Ok(Err(Ending::Raised(error))) => Ok(Err(self.failure(source, &error)?)),
            _ => bail!("Python could not read this program, and gave no reason"),
        }
    }

    fn execute(&mut self, source: &Source, job: &Job) -> Result<Execution> {
        let (source, timeout) = (job.apply_to(source), self.timeout);
        self.cost += cost_of_reading(&source);
        let files_before = self.host.listing();
        let request = PythonRequest {
            units: Unit::all(&source),
            job: Some(job),
            drops_stderr: self.drops_stderr,
            demonstrations: demonstrations(&source, job),
        };
        let answer = self.helper()?.ask(&request, timeout)?;
        if !Host::OUTLIVES_A_RUN {
            self.helper = Helper::default();
        }
        let mut execution = answer.or_else(|exit| Execution::of_death(&exit))?;
        execution.events.extend(
            self.host
                .take_written_files(&files_before, job.budget.bytes),
        );
        match &execution.ending {
            // This gives no verdict. But a repair may give the helper nonsense, and then only that repair fails.
            Ending::Raised(error)
                if error.kind == no_verdict::HELPER_FAULT && job.edits.is_empty() =>
            {
                _ = self.failure(&source, error)?
            }
            Ending::Raised(error) if error.kind.starts_with(no_verdict::UNLESS_RIGHT) => {
                execution.ending = Ending::Inconclusive(error.clone());
            }
            _ => {}
        }
        Ok(execution)
    }

    fn take_cost(&mut self) -> u64 {
        std::mem::take(&mut self.cost)
    }

    fn failure(&self, source: &Source, error: &Raised) -> Result<Failure> {
        match no_verdict::reason(source, error, self.host.version()) {
            Some(reason) => bail!(reason),
            None => Ok(slips::failure(source, error)),
        }
    }

    fn quiet_slip(&self, source: &Source, run: &Run) -> Option<Slip> {
        if run.outcome.moves < 2
            && let Some(slip) = quiet_slips::unfilled_text(source)
        {
            return Some(slip);
        }
        quiet_slips::generator_never_run(source)
            .or_else(|| quiet_slips::generator_printed(source))
            .or_else(|| quiet_slips::shared_lists(source))
    }
}
