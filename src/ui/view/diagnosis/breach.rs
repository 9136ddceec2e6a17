//! The words for a call that does not do what it promised.

use crate::check::diagnose::{ExpectedStep, PromiseViolation, Promised, ShownStep};
use crate::puzzle::{Move, Names};
use crate::system::words::count;

pub const ON_TOP: &str = "How many disks lie on top of the largest one?";
pub const AFTER_THE_BASE_CASE: &str =
    "Once the base case has done its work, what should the function do?";

/// `outermost` is what to call the code that makes the first call.
pub fn promise(promised: &Promised, names: &Names, outermost: &str) -> String {
    let works = match &promised.trusted {
        Some(function) => {
            let smaller = count(promised.disks as u64 - 1, "disk");
            format!("{function} works for {smaller}. ")
        }
        None => String::new(),
    };
    let call = promised.call.as_deref().unwrap_or(outermost);
    let task = match promised.disks {
        ..=0 => "move no disks".to_owned(),
        disks => format!(
            "take {} {}",
            tower(disks),
            way(Some(promised.journey), names)
        ),
    };
    format!("{works}The fault is in {call}, which must {task}.")
}

/// `is_confirmed` says that a repair at the line that is named passed every case.
pub fn explain(
    promised: &Promised,
    breach: &PromiseViolation,
    is_confirmed: bool,
    names: &Names,
) -> (String, &'static str) {
    let did = |done: &ShownStep| what_was_done(done, names);
    let needed = |need: &ExpectedStep| what_was_needed(promised, need, names);
    let instead =
        |done: &ShownStep, need: &ExpectedStep| format!("{}, but {}.", did(done), needed(need));
    match breach {
        PromiseViolation::MovesNoDisk => (
            "After this test it makes a move, though it has no disk to move.".to_owned(),
            "What is there to do for a tower of no disks?",
        ),
        PromiseViolation::StopsEarly { moves } => {
            let moves = if *moves == 0 {
                "no move".to_owned()
            } else {
                count(*moves as u64, "move")
            };
            (
                format!("After this test it stops, having made {moves}."),
                "For how many disks is that enough? Does the test say so?",
            )
        }
        PromiseViolation::FallsThrough => (
            "This base case does the whole job, and then the lines below it run as well."
                .to_owned(),
            AFTER_THE_BASE_CASE,
        ),
        PromiseViolation::BadSpare(done) => (
            format!(
                "{}, but the peg it is given to park disks on is not the free one.",
                did(done)
            ),
            "A call needs three different pegs. Which one is left over here?",
        ),
        PromiseViolation::TooEarly(done, need) => (
            format!(
                "{}, which is right, but too early: first {}.",
                did(done),
                needed(need)
            ),
            "What must happen before the largest disk is free to move, and what after?",
        ),
        PromiseViolation::TooLate(done) => (
            format!(
                "{}, which is right, but too late: the smaller disks are there already.",
                did(done)
            ),
            "Which disk must reach the goal first?",
        ),
        PromiseViolation::Missing(need) => {
            let place = if is_confirmed {
                "at this point"
            } else {
                "in this function"
            };
            let prompt = if need.is_move {
                "Which disk is left for this call to move itself, and where to?"
            } else {
                "Which function do you already have that can move a smaller tower?"
            };
            (
                format!("A step is missing {place}: {}.", needed(need)),
                prompt,
            )
        }
        PromiseViolation::Guarded(need) => (
            format!(
                "This test holds back a step that is needed: {}.",
                needed(need)
            ),
            "For how many disks can that step be left out?",
        ),
        PromiseViolation::Extra(done) => (
            format!("{}, and that is one step too many.", did(done)),
            "How often must the largest disk move, and how often the smaller tower?",
        ),
        PromiseViolation::FixedPegs(done, need) => (
            format!(
                "{} It names the same peg in every call.",
                instead(done, need)
            ),
            "The pegs change their parts from call to call. Which parameters tell you the parts?",
        ),
        PromiseViolation::FixedSize(done, need) => (
            format!(
                "{} It asks for the same number whatever the puzzle's size.",
                instead(done, need)
            ),
            "How does it find out how many disks there are?",
        ),
        PromiseViolation::WrongSize(done, need) if need.disks == promised.disks - 1 => {
            (instead(done, need), ON_TOP)
        }
        PromiseViolation::WrongSize(done, need) => (
            instead(done, need),
            "How many disks does this step have to move?",
        ),
        PromiseViolation::WrongPegs(done, need) => {
            (instead(done, need), question_on_pegs(promised, need))
        }
        PromiseViolation::MoveForATower(done, need) => (
            instead(done, need),
            "One move carries one disk. Which function do you already have that can move a smaller tower?",
        ),
    }
}

fn question_on_pegs(promised: &Promised, need: &ExpectedStep) -> &'static str {
    if promised.delegates {
        "Which parameter of the function that is called is the start, and which the goal?"
    } else if need.is_move && need.journey != promised.journey {
        "The rules forbid the straight way. Where can the largest disk go first, and what must be out of its way?"
    } else if need.is_move {
        "Once the smaller disks are out of the way, where is the largest disk, and where has this call promised to take it?"
    } else if need.journey.from == promised.journey.from {
        "Where must the smaller disks wait while the largest one moves?"
    } else {
        "After the largest disk has moved, where are the smaller disks, and where must they go?"
    }
}

fn what_was_done(done: &ShownStep, names: &Names) -> String {
    let way = way(done.journey, names);
    match &done.call {
        Some((call, disks)) => format!("This calls {call}, which takes {} {way}", tower(*disks)),
        None => format!("This moves a disk {way}"),
    }
}

fn what_was_needed(promised: &Promised, need: &ExpectedStep, names: &Names) -> String {
    let way = way(Some(need.journey), names);
    if !need.is_move {
        format!("{} must go {way}", tower(need.disks))
    } else if need.journey.to == promised.journey.to {
        format!("disk {} must go {way}", promised.disks)
    } else {
        format!("disk {} must first go {way}", promised.disks)
    }
}

pub fn way(journey: Option<Move>, names: &Names) -> String {
    match journey {
        Some(Move { from, to }) => format!("from {} to {}", names.peg(from), names.peg(to)),
        None => "by way of a peg that does not exist".to_owned(),
    }
}

fn tower(disks: i64) -> String {
    match disks {
        ..=0 => "no disks".to_owned(),
        1 => "disk 1".to_owned(),
        _ => format!("disks 1-{disks}"),
    }
}
