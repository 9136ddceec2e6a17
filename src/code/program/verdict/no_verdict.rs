//! Why a run has no verdict, in words: what the tool supplied, what happened, and what would settle it.

use super::case::Case;
use crate::code::program::blame::Excuse;
use crate::code::program::ending::out_of_time;
use crate::code::program::execution::{Execution, last_line, printed};
use crate::code::program::launch::Supplied;
use crate::code::program::launcher::Launcher;
use crate::code::program::output::{JudgedMoves, JudgedOutput};
use crate::code::solver::{Cause, Failure};
use crate::moves::read::quoted_line;
use crate::puzzle::judge::{Outcome, Problem, ProblemKind, Verdict};
use crate::system::process::sandbox::explain_refusal;
use crate::system::words::{count, number, series};

const LONGEST_QUOTE: usize = 80;
const GIVE_INPUT: &str = r"Give the answers that it wants with --input: write {n} for the number of disks, and \n between answers";
const LOST_LETTERS: &str = "some letters of what the program prints were lost, as happens when its file is not in UTF-8. \
                            Save it as UTF-8, and check it again";
const GIVE_ENTRY: &str = "To check the solver alone, name its function with --entry";
const GIVE_COMMAND: &str =
    "Give the command that starts it with --exec, and write {n} for the number of disks";
const GIVE_SIZE: &str = "The tool puts the number of disks on its standard input. If it takes that as an argument, \
                         add {n} to the command. If it asks for more, give the answers with --input";

/// `problem` is what went wrong in the run.
pub fn excused(case: &Case, excuse: Excuse, problem: Option<&Problem>) -> Failure {
    let (launch, disks) = (case.homework.launch(), case.puzzle.disks());
    let happened = problem.map(what_happened).unwrap_or_default();
    let message = match excuse {
        Excuse::Clock => return out_of_time("program", case.launcher.options.timeout).into(),
        Excuse::LargeTower => {
            format!(
                "the program also works on a large tower, which takes longer than the tool can follow. {GIVE_ENTRY}"
            )
        }
        Excuse::BusyBeforeSolving => format!(
            "the program works for longer than the tool can follow before it starts on the tower. That may be another \
             exercise, or a loop that never ends. {GIVE_ENTRY}"
        ),
        Excuse::BusyAfterSolving => format!(
            "the tower is finished, but the program then goes on for longer than the tool can follow. \
             That may be a large calculation, or a loop that never ends. {GIVE_ENTRY}"
        ),
        Excuse::SlowMoves { legal_moves } => format!(
            "the program does so much work for each move that the tool stopped following it after {}, all of them legal. \
             Choose smaller sizes with --disks",
            count(legal_moves, "move")
        ),
        Excuse::CaughtOverflow => format!(
            "a recursion goes on until the tool stops it. The program may expect that, and catch the error. {GIVE_ENTRY}"
        ),
        Excuse::Encoding => format!("{happened}, but {LOST_LETTERS}"),
        Excuse::NoAnswer => unanswered(case),
        Excuse::NoArguments => format!(
            "the program reads its command line, and the tool found no arguments that it takes. \
             With none, {happened}. {GIVE_COMMAND}"
        ),
        Excuse::FailedToStart => format!("{happened} before its first move. {GIVE_SIZE}"),
        Excuse::GuessedInput if case.launcher.is_command() => {
            format!("{happened}, but the program may not have got its size. {GIVE_SIZE}")
        }
        Excuse::GuessedInput => {
            let advice = if launch.arguments.is_empty() {
                GIVE_INPUT
            } else {
                GIVE_COMMAND
            };
            format!(
                "{}. Then {happened}. The tool had to guess, so the program may be right. {advice}",
                supplied(case)
            )
        }
        Excuse::ChangedLiteral => {
            let written = launch.written_size().unwrap_or(0);
            format!(
                "the tool changed the size that is written in the program from {written} to {disks}. Then {happened}. \
                 Other parts of the program may still expect {written}, so it may be right. \
                 Let the whole program take its size from one place, or check that size alone with --disks {written}"
            )
        }
        Excuse::CountsFromZero => format!(
            "when the tool gives the solver {disks}, it moves {}. It may number its disks from 0, and so be right. \
             Let the program ask for the number of disks",
            count(u16::from(disks) + 1, "disk")
        ),
        Excuse::OwnCall => format!(
            "the tool called {}. Then {happened}. The tool had to guess the arguments, so the function may be right. \
             Add a call of your own to the file, or choose the function with --entry and its order of pegs with --order",
            launch
                .call
                .as_ref()
                .map(|call| call.in_values(disks))
                .unwrap_or_default()
        ),
    };
    // A command has no source to point into.
    let place = match problem {
        Some(problem) if !case.launcher.is_command() => problem.place,
        _ => None,
    };
    Problem::new(ProblemKind::Unclear, message).at(place).into()
}

fn what_happened(problem: &Problem) -> String {
    let message = problem.message.trim_end_matches('.');
    match problem.move_number {
        Some(at) => format!("move {} went wrong ({message})", number(at)),
        None if message.starts_with("the program") => message.to_owned(),
        None => format!("the program went wrong ({message})"),
    }
}

/// As in "the tool answered its questions with 4 and Enter".
fn supplied(case: &Case) -> String {
    let launch = case.homework.launch();
    let quoted = |texts: &[Supplied]| {
        let quote = |supplied: &Supplied| match supplied.text_for(case.puzzle.disks()) {
            text if text.is_empty() => "Enter".to_owned(),
            text => format!("\"{text}\""),
        };
        (!texts.is_empty()).then(|| series(texts.iter().map(quote), "and"))
    };
    let read = launch.answers_read_in(case.execution);
    let arguments = quoted(&launch.arguments)
        .map(|texts| format!("started the program with the command line {texts}"));
    let answers =
        quoted(read).map(|texts| format!("answered the program's questions with {texts}"));
    match series(arguments.into_iter().chain(answers), "and") {
        deeds if deeds.is_empty() => "the tool gave the program no input".to_owned(),
        deeds => format!("the tool {deeds}"),
    }
}

fn unanswered(case: &Case) -> String {
    let asked = last_words(case.execution).map_or("waits for more input".to_owned(), |words| {
        format!("asks \"{words}\"")
    });
    let is_stated = case.homework.launch().has_stated_answers();
    match (case.launcher.is_command(), is_stated) {
        (_, true) => format!(
            "after the answers of --input, the program {asked}. Check that they are the answers that it wants, and all of them"
        ),
        (true, false) => format!("the program {asked}. {GIVE_SIZE}"),
        (false, false) => {
            format!(
                "{}. Then the program {asked}, and no answer that was tried led to a solution. {GIVE_INPUT}",
                supplied(case)
            )
        }
    }
}

fn last_words(execution: &Execution) -> Option<String> {
    let quote = quoted_line(last_line(&execution.last_question()), LONGEST_QUOTE);
    let words = quote.trim();
    (!words.is_empty()).then(|| words.to_owned())
}

/// For a program in which no moves were found at any size.
pub fn no_moves(case: &Case) -> Problem {
    if let Some(trial) = case.homework.trial().output.outcome()
        && trial.verdict == Verdict::Unreadable
        && let Some(problem) = &trial.problem
    {
        // A larger size showed what stands in the way.
        return problem.clone().at(None);
    }
    Problem::new(ProblemKind::NoMoves, why_no_moves(case))
}

fn why_no_moves(case: &Case) -> String {
    const PRINT_THEM: &str = "Let it print each move, as in A -> C";
    let is_command = case.launcher.is_command();
    if printed(&case.execution.events).contains(char::REPLACEMENT_CHARACTER) {
        return format!("no move was found, but {LOST_LETTERS}");
    }
    if case.homework.launch().has_other_guesses() && !is_command {
        return format!(
            "{}. Then no move was found in what it did. The tool had to guess. {GIVE_INPUT}",
            supplied(case)
        );
    }
    match last_words(case.execution) {
        None if is_command => format!("the program printed nothing. {GIVE_SIZE}"),
        None => format!(
            "no move was found in what the program prints, writes, returns or keeps in lists. {PRINT_THEM}"
        ),
        Some(last) => format!(
            "no move was found in what the program printed, which ends \"{last}\". {PRINT_THEM}, or say how a move looks with --pattern"
        ),
    }
}

pub fn turned_down(case: &Case) -> Failure {
    let said = last_words(case.execution)
        .map(|words| format!(", and prints \"{words}\""))
        .unwrap_or_default();
    unclear(format!(
        "the program does not solve the puzzle for {}{said}. The tool cannot tell whether it checks its input or can only solve some sizes. \
         If it need not solve this size, choose others with --disks",
        count(case.puzzle.disks(), "disk")
    ))
}

pub fn fixed_size(launcher: &Launcher, disks: u8) -> Failure {
    let size = count(disks, "disk");
    let message = match launcher.is_command() {
        true => format!(
            "the moves are right for {size}, but the program seems to ignore the size that it is given. {GIVE_SIZE}"
        ),
        false => format!(
            "the moves are right for {size}, but the tool found no way to run the program with another size. \
             Let it ask for the number of disks, or name its function with --entry"
        ),
    };
    Failure {
        cause: Cause::FixedSize(disks),
        ..unclear(message)
    }
}

/// None if the sources agree.
pub fn disagreement(output: &JudgedOutput) -> Option<Failure> {
    let (main, other) = (output.main.as_ref()?, output.contradiction()?);
    let (right, wrong) = if main.is_right() {
        (main, other)
    } else {
        (other, main)
    };
    let subject = |moves: &JudgedMoves| {
        let what = if moves.layout.shows_only_boards() {
            "boards"
        } else {
            "moves"
        };
        format!("the {what} that the program {}", moves.source.verb())
    };
    let fault = wrong
        .outcome()
        .problem
        .as_ref()
        .or(wrong.transcript.fault.as_ref())?;
    Some(unclear(format!(
        "{} are right, but {} are not, as the tool reads them: {}. Compare the two, or say how a move looks with --pattern",
        subject(right),
        subject(wrong),
        fault.message
    )))
}

pub fn false_total(total: u128, outcome: &Outcome) -> Failure {
    unclear(format!(
        "for {} the program makes {}, which are right, but it seems to state a total of {}. \
         If that number is its count of moves, it is wrong, and --total makes that a failure",
        count(outcome.puzzle.disks(), "disk"),
        count(outcome.moves, "move"),
        number(total)
    ))
}

pub fn missed_goal(told: &str, reached: &str) -> Failure {
    unclear(format!(
        "the program seemed to ask for the goal, and was answered \"{told}\", but the tower ends on {reached}. \
         Check the order of the pegs in the program's first call of its solver"
    ))
}

pub fn refused(evidence: &str) -> Failure {
    unclear(explain_refusal("the program", evidence))
}

fn unclear(message: impl Into<String>) -> Failure {
    Problem::new(ProblemKind::Unclear, message).into()
}
