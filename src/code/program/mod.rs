//! Judges a program in any language that runs outside the tool. Three questions are answered, each in one place:
//!
//! 1. Which size did a run solve? See `solved_size`.
//! 2. How is a size given? See `size`. The answer is a `Launch`, the record of all that the tool supplies.
//! 3. Is a run right? See `output`. If it is not, `blame` says from that record whether the student is at fault.
//!
//! Start at `Program` below, and go on to `verdict`, which puts the three together for each case.
//! A language only has to provide a `Runtime`.

mod blame;
mod budget;
mod calls;
mod command_line;
mod ending;
mod execution;
#[cfg(test)]
mod fake;
mod gathered;
mod homework;
mod launch;
mod launcher;
mod lesson;
mod library;
mod output;
mod output_run;
mod problem;
mod remarks;
mod runtime;
mod scratch;
mod screening;
mod size;
mod solved_size;
mod trial;
mod unplayed;
mod verdict;

pub use blame::Excuse;
pub use execution::{Ending, Event, Execution, Raised, Value};
pub use launch::Supplied;
pub use output::JudgedMoves;
pub use problem::RunProblem;
pub use runtime::{Argument, Invocation, Job, Parameter, Routine, Runtime, TestCall, Unit};
pub use scratch::{FolderSnapshot, Scratch};
pub use verdict::{Circumstances, NoVerdict};

use crate::code::solver::{
    Edit, Failure, Function, Observation, OutputRequest, PegChoice, Profile, Run, RunMode,
    RunOptions, SIZE, Screening, Slip, Solver, Source, TraceMode,
};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::Outcome;
use crate::puzzle::solve::expected_moves;
use crate::system::words::{count, number};
use anyhow::{Result, bail};
use budget::{MOST_MOVES, budget_for};
use homework::Homework;
use launch::{AfterAnswers, Basis, Launch};
use launcher::Launcher;
use lesson::LessonDriver;
use runtime::{Budget, Wanted};
use std::cell::RefCell;
use std::rc::Rc;

/// For a trace that is shown call by call.
const MOST_EVENTS_SHOWN: u64 = 600_000;
/// Enough for the small cases that explain a fault.
const MOST_EVENTS_EXPLAINED: u64 = 40_000;

/// No search can afford to try more.
const MOST_EDITS_EXPECTED: usize = 2_000;

pub struct Program {
    launcher: Launcher,
    kind: ProgramKind,
    profile: Profile,
    /// The error is why it cannot be run at all.
    driver: Result<Driver, Failure>,
}

/// What is known of a program before it is run.
#[derive(Clone)]
enum ProgramKind {
    /// It was written with no checker in mind, and is given this whatever else it needs.
    Homework(Box<Launch>),
    Lesson,
}

/// What gives a program its cases.
enum Driver {
    Homework(Box<Homework>),
    Lesson(LessonDriver),
}

impl Program {
    pub fn open(
        source: Source,
        runtime: Rc<RefCell<dyn Runtime>>,
        options: &RunOptions,
    ) -> Result<Self> {
        let launch = Launch::with_stated_input(options.input.as_deref());
        let kind = ProgramKind::Homework(Box::new(launch));
        Self::new(source, runtime, options, kind)
    }

    /// `words` are the command and its arguments. Without `--input`, it gets the size on standard input.
    pub fn of_command(
        source: Source,
        words: &[String],
        runtime: Rc<RefCell<dyn Runtime>>,
        options: &RunOptions,
    ) -> Result<Self> {
        let mut launch =
            Launch::with_stated_input(options.input.as_deref()).then(AfterAnswers::EndOfInput);
        launch.arguments = words
            .iter()
            .map(|word| Supplied::new(word, Basis::Stated))
            .collect();
        if options.input.is_none() {
            launch.answers.push(Supplied::new(SIZE, Basis::Guessed));
        }
        let kind = ProgramKind::Homework(Box::new(launch));
        Self::new(source, runtime, options, kind)
    }

    pub fn of_lesson(
        source: Source,
        runtime: Rc<RefCell<dyn Runtime>>,
        options: &RunOptions,
    ) -> Result<Self> {
        Self::new(source, runtime, options, ProgramKind::Lesson)
    }

    fn new(
        source: Source,
        runtime: Rc<RefCell<dyn Runtime>>,
        options: &RunOptions,
        kind: ProgramKind,
    ) -> Result<Self> {
        let outline = runtime.borrow_mut().outline(&source)?;
        let routines = outline.clone().unwrap_or_default();
        let functions: Vec<Function> = routines.iter().map(Function::from).collect();
        let launcher = Launcher::new(source, routines, runtime, options)?;
        let driver = match (outline, &kind) {
            (Err(failure), _) => Err(failure),
            (Ok(_), ProgramKind::Homework(stated)) => {
                let homework = Homework::new(&launcher, stated)?;
                Ok(Driver::Homework(Box::new(homework)))
            }
            (Ok(_), ProgramKind::Lesson) => LessonDriver::new(&functions, options)
                .map(Driver::Lesson)
                .map_err(Failure::from),
        };
        let pegs = match (&kind, &driver) {
            (ProgramKind::Homework(_), _) => PegChoice::Own,
            (_, Ok(Driver::Lesson(lesson))) if lesson.entry.is_some() => PegChoice::Told,
            _ => PegChoice::Asked,
        };
        let mut profile = Profile {
            functions,
            pegs,
            cost_of_a_build: launcher.runtime.borrow().cost_of_a_build(),
            ..Profile::default()
        };
        if let Ok(Driver::Homework(homework)) = &driver {
            profile.remarks = remarks::all(&launcher, &homework.sizing);
            profile.fixed_size = homework.fixed_size();
        }
        Ok(Self {
            launcher,
            kind,
            profile,
            driver,
        })
    }
}

impl Solver for Program {
    fn source(&self) -> &Source {
        &self.launcher.source
    }

    fn profile(&self) -> &Profile {
        &self.profile
    }

    fn run(&self, puzzle: Puzzle, mode: RunMode) -> Result<Run> {
        let moves = expected_moves(&puzzle);
        match &self.driver {
            Err(failure) => Ok(Run {
                failure: Some(failure.clone()),
                ..Outcome::failed(puzzle, failure.problem.clone()).into()
            }),
            Ok(_) if moves > MOST_MOVES => bail!(
                "{} take {} moves, and a program is followed for at most {}: use fewer disks",
                count(puzzle.disks(), "disk"),
                number(moves),
                number(MOST_MOVES)
            ),
            Ok(Driver::Homework(homework)) => {
                let moves_kept = match mode {
                    RunMode::Recorded | RunMode::Opening { .. } => MOST_MOVES as usize,
                    RunMode::Judged { .. } | RunMode::Trial => 0,
                };
                verdict::judge_case(homework, &self.launcher, &puzzle, moves_kept)
            }
            Ok(Driver::Lesson(lesson)) => {
                let job = lesson.job(&puzzle, Wanted::default(), budget_for(&puzzle), false);
                let execution = self.launcher.execute(job)?;
                lesson.judge(&self.launcher, puzzle, &execution)
            }
        }
    }

    fn run_for_output(&self, request: &OutputRequest, edits: &[Edit]) -> Result<Run> {
        let homework = match &self.driver {
            Ok(Driver::Homework(homework)) => homework,
            _ => return self.run(request.puzzle, RunMode::Trial),
        };
        let launch = match &request.own_run {
            Some(run) => homework.launch_of(&self.launcher, run.clone()),
            None => homework.launch_for(&self.launcher, &request.puzzle),
        };
        output_run::run_for_output(&self.launcher, &launch, request, edits)
    }

    fn observe(&self, puzzle: Puzzle, trace_mode: TraceMode) -> Option<Observation> {
        if self.launcher.has_hit_a_limit() || !self.launcher.runtime.borrow().follows_calls() {
            return None;
        }
        let wanted = Wanted {
            calls: true,
            lines: trace_mode != TraceMode::Nesting,
            variables: trace_mode == TraceMode::Locating,
            ..Wanted::default()
        };
        let events = match trace_mode {
            TraceMode::Showing { .. } | TraceMode::Nesting => MOST_EVENTS_SHOWN,
            TraceMode::Explaining | TraceMode::Locating => MOST_EVENTS_EXPLAINED,
        };
        let budget = Budget {
            events,
            ..budget_for(&puzzle)
        };
        match self.driver.as_ref().ok()? {
            Driver::Homework(homework) => {
                homework.observe(&self.launcher, puzzle, trace_mode, wanted, budget)
            }
            Driver::Lesson(lesson) => {
                lesson.observe(&self.launcher, puzzle, trace_mode, wanted, budget)
            }
        }
    }

    fn induce(&self, _: Puzzle) -> Option<Run> {
        None
    }

    fn screen(&self, edits: &[Edit], cases: &[Puzzle]) -> Result<Screening> {
        match &self.driver {
            Err(_) => Ok(screening::of_unreadable(&self.launcher, edits, cases)),
            Ok(Driver::Homework(homework)) => {
                screening::of_homework(&self.launcher, homework, edits, cases)
            }
            Ok(Driver::Lesson(lesson)) => {
                screening::of_lesson(&self.launcher, lesson, edits, cases)
            }
        }
    }

    fn expect_edits(&self, expected: &mut dyn Iterator<Item = Vec<Edit>>) {
        let expected = expected.take(MOST_EDITS_EXPECTED).collect();
        self.launcher.runtime.borrow_mut().expect_edits(expected);
    }

    fn edited(&self, edits: &[Edit]) -> Result<Box<dyn Solver>> {
        let Launcher {
            source,
            runtime,
            options,
            ..
        } = &self.launcher;
        let edited = Self::new(
            source.edited(edits),
            Rc::clone(runtime),
            options,
            self.kind.clone(),
        )?;
        if let (Ok(Driver::Homework(own)), Ok(Driver::Homework(other))) =
            (&self.driver, &edited.driver)
            && !own.is_judged_like(other)
        {
            bail!("the edit changes what is judged");
        }
        Ok(Box::new(edited))
    }

    fn quiet_slip(&self, run: &Run, _: Option<&Observation>) -> Option<Slip> {
        match self.kind {
            ProgramKind::Homework(_) => self
                .launcher
                .runtime
                .borrow()
                .quiet_slip(self.source(), run),
            ProgramKind::Lesson => None,
        }
    }
}
