//! What a tutor would say about a flaw: what the step did, what was needed, and a question that leads to the fix.

use super::culprit::Flaw;
use super::promise::{Attempt, Deed, Need};
use super::reading::Reading;
use super::{Code, Diagnosis};
use crate::judge::{Place, ProblemKind};
use crate::puzzle::{Move, Peg};
use crate::script::{Entry, Observation, Run};
use crate::trace::{Call, StatementKind, Value};
use crate::words::count;
use std::collections::HashSet;

const WAITING_PLACE: &str = "Where must the smaller disks wait while the largest one moves?";

fn tower(disks: i64) -> String {
    match disks {
        ..=0 => "no disks".to_owned(),
        1 => "disk 1".to_owned(),
        _ => format!("disks 1-{disks}"),
    }
}

fn way(journey: Option<Move>) -> String {
    journey.map_or_else(
        || "by way of a peg that does not exist".to_owned(),
        |Move { from, to }| format!("from {from} to {to}"),
    )
}

fn subject(attempt: &Attempt) -> String {
    if attempt.call.function.is_empty() { "the script".to_owned() } else { attempt.call.to_string() }
}

fn did(deed: &Deed) -> String {
    match deed.call {
        Some((call, promise)) => {
            format!("This calls {call}, which takes {} {}", tower(promise.disks), way(deed.journey))
        }
        None => format!("This moves a disk {}", way(deed.journey)),
    }
}

fn needed(attempt: &Attempt, need: &Need) -> String {
    let disks = if need.is_move { format!("disk {}", attempt.disks) } else { tower(need.disks) };
    let is_first_leg = need.is_move && need.journey.to != attempt.journey.to;
    format!("{disks} must {}go {}", if is_first_leg { "first " } else { "" }, way(Some(need.journey)))
}

fn question(attempt: &Attempt, need: &Need) -> &'static str {
    match need {
        _ if attempt.delegates() => "Which of the helper's parameters is the start, and which the goal?",
        Need { is_move: true, journey, .. } if *journey != attempt.journey => {
            "The rules forbid the straight way. Where can the largest disk go first, and what must be out of its way?"
        }
        Need { is_move: true, .. } => {
            "Once the smaller disks are out of the way, where is the largest disk, and where has this call promised to take it?"
        }
        Need { journey, .. } if journey.from == attempt.journey.from => WAITING_PLACE,
        _ => "After the largest disk has moved, where are the smaller disks, and where must they go?",
    }
}

pub fn describe(attempt: &Attempt, flaw: &Flaw, all: &[Attempt], place: Option<Place>) -> Diagnosis {
    let (code, finding, prompt) = match flaw {
        Flaw::BaseCase if attempt.disks <= 0 => (
            Code::WrongBaseCase,
            "After this test it makes a move, though it has no disk to move.".to_owned(),
            "What is there to do for a tower of no disks?",
        ),
        Flaw::BaseCase => {
            let finding =
                format!("After this test it stops, having made {}.", count(attempt.deeds.len() as u64, "move"))
                    .replace("0 moves", "no move");
            (Code::WrongBaseCase, finding, "For how many disks is that enough? Does the test say so?")
        }
        Flaw::FallsThrough(_) => (
            Code::BaseCaseFallsThrough,
            "This base case does the whole job, and then the lines below it run as well.".to_owned(),
            "Once the base case has done its work, what should the function do?",
        ),
        Flaw::BadSpare(deed) => (
            Code::WrongPegsInCall,
            format!("{}, but the peg it is given to park disks on is not the free one.", did(deed)),
            "A call needs three different pegs. Which one is left over here?",
        ),
        Flaw::OutOfOrder(deed, need) if deed.call.is_some() || !need.is_move => (
            Code::MoveOutOfOrder,
            format!("{}, which is right, but too early: first {}.", did(deed), needed(attempt, need)),
            "What must happen before the largest disk is free to move, and what after?",
        ),
        Flaw::OutOfOrder(deed, _) => (
            Code::MoveOutOfOrder,
            format!("{}, which is right, but too late: the smaller disks are there already.", did(deed)),
            "Which disk must reach the goal first?",
        ),
        Flaw::Missing(need) => {
            let code = if need.is_move { Code::MissingMove } else { Code::MissingCall };
            let prompt = if need.is_move {
                "Which disk is left for this call to move itself, and where to?"
            } else {
                "Which function do you already have that can move a smaller tower?"
            };
            (
                code,
                format!(
                    "A step is missing{}: {}.",
                    if place.is_some() { " at this point" } else { "" },
                    needed(attempt, need)
                ),
                prompt,
            )
        }
        Flaw::Guarded(need, _) => (
            Code::WrongBaseCase,
            format!("This test holds back a step that is needed: {}.", needed(attempt, need)),
            "For how many disks can that step be left out?",
        ),
        Flaw::Extra(deed) => {
            let code = if deed.call.is_some() { Code::WrongPegsInCall } else { Code::WrongMove };
            (
                code,
                format!("{}, and that is one step too many.", did(deed)),
                "How often must the largest disk move, and how often the smaller tower?",
            )
        }
        Flaw::Wrong(deed, need) => wrong_step(attempt, deed, need, all),
    };
    let is_alike = |other: &&Attempt| other.call.function == attempt.call.function && !other.call.function.is_empty();
    let smaller = all
        .iter()
        .filter(is_alike)
        .find(|other| other.disks == attempt.disks - 1 && other.disks > 0 && other.is_kept());
    let trusted = smaller
        .map(|other| format!("{} works for {}. ", other.call.function, count(other.disks as u64, "disk")))
        .unwrap_or_default();
    let promised = if attempt.disks > 0 {
        format!("take {} {}", tower(attempt.disks), way(Some(attempt.journey)))
    } else {
        "move no disks".to_owned()
    };
    let context = format!("{trusted}The fault is in {}, which must {promised}.", subject(attempt));
    Diagnosis { context, ..Diagnosis::new(code, place, finding, prompt) }
}

fn wrong_step(attempt: &Attempt, deed: &Deed, need: &Need, all: &[Attempt]) -> (Code, String, &'static str) {
    let finding = format!("{}, but {}.", did(deed), needed(attempt, need));
    let alike: Vec<(&Attempt, &Deed)> = all
        .iter()
        .flat_map(|other| other.deeds.iter().filter(|found| found.site == deed.site).map(move |found| (other, found)))
        .collect();
    let never_varies = |peg: fn(Move) -> Peg| {
        let is_wrong = deed.journey.is_some_and(|journey| peg(journey) != peg(need.journey));
        let starts: HashSet<Peg> = alike.iter().map(|(other, _)| other.journey.from).collect();
        is_wrong && starts.len() == 3 && alike.iter().all(|(_, other)| other.journey.map(peg) == deed.journey.map(peg))
    };
    if never_varies(|journey| journey.from) || never_varies(|journey| journey.to) {
        return (
            Code::FixedPegs,
            format!("{finding} It names the same peg in every call."),
            "The pegs change their parts from call to call. Which parameters tell you the parts?",
        );
    }
    match deed.call {
        Some(_)
            if deed.disks() != need.disks
                && attempt.delegates()
                && alike.iter().all(|(_, other)| other.disks() == deed.disks()) =>
        {
            (
                Code::FixedSize,
                format!("{finding} It asks for the same number whatever the puzzle's size."),
                "How does the script find out how many disks there are?",
            )
        }
        Some(_) if deed.disks() != need.disks => {
            let prompt = if need.disks == attempt.disks - 1 {
                "How many disks lie on top of the largest one?"
            } else {
                "How many disks does this step have to move?"
            };
            (Code::WrongSizeInCall, finding, prompt)
        }
        Some(_) => (Code::WrongPegsInCall, finding, question(attempt, need)),
        None if need.disks > 1 => (
            Code::MissingCall,
            finding,
            "One move carries one disk. Which function do you already have that can move a smaller tower?",
        ),
        None => (Code::WrongMove, finding, question(attempt, need)),
    }
}

pub fn misused(attempt: &Attempt) -> Diagnosis {
    let (made, suited) = if attempt.rules.allows(attempt.journey) { ("one move", "two") } else { ("two moves", "one") };
    let finding = format!(
        "This calls {}. A disk needs {made} to get {}, but the steps of {} are for a way that takes {suited}.",
        attempt.call,
        way(Some(attempt.journey)),
        attempt.call.function
    );
    let prompt = "Are these the pegs that you meant? If so, which function is made for a way of that length?";
    Diagnosis::new(Code::WrongPegsInCall, attempt.call.site, finding, prompt)
}

pub fn argument_order(entry: &Entry, call: &Call, meant: &Reading) -> Diagnosis {
    let name = |slot: usize| entry.function.parameters.get(slot).map_or("?", String::as_str);
    let order: Vec<&str> = entry.roles.iter().map(|role| role.name()).collect();
    let finding = format!(
        "It moves a tower from {} to {}, but the tool calls it as {}({}).",
        name(meant.from),
        name(meant.to),
        call.function,
        order.join(", ")
    );
    let prompt = "Which parameter is your goal, and which your spare peg? The tool goes by their names if they are from, to and via.";
    Diagnosis {
        context: "The recursion itself is right.".to_owned(),
        ..Diagnosis::new(Code::ArgumentOrder, Some(entry.function.place), finding, prompt)
    }
}

/// A script that makes the same several moves at every size.
pub fn fixed_moves(runs: &[Observation]) -> Option<Diagnosis> {
    let same_pegs: Vec<&Observation> = runs
        .iter()
        .filter(|seen| (seen.puzzle.from, seen.puzzle.goal) == (runs[0].puzzle.from, runs[0].puzzle.goal))
        .collect();
    let first = runs[0].trace.moves();
    let [(_, place), _, _, ..] = first[..] else { return None };
    let has_loop = runs[0]
        .trace
        .calls
        .iter()
        .flat_map(|call| &call.statements)
        .any(|statement| statement.kind == StatementKind::Loop);
    let finding =
        format!("The script makes the same {} whatever the number of disks.", count(first.len() as u64, "move"));
    let prompt = "If you could already move a tower that is one disk smaller, how would you move this one?";
    (same_pegs.len() > 2 && same_pegs.iter().all(|seen| seen.trace.moves() == first))
        .then(|| Diagnosis::new(Code::FixedSize, place.filter(|_| !has_loop), finding, prompt))
}

pub fn pegs_from_zero(run: &Run, smallest: &Observation) -> Option<Diagnosis> {
    let problem = run.outcome.problem.as_ref().filter(|problem| problem.kind == ProblemKind::UnknownPeg)?;
    let first = smallest.trace.calls.iter().find(|call| call.site.is_some())?;
    let is_given_zero = first.arguments.len() > 2 && first.arguments[1..].contains(&Value::Number(0));
    (is_given_zero && run.outcome.moves == 0 && problem.message.contains("no peg 0")).then(|| {
        let finding = format!("This calls {first}, which counts the pegs from 0.");
        Diagnosis::new(Code::WrongPegsInCall, first.site, finding, "Here peg A is number 1. Which numbers are B and C?")
    })
}

/// Every call keeps its promise, but a move names the wrong disk.
pub fn wrong_disk(run: &Run, place_of_move: Option<Place>) -> Option<Diagnosis> {
    let problem = run.outcome.problem.as_ref().filter(|problem| problem.kind == ProblemKind::WrongDisk)?;
    let finding = "The disk that this move names is not the one on top of its peg.";
    Some(Diagnosis::new(
        Code::WrongMove,
        Some(problem.place.or(place_of_move)?),
        finding,
        "Disk 1 is the smallest. Which disk does a call for n disks move itself?",
    ))
}

/// The step that seemed to be missing is there, under a `return`.
pub fn early_return(missing: Diagnosis, place: Place) -> Diagnosis {
    Diagnosis {
        place: Some(place),
        finding: "`return` ends the call here, so the lines under this one never run.".to_owned(),
        prompt: "Is the call's work done after this step?".to_owned(),
        ..missing
    }
}
