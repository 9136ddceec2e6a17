//! Whose fault a failed run is. It is the student's only if it cannot be the tool's guess, or the clock.
//!
//! `fault` says what went wrong, and `TrialEvidence::doubt` is the rule. Where it finds a doubt there is no verdict, and
//! `no_verdict` puts the reason into words.

mod fault;
mod refusal;
#[cfg(test)]
mod tests;

pub use fault::{RunFault, fault_of_trial, has_made_its_attempt};
pub use refusal::refusal_by_the_sandbox;

use super::execution::Ending;
use super::launch::{AfterAnswers, Basis, Launch};
use super::launcher::{Launcher, TrialRun};
use super::size::{Certainty, Sizing, reads_its_command_line};
use crate::puzzle::Sizes;

/// Why a fault may not be the student's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excuse {
    Clock,
    /// It also solves a tower that is too large for the budget.
    LargeTower,
    /// It uses up its steps before it gets to its solver, perhaps on another exercise.
    BusyBeforeSolving,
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
            _ if self.may_count_from_zero => Some(Excuse::CountsFromZero),
            _ if self.launch.call.is_some() => self
                .may_come_from_the_call(fault)
                .then_some(Excuse::OwnCall),
            _ if self.may_come_from_the_input(fault) => Some(Excuse::GuessedInput),
            _ if self.may_lack_arguments() => Some(Excuse::NoArguments),
            _ if self.may_come_from_the_literal(fault) => Some(Excuse::ChangedLiteral),
            _ => None,
        }
    }

    /// The tool's call skips what the top level sets up, and guesses what a peg is.
    fn may_come_from_the_call(&self, fault: RunFault) -> bool {
        let has_worked = self.has_run_a_solver && self.certainty >= Certainty::Likely;
        matches!(fault, RunFault::Error | RunFault::OddPeg)
            || !has_worked
            || self.as_written == AsWritten::Right
    }

    fn may_lack_arguments(&self) -> bool {
        let has_none = self.reads_its_command_line && self.launch.arguments.is_empty();
        has_none && !self.has_made_moves && self.certainty < Certainty::Confirmed
    }

    fn may_come_from_the_input(&self, fault: RunFault) -> bool {
        let chosen = || {
            self.launch
                .texts()
                .filter(|supplied| supplied.basis != Basis::Stated)
        };
        let is_size_guessed =
            chosen().any(|supplied| supplied.holds_size()) && self.certainty == Certainty::Guessed;
        // Answers beside the size may have led to a game, or to another exercise.
        let may_be_astray = chosen().any(|supplied| !supplied.holds_size())
            && !self.has_run_a_solver
            && !self.is_command;
        let has_other_guesses = self.launch.has_other_guesses();
        let has_made_up_input = self.launch.after_answers != AfterAnswers::Stop && !self.is_command;
        match fault {
            RunFault::Error | RunFault::OverBudget if has_made_up_input => true,
            _ if chosen().next().is_none() => false,
            RunFault::OverBudget => has_other_guesses,
            _ if is_size_guessed || may_be_astray => true,
            // No name of a peg and no setting makes a right solver break the rules.
            RunFault::IllegalMove | RunFault::WrongGoal => false,
            RunFault::TooDeep => has_other_guesses && self.certainty < Certainty::Likely,
            RunFault::Error => {
                has_other_guesses
                    || !(self.has_run_a_solver || self.certainty >= Certainty::Confirmed)
            }
            _ => has_other_guesses,
        }
    }

    /// A change of one number can leave other parts of a program at the old size.
    fn may_come_from_the_literal(&self, fault: RunFault) -> bool {
        match fault {
            _ if self.launch.literal.is_none() => false,
            _ if self.certainty == Certainty::Guessed => true,
            _ if self.as_written == AsWritten::Wrong => false,
            // It moved the whole tower, so all of it has the new size.
            RunFault::WrongGoal => false,
            RunFault::Error => true,
            _ => self.has_related_values,
        }
    }
}

impl<'a> TrialEvidence<'a> {
    /// For a run that fails with this many disks.
    pub fn of(launcher: &Launcher, sizing: &'a Sizing, disks: u8) -> Self {
        let (run, launch) = (&sizing.test.first, sizing.launch());
        let is_large =
            |size: &i64| *size > Sizes::DEFAULT.largest.max(run.disks.unwrap_or(0)).into();
        let has_related_values = launch.literal.as_ref().is_some_and(|literal| {
            let seems_so = literal.leaves_a_related_number(&launcher.source)
                || run.execution.has_a_list_of(literal.size());
            seems_so && !is_right_at_a_larger_size(launcher, sizing, disks)
        });
        let first_move = run
            .output
            .main
            .as_ref()
            .and_then(|main| Some(&main.reading.as_ref()?.first_move_as_written));
        Self {
            launch,
            certainty: sizing.certainty,
            as_written: as_written(launcher, sizing),
            has_run_a_solver: sizing.test.has_run_a_solver(),
            is_busy_before_solving: is_busy_before_solving(launcher, run),
            may_catch_overflow: may_catch_overflow(launcher, run),
            has_made_moves: run.moves() > 0,
            solves_a_large_tower: run.sizes.iter().any(is_large),
            reads_its_command_line: reads_its_command_line(&launcher.source, &launcher.routines),
            is_command: launcher.is_command(),
            has_lost_letters: first_move
                .is_some_and(|text| text.contains(char::REPLACEMENT_CHARACTER)),
            has_related_values,
            may_count_from_zero: may_count_from_zero(launcher, run),
        }
    }
}

fn is_busy_before_solving(launcher: &Launcher, run: &TrialRun) -> bool {
    let may_have_a_solver = launcher
        .routines
        .iter()
        .any(|routine| routine.name != "main" && !routine.parameters.is_empty());
    // A trial also ends when it has reported too many calls.
    let is_mostly_calls = 3 * run.execution.calls() > run.execution.events.len();
    let is_busy =
        run.execution.ending == Ending::Endless || (run.execution.is_cut_off() && is_mostly_calls);
    is_busy && run.moves() == 0 && run.sizes.is_empty() && may_have_a_solver
}

fn may_catch_overflow(Launcher { source, .. }: &Launcher, run: &TrialRun) -> bool {
    let mentions = |names: &[&str]| {
        source
            .tokens()
            .iter()
            .any(|token| names.contains(&token.word(source.text())))
    };
    let tries_no_disks = run.sizes.iter().any(|&size| size <= 0) && mentions(&["except", "catch"]);
    tries_no_disks || mentions(&["RecursionError", "StackOverflowError", "RangeError"])
}

/// That shows that the changed number reaches all parts of the program, and that its arrays are long enough.
fn is_right_at_a_larger_size(launcher: &Launcher, sizing: &Sizing, disks: u8) -> bool {
    let (launch, known) = (sizing.launch(), Some(&*sizing.test.first));
    let is_new = |size: &u8| {
        launch
            .literal
            .as_ref()
            .is_some_and(|literal| literal.size() != i64::from(*size))
    };
    // A fault may come and go with the size's being even or odd.
    let mut larger = (disks.saturating_add(1)..=Sizes::DEFAULT.largest)
        .filter(is_new)
        .take(3);
    !launcher.has_hit_a_limit()
        && larger.any(|size| {
            launcher
                .trial(launch, Some(size), known)
                .is_ok_and(|run| run.is_right())
        })
}

fn as_written(launcher: &Launcher, sizing: &Sizing) -> AsWritten {
    let run = &sizing.as_written;
    let written = sizing
        .launch()
        .literal
        .as_ref()
        .map(|literal| literal.size());
    let solved = run.output.main.iter().flat_map(|main| &main.right_sizes);
    let solves_its_size =
        written.is_none_or(|written| solved.clone().any(|&size| i64::from(size) == written));
    let is_small = written.is_some_and(|size| size <= Sizes::DEFAULT.largest.into());
    match fault_of_trial(launcher, run) {
        None if !run.is_right() => AsWritten::Unknown,
        None if solves_its_size => AsWritten::Right,
        Some(RunFault::OutOfTime | RunFault::Waiting) => AsWritten::Unknown,
        Some(RunFault::OverBudget) if !is_small => AsWritten::Unknown,
        _ => AsWritten::Wrong,
    }
}

fn may_count_from_zero(launcher: &Launcher, run: &TrialRun) -> bool {
    let solves_one_more = run
        .disks
        .is_some_and(|disks| run.sizes.contains(&(i64::from(disks) + 1)));
    let calls = launcher.solver_calls(run);
    let solvers = launcher
        .routines
        .iter()
        .filter(|routine| calls.iter().any(|call| call.function == routine.name));
    let mut names = solvers
        .flat_map(|solver| &solver.parameters)
        .map(|parameter| parameter.name.as_str());
    let is_the_tools_number = run.launch.literal.is_some() || run.launch.call.is_some();
    solves_one_more && is_the_tools_number && names.any(|name| ["disk", "disc"].contains(&name))
}

/// Whether the trials already show a fault that is surely the student's.
pub fn is_proven_wrong(launcher: &Launcher, sizing: &Sizing) -> bool {
    let failed = sizing
        .test
        .runs()
        .find_map(|run| Some((run.disks?, fault_of_trial(launcher, run)?)));
    failed.is_some_and(|(disks, fault)| {
        TrialEvidence::of(launcher, sizing, disks)
            .excuse(fault)
            .is_none()
    })
}
