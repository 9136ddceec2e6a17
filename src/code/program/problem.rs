//! What can go wrong in a program's run, beside its moves and the errors that its language raises.

use crate::puzzle::judge::{Problem, ProblemKind};
use std::time::Duration;

pub enum RunProblem<'a> {
    TooDeep,
    Endless,
    Flooded,
    /// With the language's message.
    CallFailed(&'a str),
    OutOfMemory,
    Outgrew,
    /// This is never a verdict.
    OutOfTime(Duration),
    /// How a command ended.
    BadExit(&'a str),
    Crashed,
    NoMove {
        disks: u8,
    },
    /// The problem that the reader of lists has with this printed line.
    UnreadablePrint(&'a str, &'a Problem),
    /// This printed board shows one peg twice.
    PegShownTwice(&'a str),
    ListsChangeOtherwise,
    DiskPutUnder,
    DisksNeverMoved {
        list: &'a str,
        disks: u64,
    },
    /// Moves that are no solution begin with this line, beside a right solution.
    ExtraMoves(&'a str),
    /// A lesson's function, and the parameters that it needs.
    NoSuchFunction(&'a str, &'a str),
    OtherParameters(&'a str, &'a str),
}

impl From<RunProblem<'_>> for Problem {
    fn from(problem: RunProblem) -> Self {
        let kind = match problem {
            RunProblem::TooDeep => ProblemKind::TooDeep,
            RunProblem::Endless | RunProblem::Flooded => ProblemKind::TooLong,
            RunProblem::OutOfMemory | RunProblem::Outgrew => ProblemKind::TooBig,
            RunProblem::NoMove { .. } => ProblemKind::NoMoves,
            RunProblem::DisksNeverMoved { .. } => ProblemKind::Incomplete,
            RunProblem::UnreadablePrint(_, problem) => problem.kind,
            RunProblem::CallFailed(_) => ProblemKind::WrongCall,
            RunProblem::OutOfTime(_)
            | RunProblem::ListsChangeOtherwise
            | RunProblem::ExtraMoves(_) => ProblemKind::Unclear,
            RunProblem::BadExit(_)
            | RunProblem::Crashed
            | RunProblem::PegShownTwice(_)
            | RunProblem::DiskPutUnder
            | RunProblem::NoSuchFunction(..)
            | RunProblem::OtherParameters(..) => ProblemKind::Runtime,
        };
        Self::new(kind, problem)
    }
}
