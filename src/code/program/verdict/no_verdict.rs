//! Why a run is neither a pass nor a failure.

use super::case::Case;
use crate::code::program::blame::Excuse;
use crate::code::program::execution::{last_line, printed};
use crate::code::program::launch::{Launch, Supplied};
use crate::code::program::output::{JudgedMoves, JudgedOutput};
use crate::code::solver::{Cause, Failure};
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};
use std::time::Duration;

pub enum NoVerdict<'a> {
    /// With what went wrong in the run.
    Excused(Excuse, Circumstances<'a>, Option<&'a Problem>),
    /// None were found at any size.
    NoMovesFound(Circumstances<'a>),
    TurnedDown(Circumstances<'a>),
    /// The moves are right for this size, and no other could be tried.
    FixedSize {
        disks: u8,
        is_command: bool,
    },
    Disagreement {
        right: &'a JudgedMoves,
        wrong: &'a JudgedMoves,
        fault: &'a Problem,
    },
    /// A number that seems to be its total of right moves, and is not.
    FalseTotal(u128, &'a Outcome),
    /// The tool named one peg when it was asked for the goal, and the tower ends on another.
    MissedGoal {
        told: &'a str,
        reached: &'a str,
    },
    /// With the sign that the sandbox refused it something.
    Refused(&'a str),
}

/// What the tool supplied for a run, and how the run left off.
pub struct Circumstances<'a> {
    pub launch: &'a Launch,
    pub disks: u8,
    pub answers_read: &'a [Supplied],
    /// What it printed last, since it read an answer.
    pub last_line: String,
    pub has_lost_letters: bool,
    pub is_command: bool,
    pub timeout: Duration,
}

impl From<NoVerdict<'_>> for Failure {
    fn from(reason: NoVerdict) -> Self {
        let cause = match reason {
            NoVerdict::FixedSize { disks, .. } => Cause::FixedSize(disks),
            NoVerdict::Refused(_) => Cause::Refused,
            _ => Cause::Other,
        };
        let place = match &reason {
            NoVerdict::Excused(Excuse::Clock, ..) => None,
            // A command has no source to point into.
            NoVerdict::Excused(_, run, Some(problem)) if !run.is_command => problem.place,
            _ => None,
        };
        Self {
            problem: Problem::new(ProblemKind::Unclear, reason).at(place),
            cause,
            slip: None,
        }
    }
}

impl Case<'_> {
    pub fn circumstances(&self) -> Circumstances<'_> {
        let launch = self.homework.launch();
        Circumstances {
            launch,
            disks: self.puzzle.disks(),
            answers_read: launch.answers_read_in(self.execution),
            last_line: last_line(&self.execution.last_question()).to_owned(),
            has_lost_letters: printed(&self.execution.events).contains(char::REPLACEMENT_CHARACTER),
            is_command: self.launcher.is_command(),
            timeout: self.launcher.options.timeout,
        }
    }

    pub fn why_no_moves_were_found(&self) -> Problem {
        if let Some(trial) = self.homework.trial().output.outcome()
            && trial.verdict == Verdict::Unreadable
            && let Some(problem) = &trial.problem
        {
            // A larger size showed what stands in the way.
            return problem.clone().at(None);
        }
        let reason = NoVerdict::NoMovesFound(self.circumstances());
        Problem::new(ProblemKind::NoMoves, reason)
    }
}

/// None if the sources of moves agree.
pub fn disagreement(output: &JudgedOutput) -> Option<Failure> {
    let (main, other) = (output.main.as_ref()?, output.contradiction()?);
    let (right, wrong) = if main.is_right() {
        (main, other)
    } else {
        (other, main)
    };
    let in_the_moves = wrong.outcome().problem.as_ref();
    let fault = in_the_moves.or(wrong.transcript.fault.as_ref())?;
    Some(
        NoVerdict::Disagreement {
            right,
            wrong,
            fault,
        }
        .into(),
    )
}
