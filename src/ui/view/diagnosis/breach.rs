//! The words for a call that does not do its job.

use crate::check::diagnose::{ExpectedStep, PromiseViolation, Promised, ShownStep};
use crate::puzzle::{Move, Names, Peg};
use crate::system::words::{count, series};

pub const ONE_FEWER: &str = "Each call for a smaller tower must be for exactly one disk fewer.";
pub const AFTER_THE_BASE_CASE: &str =
    "The function must stop once the base case has done its work. End that block with return.";
const THREE_STEPS: &str = "A tower takes three steps: the smaller disks go to the spare peg, the largest disk goes to the \
                           goal, and the smaller disks go on top of it.";

/// `outermost` is what to call the code that makes the first call.
pub fn promise(promised: &Promised, names: &Names, outermost: &str) -> String {
    let works = match &promised.trusted {
        Some(function) => format!(
            "{function} works for {}. ",
            count(promised.disks as u64 - 1, "disk")
        ),
        None => String::new(),
    };
    let call = promised.call.as_deref().unwrap_or(outermost);
    let Move { from, to } = promised.journey;
    let task = match promised.disks {
        ..=0 => "move no disks".to_owned(),
        disks if promised.is_straight => format!(
            "take {} {}",
            tower(disks),
            way(Some(promised.journey), names)
        ),
        disks => format!(
            "bring {} from {} to {} by way of {}, since the straight move is not allowed",
            tower(disks),
            names.peg(from),
            names.peg(to),
            names.peg(from.third(to))
        ),
    };
    let values = promised
        .pegs
        .iter()
        .map(|(peg, name)| format!("`{name}` is {}", names.peg(*peg)));
    let values = match series(values, "and") {
        none if none.is_empty() => none,
        values => format!(" In that call, {values}."),
    };
    format!("{works}It goes wrong in {call}, which must {task}.{values}")
}

/// `is_confirmed` says that a repair at the line that is named passed every case.
pub fn explain(
    promised: &Promised,
    breach: &PromiseViolation,
    is_confirmed: bool,
    names: &Names,
) -> (String, String) {
    let did = |done: &ShownStep| what_was_done(done, names);
    let needed = |need: &ExpectedStep| what_was_needed(promised, need, names);
    let instead = |done, need| format!("{}. But at this point {}.", did(done), needed(need));
    let steps = steps_of(promised);
    let (what, advice): (&str, &str) = match breach {
        PromiseViolation::MovesNoDisk => (
            "With 0 disks, this test lets the function make a move, though there is no disk to move.",
            "With 0 disks the function must do nothing. One move is the answer for 1 disk.",
        ),
        PromiseViolation::StopsEarly { moves } => {
            let made = match moves {
                0 => "before any disk is moved".to_owned(),
                moves => format!("after only {}", count(*moves as u64, "move")),
            };
            (
                &format!(
                    "With {}, this test ends the call {made}. That is too soon.",
                    count(promised.disks.max(0) as u64, "disk")
                ),
                "A call may stop at once only with 0 disks. With 1 disk it must make one move. Check the number and the \
                 comparison in the test.",
            )
        }
        PromiseViolation::FallsThrough => (
            "This base case does the whole job, but then the lines below it run as well.",
            AFTER_THE_BASE_CASE,
        ),
        PromiseViolation::BadSpare(done) => (
            &format!("{}. But its spare peg is one of those two.", did(done)),
            "A call needs three different pegs. Give it the one that is left over as its spare peg.",
        ),
        PromiseViolation::TooEarly(done, need) => (
            &format!(
                "{}. That step is right, but it comes too early: first {}.",
                did(done),
                needed(need)
            ),
            &format!("{steps} Put your lines in that order."),
        ),
        PromiseViolation::TooLate(done) => (
            &format!(
                "{}. That step is right, but it comes too late: the smaller disks are there already.",
                did(done)
            ),
            &format!("{steps} Put your lines in that order."),
        ),
        PromiseViolation::Missing(need) => {
            let place = if is_confirmed {
                "at this point"
            } else {
                "from this part of the program"
            };
            let kind = if need.is_move {
                "makes that one move"
            } else {
                "calls your function for the smaller tower"
            };
            (
                &format!("A step is missing {place}: {}.", needed(need)),
                &format!("{steps} Add a line that {kind}."),
            )
        }
        PromiseViolation::Guarded(need) => (
            &format!(
                "With {}, this test skips a step that is needed: {}.",
                count(promised.disks.max(0) as u64, "disk"),
                needed(need)
            ),
            "Change the test, so that the step is skipped only when it has no disk to move.",
        ),
        PromiseViolation::Extra(done) => (
            &format!("{}. That is one step too many.", did(done)),
            &format!("{steps} Take out what is not one of those."),
        ),
        PromiseViolation::FixedPegs(done, need) => (
            &format!(
                "{} This line uses the same peg in every call.",
                instead(done, need)
            ),
            "The start, the goal and the spare peg change from call to call. Use your parameters, and no fixed peg.",
        ),
        PromiseViolation::FixedSize(done, need) => (
            &format!(
                "{} This line asks for the same number of disks, whatever the size of the puzzle.",
                instead(done, need)
            ),
            "Pass on the number of disks that you were given, in place of a fixed number.",
        ),
        PromiseViolation::WrongSize(done, need) if need.disks == promised.disks - 1 => {
            (&instead(done, need), ONE_FEWER)
        }
        PromiseViolation::WrongSize(done, need) => (
            &instead(done, need),
            "Check the number of disks in this call.",
        ),
        PromiseViolation::WrongPegs(done, need) => {
            (&instead(done, need), advice_on_pegs(promised, done, need))
        }
        PromiseViolation::MoveForATower(done, need) => (
            &instead(done, need),
            "One move carries only one disk. To move a smaller tower, let your function call itself.",
        ),
    };
    (what.to_owned(), advice.to_owned())
}

fn steps_of(promised: &Promised) -> &'static str {
    if promised.is_straight {
        THREE_STEPS
    } else {
        "Here the largest disk needs two moves. Before each, the smaller disks must be out of its way, and at the end they \
         go on top of it."
    }
}

fn advice_on_pegs(promised: &Promised, done: &ShownStep, need: &ExpectedStep) -> &'static str {
    if done.journey.is_none() {
        "Check each peg in this line: its spelling, and whether it needs quotes. A parameter has none."
    } else if promised.delegates {
        "Compare this call with the first line of the function, place by place. Which parameter is its start, and which its goal?"
    } else if need.is_move && need.journey != promised.journey {
        "The largest disk cannot go straight to its goal here. Move it one allowed step at a time."
    } else if need.is_move {
        "The largest disk goes straight from this call's start to its goal. Use the two parameters that hold those pegs."
    } else if !promised.is_straight {
        "The smaller disks must wait on the peg that the next move of the largest disk does not use. Check the pegs in this call."
    } else if need.journey.from == promised.journey.from {
        "The smaller disks must first go to the spare peg, out of the way of the largest. Change the pegs in this call to send them there."
    } else {
        "The smaller disks are waiting on the spare peg, and must now go to the goal. Change the pegs in this call to say that."
    }
}

fn what_was_done(done: &ShownStep, names: &Names) -> String {
    let way = way(done.journey, names);
    match &done.call {
        Some((call, disks)) => format!(
            "This line calls {call}, which takes {} {way}",
            tower(*disks)
        ),
        None => format!("This line moves a disk {way}"),
    }
}

fn what_was_needed(promised: &Promised, need: &ExpectedStep, names: &Names) -> String {
    let peg = |peg: Peg| match promised.pegs.iter().find(|(own, _)| *own == peg) {
        Some((_, parameter)) => format!("{} (`{parameter}`)", names.peg(peg)),
        None => names.peg(peg),
    };
    let way = format!(
        "from {} to {}",
        peg(need.journey.from),
        peg(need.journey.to)
    );
    if need.is_move {
        format!("disk {} must go {way}", promised.disks)
    } else if need.disks <= 0 {
        format!("the smaller tower, which here has no disks, must go {way}")
    } else {
        format!("{} must be brought {way}", tower(need.disks))
    }
}

pub fn way(journey: Option<Move>, names: &Names) -> String {
    match journey {
        Some(Move { from, to }) => format!("from {} to {}", names.peg(from), names.peg(to)),
        None => "from or to a peg that does not exist".to_owned(),
    }
}

fn tower(disks: i64) -> String {
    match disks {
        ..=0 => "no disks".to_owned(),
        1 => "disk 1".to_owned(),
        2 => "disks 1 and 2".to_owned(),
        _ => format!("disks 1 to {disks}"),
    }
}
