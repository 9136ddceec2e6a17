//! A program that was written with no checker in mind, and the way to run it that was found by trying.

use super::calls::Tracer;
use super::execution::Execution;
use super::launch::Launch;
use super::launcher::Launcher;
use super::output::{Expected, JudgedOutput};
use super::runtime::{Budget, Wanted};
use super::trial::{Sizing, TrialRun};
use super::{ending, size};
use crate::code::solver::MoveSource;
use crate::code::solver::TestRun;
use crate::code::solver::{Observation, TraceMode};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::Outcome;
use anyhow::Result;
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

/// As many as the moves of a trial.
const PRINTS_OF_A_SOLUTION: usize = 15;

pub struct Homework {
    pub sizing: Sizing,
    /// What it is given whatever else it needs.
    base: Launch,
    /// Whether the teacher's run passes the start or the goal.
    is_told_its_pegs: bool,
    /// The first case that it solved, whose start and goal it must keep to.
    pub first_solved: RefCell<Option<Outcome>>,
    /// Whether it solves a larger size once the bound of its range check is raised.
    pub is_right_beyond_its_bound: OnceCell<bool>,
}

impl Homework {
    pub fn new(launcher: &Launcher, stated: &Launch) -> Result<Self> {
        let stated_run = launcher.options.stated_run.as_ref();
        let sizing = match stated_run {
            Some(run) => size::as_the_teacher_says(launcher, stated, run)?,
            None => size::find_size_input(launcher, stated)?,
        };
        let trial = sizing.trial();
        let has_solved_its_size = trial.is_right() && trial.disks.is_some();
        let first_solved = match &trial.output.main {
            // Among demonstrations, a small case could be taken for the one that follows the size.
            Some(main) if main.has_several_runs && has_solved_its_size => {
                Some(main.outcome().clone())
            }
            _ => None,
        };
        Ok(Self {
            sizing,
            base: stated.clone(),
            is_told_its_pegs: stated_run.is_some_and(TestRun::names_a_peg),
            first_solved: RefCell::new(first_solved),
            is_right_beyond_its_bound: OnceCell::new(),
        })
    }

    pub fn has_solved_a_case(&self) -> bool {
        self.first_solved.borrow().is_some()
    }

    pub fn trial(&self) -> &TrialRun {
        self.sizing.trial()
    }

    pub fn launch(&self) -> &Launch {
        self.sizing.launch()
    }

    pub fn launch_for(&self, launcher: &Launcher, puzzle: &Puzzle) -> Launch {
        match &launcher.options.stated_run {
            Some(run) => self.launch_of(launcher, run.filled(puzzle, &launcher.options.labels)),
            None => self.launch().clone(),
        }
    }

    pub fn launch_of(&self, launcher: &Launcher, run: TestRun) -> Launch {
        self.base.with_test_run(run, &launcher.options.calls)
    }

    /// The size that is written in, whether the tool can change it or not.
    pub fn fixed_size(&self) -> Option<u64> {
        if let Some(written) = self.launch().written_size() {
            return u64::try_from(written).ok();
        }
        if self.launch().gives_size() || !self.trial().is_right() {
            return None;
        }
        Some(self.trial().output.outcome()?.puzzle.disks().into())
    }

    /// None if the program decides its own size.
    pub fn disks(&self, launcher: &Launcher, puzzle: &Puzzle) -> Option<u8> {
        (self.launch().gives_size() || launcher.placed_size().is_some()).then_some(puzzle.disks())
    }

    /// The start and the goal that are passed for this case: by the teacher's run, or by the tool to a function whose
    /// order is known.
    pub fn told_pegs(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        if self.is_told_its_pegs {
            return Some(*puzzle);
        }
        self.launch()
            .call
            .as_ref()
            .filter(|call| call.is_order_settled || self.trial().is_right())?
            .told_pegs()
    }

    /// An edit that only makes the tool look elsewhere for the moves, or call another function, mends nothing.
    pub fn is_judged_like(&self, edited: &Self) -> bool {
        let prints = |homework: &Self| *homework.trial().output.source() == MoveSource::Prints;
        let prints_moves = self
            .trial()
            .output
            .main
            .as_ref()
            .is_some_and(|main| main.layout.is_plainly_worded() || main.outcome().moves > 0);
        let looks_elsewhere =
            self.knows_its_moves() && prints(self) && prints_moves && !prints(edited);
        let skips_the_top_level = self.launch().call.is_none() && edited.launch().call.is_some();
        !looks_elsewhere && !skips_the_top_level
    }

    /// Whether the trial showed where the moves are, however the program is mended.
    pub fn knows_its_moves(&self) -> bool {
        let output = &self.trial().output;
        output.shows_enough_moves()
            && output
                .main
                .as_ref()
                .is_some_and(|main| !main.layout.shows_only_boards())
    }

    pub fn execute(
        &self,
        launcher: &Launcher,
        puzzle: &Puzzle,
        wanted: Wanted,
        budget: Budget,
    ) -> Result<Rc<Execution>> {
        let (trial, disks) = (self.trial(), self.disks(launcher, puzzle));
        // To wait for the clock once is enough.
        if ending::death(&trial.execution.ending).is_some() && !self.launch().gives_size() {
            return Ok(Rc::clone(&trial.execution));
        }
        launcher.execute(self.launch_for(launcher, puzzle).job(disks, wanted, budget))
    }

    pub fn judge_output(
        &self,
        launcher: &Launcher,
        puzzle: &Puzzle,
        execution: &Execution,
        moves_kept: usize,
    ) -> Result<JudgedOutput> {
        let trial = self.trial();
        let trial_was_a_flood = trial.execution.is_cut_off() && trial.output.main.is_none();
        if trial_was_a_flood && execution.is_cut_off() {
            // To search a flood for moves takes long, and the trial has done it once.
            return Ok(JudgedOutput::default());
        }
        let earlier_pegs = self
            .first_solved
            .borrow()
            .as_ref()
            .map(|solved| solved.puzzle);
        let expected = Expected {
            disks: self.disks(launcher, puzzle),
            pegs: self.told_pegs(puzzle).or(earlier_pegs),
            moves_kept,
        };
        launcher
            .judge
            .judge_output(execution, expected, Some(&trial.output))
    }

    pub fn observe(
        &self,
        launcher: &Launcher,
        puzzle: Puzzle,
        trace_mode: TraceMode,
        wanted: Wanted,
        budget: Budget,
    ) -> Option<Observation> {
        if !launcher.options.can_be_run_with(puzzle.disks()) {
            return None;
        }
        match trace_mode {
            // Every call would seem to leave out its move.
            TraceMode::Locating if self.prints_much_that_cannot_be_read() => return None,
            TraceMode::Nesting if !self.launch().gives_size() => return None,
            _ => {}
        }
        let known = &self.trial().output;
        let for_moves = known.source().wanted();
        let wanted = Wanted {
            peg_lists: for_moves.peg_lists,
            results: for_moves.results,
            ..wanted
        };
        let execution = self.execute(launcher, &puzzle, wanted, budget).ok()?;
        let output = self.judge_output(launcher, &puzzle, &execution, 0).ok()?;
        let moves = output.main.as_ref();
        let names = moves
            .or(known.main.as_ref())
            .map(|moves| moves.run_verdict.names.clone());
        let tracer = Tracer {
            source: &launcher.source,
            routines: &launcher.routines,
            move_source: known.source(),
            names: names.unwrap_or_default(),
        };
        let failure = if execution.has_failed() {
            ending::failure(launcher, &execution.ending).ok()?
        } else {
            None
        };
        Some(Observation {
            puzzle: output.outcome().map_or(puzzle, |outcome| outcome.puzzle),
            trace: tracer.trace(&execution, moves, trace_mode == TraceMode::Locating),
            failure,
            entry: None,
            picks_its_pegs: self.told_pegs(&puzzle).is_none()
                && launcher.options.puzzle.to.is_none(),
        })
    }

    fn prints_much_that_cannot_be_read(&self) -> bool {
        let trial = self.trial();
        trial.output.main.is_none() && trial.prints() >= PRINTS_OF_A_SOLUTION
    }
}
