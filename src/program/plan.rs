//! How a program is made to solve the puzzle for a size of the tool's choosing.

use super::dial::Dial;
use super::runtime::{Budget, Job, Wanted};
use super::shape::Shape;

/// In an argument or an answer, this stands for the size.
pub const SIZE: &str = "{n}";

#[derive(Clone, Default)]
pub struct Plan {
    pub dial: Option<Dial>,
    pub arguments: Vec<String>,
    pub answers: Vec<String>,
    pub afterwards: Afterwards,
    pub shape: Option<Shape>,
}

/// What a program meets when it reads past its answers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Afterwards {
    /// The run ends there, which also settles "again?".
    #[default]
    Silence,
    EndOfInput,
    /// Enter, for a program that pauses after each move.
    Enter,
}

impl Plan {
    pub fn is_answered_the_size(&self) -> bool {
        self.answers.iter().any(|answer| answer.contains(SIZE))
    }

    pub fn job(&self, disks: u8, wanted: Wanted, budget: Budget) -> Job {
        let sized =
            |words: &[String]| words.iter().map(|word| word.replace(SIZE, &disks.to_string())).collect::<Vec<String>>();
        let pauses = if self.afterwards == Afterwards::Enter { 4 + (2 << disks.min(16)) } else { 0 };
        Job {
            edits: Vec::new(),
            resized: self.dial.as_ref().map(|dial| dial.edits(disks)).unwrap_or_default(),
            arguments: sized(&self.arguments),
            answers: [sized(&self.answers), vec![String::new(); pauses]].concat(),
            input_ends: self.afterwards == Afterwards::EndOfInput,
            call: self.shape.as_ref().map(|shape| shape.invocation(disks)),
            stage: None,
            wanted,
            budget,
        }
    }
}
