//! The seam between the languages and the checker: anything that can be run on a case.

mod dialect;
mod slip;
mod source;
mod tokens;
mod uploads;

pub use dialect::{Blocks, Dialect};
pub use slip::{Cause, Code, Failure, Slip};
pub use source::{Edit, Section, Source, Whereabouts};
pub use tokens::{Comments, Token, TokenKind, words};
pub use uploads::{Upload, Uploads};

use crate::code::trace::{Recording, Role, Trace};
use crate::moves::list::{Excerpt, KeptMoves, Reading};
use crate::puzzle::judge::{Outcome, Place, ProblemKind};
use crate::puzzle::{Names, Puzzle, PuzzleOptions};
use crate::system::process::Cancel;
use crate::system::process::sandbox::SandboxOptions;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// An error is a fault of the tool or the machine, or a case too large to judge. It is never the learner's.
pub trait Solver {
    fn source(&self) -> &Source;

    fn profile(&self) -> &Profile;

    fn run(&self, puzzle: Puzzle, mode: RunMode) -> Result<Run>;

    /// Follows a run call by call. None if that cannot be done, or costs too much.
    fn observe(&self, puzzle: Puzzle, trace_mode: TraceMode) -> Option<Observation>;

    /// Judges a large case cheaply, where the language allows calls to be skipped.
    fn induce(&self, puzzle: Puzzle) -> Option<Run>;

    /// Runs an edited copy on a small allowance, up to the first of these cases that it fails.
    fn screen(&self, edits: &[Edit], cases: &[Puzzle]) -> Result<Screening>;

    fn edited(&self, edits: &[Edit]) -> Result<Box<dyn Solver>>;

    /// A slip in the language that raised no error, and that explains this failed run.
    fn quiet_slip(&self, run: &Run, seen: &Observation) -> Option<Slip>;
}

/// What a solver is told before it is run.
#[derive(Clone)]
pub struct RunOptions {
    pub first_case: Puzzle,
    pub puzzle: PuzzleOptions,
    pub entry: Option<String>,
    /// The order of the entry's pegs, if that is insisted on.
    pub order: Vec<Role>,
    pub labels: Vec<String>,
    pub pattern: Option<String>,
    pub input: Option<String>,
    pub needs_total: bool,
    /// Code of the tool's own that goes after the learner's.
    pub appendix: String,
    pub timeout: Duration,
    pub sandbox: SandboxOptions,
    pub cancel: Cancel,
}

/// What is known of a solver before any case is judged.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Profile {
    pub functions: Vec<Function>,
    pub pegs: PegChoice,
    /// It has a `solve(n, to)`, which promises to find the disks wherever they lie.
    pub takes_any_start: bool,
    /// What the report must say about how it is called.
    pub remarks: Vec<String>,
    /// The size that is written into a program.
    pub fixed_size: Option<u64>,
}

/// How a solver comes by its start and its goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum PegChoice {
    /// They are its arguments, so it can be sent between any two.
    #[default]
    Told,
    /// It may ask for them, or take the usual ones for granted.
    Asked,
    /// It picks them itself, the same at every size.
    Own,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Function {
    pub name: String,
    pub parameters: Vec<String>,
    pub place: Place,
    pub last_line: u64,
    pub source: String,
}

impl Function {
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub fn holds(&self, line: u64) -> bool {
        (self.place.line..=self.last_line).contains(&line)
    }
}

/// The function that the tool calls, and what it passes for each parameter.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub function: Function,
    pub roles: Vec<Role>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RunMode {
    Judged {
        may_induce: bool,
    },
    /// Judged, with its moves and prints kept.
    Recorded,
    /// Only for the sake of its first moves.
    Opening {
        moves: usize,
    },
    /// On a small allowance, for the sake of a remark or an explanation.
    Trial,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TraceMode {
    /// A small case, which goes on past an illegal move to show what was meant.
    Explaining,
    /// A case that failed, up to its fault.
    Locating,
    /// To see how deeply its calls nest.
    Nesting,
    /// To show its calls: all of them, or those behind its first moves.
    Showing { moves: Option<usize> },
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub outcome: Outcome,
    pub names: Names,
    /// How its printed moves were understood.
    #[serde(skip)]
    pub reading: Option<Reading>,
    #[serde(skip)]
    pub command_output: CommandOutput,
    /// Its range check turned the size down. That is no fault, and no solution.
    pub is_declined: bool,
    pub recording: Recording,
    pub failure: Option<Failure>,
    pub by_induction: bool,
    /// The calls under way at a fault, for a run that is too long to be followed again.
    pub calls_at_failure: Vec<String>,
    /// Set where it was ended from outside, so that running it again would tell no more.
    pub death: Option<Death>,
}

/// What a report shows of a run where it has no source to point into.
#[derive(Clone, Default)]
pub struct CommandOutput {
    /// The line of the output that the problem points at.
    pub excerpt: Option<Excerpt>,
    pub kept_moves: Option<KeptMoves>,
    /// The first and last lines of standard error, if the run failed.
    pub stderr: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Death {
    /// A less busy machine might judge it otherwise.
    ByTheClock,
    Crash,
}

impl From<Outcome> for Run {
    fn from(outcome: Outcome) -> Self {
        let recording = Recording::default();
        Self {
            outcome,
            names: Names::default(),
            reading: None,
            command_output: CommandOutput::default(),
            is_declined: false,
            recording,
            failure: None,
            by_induction: false,
            calls_at_failure: Vec::new(),
            death: None,
        }
    }
}

/// A run that was followed call by call, and not judged.
#[derive(Serialize, Deserialize)]
pub struct Observation {
    pub puzzle: Puzzle,
    pub trace: Trace,
    pub failure: Option<Failure>,
    /// None where the solver's own top level made the first call.
    pub entry: Option<Entry>,
    /// Its first call may go between any pegs.
    pub picks_its_pegs: bool,
}

/// How far an edited copy got.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Screening {
    pub passed: usize,
    pub is_shortest: bool,
    /// In the case that it failed: whether it got as far as a verdict on its moves, and how many were legal.
    pub has_run: bool,
    pub moves: u128,
    /// Counted, not timed. A million units take about a second.
    pub cost: u64,
}

impl Screening {
    pub fn costing(cost: u64) -> Self {
        Self {
            passed: 0,
            is_shortest: true,
            has_run: false,
            moves: 0,
            cost,
        }
    }

    /// Takes in one more case, and says whether it passed.
    pub fn note(&mut self, outcome: &Outcome) -> bool {
        let has_passed = outcome.verdict.reaches_goal();
        self.passed += usize::from(has_passed);
        self.is_shortest &= outcome.kind() != Some(ProblemKind::Detour);
        self.has_run = !matches!(
            outcome.kind(),
            Some(ProblemKind::Syntax | ProblemKind::Runtime)
        );
        self.moves = if has_passed {
            0
        } else {
            outcome
                .moves
                .min(outcome.minimum.map_or(0, |minimum| minimum.moves))
        };
        has_passed
    }

    pub fn merit(&self) -> (usize, bool, u128) {
        (self.passed, self.has_run, self.moves)
    }
}
