//! The first thing that went wrong in a run.

use crate::code::program::ending;
use crate::code::program::execution::{Ending, Execution, last_line};
use crate::code::program::launcher::Launcher;
use crate::code::program::output::{JudgedMoves, JudgedOutput};
use crate::code::program::trial::TrialRun;
use crate::code::solver::{Cause, Code, Failure, Slip, Source, TokenKind};
use crate::puzzle::judge::{ProblemKind, Verdict};
use crate::system::words::closest;

/// What went wrong in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunFault {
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

/// None as well where the language says that the program cannot be judged here.
pub fn fault_of_trial(launcher: &Launcher, run: &TrialRun) -> Option<RunFault> {
    let failure = ending::failure(launcher, &run.execution.ending).ok()?;
    let ending = match &run.execution.ending {
        Ending::Asked if has_made_its_attempt(&run.execution, &run.output) => &Ending::Finished,
        other => other,
    };
    RunFault::of(ending, &run.output, failure.as_ref(), launcher)
}

impl RunFault {
    /// The first thing that went wrong. None for a run that is right, or whose moves cannot be found or read.
    pub fn of(
        ending: &Ending,
        output: &JudgedOutput,
        failure: Option<&Failure>,
        launcher: &Launcher,
    ) -> Option<Self> {
        let of_moves = output.main.as_ref().and_then(Self::of_moves);
        if matches!(of_moves, Some(Self::IllegalMove | Self::OddPeg)) {
            return of_moves;
        }
        match ending {
            Ending::Finished => of_moves,
            Ending::Inconclusive(_) => None,
            Ending::Asked => Some(Self::Waiting),
            Ending::CallFailed(_) => Some(Self::Slip),
            Ending::Raised(_) if failure.is_some_and(|failure| is_slip(failure, launcher)) => {
                Some(Self::Slip)
            }
            Ending::Raised(_) | Ending::Crashed | Ending::BadExit(_) | Ending::Outgrew => {
                Some(Self::Error)
            }
            Ending::TooDeep(_) => Some(Self::TooDeep),
            Ending::Endless | Ending::Flooded => Some(Self::OverBudget),
            Ending::TimedOut => Some(Self::OutOfTime),
        }
    }

    pub fn is_in_the_moves(self) -> bool {
        matches!(
            self,
            Self::OddPeg | Self::IllegalMove | Self::WrongGoal | Self::Unfinished
        )
    }

    fn of_moves(moves: &JudgedMoves) -> Option<Self> {
        let outcome = moves.outcome();
        let of_lists = moves.transcript.fault.as_ref().map(|fault| fault.kind);
        match (outcome.verdict, outcome.kind()) {
            (Verdict::Illegal, Some(ProblemKind::SamePeg | ProblemKind::UnknownPeg))
                if outcome.moves == 0 =>
            {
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

/// A question after a whole attempt is only "again?". So is one in the words that followed the trial's attempt.
pub fn asks_only_to_go_again(
    trial: &TrialRun,
    execution: &Execution,
    output: &JudgedOutput,
) -> bool {
    let asks_as_in_the_trial = trial.is_waiting()
        && last_line(&trial.execution.last_question()) == last_line(&execution.last_question());
    if asks_as_in_the_trial && has_made_its_attempt(&trial.execution, &trial.output) {
        return true;
    }
    has_made_its_attempt(execution, output)
}

fn has_made_its_attempt(execution: &Execution, output: &JudgedOutput) -> bool {
    let calls = execution.outermost_recursive_calls();
    let has_returned = if calls.is_empty() {
        output.shows_enough_moves()
    } else {
        calls.iter().all(|call| call.result.is_some())
    };
    output.is_right() || has_returned
}

fn is_slip(failure: &Failure, launcher: &Launcher) -> bool {
    if let (Cause::NothingAsValue, Some(place)) = (failure.cause, failure.problem.place) {
        // A function that uses its own result, and has none.
        let words = launcher.source.words(place.line).unwrap_or_default();
        return launcher
            .routines
            .iter()
            .any(|routine| routine.holds(place.line) && words.contains(&routine.name.as_str()));
    }
    let Some(Slip {
        code,
        place: Some(place),
        ..
    }) = &failure.slip
    else {
        return false;
    };
    match code {
        Code::OuterVariable | Code::NumberAsText | Code::WrongArguments => true,
        Code::UnknownName => {
            names_a_misspelling(&failure.problem.message, place.line, &launcher.source)
        }
        _ => false,
    }
}

/// Whether the message names a word that stands only on this line, and is nearly one that stands elsewhere.
fn names_a_misspelling(message: &str, line: u64, source: &Source) -> bool {
    /// Any two shorter names are nearly alike.
    const SHORTEST_NAME: usize = 3;
    let names = source
        .tokens()
        .iter()
        .filter(|token| token.kind == TokenKind::Word);
    let elsewhere: Vec<&str> = names
        .filter(|token| token.line != line)
        .map(|token| token.word(source.text()))
        .collect();
    let named: Vec<&str> = message
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .collect();
    let is_misspelt = |name: &str| {
        let is_unknown =
            name.len() >= SHORTEST_NAME && named.contains(&name) && !elsewhere.contains(&name);
        is_unknown && closest(name, elsewhere.iter().copied()).is_some()
    };
    source
        .words(line)
        .unwrap_or_default()
        .into_iter()
        .any(is_misspelt)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::source;

    #[test]
    fn a_misspelling_is_nearly_a_name_that_stands_elsewhere() {
        let is_misspelt = |name: &str| {
            names_a_misspelling(
                &format!("'{name}' is not defined"),
                2,
                &source(&format!("target = 1\nf({name})")),
            )
        };
        assert_eq!(
            ["targt", "target", "banana"].map(is_misspelt),
            [true, false, false]
        );
    }
}
