//! Output that differs from that of the teacher's model, and a model that fails.

use crate::check::comparison::{Difference, Mismatch, OutputHint, SameOutput, WrongText};
use crate::grade::FailedModel;
use crate::puzzle::judge::Verdict;
use crate::ui::view::report::{cause, excerpts, headline};
use std::fmt::{self, Display, Formatter};

impl Display for Mismatch {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Difference { line, .. } = self.difference;
        match excerpts(&self.difference) {
            [Some(expected), Some(got)] => write!(
                f,
                "line {line} of the output should be \"{expected}\", but is \"{got}\""
            ),
            [Some(expected), None] => write!(
                f,
                "the output ends too soon: its line {line} should be \"{expected}\""
            ),
            [None, got] => write!(
                f,
                "the output should end before its line {line}, which is \"{}\"",
                got.unwrap_or_default()
            ),
        }?;
        match self.hint {
            Some(hint) => write!(f, ". {hint}"),
            None => Ok(()),
        }
    }
}

impl Display for OutputHint {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::PrintsInsteadOfReturning => {
                "Your function prints its answer, and the task is to return it. Use return, and take out the prints"
            }
            Self::ReturnsNothing => {
                "Your function returns nothing, and the task is to return a value. Check that every way through it ends in a return"
            }
            Self::ReturnsInsteadOfPrinting => "Your function returns its answer, and the task is to print it",
            Self::LongerSolution => "Your moves keep to the rules, but there is a shorter way, and the task is to find it",
            Self::PrintsNothing => "Your program prints nothing",
            Self::CountComesFirst => "The count comes first, and your program prints it last",
            Self::CountComesLast => "The count comes last, and your program prints it first",
            Self::OtherOrder => "The lines are right, but in another order",
            Self::Prompt => "A question to the user counts as output too. Read the input without asking for it",
            Self::ExtraLines => "All the right lines are there. Take out the others",
            Self::FirstLineMissing => "Only this first line is missing",
            Self::Capitals => "Only the capital letters differ",
            Self::Spacing => "Only the spaces differ",
            Self::OtherKindOfValue => {
                "The brackets or quotes differ, so your function returns another kind of value than the task asks for"
            }
            Self::Punctuation => "Only the punctuation differs",
            Self::Fraction => {
                "Your number is a floating-point number, which is printed in another way and may not be exact. Use whole numbers"
            }
        })
    }
}

impl Display for SameOutput {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::MovesUnseen => f.write_str(
                "the output is right, but the tool could not follow the moves that lead to it. Does the program move \
                 one disk at a time?",
            ),
            Self::NotInPlace => f.write_str(
                "the output is right, but the disks were not seen to move one at a time between the lists that your \
                 function is given. Does it work on copies of them?",
            ),
            Self::WithoutTheLibrary => f.write_str(
                "the output is right, but your code does not use the code that came with the assignment for each move. \
                 Does it do that work by itself?",
            ),
            Self::PrintedNotReturned => write!(
                f,
                "the lines are right, but they come from a print in your own code. {}",
                OutputHint::PrintsInsteadOfReturning
            ),
        }
    }
}

impl Display for WrongText {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(
            f,
            "The text in this line has \"{}\" where the output needs \"{}\".",
            self.got, self.expected
        )
    }
}

impl Display for FailedModel<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let report = self.report;
        write!(
            f,
            "the model must earn full marks, but {}",
            headline(report)
        )?;
        match report.problem() {
            Some(problem) => write!(f, ": {}.", cause(report, problem).trim_end_matches('.'))?,
            None => f.write_str(", with its size written in.")?,
        }
        if let Some(word) = &self.mistaken_placeholder {
            write!(
                f,
                " The call has {word}, but the only placeholders are {{n}}, {{from}}, {{to}} and {{via}}."
            )?;
        }
        if matches!(
            report.outcome.verdict,
            Verdict::Unreadable | Verdict::Unfinished
        ) && report.outcome.moves == 0
        {
            f.write_str(" If the exercise has no moves to show, add moves = false.")?;
        }
        Ok(())
    }
}
