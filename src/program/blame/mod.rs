//! Whose fault a failed run is. It is the student's only if it cannot be the tool's guess, or the clock.
//!
//! `Evidence::doubt` is the rule. Where it finds a doubt there is no verdict, and `no_verdict` puts the reason into words.

use super::ending;
use super::execution::{Ending, Execution};
use super::launch::{AfterAnswers, Basis, Launch};
use super::launcher::{Launcher, TrialRun};
use super::output::{JudgedMoves, JudgedOutput};
use super::size::{Certainty, Sizing, reads_its_command_line};
use super::solved_size::solver_calls;
use crate::judge::{ProblemKind, Verdict};
use crate::puzzle::Sizes;
use crate::subject::{Code, Failure, Source, TokenKind};
use crate::words::closest;

/// What went wrong in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A mistake in the language that no input could cause, such as a misspelt name.
    Slip,
    /// Any other error, or a crash.
    Error,
    TooDeep,
    /// It used up its steps or its output.
    OverBudget,
    OutOfTime,
    /// It waits for input in the middle of its work.
    Waiting,
    /// Its very first move names no peg, or one peg twice.
    OddPeg,
    IllegalMove,
    WrongGoal,
    Unfinished,
}

/// Why a fault may not be the student's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Clock,
    /// It also solves a tower that is too large for the budget.
    LargeTower,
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
pub struct Evidence<'a> {
    pub launch: &'a Launch,
    pub certainty: Certainty,
    pub as_written: AsWritten,
    pub has_run_a_solver: bool,
    pub has_made_moves: bool,
    pub solves_a_large_tower: bool,
    pub reads_its_command_line: bool,
    pub is_command: bool,
    pub has_lost_letters: bool,
    /// Beside the size that is written in, the source has numbers or lists that may have to change with it.
    pub has_related_values: bool,
    /// A well-known form of the solver takes the number of its largest `disk`, where the smallest is disk 0.
    pub may_count_from_zero: bool,
}

impl Evidence<'_> {
    /// None if the fault is surely the student's.
    pub fn doubt(&self, fault: Fault) -> Option<Doubt> {
        match fault {
            Fault::Slip => None,
            Fault::OutOfTime => Some(Doubt::Clock),
            Fault::Waiting => Some(Doubt::NoAnswer),
            Fault::OverBudget if self.solves_a_large_tower => Some(Doubt::LargeTower),
            Fault::Error if self.is_command && !self.has_made_moves => Some(Doubt::FailedToStart),
            _ if fault.is_in_the_moves() && self.has_lost_letters => Some(Doubt::Encoding),
            _ if self.may_count_from_zero => Some(Doubt::CountsFromZero),
            _ if self.launch.call.is_some() => self.may_come_from_the_call(fault).then_some(Doubt::OwnCall),
            _ if self.may_lack_arguments() => Some(Doubt::NoArguments),
            _ if self.may_come_from_the_input(fault) => Some(Doubt::GuessedInput),
            _ if self.may_come_from_the_literal(fault) => Some(Doubt::ChangedLiteral),
            _ => None,
        }
    }

    /// The tool's call skips what the top level sets up, and guesses what a peg is.
    fn may_come_from_the_call(&self, fault: Fault) -> bool {
        let has_worked = self.has_run_a_solver && self.certainty >= Certainty::Likely;
        matches!(fault, Fault::Error | Fault::OddPeg) || !has_worked || self.as_written == AsWritten::Right
    }

    fn may_lack_arguments(&self) -> bool {
        let has_none = self.reads_its_command_line && self.launch.arguments.is_empty();
        has_none && !self.has_made_moves && self.certainty < Certainty::Confirmed
    }

    fn may_come_from_the_input(&self, fault: Fault) -> bool {
        let chosen = || self.launch.texts().filter(|supplied| supplied.basis != Basis::Stated);
        let is_size_guessed = chosen().any(|supplied| supplied.holds_size()) && self.certainty == Certainty::Guessed;
        // Answers beside the size may have led to a game, or to another exercise.
        let may_be_astray = chosen().any(|supplied| !supplied.holds_size()) && !self.has_run_a_solver;
        let has_other_guesses = self.launch.has_other_guesses();
        let has_made_up_input = self.launch.after_answers != AfterAnswers::Stop && !self.is_command;
        match fault {
            Fault::Error | Fault::OverBudget if has_made_up_input => true,
            _ if chosen().next().is_none() => false,
            Fault::OverBudget => has_other_guesses,
            _ if is_size_guessed || may_be_astray => true,
            // No name of a peg and no setting makes a right solver break the rules.
            Fault::IllegalMove | Fault::WrongGoal => false,
            Fault::TooDeep => has_other_guesses && self.certainty < Certainty::Likely,
            Fault::Error => has_other_guesses || !(self.has_run_a_solver || self.certainty >= Certainty::Confirmed),
            _ => has_other_guesses,
        }
    }

    /// A change of one number can leave other parts of a program at the old size.
    fn may_come_from_the_literal(&self, fault: Fault) -> bool {
        match fault {
            _ if self.launch.literal.is_none() => false,
            _ if self.certainty == Certainty::Guessed => true,
            _ if self.as_written == AsWritten::Wrong => false,
            // It moved the whole tower, so all of it has the new size.
            Fault::WrongGoal => false,
            Fault::Error => true,
            _ => self.has_related_values,
        }
    }
}

impl<'a> Evidence<'a> {
    /// For a run that fails with this many disks.
    pub fn of(launcher: &Launcher, sizing: &'a Sizing, disks: u8) -> Self {
        let (run, launch) = (&sizing.test.first, sizing.launch());
        let is_large = |size: &i64| *size > Sizes::DEFAULT.largest.max(run.disks.unwrap_or(0)).into();
        let has_related_values = launch.literal.as_ref().is_some_and(|literal| {
            let seems_so =
                literal.leaves_a_related_number(&launcher.source) || run.execution.has_a_list_of(literal.size());
            seems_so && !is_right_at_a_larger_size(launcher, sizing, disks)
        });
        let first_move = run.output.main.as_ref().and_then(|main| Some(&main.reading.as_ref()?.first_move_as_written));
        Self {
            launch,
            certainty: sizing.certainty,
            as_written: as_written(launcher, sizing),
            has_run_a_solver: run.has_run_a_solver(),
            has_made_moves: run.moves() > 0,
            solves_a_large_tower: run.sizes.iter().any(is_large),
            reads_its_command_line: reads_its_command_line(&launcher.source, &launcher.routines),
            is_command: launcher.is_command(),
            has_lost_letters: first_move.is_some_and(|text| text.contains(char::REPLACEMENT_CHARACTER)),
            has_related_values,
            may_count_from_zero: may_count_from_zero(launcher, run),
        }
    }
}

/// That shows that the changed number reaches all parts of the program, and that its arrays are long enough.
fn is_right_at_a_larger_size(launcher: &Launcher, sizing: &Sizing, disks: u8) -> bool {
    let (launch, known) = (sizing.launch(), Some(&*sizing.test.first));
    let is_new = |size: &u8| launch.literal.as_ref().is_some_and(|literal| literal.size() != i64::from(*size));
    // A fault may come and go with the size's being even or odd.
    let mut larger = (disks.saturating_add(1)..=Sizes::DEFAULT.largest).filter(is_new).take(3);
    !launcher.is_spent() && larger.any(|size| launcher.trial(launch, Some(size), known).is_ok_and(|run| run.is_right()))
}

fn as_written(launcher: &Launcher, sizing: &Sizing) -> AsWritten {
    let run = &sizing.as_written;
    let written = sizing.launch().literal.as_ref().map(|literal| literal.size());
    let solved = run.output.main.iter().flat_map(|main| &main.right_sizes);
    let solves_its_size = written.is_none_or(|written| solved.clone().any(|&size| i64::from(size) == written));
    let is_small = written.is_some_and(|size| size <= Sizes::DEFAULT.largest.into());
    match fault_of_trial(launcher, run) {
        None if !run.is_right() => AsWritten::Unknown,
        None if solves_its_size => AsWritten::Right,
        Some(Fault::OutOfTime | Fault::Waiting) => AsWritten::Unknown,
        Some(Fault::OverBudget) if !is_small => AsWritten::Unknown,
        _ => AsWritten::Wrong,
    }
}

fn may_count_from_zero(launcher: &Launcher, run: &TrialRun) -> bool {
    let solves_one_more = run.disks.is_some_and(|disks| run.sizes.contains(&(i64::from(disks) + 1)));
    let calls = solver_calls(&run.execution, &run.output);
    let solvers = launcher.routines.iter().filter(|routine| calls.iter().any(|call| call.function == routine.name));
    let mut names = solvers.flat_map(|solver| &solver.parameters).map(|parameter| parameter.name.as_str());
    let is_the_tools_number = run.launch.literal.is_some() || run.launch.call.is_some();
    solves_one_more && is_the_tools_number && names.any(|name| ["disk", "disc"].contains(&name))
}

/// Whether the trials already show a fault that is surely the student's.
pub fn is_proven_wrong(launcher: &Launcher, sizing: &Sizing) -> bool {
    let failed = sizing.test.runs().find_map(|run| Some((run.disks?, fault_of_trial(launcher, run)?)));
    failed.is_some_and(|(disks, fault)| Evidence::of(launcher, sizing, disks).doubt(fault).is_none())
}

pub fn ends_in_a_slip(launcher: &Launcher, run: &TrialRun) -> bool {
    fault_of_trial(launcher, run) == Some(Fault::Slip)
}

/// None as well where the language says that the program cannot be judged here.
fn fault_of_trial(launcher: &Launcher, run: &TrialRun) -> Option<Fault> {
    let failure = ending::failure(launcher, &run.execution.ending).ok()?;
    let has_made_its_attempt = has_made_its_attempt(&run.execution, &run.output);
    let ending = if run.is_waiting() && has_made_its_attempt { &Ending::Finished } else { &run.execution.ending };
    Fault::of(ending, &run.output, failure.as_ref(), &launcher.source)
}

impl Fault {
    /// The first thing that went wrong. None for a run that is right, or whose moves cannot be found or read.
    pub fn of(ending: &Ending, output: &JudgedOutput, failure: Option<&Failure>, source: &Source) -> Option<Self> {
        let of_moves = output.main.as_ref().and_then(Self::of_moves);
        match ending {
            _ if matches!(of_moves, Some(Self::IllegalMove | Self::OddPeg)) => of_moves,
            Ending::Finished => of_moves,
            Ending::Inconclusive(_) => None,
            Ending::Asked => Some(Self::Waiting),
            Ending::Raised(_) if failure.is_some_and(|failure| is_slip(failure, source)) => Some(Self::Slip),
            Ending::Raised(_) | Ending::Crashed | Ending::BadExit(_) | Ending::Outgrew => Some(Self::Error),
            Ending::TooDeep(_) => Some(Self::TooDeep),
            Ending::Endless | Ending::Flooded => Some(Self::OverBudget),
            Ending::TimedOut => Some(Self::OutOfTime),
        }
    }

    pub fn is_in_the_moves(self) -> bool {
        matches!(self, Self::OddPeg | Self::IllegalMove | Self::WrongGoal | Self::Unfinished)
    }

    fn of_moves(moves: &JudgedMoves) -> Option<Self> {
        let outcome = moves.outcome();
        let of_lists = moves.transcript.fault.as_ref().map(|fault| fault.kind);
        match (outcome.verdict, outcome.kind()) {
            (Verdict::Illegal, Some(ProblemKind::SamePeg | ProblemKind::UnknownPeg)) if outcome.moves == 0 => {
                Some(Self::OddPeg)
            }
            (Verdict::Illegal, _) => Some(Self::IllegalMove),
            (Verdict::Unreadable, _) => None,
            _ if of_lists == Some(ProblemKind::Unclear) => None,
            _ if of_lists == Some(ProblemKind::Runtime) => Some(Self::IllegalMove),
            (_, Some(ProblemKind::WrongGoal)) => Some(Self::WrongGoal),
            _ => (!moves.is_right()).then_some(Self::Unfinished),
        }
    }
}

/// A question after a whole attempt is only "again?".
pub fn has_made_its_attempt(execution: &Execution, output: &JudgedOutput) -> bool {
    let calls = execution.outermost_recursive_calls();
    let has_returned =
        if calls.is_empty() { output.is_telling() } else { calls.iter().all(|call| call.result.is_some()) };
    output.is_right() || has_returned
}

fn is_slip(failure: &Failure, source: &Source) -> bool {
    let Some((code, place)) = failure.slip.as_ref().and_then(|slip| Some((slip.code, slip.place?))) else {
        return false;
    };
    match code {
        Code::OuterVariable | Code::NumberAsText | Code::WrongArguments => true,
        Code::UnknownName => names_a_misspelling(&failure.problem.message, place.line, source),
        _ => false,
    }
}

/// Whether the message names a word that stands only on this line, and is nearly one that stands elsewhere.
fn names_a_misspelling(message: &str, line: u64, source: &Source) -> bool {
    /// Any two shorter names are nearly alike.
    const SHORTEST_NAME: usize = 3;
    let names = source.tokens().iter().filter(|token| token.kind == TokenKind::Word);
    let elsewhere: Vec<&str> =
        names.filter(|token| token.line != line).map(|token| token.word(source.text())).collect();
    let named: Vec<&str> = message.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let is_misspelt = |name: &str| {
        let is_unknown = name.len() >= SHORTEST_NAME && named.contains(&name) && !elsewhere.contains(&name);
        is_unknown && closest(name, elsewhere.iter().copied()).is_some()
    };
    source.words(line).unwrap_or_default().into_iter().any(is_misspelt)
}

#[cfg(test)]
mod tests;
