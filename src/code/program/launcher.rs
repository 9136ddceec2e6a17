//! Runs a program as a `Launch` says, and tests whether the size that it solves follows the size that it is given.

use super::execution::{Ending, Execution, OutermostCall};
use super::launch::{Launch, Supplied};
use super::output::{Expected, OutputJudge};
use super::runtime::{Budget, Job, Routine, Runtime, Wanted};
use super::solved_size::{solved_sizes, solver_calls};
use super::trial::{SizeTest, TrialRun};
use crate::code::solver::{RunOptions, Source};
use crate::puzzle::Sizes;
use anyhow::Result;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Enough for demonstrations of 10 disks, and soon spent by 20.
const TRIAL_BUDGET: Budget = Budget {
    steps: 400_000,
    bytes: 1 << 18,
    events: 20_000,
};
/// Judging and explaining often ask for the same run.
const EXECUTIONS_KEPT: usize = 12;
/// The second size of a trial is the first of these that the program takes. They lie on both sides of the first size.
const SECOND_SIZES: [u8; 4] = [2, 3, 5, 6];

pub struct Launcher {
    pub source: Source,
    /// Empty if the source has a syntax error.
    pub routines: Vec<Routine>,
    pub options: RunOptions,
    pub runtime: Rc<RefCell<dyn Runtime>>,
    pub judge: OutputJudge,
    recent: RefCell<Vec<(Job, Rc<Execution>)>>,
    has_hit_a_limit: Cell<bool>,
}

impl Launcher {
    pub fn new(
        source: Source,
        routines: Vec<Routine>,
        runtime: Rc<RefCell<dyn Runtime>>,
        options: &RunOptions,
    ) -> Result<Self> {
        let judge = OutputJudge::new(options, &routines)?;
        let options = options.clone();
        Ok(Self {
            source,
            routines,
            options,
            runtime,
            judge,
            recent: RefCell::default(),
            has_hit_a_limit: Cell::new(false),
        })
    }

    pub fn execute(&self, job: Job) -> Result<Rc<Execution>> {
        let mut recent = self.recent.borrow_mut();
        if let Some((_, execution)) = recent.iter().find(|(known, _)| *known == job) {
            return Ok(Rc::clone(execution));
        }
        let execution = Rc::new(self.runtime.borrow_mut().execute(&self.source, &job)?);
        if matches!(execution.ending, Ending::TimedOut | Ending::Outgrew) {
            self.has_hit_a_limit.set(true);
        }
        recent.insert(0, (job, Rc::clone(&execution)));
        recent.truncate(EXECUTIONS_KEPT);
        Ok(execution)
    }

    /// Whether a run has hit the clock or filled the memory. Further trials would hold up a whole class.
    pub fn has_hit_a_limit(&self) -> bool {
        self.has_hit_a_limit.get()
    }

    /// Whether only its output is known, and none of its source.
    pub fn is_command(&self) -> bool {
        self.runtime.borrow().is_command()
    }

    /// The size of the puzzle, where the options place its disks and so leave no choice.
    pub fn placed_size(&self) -> Option<u8> {
        self.options
            .puzzle
            .places_the_disks()
            .then(|| self.options.first_case.disks())
    }

    pub fn solver_calls<'a>(&self, run: &'a TrialRun) -> Vec<OutermostCall<'a>> {
        solver_calls(&run.execution, &run.output, &self.routines)
    }

    /// `known` is an earlier trial of the same launch, which showed where the moves are and how they are written.
    pub fn trial(
        &self,
        launch: &Launch,
        disks: Option<u8>,
        known: Option<&TrialRun>,
    ) -> Result<TrialRun> {
        let execution = self.execute(launch.job(disks, Wanted::EVERY_MOVE_SOURCE, TRIAL_BUDGET))?;
        let pegs = launch.call.as_ref().and_then(|call| call.told_pegs());
        let expected = Expected {
            disks: disks.or(self.placed_size()),
            pegs,
            moves_kept: 0,
        };
        let output =
            self.judge
                .judge_output(&execution, expected, known.map(|known| &known.output))?;
        let sizes = solved_sizes(&execution, &output, &self.routines, self.options.first_case);
        Ok(TrialRun {
            launch: launch.clone(),
            disks,
            execution,
            output,
            sizes,
        })
    }

    /// Gives the program two sizes that it does not solve in the run `before`.
    pub fn test(&self, launch: &Launch, before: &TrialRun) -> Result<SizeTest> {
        if !launch.gives_size() || self.placed_size().is_some() {
            let disks = self.placed_size().filter(|_| launch.gives_size());
            return Ok(SizeTest {
                first: Rc::new(self.trial(launch, disks, None)?),
                second: None,
            });
        }
        let first = Rc::new(self.first_trial(launch, before)?);
        let mut second = None;
        if first.size_came_back() || first.differs_from(before) {
            let mut sizes = Vec::from_iter(
                SECOND_SIZES
                    .into_iter()
                    .filter(|&disks| Some(disks) != first.disks),
            );
            sizes.sort_by_key(|&disks| before.sizes.contains(&disks.into()));
            // A range check may turn a size down. Where the first did not come back, one more tells all there is.
            sizes.truncate(if first.size_came_back() {
                sizes.len()
            } else {
                1
            });
            for disks in sizes.into_iter().take_while(|_| !self.has_hit_a_limit()) {
                let run = second.insert(Rc::new(self.trial(launch, Some(disks), Some(&first))?));
                if run.size_came_back() {
                    break;
                }
            }
        }
        Ok(SizeTest { first, second })
    }

    fn first_trial(&self, launch: &Launch, before: &TrialRun) -> Result<TrialRun> {
        let disks = self.first_size(launch, &before.sizes);
        let run = self.trial(launch, Some(disks), None)?;
        let is_only_the_size =
            launch.texts().any(Supplied::holds_size) && !launch.has_other_guesses();
        let shows_nothing =
            !run.size_came_back() && (run.moves() == 0 || run.execution.has_failed());
        if is_only_the_size && shows_nothing && !run.execution.is_cut_off() {
            // The program may turn just this size down, or crash at it.
            for other in [disks + 1, disks - 1]
                .into_iter()
                .take_while(|_| !self.has_hit_a_limit())
            {
                let other = self.trial(launch, Some(other), None)?;
                if other.size_came_back() {
                    return Ok(other);
                }
            }
        }
        Ok(run)
    }

    fn first_size(&self, launch: &Launch, unasked: &BTreeSet<i64>) -> u8 {
        // With one disk more than there are pegs, every peg is named and the wording of a move repeats.
        let telling = self.options.first_case.rules.peg_count() + 1;
        let largest = Sizes::DEFAULT.largest.max(telling);
        // An array that is too short shows only above the size that is written in.
        let written = launch
            .literal
            .as_ref()
            .and_then(|literal| u8::try_from(literal.size()).ok());
        let least = written
            .filter(|&size| size < largest)
            .map_or(telling, |size| telling.max(size + 1));
        (least..=largest)
            .find(|&disks| !unasked.contains(&disks.into()))
            .unwrap_or(least)
    }
}
