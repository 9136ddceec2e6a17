//! From traces of runs to a cause. A wrong diagnosis is worse than none, so every part may answer None.

mod blame;
mod brackets;
mod culprit;
mod gap;
mod habits;
mod language;
mod lines;
mod nesting;
mod promise;
mod reading;
mod results;
mod runaway;
mod silence;
mod wording;

pub use language::explain_error;
pub use nesting::is_recursive;

use crate::judge::{Place, ProblemKind};
use crate::puzzle::{Goal, Puzzle};
use crate::script::{Conduct, Detail, Observation, Run, Script, limits};
use serde::{Deserialize, Serialize};

/// Larger runs are not followed call by call.
const LARGEST_SIZE_FOLLOWED: u8 = 10;
/// The smallest size at which n - 1, n - 2 and 1 all differ.
const TELLING_SIZE: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    WrongPegsInCall,
    WrongSizeInCall,
    WrongMove,
    MoveOutOfOrder,
    MissingCall,
    MissingMove,
    NoBaseCase,
    WrongBaseCase,
    BaseCaseFallsThrough,
    NoProgress,
    ArgumentOrder,
    FixedPegs,
    FixedSize,
    OuterVariable,
    OtherLanguage,
    UnknownName,
    ReservedWord,
    MissingReturn,
    MissingSemicolon,
    UnclosedBracket,
    WrongArguments,
    ArrayByValue,
    HiddenMoveDisk,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Diagnosis {
    pub code: Code,
    /// The line to change.
    pub place: Option<Place>,
    /// What is known to work, and so where the fault must lie.
    pub context: String,
    /// What that line did, and what was needed.
    pub finding: String,
    /// A question that leads to the fix, or plain advice where there is nothing to discover.
    pub prompt: String,
}

impl Diagnosis {
    fn new(code: Code, place: Option<Place>, finding: impl Into<String>, prompt: impl Into<String>) -> Self {
        Self { code, place, context: String::new(), finding: finding.into(), prompt: prompt.into() }
    }

    pub fn message(&self) -> String {
        [self.context.as_str(), &self.finding, &self.prompt].join(" ").trim().to_owned()
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Explanation {
    pub diagnosis: Option<Diagnosis>,
    /// The calls under way at the fault, outermost first.
    pub calls: Vec<String>,
    /// The line of a fault in moves that were printed, which only a followed run can tell.
    pub place: Option<Place>,
}

/// Explains a run that did not reach the goal.
pub fn explain(script: &Script, source: &str, run: &Run) -> Explanation {
    let puzzle = run.outcome.puzzle;
    let is_small = run.outcome.moves < 1 << LARGEST_SIZE_FOLLOWED && run.outcome.kind() != Some(ProblemKind::TooLong);
    let followed = is_small.then(|| script.observe(puzzle, Conduct::Stops, 10 * limits::TRIAL_OPERATIONS)).flatten();
    let calls = match &followed {
        Some(followed) => followed.trace.unfinished_calls().iter().map(ToString::to_string).collect(),
        None => run.calls_at_failure.clone(),
    };
    let from_language = run.error.as_ref().and_then(|error| explain_error(source, Some(script), error));
    // Moves that were returned as one text belong to no call, and every call would seem to leave them out.
    let is_opaque =
        run.outcome.moves > 0 && followed.as_ref().is_some_and(|followed| followed.trace.moves().is_empty());
    let place =
        followed.as_ref().and_then(|followed| followed.trace.place_of_move(run.outcome.problem.as_ref()?.move_number?));
    let diagnosis = from_language
        .or_else(|| silence::diagnose(script, source, run, followed.as_ref()?))
        .or_else(|| from_runs(script, source, run, place).filter(|_| !is_opaque));
    Explanation { diagnosis, calls, place }
}

fn from_runs(script: &Script, source: &str, run: &Run, place_of_move: Option<Place>) -> Option<Diagnosis> {
    let failed = run.outcome.puzzle;
    let observe = |puzzle: Puzzle| {
        script.observe(puzzle, Conduct::GoesOn, limits::TRIAL_OPERATIONS).filter(|seen| !seen.trace.calls.is_empty())
    };
    let Some(from) = failed.from.filter(|_| failed.rules.peg_count() == 3) else {
        return runaway::diagnose(script, source, &observe(failed).filter(|_| failed.disks() <= TELLING_SIZE)?);
    };
    let sized = |disks: u8| Puzzle::tower(failed.rules, disks, from, failed.goal);
    // A fault is clearest at the smallest size that shows it, which `--disks` may have left out.
    let fails = |&disks: &u8| {
        disks == failed.disks()
            || !script
                .replay(sized(disks), Detail::Verdict, 5 * limits::TRIAL_OPERATIONS)
                .outcome
                .verdict
                .reaches_goal()
    };
    let size = (failed.disks().min(1)..=failed.disks().min(8)).find(fails)?;
    let smallest = observe(sized(size))?;
    if let Some(error) = &smallest.error {
        let slip =
            language::explain_arguments(script, &smallest).or_else(|| results::missing_return(&smallest, source));
        match (error.problem.kind, slip) {
            (ProblemKind::TooDeep, _) if size <= TELLING_SIZE => return runaway::diagnose(script, source, &smallest),
            (ProblemKind::Runtime, None) => {}
            (_, diagnosis) => return diagnosis,
        }
    }
    let other_sizes = (1..=TELLING_SIZE).filter(|&disks| disks != size).map(sized);
    let other_pegs = failed.rules.pegs().flat_map(|from| {
        failed
            .rules
            .pegs()
            .filter(move |&to| to != from)
            .map(move |to| Puzzle::tower(failed.rules, 2, from, Goal::Peg(to)))
    });
    let is_told_pegs = script.entry(&failed).is_ok_and(|entry| entry.is_some());
    let others = other_sizes
        .chain(other_pegs.filter(|_| is_told_pegs))
        .filter_map(observe)
        .filter(|seen| seen.error.as_ref().is_none_or(|error| error.problem.kind == ProblemKind::Runtime));
    let runs: Vec<Observation> = std::iter::once(smallest).chain(others).collect();
    wording::pegs_from_zero(run, &runs[0])
        .or_else(|| culprit::diagnose(script, source, &runs))
        .or_else(|| wording::wrong_disk(run, place_of_move))
}
