//! Lists of moves that cannot be read, or not for sure.

use crate::check::list::NoList;
use crate::code::language::Document;
use crate::moves::list::{ListDoubt, Precedent};
use crate::moves::read::{ReadingDoubt, UnclearReason};
use crate::system::words::{count, series};
use std::fmt::{self, Display, Formatter};

impl Display for NoList<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Document(document) => {
                let what = match document {
                    Document::Pdf => "a PDF",
                    Document::Archive => "a zip archive or an office document",
                    Document::RichText => "a rich-text document",
                    Document::Other => "not plain text",
                };
                write!(f, "this file is {what}: hand in the moves as a plain text file (.txt), saved as UTF-8")
            }
            Self::SourceCode => f.write_str(
                "this is source code, not a list of moves: save it with its language's ending, as in hanoi.py, \
                 or check it with --exec",
            ),
            Self::Empty => {
                f.write_str("the file is empty: it should hold one move per line, such as A -> C")
            }
            Self::NoMoves { pattern, is_whole } => {
                let scope = if is_whole { "" } else { " in the first 1 MiB" };
                match pattern {
                    Some(pattern) => write!(
                        f,
                        "no line{scope} matches --pattern '{pattern}': compare it with a move in the file"
                    ),
                    None => write!(
                        f,
                        "no moves were found{scope}: write one per line, such as A -> C, or say how they look, \
                         as in --pattern 'Move {{disk}} from {{from}} to {{to}}'"
                    ),
                }
            }
        }
    }
}

impl Display for UnclearReason {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Incomplete => {
                "this looks like a move, but part of it is missing or garbled: write it like the others"
            }
            Self::WordedDifferently => {
                "this may or may not be a move: write it like the other moves, take it out, or say how a move looks with --pattern"
            }
            Self::SeveralMoves => {
                "this seems to hold more than one move: put each move on a line of its own"
            }
            Self::ChoiceOfPegs => "this move offers a choice of pegs: name the one that is meant",
            Self::BoardDisagrees => {
                "this position does not follow from the move that is written with it: make the two agree"
            }
            Self::OtherLabels => {
                "this seems to begin a run with other names for the pegs: put each run in a file of its own"
            }
            Self::BoardJumps => {
                "this position is not one move away from the one before it: show the pegs after every move"
            }
            Self::TooLong => {
                "this line runs on for more than 1 MiB, which is the limit for one move or one line of other text"
            }
        })
    }
}

impl Display for ReadingDoubt {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let reason = match self {
            Self::Drawing => "the lines may be pictures of the pegs",
            Self::Listing => "the lines may only show where the disks are",
            Self::NoMovement | Self::NoDirection => {
                "the lines name two pegs, but do not say which way the disk goes"
            }
            Self::OtherPegs => "the lines name more pegs than the two of a move",
            Self::TwoWordings => {
                "two kinds of line look like moves, and one kind may only explain them"
            }
            Self::OnlyAShape => "no word or arrow says that the lines are moves",
        };
        write!(
            f,
            "the moves cannot be read for sure, because {reason}: write each move as in A -> C, or say how a move \
             looks, as in --pattern 'from {{from}} to {{to}}'"
        )
    }
}

impl Display for ListDoubt<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::UnorderedLabels(names) => write!(
                f,
                "the pegs are called {}, and the verdict depends on their order: give it, from peg A on, as in --labels {}",
                series(names.clone(), "and"),
                names.join(",")
            ),
            Self::MayNotBeTheDisk(problem) => write!(
                f,
                "if the other number here is the disk, then {}: mend it, or say how a move looks with --pattern",
                problem.message
            ),
        }
    }
}

/// It continues the message of a problem.
impl Display for Precedent {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Goal { disks } => write!(
                f,
                ", where the program puts it with {}: it must end on the same peg for every size",
                count(*disks, "disk")
            ),
            Self::Start { disks, peg } => write!(
                f,
                ". The tower starts on {peg}, as the program shows with {}",
                count(*disks, "disk")
            ),
        }
    }
}
