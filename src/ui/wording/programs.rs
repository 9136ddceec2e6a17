//! A program's run that went wrong.

use crate::code::program::RunProblem;
use crate::code::solver::MoveSource;
use crate::moves::read::quoted_line;
use crate::system::words::{count, series};
use std::fmt::{self, Display, Formatter};
use std::time::Duration;

const LONGEST_BOARD: usize = 60;
pub const LOOK_FOR_A_RUNAWAY: &str = "look for a loop or a recursion that never ends";

impl Display for RunProblem<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::TooDeep => {
                f.write_str("the function keeps calling itself, deeper than the limit: the recursion does not stop")
            }
            Self::Endless => write!(
                f,
                "the program ran far more lines than this puzzle needs: {LOOK_FOR_A_RUNAWAY}"
            ),
            Self::Flooded => write!(
                f,
                "the program put out far more than this puzzle needs: {LOOK_FOR_A_RUNAWAY}"
            ),
            Self::CallFailed(message) => write!(f, "the assignment's call does not work with this file: {message}"),
            Self::OutOfMemory => f.write_str(
                "the program needed more memory than it may have: look for a list or a text that keeps growing",
            ),
            Self::Outgrew => f.write_str(
                "the program started more than 64 processes, or filled more than 2 GiB with them, which is the limit",
            ),
            Self::OutOfTime(timeout) => f.write_str(&out_of_time("program", timeout)),
            Self::BadExit(how) => write!(f, "the program {how}"),
            Self::Crashed => f.write_str("the program crashed"),
            Self::NoMove { disks } => {
                write!(f, "the program makes no move for {}", count(disks, "disk"))
            }
            Self::UnreadablePrint(line, problem) => {
                write!(f, "it prints \"{line}\", and {}", problem.message)
            }
            Self::PegShownTwice(board) => write!(
                f,
                "the program prints \"{}\", which shows one peg twice and leaves another out",
                quoted_line(board.trim(), LONGEST_BOARD)
            ),
            Self::ListsChangeOtherwise => {
                f.write_str("the program's lists change in a way that is not a move of one disk")
            }
            Self::DiskPutUnder => {
                f.write_str("a disk is put under the others on its peg, not on top of them")
            }
            Self::DisksNeverMoved { list, disks } => write!(
                f,
                "the list {list} has {} that the program never moves",
                count(disks, "disk")
            ),
            Self::ExtraMoves(first) => write!(
                f,
                "beside a right solution it shows more moves, from \"{first}\" on, which are no solution: \
                 a person must look at whether they are meant as one"
            ),
            Self::NoSuchFunction(name, parameters) => write!(
                f,
                "there is no function called {name}: it needs {name}({parameters})"
            ),
            Self::OtherParameters(name, parameters) => {
                write!(f, "it is called as {name}({parameters})")
            }
        }
    }
}

/// `what` is "program" or "script".
pub fn out_of_time(what: &str, timeout: Duration) -> String {
    let seconds = timeout.as_secs_f64();
    let unit = if seconds == 1.0 { "second" } else { "seconds" };
    format!(
        "the {what} was still running after {seconds} {unit}. It may never end, or this machine may be too slow for it. \
         Look for a loop or a wait that never ends, or allow more time with --timeout"
    )
}

/// The end of "the moves that it ...".
pub fn verb(source: &MoveSource) -> String {
    match source {
        MoveSource::Prints => "prints".to_owned(),
        MoveSource::File(name) => format!("writes to the file {name}"),
        MoveSource::PegLists(lists) => {
            format!("makes between the lists {}", series(lists.clone(), "and"))
        }
        MoveSource::Returned(_) => "returns".to_owned(),
        MoveSource::LeftInList(name) => format!("gathers in {}", name.trim_end_matches('.')),
    }
}
