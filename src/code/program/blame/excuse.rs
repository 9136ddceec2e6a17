//! The rule that says, from what the tool supplied and what the trials showed, whether a fault may be the tool's.

use super::fault::RunFault;
use crate::code::program::launch::{AfterAnswers, Basis, Launch, Supplied};
use crate::code::program::trial::Certainty;

/// Why a fault may not be the student's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    Clock,
    /// It also solves a tower that is too large for the budget.
    LargeTower,
    /// It uses up its steps before it gets to its solver, perhaps on another exercise.
    BusyBeforeSolving,
    /// It uses up its budget after a whole solution.
    BusyAfterSolving,
    /// It uses up its budget while it is still making legal moves.
    SlowMoves {
        legal_moves: u128,
    },
    /// The tool stops a recursion at its limit, where the program may expect an error and catch it.
    CaughtOverflow,
    NoAnswer,
    NoArguments,
    /// A command that fails before its first move may lack its input, or a part of its toolchain.
    FailedToStart,
    /// Its words for a move are lost, since its file is not in UTF-8.
    Encoding,
    GuessedInput,
    ChangedLiteral,
    OwnCall,
    CountsFromZero,
}

/// What a program does when nothing in it is changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AsWritten {
    Right,
    Wrong,
    /// It shows no moves, or too many to follow.
    Unknown,
}

/// What the trials showed.
pub struct TrialEvidence<'a> {
    pub launch: &'a Launch,
    pub certainty: Certainty,
    pub as_written: AsWritten,
    pub has_run_a_solver: bool,
    pub has_made_moves: bool,
    pub solves_a_large_tower: bool,
    pub is_busy_before_solving: bool,
    pub may_catch_overflow: bool,
    pub reads_its_command_line: bool,
    pub is_command: bool,
    pub has_lost_letters: bool,
    /// Beside the size that is written in, the source has numbers or lists that may have to change with it.
    pub has_related_values: bool,
    /// A well-known form of the solver takes the number of its largest `disk`, where the smallest is disk 0.
    pub may_count_from_zero: bool,
}

impl TrialEvidence<'_> {
    /// None if the fault is surely the student's.
    pub fn excuse(&self, fault: RunFault) -> Option<Excuse> {
        match fault {
            RunFault::Slip => None,
            RunFault::OutOfTime => Some(Excuse::Clock),
            RunFault::Waiting => Some(Excuse::NoAnswer),
            RunFault::OverBudget if self.solves_a_large_tower => Some(Excuse::LargeTower),
            RunFault::OverBudget if self.is_busy_before_solving => Some(Excuse::BusyBeforeSolving),
            RunFault::TooDeep if self.may_catch_overflow => Some(Excuse::CaughtOverflow),
            RunFault::Error if self.is_command && !self.has_made_moves => {
                Some(Excuse::FailedToStart)
            }
            _ if fault.is_in_the_moves() && self.has_lost_letters => Some(Excuse::Encoding),
            _ if self.launch.is_stated => None,
            _ => self.excuse_from_the_launch(fault),
        }
    }

    fn excuse_from_the_launch(&self, fault: RunFault) -> Option<Excuse> {
        if self.may_count_from_zero {
            Some(Excuse::CountsFromZero)
        } else if self.launch.call.is_some() {
            self.may_come_from_the_call(fault)
                .then_some(Excuse::OwnCall)
        } else if self.may_come_from_the_input(fault) {
            Some(Excuse::GuessedInput)
        } else if self.may_lack_arguments() {
            Some(Excuse::NoArguments)
        } else if self.may_come_from_the_literal(fault) {
            Some(Excuse::ChangedLiteral)
        } else {
            None
        }
    }

    /// The tool's call skips what the top level sets up, and guesses what a peg is.
    fn may_come_from_the_call(&self, fault: RunFault) -> bool {
        let has_worked = self.has_run_a_solver && self.certainty >= Certainty::Likely;
        match fault {
            RunFault::Error | RunFault::OddPeg => true,
            _ => !has_worked || self.as_written == AsWritten::Right,
        }
    }

    fn may_lack_arguments(&self) -> bool {
        let has_none = self.reads_its_command_line && self.launch.arguments.is_empty();
        has_none && !self.has_made_moves && self.certainty < Certainty::Confirmed
    }

    fn may_come_from_the_input(&self, fault: RunFault) -> bool {
        let has_made_up_input = self.launch.after_answers != AfterAnswers::Stop && !self.is_command;
        if has_made_up_input && matches!(fault, RunFault::Error | RunFault::OverBudget) {
            return true;
        }
        let chosen_by_the_tool = || {
            self.launch
                .texts()
                .filter(|supplied| supplied.basis != Basis::Stated)
        };
        let chose_the_size = chosen_by_the_tool().any(Supplied::holds_size);
        let chose_more = chosen_by_the_tool().any(|supplied| !supplied.holds_size());
        if !chose_the_size && !chose_more {
            return false;
        }
        let is_size_guessed = chose_the_size && self.certainty == Certainty::Guessed;
        // Answers beside the size may have led to a game, or to another exercise.
        let may_be_astray = chose_more && !self.has_run_a_solver && !self.is_command;
        let has_other_guesses = self.launch.has_other_guesses();
        let has_taken_the_size = self.has_run_a_solver || self.certainty >= Certainty::Confirmed;
        match fault {
            RunFault::OverBudget => has_other_guesses,
            _ if is_size_guessed || may_be_astray => true,
            // No name of a peg and no setting makes a right solver break the rules.
            RunFault::IllegalMove | RunFault::WrongGoal => false,
            RunFault::TooDeep => has_other_guesses && self.certainty < Certainty::Likely,
            RunFault::Error => has_other_guesses || !has_taken_the_size,
            _ => has_other_guesses,
        }
    }

    /// A change of one number can leave other parts of a program at the old size.
    fn may_come_from_the_literal(&self, fault: RunFault) -> bool {
        if self.launch.literal.is_none() {
            return false;
        }
        if self.certainty == Certainty::Guessed {
            return true;
        }
        if self.as_written == AsWritten::Wrong {
            return false;
        }
        match fault {
            // It moved the whole tower, so all of it has the new size.
            RunFault::WrongGoal => false,
            RunFault::Error => true,
            _ => self.has_related_values,
        }
    }
}
