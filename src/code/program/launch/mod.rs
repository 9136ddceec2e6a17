//! The record of all that the tool supplies for a run. It decides who is to blame for a failure, and reports show it.
//!
//! Start at `Launch`. Beside arguments and answers, it may hold a changed `literal` or a `call` of the tool's own.

mod call;
mod literal;

pub use call::{FunctionCall, PegStyle, Slot};
pub use literal::{Occurrence, SizeLiteral, SizeSpelling};

use super::execution::Execution;
use super::runtime::TestCall;
use super::runtime::{Budget, Job, Wanted};
use crate::code::solver::{SIZE, TestRun};
use crate::puzzle::Sizes;

/// Enter is pressed for no more moves than a tower of this size takes.
const LARGEST_PAUSED: u8 = 16;

/// The default is the program just as it is written, with nothing supplied.
#[derive(Clone, Default, PartialEq)]
pub struct Launch {
    pub arguments: Vec<Supplied>,
    /// One for each line that the program reads.
    pub answers: Vec<Supplied>,
    pub after_answers: AfterAnswers,
    /// A number in the source that is changed to the size.
    pub literal: Option<SizeLiteral>,
    /// Made in place of the program's own top level.
    pub call: Option<FunctionCall>,
    /// The teacher stated all of it, for one case. Nothing in it is a guess.
    pub is_stated: bool,
    pub test_call: Option<TestCall>,
}

/// A command-line argument, or an answer to a question.
#[derive(Clone, Debug, PartialEq)]
pub struct Supplied {
    pub text: String,
    pub basis: Basis,
}

/// Why the tool supplies just this text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The user or the teacher said so.
    Stated,
    /// The program asks for it in words that the tool knows.
    AskedFor,
    Guessed,
}

/// What a program meets when it reads past its answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AfterAnswers {
    /// The run ends there, which also settles "again?".
    #[default]
    Stop,
    EndOfInput,
    /// Enter each time, for a program that pauses after each move.
    Enter,
}

impl Supplied {
    pub fn new(text: impl Into<String>, basis: Basis) -> Self {
        Self {
            text: text.into(),
            basis,
        }
    }

    pub fn holds_size(&self) -> bool {
        self.text.contains(SIZE)
    }

    pub fn text_for(&self, disks: u8) -> String {
        self.text.replace(SIZE, &disks.to_string())
    }
}

impl Launch {
    /// The answers of `--input`, where `\n` starts a new line.
    pub fn with_stated_input(input: Option<&str>) -> Self {
        let text = input.unwrap_or_default().replace("\\n", "\n");
        Self {
            answers: text
                .lines()
                .map(|line| Supplied::new(line, Basis::Stated))
                .collect(),
            ..Self::default()
        }
    }

    /// A teacher's run, with its placeholders filled in. Its arguments follow those of a command.
    pub fn with_test_run(&self, run: TestRun, calls: &[Vec<String>]) -> Self {
        let stated = |text: &str| Supplied::new(text, Basis::Stated);
        let arguments = run.arguments.iter().map(|word| stated(word));
        Self {
            arguments: self.arguments.iter().cloned().chain(arguments).collect(),
            answers: run.input.lines().map(stated).collect(),
            after_answers: AfterAnswers::EndOfInput,
            is_stated: true,
            test_call: run.call.map(|code| TestCall::among(code, calls)),
            ..Self::default()
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &Supplied> {
        self.arguments.iter().chain(&self.answers)
    }

    /// Those that the program got as far as to read.
    pub fn answers_read_in(&self, execution: &Execution) -> &[Supplied] {
        &self.answers[..self.answers.len().min(execution.answers_read())]
    }

    pub fn has_stated_answers(&self) -> bool {
        self.answers
            .iter()
            .any(|answer| answer.basis == Basis::Stated)
    }

    /// The size that stands in the source, if this launch changes it.
    pub fn written_size(&self) -> Option<i64> {
        self.literal.as_ref().map(SizeLiteral::size)
    }

    pub fn gives_size(&self) -> bool {
        let changes_the_program = self.literal.is_some() || self.call.is_some();
        self.is_stated || changes_the_program || self.texts().any(Supplied::holds_size)
    }

    /// Whether it guesses at anything but the size.
    pub fn has_other_guesses(&self) -> bool {
        self.texts()
            .any(|supplied| supplied.basis == Basis::Guessed && supplied.text != SIZE)
    }

    pub fn with_answer(&self, answer: Supplied) -> Self {
        Self {
            answers: [self.answers.clone(), vec![answer]].concat(),
            ..self.clone()
        }
    }

    pub fn then(&self, after_answers: AfterAnswers) -> Self {
        Self {
            after_answers,
            ..self.clone()
        }
    }

    /// The same arguments and answers, with one number written wherever the size stood.
    pub fn with_fixed_size(&self, disks: u8) -> Self {
        let fixed = |texts: &[Supplied]| {
            texts
                .iter()
                .map(|one| Supplied::new(one.text_for(disks), one.basis))
                .collect()
        };
        Self {
            arguments: fixed(&self.arguments),
            answers: fixed(&self.answers),
            ..self.clone()
        }
    }

    /// `disks` may be None only if the launch gives no size.
    pub fn job(&self, disks: Option<u8>, wanted: Wanted, budget: Budget) -> Job {
        let disks = disks.unwrap_or(Sizes::DEFAULT.largest);
        let texts = |texts: &[Supplied]| {
            texts
                .iter()
                .map(|one| one.text_for(disks))
                .collect::<Vec<String>>()
        };
        let mut answers = texts(&self.answers);
        if self.after_answers == AfterAnswers::Enter {
            // Two pauses for each move, and a few around them.
            answers.extend(vec![String::new(); (2 << disks.min(LARGEST_PAUSED)) + 4]);
        }
        Job {
            edits: Vec::new(),
            size_edits: self
                .literal
                .as_ref()
                .map(|literal| literal.edits(disks))
                .unwrap_or_default(),
            arguments: texts(&self.arguments),
            answers,
            input_ends: self.after_answers == AfterAnswers::EndOfInput,
            call: self.call.as_ref().map(|call| call.invocation(disks)),
            test_call: self.test_call.clone(),
            board: None,
            wanted,
            budget,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answers(launch: &Launch, disks: u8) -> Vec<String> {
        let budget = Budget {
            steps: 0,
            bytes: 0,
            events: 0,
            depth: 0,
        };
        launch.job(Some(disks), Wanted::default(), budget).answers
    }

    #[test]
    fn stated_input_is_cut_into_lines_and_gets_the_size() {
        let launch = Launch::with_stated_input(Some(r"go\n{n} A"));
        assert_eq!(answers(&launch, 4), ["go", "4 A"]);
        assert!(launch.gives_size() && !launch.with_fixed_size(4).gives_size());
    }

    #[test]
    fn enter_is_pressed_twice_for_each_move_and_a_few_times_more() {
        assert_eq!(
            answers(&Launch::default().then(AfterAnswers::Enter), 3),
            [""; 20]
        );
    }
}
