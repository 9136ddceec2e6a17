//! What the judge finds.

use crate::puzzle::solve::Minimum;
use crate::puzzle::{Board, Disk, Move, Puzzle, Step, Violation};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Optimal,
    Solved,
    Unfinished,
    Illegal,
    Error,
    Unreadable,
}

impl Verdict {
    pub fn reaches_goal(self) -> bool {
        matches!(self, Self::Optimal | Self::Solved)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    EmptyPeg,
    LargerOnSmaller,
    SamePeg,
    UnknownPeg,
    ForbiddenMove,
    WrongDisk,
    WrongGoal,
    Incomplete,
    Detour,
    Syntax,
    Runtime,
    TooDeep,
    TooLong,
    TooBig,
    NotRecursive,
    NotIterative,
    WrongTotal,
    WrongOutput,
    WrongCall,
    NoMoves,
    Unclear,
}

impl From<&Violation> for ProblemKind {
    fn from(violation: &Violation) -> Self {
        match violation {
            Violation::UnknownPeg(_) => Self::UnknownPeg,
            Violation::SamePeg(_) => Self::SamePeg,
            Violation::EmptyPeg(_) => Self::EmptyPeg,
            Violation::Forbidden(_) => Self::ForbiddenMove,
            Violation::WrongDisk { .. } => Self::WrongDisk,
            Violation::LargerOnSmaller { .. } => Self::LargerOnSmaller,
        }
    }
}

/// A spot in someone's file. Both count from 1; column 0 stands for the whole line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub line: u64,
    pub column: u32,
}

impl Place {
    pub fn line(line: u64) -> Self {
        Self { line, column: 0 }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Problem {
    pub kind: ProblemKind,
    pub move_number: Option<u128>,
    pub place: Option<Place>,
    pub message: String,
}

impl Problem {
    /// `message` is a finding, which `ui::wording` puts into words, or what a language says of an error.
    pub fn new(kind: ProblemKind, message: impl Display) -> Self {
        Self {
            kind,
            move_number: None,
            place: None,
            message: message.to_string(),
        }
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }
}

/// What a case is judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CaseKind {
    Moves,
    /// Only by what is printed for its puzzle, which is compared with the teacher's model.
    Output,
    /// The same for a run of the teacher's own, which has no puzzle. They are counted from 1.
    Extra(usize),
}

/// How one attempt at one puzzle went.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub puzzle: Puzzle,
    pub case: CaseKind,
    pub verdict: Verdict,
    /// The legal moves made.
    pub moves: u128,
    pub minimum: Option<Minimum>,
    pub problem: Option<Problem>,
    /// The position at the problem, or else at the end.
    pub board: Board,
    /// The peg on which the whole tower stood at the end.
    pub ended_on: Option<crate::puzzle::Peg>,
    /// The number of moves that the work itself claims.
    pub stated_total: Option<u128>,
    /// The move that broke the rules, if both its pegs exist.
    pub refused: Option<Move>,
    /// The disk that it names, where that is not the one on top.
    pub misnamed: Option<Disk>,
    /// The best move from `board`.
    pub better: Option<Step>,
}

impl Outcome {
    pub fn states_its_total(&self) -> bool {
        self.stated_total == Some(self.moves) || self.case != CaseKind::Moves
    }

    /// A case that failed before any move could be seen.
    pub fn failed(puzzle: Puzzle, problem: Problem) -> Self {
        super::Judge::new(puzzle).outcome(
            puzzle,
            Some(super::Fault::Failed(problem)),
            &crate::puzzle::Names::default(),
        )
    }

    /// For a run whose moves are not judged. It passes unless it has a problem.
    pub fn of_output(puzzle: Puzzle, problem: Option<Problem>) -> Self {
        let verdict = match &problem {
            None => Verdict::Optimal,
            Some(problem) if problem.kind == ProblemKind::Unclear => Verdict::Unreadable,
            Some(_) => Verdict::Error,
        };
        Self {
            puzzle,
            case: CaseKind::Output,
            verdict,
            moves: 0,
            minimum: None,
            problem,
            board: puzzle.start,
            ended_on: None,
            stated_total: None,
            refused: None,
            misnamed: None,
            better: None,
        }
    }

    pub fn kind(&self) -> Option<ProblemKind> {
        self.problem.as_ref().map(|problem| problem.kind)
    }
}
