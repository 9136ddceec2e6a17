//! The words for each kind of finding.

use super::breach::{self, AFTER_THE_BASE_CASE, ONE_FEWER};
use super::change;
use crate::check::diagnose::{Diagnosis, Finding, ParityCause, SpareFault};
use crate::check::repair::SourceChange;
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

pub fn explain(diagnosis: &Diagnosis, names: &Names) -> (String, String) {
    let (what, advice): (&str, &str) = match &diagnosis.finding {
        Finding::Slip(slip) => (&slip.what, &slip.advice),
        Finding::BrokenPromise(promised, breach) => {
            return breach::explain(promised, breach, diagnosis.repair.is_some(), names);
        }
        Finding::WrongSpare(
            _,
            SpareFault::Miscalculated {
                name,
                value,
                own_pegs: [from, to],
            },
        ) => (
            &format!(
                "This line works out the spare peg. With the pegs {from} and {to}, `{name}` comes to {value}, which is not the third peg."
            ),
            "Work the line out by hand for each pair of pegs. It must always give the one that is left over.",
        ),
        Finding::WrongSpare(_, SpareFault::Overwritten { variable, value }) => (
            &format!(
                "This line puts the spare peg in `{variable}`, but all calls share that one variable. The first inner call changes it, so the second is given {value}."
            ),
            "Declare the variable inside the function, so that each call has its own.",
        ),
        Finding::TasksInRunningOrder => (
            "This line pushes the step that must happen first. But a stack gives back first what was pushed last, so the steps run backwards.",
            "Push the three steps in the opposite order.",
        ),
        Finding::QuotedName { text, variable } => (
            &format!(
                "This call passes the text \"{text}\", because of the quotes. The function then uses it as a list of disks, and a text cannot hold disks. Without quotes, {variable} is your variable."
            ),
            "Pass the lists themselves.",
        ),
        Finding::TaskKeepsItsPegs { pegs } => (
            &format!(
                "This line pushes a smaller tower with {} in the same order as for the whole tower, so it goes to the same peg.",
                series(pegs.iter().cloned(), "and")
            ),
            "The smaller tower goes to the spare peg before the largest disk moves, and from there to the goal after it. Change the order of the pegs to say that.",
        ),
        Finding::Parity {
            is_wrong_when_even,
            cause,
            ..
        } => return about_parity(*cause, *is_wrong_when_even),
        Finding::Misused {
            call,
            function,
            journey,
            is_straight,
        } => {
            let (made, suited) = if *is_straight {
                ("one move", "two")
            } else {
                ("two moves", "one")
            };
            let way = breach::way(Some(*journey), names);
            (
                &format!(
                    "This line calls {call}. A disk needs {made} to get {way}, but the steps of {function} are for a way that takes {suited}."
                ),
                "Check the pegs in this call. If they are right, call the function that is made for a way of that length.",
            )
        }
        Finding::ArgumentOrder {
            function,
            from,
            to,
            order,
        } => {
            let order = order
                .iter()
                .map(|role| role.name())
                .collect::<Vec<&str>>()
                .join(", ");
            (
                &format!(
                    "Your function moves a tower from `{from}` to `{to}`, but the checker calls it as {function}({order})."
                ),
                "Put the parameters in that order. Or name them from, to and via, and the checker goes by the names.",
            )
        }
        Finding::PegAsSize { call } => (
            &format!("This line calls {call}, with a peg where the number of disks belongs."),
            "Give the values in the same order as the parameters in the first line of the function.",
        ),
        Finding::CountsDownAPeg { call } => (
            &format!(
                "The checker calls {call}, with the number of disks first. But your function takes 1 away from another parameter, which holds a peg."
            ),
            "Make the number of disks the first parameter, or name it n.",
        ),
        Finding::SameMovesAtEverySize { moves } => (
            &format!(
                "The program makes the same {}, whatever the number of disks.",
                count(*moves as u64, "move")
            ),
            "Write a function for any number n. It calls itself to move n - 1 disks out of the way, moves the largest disk, and calls itself again to put the others on top.",
        ),
        Finding::PegsFromZero { call } => (
            &format!("This line calls {call}, which counts the pegs from 0."),
            "Here the pegs A, B and C are the numbers 1, 2 and 3.",
        ),
        Finding::OnlySize { disks } => (
            &format!("The program works only for {}.", count(*disks, "disk")),
            "Keep the number of disks in one variable, and work out all the moves from that.",
        ),
        Finding::Mended(kind, _) => {
            return change::explain(&SourceChange::new(*kind, 0, 0, []), None);
        }
        Finding::Detour => (
            "This line makes the first move that is not needed.",
            "Look at the board. A disk that is already where it is needed can stay there.",
        ),
        Finding::WrongDisk => (
            "This line moves between the right pegs, but gives the wrong number for the disk.",
            "Disk 1 is the smallest. A call for n disks moves disk n itself, and leaves the others to its inner calls.",
        ),
        Finding::MissingReturn { call } => (
            &format!(
                "{call} ends here without returning a value, but the line that called it needs one."
            ),
            "Return the same kind of value here as the function does elsewhere. For no disks, that may be 0 or an empty list.",
        ),
        Finding::MoveForNoDisk { call } => (
            &format!(
                "This test lets {call} make a move, though it has no disk to move. And it does not stop the call for 1 disk."
            ),
            "One move is the whole answer for 1 disk, and not for 0. Check the number in the test.",
        ),
        Finding::NoProgress { caller, callee } => (
            &format!(
                "In this line {caller} calls {callee}. The number of disks does not go down, so the calls never end."
            ),
            ONE_FEWER,
        ),
        Finding::SkipsASize { caller, callee } => (
            &format!(
                "In this line {caller} calls {callee}. The number of disks goes down by more than 1, and jumps past your base case."
            ),
            ONE_FEWER,
        ),
        Finding::PassesItsBaseCase { call } => (
            &format!(
                "{call} comes to this base case, but then goes on to the lines below it and calls itself again."
            ),
            AFTER_THE_BASE_CASE,
        ),
        Finding::NeverStopped { sizes } => (
            &format!(
                "The number of disks goes {} and this test never stops the calls.",
                counting(sizes)
            ),
            "With 0 disks there is nothing to do, and with 1 disk there is one move. Make the test catch one of those, and stop there.",
        ),
        Finding::NoBaseCase { function, sizes } => (
            &format!(
                "{function} calls itself before it tests anything, so the number of disks goes {} without end.",
                counting(sizes)
            ),
            "It needs a base case: start the function with a test that returns at once if there are 0 disks.",
        ),
    };
    (what.to_owned(), advice.to_owned())
}

fn about_parity(cause: ParityCause, is_wrong_when_even: bool) -> (String, String) {
    let wrong = parity(is_wrong_when_even);
    let (what, advice): (&str, &str) = match cause {
        ParityCause::OwnLines => (
            &format!("The lines that start here run only for an {wrong} number of disks."),
            "Print the variables that they set, before and after them. Does each end up with the value that you meant?",
        ),
        ParityCause::Choice => (
            "This line is the only one that tells an odd number of disks from an even one.",
            "With 3 disks the first move goes to the goal, and with 2 it goes to the spare peg. Work the line out by hand for both.",
        ),
        ParityCause::OneOrder => (
            "This line takes the pegs in the same order for every number of disks.",
            "With 3 disks the first move goes to the goal, and with 2 it goes to the spare peg. Let the order depend on whether the number is even.",
        ),
    };
    (what.to_owned(), advice.to_owned())
}

fn parity(is_even: bool) -> &'static str {
    if is_even { "even" } else { "odd" }
}

/// As in `3, 2, 1...`.
fn counting(sizes: &[i64]) -> String {
    let sizes: Vec<String> = sizes.iter().map(i64::to_string).collect();
    sizes.join(", ") + "..."
}
