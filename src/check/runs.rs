//! Runs a solver on the cases of a check.

use super::{Demands, Extent, Report, Settings, Work, cases};
use crate::code::solver::{Death, Run, Solver};
use crate::puzzle::judge::Verdict;
use crate::system::words::series;
use anyhow::{Result, bail};

#[derive(Default)]
pub struct Runs {
    pub judged: Vec<Run>,
    /// The sizes that a range check turned down.
    pub declined: Vec<u8>,
}

impl Runs {
    pub fn of(solver: &dyn Solver, settings: &Settings, extent: Extent) -> Result<Self> {
        let mut runs = Self::default();
        for puzzle in cases::all(settings, solver.profile().pegs)? {
            let run = solver.run(puzzle, settings.run_mode())?;
            if run.is_declined {
                runs.declined.push(puzzle.disks());
                continue;
            }
            let verdict = run.outcome.verdict;
            // To wait out the clock once more for each size would hold up a whole class.
            let is_out_of_time =
                run.death == Some(Death::ByTheClock) && verdict == Verdict::Unreadable;
            let ends_the_check = extent == Extent::FirstFailure && !verdict.reaches_goal();
            runs.judged.push(run);
            if is_out_of_time || ends_the_check {
                break;
            }
        }
        if runs.judged.is_empty() {
            bail!(
                "the program turns down each size that was asked for ({}): choose others with --disks",
                series(runs.declined.iter().map(u8::to_string), "and")
            );
        }
        Ok(runs)
    }

    pub fn one(run: Run) -> Self {
        Self {
            judged: vec![run],
            declined: Vec::new(),
        }
    }

    pub fn report(&self, file: &str, work: Work, demands: Demands) -> Result<Report> {
        let outcomes = self.judged.iter().map(|run| run.outcome.clone()).collect();
        let mut report = Report::new(file, work, outcomes, demands)?;
        let hit_the_clock = |run: &Run| run.death == Some(Death::ByTheClock);
        report.hit_the_clock = self.judged.iter().any(hit_the_clock);
        if let Some(run) = self.headline(&report) {
            report.names = run.names.clone();
        }
        Ok(report)
    }

    /// The run that the report is about.
    pub fn headline(&self, report: &Report) -> Option<&Run> {
        self.judged.iter().find(|run| report.is_about(&run.outcome))
    }
}
