//! Why a part is missing, or waits for a person.

use crate::grade::{Change, Overrides, Reason};
use std::fmt::{self, Display, Formatter};

impl Display for Reason {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::NothingHandedIn => f.write_str("nothing was handed in"),
            Self::NoHandInMatches => f.write_str("no hand-in matches this name in the gradebook"),
            Self::NoCourseFolder => f.write_str(
                "no file of the course was handed in: hand in the whole folder hanoi-course",
            ),
            Self::EmptyFiles(files) => write!(f, "there is nothing in {files}"),
            Self::NoFileNamed(wanted) => write!(f, "no file is named {wanted}"),
            Self::PickedFileAbsent { picked, files } => {
                write!(f, "--file names {picked}, but there is only {files}")
            }
            Self::EmptyBesideOthers { empty, others } => {
                write!(f, "there is nothing in {empty}, but there is {others}")
            }
            Self::OtherName { wanted, others } => {
                write!(f, "no file is named {wanted}, but there is {others}")
            }
            Self::AttemptsDiffer(files) => write!(
                f,
                "the attempts differ, and the assignment's key attempts picks none: {files}"
            ),
            Self::SeveralAnswers(files) => write!(f, "several files could be the answer: {files}"),
            Self::CodeNotRun(files) => write!(
                f,
                "{files}: source code is run only with --programs, or where an assignment names its language under programs"
            ),
            Self::LinksNotFollowed(files) => write!(
                f,
                "{files}: links are not followed, and only ordinary files that can be opened are read"
            ),
            Self::UnknownFormat(files) => write!(
                f,
                "{files}: only code, plain-text lists and undamaged zips are read"
            ),
            Self::ListWithoutSize(file) => write!(
                f,
                "{file} is a list, and nobody stated its size: give --disks N, or list-disks in an assignment"
            ),
            Self::NotAsStated(file) => write!(
                f,
                "the assignment has no way to run {file}: its call, input or library is for another language"
            ),
            Self::OnlyProvided(files) => write!(
                f,
                "there is only {files}, and the teacher's own file of that name takes its place"
            ),
            Self::NotCode(file) => write!(f, "{file} is no code, and this part asks for code"),
            Self::Overdue => f.write_str("checking took longer than the autograder allows"),
            Self::ToolFailed => f.write_str("hanoi itself failed on this work"),
            Self::Error(message) => f.write_str(message),
            Self::NoVerdict {
                file,
                place,
                message,
            } => match place {
                Some(place) => write!(f, "{file}, {place}: {message}"),
                None => write!(f, "{file}: {message}"),
            },
            Self::TypedSyntaxError(file) => write!(
                f,
                "{file} has a syntax error, which the platform's form may have caused"
            ),
            Self::AnswerMayBeElsewhere { file, others } => {
                write!(
                    f,
                    "{file} does not solve it, but the answer may be in {others}"
                )
            }
            Self::FailsAfterFinishing { file, message } => {
                write!(f, "{file} finishes the tower, and then fails: {message}")
            }
            Self::Unmended(file) => write!(f, "{file} fails, and no small edit mends it"),
            Self::UntestedCall(file) => write!(
                f,
                "the assignment's call does not work with {file}, nor with a model or anybody else's work"
            ),
            Self::FaultyOverride => {
                write!(f, "the marker's row in {} needs mending", Overrides::FILE)
            }
            Self::ScoreOutdated {
                change,
                score,
                comment,
                is_for_all_parts,
            } => {
                match change {
                    Change::Work => write!(
                        f,
                        "the work has changed since it was marked by hand. The old score was {score}"
                    )?,
                    Change::Points(most) => write!(
                        f,
                        "the points have changed since it was marked by hand. The old score was {score} of {most}"
                    )?,
                }
                if *is_for_all_parts {
                    f.write_str(" for all parts together")?;
                }
                if !comment.is_empty() {
                    write!(f, ", with the comment \"{comment}\"")?;
                }
                Ok(())
            }
        }
    }
}
