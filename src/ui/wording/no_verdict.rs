//! Why a program has no verdict: what the tool supplied, what happened, and what would settle it.

use super::programs::{out_of_time, verb};
use crate::code::program::{Circumstances, Excuse, JudgedMoves, NoVerdict, Supplied};
use crate::moves::read::quoted_line;
use crate::puzzle::judge::Problem;
use crate::system::process::sandbox::explain_refusal;
use crate::system::words::{count, number, series};
use std::fmt::{self, Display, Formatter};

const LONGEST_QUOTE: usize = 80;
const GIVE_INPUT: &str = r"Give the answers that it wants with --input: write {n} for the number of disks, and \n between answers";
const LOST_LETTERS: &str = "some letters of what the program prints were lost, as happens when its file is not in UTF-8. \
                            Save it as UTF-8, and check it again";
const GIVE_ENTRY: &str = "To check the solver alone, name its function with --entry";
const GIVE_COMMAND: &str =
    "Give the command that starts it with --exec, and write {n} for the number of disks";
const GIVE_SIZE: &str = "The tool puts the number of disks on its standard input. If it takes that as an argument, \
                         add {n} to the command. If it asks for more, give the answers with --input";

impl Display for NoVerdict<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&match self {
            Self::Excused(excuse, run, problem) => excused(*excuse, run, *problem),
            Self::NoMovesFound(run) => no_moves(run),
            Self::TurnedDown(run) => {
                let said = last_words(run).map(|words| format!(", and prints \"{words}\""));
                format!(
                    "the program does not solve the puzzle for {}{}. The tool cannot tell whether it checks its input \
                     or can only solve some sizes. If it need not solve this size, choose others with --disks",
                    count(run.disks, "disk"),
                    said.unwrap_or_default()
                )
            }
            Self::FixedSize { disks, is_command: true } => format!(
                "the moves are right for {}, but the program seems to ignore the size that it is given. {GIVE_SIZE}",
                count(*disks, "disk")
            ),
            Self::FixedSize { disks, .. } => format!(
                "the moves are right for {}, but the tool found no way to run the program with another size. \
                 Let it ask for the number of disks, or name its function with --entry",
                count(*disks, "disk")
            ),
            Self::Disagreement { right, wrong, fault } => format!(
                "{} are right, but {} are not, as the tool reads them: {}. Compare the two, or say how a move looks \
                 with --pattern",
                described(right),
                described(wrong),
                fault.message
            ),
            Self::FalseTotal(total, outcome) => format!(
                "for {} the program makes {}, which are right, but it seems to state a total of {}. \
                 If that number is its count of moves, it is wrong, and --total makes that a failure",
                count(outcome.puzzle.disks(), "disk"),
                count(outcome.moves, "move"),
                number(*total)
            ),
            Self::MissedGoal { told, reached } => format!(
                "the program seemed to ask for the goal, and was answered \"{told}\", but the tower ends on {reached}. \
                 Check the order of the pegs in the program's first call of its solver"
            ),
            Self::Refused(sign) => explain_refusal("the program", sign),
        })
    }
}

fn excused(excuse: Excuse, run: &Circumstances, problem: Option<&Problem>) -> String {
    let Circumstances { launch, disks, .. } = *run;
    let happened = problem.map(what_happened).unwrap_or_default();
    match excuse {
        Excuse::Clock => out_of_time("program", run.timeout),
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
        Excuse::NoAnswer => unanswered(run),
        Excuse::NoArguments => format!(
            "the program reads its command line, and the tool found no arguments that it takes. \
             With none, {happened}. {GIVE_COMMAND}"
        ),
        Excuse::FailedToStart => format!("{happened} before its first move. {GIVE_SIZE}"),
        Excuse::GuessedInput if run.is_command => {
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
                supplied(run)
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
    }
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
fn supplied(run: &Circumstances) -> String {
    let quoted = |texts: &[Supplied]| {
        let quote = |supplied: &Supplied| match supplied.text_for(run.disks) {
            text if text.is_empty() => "Enter".to_owned(),
            text => format!("\"{text}\""),
        };
        (!texts.is_empty()).then(|| series(texts.iter().map(quote), "and"))
    };
    let arguments = quoted(&run.launch.arguments)
        .map(|texts| format!("started the program with the command line {texts}"));
    let answers = quoted(run.answers_read)
        .map(|texts| format!("answered the program's questions with {texts}"));
    match series(arguments.into_iter().chain(answers), "and") {
        deeds if deeds.is_empty() => "the tool gave the program no input".to_owned(),
        deeds => format!("the tool {deeds}"),
    }
}

fn unanswered(run: &Circumstances) -> String {
    let asked = match last_words(run) {
        Some(words) => format!("asks \"{words}\""),
        None => "waits for more input".to_owned(),
    };
    if run.launch.has_stated_answers() {
        format!(
            "after the answers of --input, the program {asked}. Check that they are the answers that it wants, \
             and all of them"
        )
    } else if run.is_command {
        format!("the program {asked}. {GIVE_SIZE}")
    } else {
        format!(
            "{}. Then the program {asked}, and no answer that was tried led to a solution. {GIVE_INPUT}",
            supplied(run)
        )
    }
}

fn last_words(run: &Circumstances) -> Option<String> {
    let quote = quoted_line(&run.last_line, LONGEST_QUOTE);
    let words = quote.trim();
    (!words.is_empty()).then(|| words.to_owned())
}

fn no_moves(run: &Circumstances) -> String {
    const PRINT_THEM: &str = "Let it print each move, as in A -> C";
    if run.has_lost_letters {
        return format!("no move was found, but {LOST_LETTERS}");
    }
    if run.launch.has_other_guesses() && !run.is_command {
        return format!(
            "{}. Then no move was found in what it did. The tool had to guess. {GIVE_INPUT}",
            supplied(run)
        );
    }
    match last_words(run) {
        None if run.is_command => format!("the program printed nothing. {GIVE_SIZE}"),
        None => format!(
            "no move was found in what the program prints, writes, returns or keeps in lists. {PRINT_THEM}"
        ),
        Some(last) => format!(
            "no move was found in what the program printed, which ends \"{last}\". {PRINT_THEM}. If that \
             line is a move already, describe its form with --pattern"
        ),
    }
}

fn described(moves: &JudgedMoves) -> String {
    let what = if moves.layout.shows_only_boards() {
        "boards"
    } else {
        "moves"
    };
    format!("the {what} that the program {}", verb(&moves.source))
}
