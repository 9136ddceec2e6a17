//! The words for each kind of finding.

use super::breach::{self, AFTER_THE_BASE_CASE, ON_TOP};
use super::change;
use crate::check::diagnose::{Diagnosis, Finding, ParityCause, SpareFault};
use crate::puzzle::Names;
use crate::system::words::{count, series};

pub fn context(finding: &Finding, names: &Names, outermost: &str) -> String {
    match finding {
        Finding::BrokenPromise(promised, _)
        | Finding::WrongSpare(promised, _)
        | Finding::Mended(_, Some(promised)) => breach::promise(promised, names, outermost),
        Finding::Parity {
            only_misses_its_goal: true,
            ..
        } => "The moves are legal, but odd and even numbers of disks end on different pegs."
            .to_owned(),
        Finding::Parity {
            is_wrong_when_even, ..
        } => {
            let (right, wrong) = (parity(!is_wrong_when_even), parity(*is_wrong_when_even));
            format!("It works for an {right} number of disks, and fails for an {wrong} number.")
        }
        Finding::ArgumentOrder { .. } => "The recursion itself is right.".to_owned(),
        _ => String::new(),
    }
}

pub fn explain<'a>(diagnosis: &'a Diagnosis, names: &Names) -> (String, &'a str) {
    match &diagnosis.finding {
        Finding::Slip(slip) => (slip.what.clone(), &slip.advice),
        Finding::BrokenPromise(promised, breach) => breach::explain(promised, breach, diagnosis.repair.is_some(), names),
        Finding::WrongSpare(_, SpareFault::Miscalculated { name, value, own_pegs: [from, to] }) => (
            format!(
                "The spare peg is worked out here. {name} comes to {value}, which is not the peg that is left over beside {from} and {to}."
            ),
            "Work this line out by hand for each pair of pegs. It must always give the third one.",
        ),
        Finding::WrongSpare(_, SpareFault::Overwritten { variable, value }) => (
            format!(
                "This line puts the spare peg in {variable}, but all calls share that one variable. The first inner call changes it, so the second is handed {value}."
            ),
            "Declare the variable inside the function, so that each call has its own.",
        ),
        Finding::TasksInRunningOrder => (
            "This pushes the step that must happen first. But a stack hands back first what was pushed last, so the steps run backwards.".to_owned(),
            "Push the three steps in the opposite order.",
        ),
        Finding::QuotedName { text, variable } => (
            format!(
                "This call passes the text \"{text}\", because of the quotes. The function then uses it as a list of disks, and a text cannot hold disks. Without quotes, {variable} is your variable."
            ),
            "Pass the lists themselves.",
        ),
        Finding::TaskKeepsItsPegs { pegs } => (
            format!(
                "This pushes a smaller tower with {} in the same order as in the task that it is part of, so it goes to the same peg.",
                series(pegs.iter().cloned(), "and")
            ),
            "The smaller tower goes to the spare peg before the largest disk moves, and from there to the goal after it. Which of the two is this?",
        ),
        Finding::Parity { is_wrong_when_even, cause, .. } => about_parity(*cause, *is_wrong_when_even),
        Finding::Misused { call, function, journey, is_straight } => {
            let (made, suited) = if *is_straight { ("one move", "two") } else { ("two moves", "one") };
            let way = breach::way(Some(*journey), names);
            (
                format!(
                    "This calls {call}. A disk needs {made} to get {way}, but the steps of {function} are for a way that takes {suited}."
                ),
                "Are these the pegs that you meant? If so, which function is made for a way of that length?",
            )
        }
        Finding::ArgumentOrder { function, from, to, order } => {
            let order = order.iter().map(|role| role.name()).collect::<Vec<&str>>().join(", ");
            (
                format!("It moves a tower from {from} to {to}, but the tool calls it as {function}({order})."),
                "Which parameter is your goal, and which your spare peg? The tool goes by their names if they are from, to and via.",
            )
        }
        Finding::PegAsSize { call } => (
            format!("This calls {call}, with a peg where the number of disks belongs."),
            "In which order does the function take its parameters?",
        ),
        Finding::CountsDownAPeg { call } => (
            format!("The tool calls {call}, with the number of disks first, but the function counts down a peg."),
            "Which parameter is your number of disks? Name it n.",
        ),
        Finding::SameMovesAtEverySize { moves } => (
            format!("It makes the same {} whatever the number of disks.", count(*moves as u64, "move")),
            "If you could already move a tower that is one disk smaller, how would you move this one?",
        ),
        Finding::PegsFromZero { call } => (
            format!("This calls {call}, which counts the pegs from 0."),
            "Here peg A is number 1. Which numbers are B and C?",
        ),
        Finding::OnlySize { disks } => (
            format!("The program is tied to {}.", count(*disks, "disk")),
            "Could it work its moves out from one number, so that changing that number is all it takes?",
        ),
        Finding::Mended(kind, _) => {
            let (finding, prompt) = change::explain(*kind);
            (format!("{finding} The solver passes once that is mended."), prompt)
        }
        Finding::Detour => (
            "The first wasted move comes from here.".to_owned(),
            "Which disks are already where they are needed at this point?",
        ),
        Finding::WrongDisk => (
            "The disk that this move names is not the one on top of its peg.".to_owned(),
            "Disk 1 is the smallest. Which disk does a call for n disks move itself?",
        ),
        Finding::MissingReturn { call } => (
            format!("{call} ends here and hands back nothing, but its caller needs a result."),
            "What should this call return?",
        ),
        Finding::MoveForNoDisk { call } => (
            format!(
                "This test lets {call} make a move, though it has no disk to move, and it does not stop the call for one disk."
            ),
            "For which number of disks is one move the whole answer?",
        ),
        Finding::NoProgress { caller, callee } => {
            (format!("Here {caller} calls {callee}, which is no smaller, so the calls never end."), ON_TOP)
        }
        Finding::SkipsASize { caller, callee } => {
            (format!("Here {caller} calls {callee}: it leaves out a size, and jumps past the base case."), ON_TOP)
        }
        Finding::PassesItsBaseCase { call } => (
            format!(
                "{call} comes to this base case, and then goes on to the lines below it and calls itself again."
            ),
            AFTER_THE_BASE_CASE,
        ),
        Finding::NeverStopped { sizes } => (
            format!("The number of disks goes {} and this test never stops the calls.", counting(sizes)),
            "For which number of disks is there nothing left to do?",
        ),
        Finding::NoBaseCase { function, sizes } => (
            format!(
                "{function} calls itself before it tests anything, so the number of disks goes {} without end.",
                counting(sizes)
            ),
            "Which tower is so small that moving it needs no further call?",
        ),
    }
}

fn about_parity(cause: ParityCause, is_wrong_when_even: bool) -> (String, &'static str) {
    let wrong = parity(is_wrong_when_even);
    match cause {
        ParityCause::OwnLines => (
            format!("The lines that start here run only for an {wrong} number."),
            "Print the variables that they set, before and after them. Does each end up with the value that you meant?",
        ),
        ParityCause::Choice => (
            "This line is the only one that tells odd from even.".to_owned(),
            "Work it out by hand for 2 disks and for 3. Where must the smallest disk go first in each case?",
        ),
        ParityCause::OneOrder => (
            "This line takes the pegs in the same order for every number of disks.".to_owned(),
            "With 3 disks the first move goes to the goal, and with 2 it goes to the spare peg. Let the order depend on whether the number is even.",
        ),
    }
}

fn parity(is_even: bool) -> &'static str {
    if is_even { "even" } else { "odd" }
}

/// As in `3, 2, 1...`.
fn counting(sizes: &[i64]) -> String {
    let sizes: Vec<String> = sizes.iter().map(i64::to_string).collect();
    sizes.join(", ") + "..."
}
