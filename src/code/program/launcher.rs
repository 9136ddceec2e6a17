//! Runs a program as a `Launch` says, and tests whether the size that it solves follows the size that it is given.

use super::budget::DEEPEST;
use super::execution::Raised;
use super::execution::{Ending, Execution, OutermostCall};
use super::launch::{Launch, Supplied};
use super::library::hide_library;
use super::output::{Expected, OutputJudge};
use super::runtime::TestCall;
use super::runtime::{Budget, Job, Routine, Runtime, Wanted};
use super::solved_size::{solved_sizes, solver_calls};
use super::trial::{SizeTest, TrialRun};
use crate::code::solver::words;
use crate::code::solver::{RunOptions, Source};
use crate::code::syntax::Outline;
use crate::puzzle::Sizes;
use anyhow::{Result, ensure};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;

/// Enough for demonstrations of 10 disks, and soon spent by 20.
const TRIAL_BUDGET: Budget = Budget {
    steps: 400_000,
    bytes: 1 << 18,
    events: 20_000,
    depth: DEEPEST,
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
        let execution = Rc::new(self.execute_afresh(&job)?);
        if matches!(execution.ending, Ending::TimedOut | Ending::Outgrew) {
            self.has_hit_a_limit.set(true);
        }
        recent.insert(0, (job, Rc::clone(&execution)));
        recent.truncate(EXECUTIONS_KEPT);
        Ok(execution)
    }

    /// Nothing is remembered of this run, not even that it hit a limit.
    pub fn execute_afresh(&self, job: &Job) -> Result<Execution> {
        let mut execution = self.runtime.borrow_mut().execute(&self.source, job)?;
        if let (Some(call), Ending::Raised(error), []) =
            (&job.test_call, &execution.ending, &job.edits[..])
        {
            self.doubt_a_missing_variable(call, error)?;
        }
        if job.edits.is_empty() && !self.options.provided.is_empty() {
            hide_library(
                &mut execution,
                &self.source.lines_of(&self.options.provided),
                &self.routines,
            );
        }
        Ok(execution)
    }

    /// The tool may have taken for a demonstration what only sets things up.
    fn doubt_a_missing_variable(&self, call: &TestCall, error: &Raised) -> Result<()> {
        let Some(front) = error.message.strip_suffix(" is not defined") else {
            return Ok(());
        };
        let name = front.trim_start_matches("name ").trim_matches('\'');
        let called = words(&call.code, self.source.dialect.comments);
        ensure!(
            !Outline::of(&self.source)
                .set_by_demonstrations(&called)
                .contains(&name),
            "{} needs the variable {name}, which is set among the program's own questions or trials. Those are not run \
             under the assignment's call",
            self.source.locate(error.line)
        );
        Ok(())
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

    /// The functions that those calls went to.
    pub fn solvers(&self, run: &TrialRun) -> Vec<&Routine> {
        let calls = self.solver_calls(run);
        let is_called = |routine: &&Routine| calls.iter().any(|call| call.function == routine.name);
        self.routines.iter().filter(is_called).collect()
    }

    /// `known` is an earlier trial of the same launch, which showed where the moves are and how they are written.
    pub fn trial(
        &self,
        launch: &Launch,
        disks: Option<u8>,
        known: Option<&TrialRun>,
    ) -> Result<TrialRun> {
        self.trial_within(TRIAL_BUDGET, launch, disks, known)
    }

    pub fn trial_within(
        &self,
        budget: Budget,
        launch: &Launch,
        disks: Option<u8>,
        known: Option<&TrialRun>,
    ) -> Result<TrialRun> {
        let execution = self.execute(launch.job(disks, Wanted::EVERY_MOVE_SOURCE, budget))?;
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
        let one_run = |disks| {
            Ok(SizeTest::of_one_run(Rc::new(
                self.trial(launch, disks, None)?,
            )))
        };
        if !launch.gives_size() {
            return one_run(None);
        }
        if let Some(disks) = self.placed_size() {
            return one_run(Some(disks));
        }
        let first = Rc::new(self.first_trial(launch, before)?);
        let second = self.second_trial(&first, before)?.map(Rc::new);
        Ok(SizeTest { first, second })
    }

    fn first_trial(&self, launch: &Launch, before: &TrialRun) -> Result<TrialRun> {
        let disks = self.first_size(launch, &before.sizes);
        let run = self.trial(launch, Some(disks), None)?;
        if may_fail_at_just_this_size(&run) {
            for other in [disks + 1, disks - 1] {
                if self.has_hit_a_limit() {
                    break;
                }
                let other = self.trial(launch, Some(other), None)?;
                if other.size_came_back() {
                    return Ok(other);
                }
            }
        }
        Ok(run)
    }

    /// None if the first size made no difference.
    fn second_trial(&self, first: &TrialRun, before: &TrialRun) -> Result<Option<TrialRun>> {
        if !first.size_came_back() && !first.differs_from(before) {
            return Ok(None);
        }
        let mut sizes = SECOND_SIZES.to_vec();
        sizes.retain(|&disks| Some(disks) != first.disks);
        sizes.sort_by_key(|&disks| before.sizes.contains(&disks.into()));
        // A range check may turn a size down. Where the first did not come back, one more tells all there is.
        if !first.size_came_back() {
            sizes.truncate(1);
        }
        let mut last = None;
        for disks in sizes {
            if self.has_hit_a_limit() {
                break;
            }
            let run = self.trial(&first.launch, Some(disks), Some(first))?;
            if run.size_came_back() {
                return Ok(Some(run));
            }
            last = Some(run);
        }
        Ok(last)
    }

    /// With one disk more than there are pegs, every peg is named and the wording of a move repeats.
    pub fn telling_size(&self) -> u8 {
        self.options.first_case.rules.peg_count() + 1
    }

    fn first_size(&self, launch: &Launch, unasked: &BTreeSet<i64>) -> u8 {
        let telling = self.telling_size();
        let largest = Sizes::DEFAULT.largest.max(telling);
        // An array that is too short shows only above the size that is written in.
        let written = launch
            .written_size()
            .and_then(|size| u8::try_from(size).ok());
        let least = written
            .filter(|&size| size < largest)
            .map_or(telling, |size| telling.max(size + 1));
        (least..=largest)
            .find(|&disks| !unasked.contains(&disks.into()))
            .unwrap_or(least)
    }
}

/// Whether the program may have turned just this size down, or crashed at it.
fn may_fail_at_just_this_size(run: &TrialRun) -> bool {
    if run.size_came_back() || run.execution.is_cut_off() {
        return false;
    }
    let gets_only_the_size =
        run.launch.texts().any(Supplied::holds_size) && !run.launch.has_other_guesses();
    let shows_nothing = run.moves() == 0 || run.execution.has_failed();
    gets_only_the_size && shows_nothing
}
