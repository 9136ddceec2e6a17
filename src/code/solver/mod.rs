//! What the checker needs of somebody's code, whatever its language.
//!
//! Start at the trait `Solver`. `uploads`, `source`, `options` and `test_run` are what goes into one, and `profile`, `remark`, `run`, `slip`
//! and `screening` are what comes out.

mod dialect;
mod options;
mod printout;
mod profile;
mod remark;
mod run;
mod screening;
mod slip;
mod source;
mod test_run;
mod tokens;
mod uploads;

pub use dialect::{Blocks, Dialect};
pub use options::{RunMode, RunOptions, TraceMode};
pub use printout::{LibraryUse, OutputRequest, Printout};
pub use profile::{Entry, Function, PegChoice, Profile};
pub use remark::{MoveSource, RunRemark};
pub use run::{CommandOutput, Death, Observation, Run};
pub use screening::Screening;
pub use slip::{Cause, Code, Failure, Slip};
pub use source::{Edit, Section, Source, Whereabouts, line_breaks};
pub use test_run::{FROM, PLACEHOLDERS, SIZE, TO, TestRun};
pub use tokens::{Comments, Token, TokenKind, tokens, words};
pub use uploads::{Upload, Uploads};

use crate::puzzle::Puzzle;
use anyhow::Result;

/// An error is a fault of the tool or the machine, or a case too large to judge. It is never the learner's.
pub trait Solver {
    fn source(&self) -> &Source;

    fn profile(&self) -> &Profile;

    fn run(&self, puzzle: Puzzle, mode: RunMode) -> Result<Run>;

    /// Runs it, or an edited copy, and judges nothing but how the run ends.
    fn run_for_output(&self, request: &OutputRequest, edits: &[Edit]) -> Result<Run>;

    /// Follows a run call by call. None if that cannot be done, or costs too much.
    fn observe(&self, puzzle: Puzzle, trace_mode: TraceMode) -> Option<Observation>;

    /// Judges a large case cheaply, where the language allows calls to be skipped.
    fn induce(&self, puzzle: Puzzle) -> Option<Run>;

    /// Runs an edited copy on a small allowance, up to the first of these cases that it fails.
    fn screen(&self, edits: &[Edit], cases: &[Puzzle]) -> Result<Screening>;

    /// These edits will be screened next, in this order, unless the search ends before.
    fn expect_edits(&self, _expected: &mut dyn Iterator<Item = Vec<Edit>>) {}

    fn edited(&self, edits: &[Edit]) -> Result<Box<dyn Solver>>;

    /// A slip in the language that raised no error, and that explains this failed run.
    fn quiet_slip(&self, run: &Run, seen: Option<&Observation>) -> Option<Slip>;
}
