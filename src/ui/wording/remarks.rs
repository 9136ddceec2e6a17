//! Remarks, which are whole sentences that do not bear on the verdict.

use super::programs::verb;
use crate::check::Remark;
use crate::code::solver::RunRemark;
use crate::code::solver::SIZE;
use crate::moves::list::{Excerpt, ListRemark};
use crate::puzzle::MAX_DISKS;
use crate::puzzle::judge::ProblemKind;
use crate::system::words::{capitalised, count, number, series};
use std::fmt::{self, Display, Formatter};

impl Display for Remark {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::List(remark) => remark.fmt(f),
            Self::Run(remark) => remark.fmt(f),
            Self::FalseTotal(total) => write!(f, "{}.", capitalised(&total.to_string())),
            Self::Declined(sizes) => write!(
                f,
                "Sizes that it turns down, which do not count against it: {}.",
                series(sizes.iter().map(u8::to_string), "and")
            ),
            Self::SpareBeforeGoal => f.write_str(
                "It was called in the order (n, from, via, to), since it works in that one.",
            ),
            Self::NoRepair { edits_tried: 0 | 1 } => {
                f.write_str("No small edit was found that makes it pass.")
            }
            Self::NoRepair { edits_tried } => write!(
                f,
                "No small edit was found that makes it pass, of {} that were tried.",
                number(*edits_tried)
            ),
            Self::NotJudged(files) => {
                write!(f, "Not judged, since no part asks for it by name: {files}.")
            }
            Self::FailsWithNoDisks(kind) => {
                let trouble = match kind {
                    ProblemKind::TooDeep | ProblemKind::TooLong => "never stops",
                    ProblemKind::EmptyPeg => "moves a disk that is not there",
                    _ => "fails",
                };
                write!(
                    f,
                    "With 0 disks it {trouble}. That does not count against it here, but the best answer to no \
                     disks is to do nothing."
                )
            }
            Self::FailsFromScattered { start, goal } => write!(
                f,
                "But it does not work from every start, which this check did not ask for. To see how, \
                 add --start {start} --to {goal}, or --any-start."
            ),
            Self::FailsWithMore { disks } => write!(
                f,
                "But it goes wrong with {disks} disks, which this check did not ask for. To see how, add --disks {disks}."
            ),
            Self::OverflowsAbove { disks } => write!(
                f,
                "It also works for every size up to {disks} disks. Beyond that, a number in it outgrows the \
                 language's whole numbers."
            ),
            Self::WorksForAllSizes { moves, is_shortest } => {
                let how = if *is_shortest {
                    ", in the fewest moves,"
                } else {
                    ""
                };
                write!(
                    f,
                    "It also works{how} for every size up to {MAX_DISKS} disks, where it takes {} moves. Nobody \
                     could wait for those, so this was shown by induction: once a call has been seen to move a small \
                     tower rightly, it can be trusted whenever a larger call makes it again.",
                    number(*moves)
                )
            }
        }
    }
}

impl Display for ListRemark {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::SeveralRuns { runs, picked } => {
                write!(f, "The file holds {}, and ", count(runs, "run"))?;
                match picked {
                    all if all == runs => f.write_str("each was judged."),
                    0 => f.write_str("none has the size asked for."),
                    some => write!(f, "--disks picks {}.", number(some)),
                }
            }
            Self::PassedOver(Excerpt {
                first_line,
                ref text,
            }) => write!(
                f,
                "Line {first_line} (\"{text}\") was passed over: it stands outside the moves and is worded unlike them."
            ),
            Self::SavedPuzzleSetAside => f.write_str(
                "The puzzle named in the saved game was set aside for the options given.",
            ),
            Self::MoreMovesAfter { line } => write!(
                f,
                "After line {line} there seem to be more moves, written in another way. They were not judged: \
                 put them in a file of their own."
            ),
        }
    }
}

impl Display for RunRemark {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::SizeWrittenIn { size, lines } => write!(
                f,
                "Your program has {size} as its number of disks, in {}. Other numbers were tried in a copy of it.",
                series(lines.iter().map(ToString::to_string), "and")
            ),
            Self::Called(call) => write!(f, "The checker called {call}."),
            Self::CommandLine(words) => write!(f, "Its command line was {}.", quoted(words)),
            Self::Answered(answers) => write!(
                f,
                "When the program asked for input, it was given {}.",
                quoted(answers)
            ),
            Self::InputNeverRead => f.write_str("It never reads the input that was given for it."),
            Self::MainNeverCalled => {
                f.write_str("Its main is never called: run by itself, the program does nothing.")
            }
            Self::OtherSize { given, solved } => write!(
                f,
                "When it is asked for {given} disks, the tower that it moves has {}.",
                count(*solved, "disk")
            ),
            Self::PlacesItsOwnDisks => f.write_str(
                "A program cannot be told where the disks lie or must end, so it has to set them out itself.",
            ),
            Self::MovesFrom(source) => write!(f, "The moves that were checked are those that it {}.", verb(source)),
            Self::RightElsewhere(source) => write!(
                f,
                "The moves that it {} are right, so look at how it shows them.",
                verb(source)
            ),
            Self::BadExit(how) => write!(f, "The program {how} after printing a whole solution."),
            Self::OnlyCandidate { signature } => write!(
                f,
                "{signature} was taken as the solver, since it is the only function of four parameters."
            ),
            Self::OrderFromNames { signature, order } => write!(
                f,
                "Going by its parameters' names, {signature} was called in the order ({}).",
                Vec::from_iter(order.iter().map(|role| role.name())).join(", ")
            ),
            Self::WrongTrialCall {
                function,
                line,
                trouble,
            } => write!(
                f,
                "The tool calls {function} itself, so the call in line {line} does not count. It would not work: {trouble}."
            ),
        }
    }
}

fn quoted(texts: &[String]) -> String {
    let shown = |text: &String| match text.as_str() {
        SIZE => "the number of disks".to_owned(),
        "" => "Enter".to_owned(),
        text => format!("\"{}\"", text.replace(SIZE, "N")),
    };
    series(texts.iter().map(shown), "and")
}
