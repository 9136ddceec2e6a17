//! What a tutor would say of a finding: what the step did, what was needed, and a question that leads to the fix.

use crate::check::Report;
use crate::check::diagnose::{
    Breach, Diagnosis, Done, Finding, Need, ParityCause, Promised, SpareFault,
};
use crate::check::repair::ChangeKind;
use crate::puzzle::judge::Place;
use crate::puzzle::{Move, Names};
use crate::system::words::{count, series};

const ON_TOP: &str = "How many disks lie on top of the largest one?";
const AFTER_THE_BASE_CASE: &str =
    "Once the base case has done its work, what should the function do?";

pub struct Advice {
    /// What is known to work, and so where the fault must lie.
    pub context: String,
    pub finding: String,
    /// A question that leads to the fix, or plain advice where there is nothing to discover.
    pub prompt: String,
}

impl Advice {
    pub fn of(diagnosis: &Diagnosis, report: &Report) -> Self {
        let explainer = Explainer {
            names: &report.names,
            is_confirmed: diagnosis.repair.is_some(),
        };
        let context = match &diagnosis.finding {
            Finding::BrokenPromise(promised, _)
            | Finding::WrongSpare(promised, _)
            | Finding::Mended(_, Some(promised)) => explainer.promise(promised),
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
        };
        let (finding, prompt) = explainer.finding(&diagnosis.finding);
        let named = diagnosis.place.map_or(0, |place| place.line);
        let second = diagnosis
            .repair
            .as_ref()
            .map(|repair| &repair.changes[..])
            .and_then(|changes| match changes {
                [first, second] => Some(if second.touches(named) && !first.touches(named) {
                    first.line
                } else {
                    second.line
                }),
                _ => None,
            });
        let prompt = match second {
            Some(line) if line == named => {
                format!("{prompt} There are two slips here, and it works once both are mended.")
            }
            Some(line) => {
                let [one, other] = [named, line].map(|line| report.locate(Place::line(line)));
                format!(
                    "{prompt} There are two slips, in {one} and in {other}, and it works once both are mended."
                )
            }
            None => prompt.to_owned(),
        };
        Self {
            context,
            finding,
            prompt,
        }
    }

    pub fn message(&self) -> String {
        [self.context.as_str(), &self.finding, &self.prompt]
            .join(" ")
            .trim()
            .to_owned()
    }
}

struct Explainer<'a> {
    names: &'a Names,
    is_confirmed: bool,
}

fn tower(disks: i64) -> String {
    match disks {
        ..=0 => "no disks".to_owned(),
        1 => "disk 1".to_owned(),
        _ => format!("disks 1-{disks}"),
    }
}

fn counting(sizes: &[i64]) -> String {
    sizes
        .iter()
        .map(i64::to_string)
        .collect::<Vec<String>>()
        .join(", ")
        + "..."
}

fn parity(is_even: bool) -> &'static str {
    if is_even { "even" } else { "odd" }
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

/// The kind of change that is needed, without the change itself.
fn mended(kind: ChangeKind) -> (&'static str, &'static str) {
    match kind {
        ChangeKind::Spelling => (
            "A value in this line is of the wrong kind.",
            "Is it text or a number, and which is needed?",
        ),
        ChangeKind::Quotes => (
            "This line passes text, because of the quotes, where a variable of that name is needed.",
            "A name in quotes is only its letters. Without them, it stands for what the variable holds.",
        ),
        ChangeKind::Exchange => (
            "Things in this line have changed places.",
            "What does each of them stand for, and what does its place ask for?",
        ),
        ChangeKind::Name => (
            "One name in this line is not the one that is needed.",
            "What does each of them hold at this point?",
        ),
        ChangeKind::Number => (
            "A number in this line is off.",
            "Work it out by hand for 1 and 2 disks: what should it come to?",
        ),
        ChangeKind::Test => (
            "This test does not pick the right cases.",
            "For which values does it hold, and for which should it?",
        ),
        ChangeKind::Operator => (
            "A sign or a word in this line does not do what is needed.",
            "Work the line out by hand for 2 disks: what does it come to?",
        ),
        ChangeKind::Order => (
            "This line and another in its block run in the wrong order.",
            "What must have happened before this line runs?",
        ),
        ChangeKind::Nesting => (
            "The lines here are not in the block that they belong to.",
            "When should they run, and when do they?",
        ),
        ChangeKind::EarlyReturn => (
            "`return` ends the call here, so the lines under this one never run.",
            "Is the call's work done after this step?",
        ),
        ChangeKind::Exit => (
            "After this line the call goes on to the lines below.",
            "Is there anything left for it to do?",
        ),
        ChangeKind::Return => (
            "The call does not end here in the way that it should.",
            "Is its work done at this point, and what must it hand back?",
        ),
        ChangeKind::Result => (
            "What this call hands back is lost.",
            "Where should its moves end up?",
        ),
        ChangeKind::Addition => (
            "A line is missing at this point.",
            "What has to happen here before the next step can work?",
        ),
        ChangeKind::Shortcut => (
            "This line and the next take two steps where one will do.",
            "Where does the first start, and where does the second end?",
        ),
        ChangeKind::Removal => (
            "This line does something that must not be done.",
            "What would be different without it?",
        ),
    }
}

fn question(promised: &Promised, need: &Need) -> &'static str {
    match need {
        _ if promised.delegates => {
            "Which parameter of the function that is called is the start, and which the goal?"
        }
        Need {
            is_move: true,
            journey,
            ..
        } if *journey != promised.journey => {
            "The rules forbid the straight way. Where can the largest disk go first, and what must be out of its way?"
        }
        Need { is_move: true, .. } => {
            "Once the smaller disks are out of the way, where is the largest disk, and where has this call promised to take it?"
        }
        Need { journey, .. } if journey.from == promised.journey.from => {
            "Where must the smaller disks wait while the largest one moves?"
        }
        _ => {
            "After the largest disk has moved, where are the smaller disks, and where must they go?"
        }
    }
}

impl Explainer<'_> {
    fn way(&self, journey: Option<Move>) -> String {
        journey.map_or_else(
            || "by way of a peg that does not exist".to_owned(),
            |Move { from, to }| format!("from {} to {}", self.names.peg(from), self.names.peg(to)),
        )
    }

    fn did(&self, done: &Done) -> String {
        match &done.call {
            Some((call, disks)) => {
                format!(
                    "This calls {call}, which takes {} {}",
                    tower(*disks),
                    self.way(done.journey)
                )
            }
            None => format!("This moves a disk {}", self.way(done.journey)),
        }
    }

    fn needed(&self, promised: &Promised, need: &Need) -> String {
        let disks = if need.is_move {
            format!("disk {}", promised.disks)
        } else {
            tower(need.disks)
        };
        let is_first_leg = need.is_move && need.journey.to != promised.journey.to;
        format!(
            "{disks} must {}go {}",
            if is_first_leg { "first " } else { "" },
            self.way(Some(need.journey))
        )
    }

    fn promise(&self, promised: &Promised) -> String {
        let works = |function| {
            format!(
                "{function} works for {}. ",
                count(promised.disks as u64 - 1, "disk")
            )
        };
        let task = match promised.disks {
            ..=0 => "move no disks".to_owned(),
            disks => format!("take {} {}", tower(disks), self.way(Some(promised.journey))),
        };
        let call = promised.call.as_deref().unwrap_or("the top level");
        format!(
            "{}The fault is in {call}, which must {task}.",
            promised.trusted.as_ref().map(works).unwrap_or_default()
        )
    }

    fn finding<'a>(&self, finding: &'a Finding) -> (String, &'a str) {
        match finding {
            Finding::Slip(slip) => (slip.what.clone(), &slip.advice),
            Finding::BrokenPromise(promised, breach) => self.breach(promised, breach),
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
                let way = self.way(Some(*journey));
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
                let (finding, prompt) = mended(*kind);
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

    fn breach(&self, promised: &Promised, breach: &Breach) -> (String, &'static str) {
        let needed = |need: &Need| self.needed(promised, need);
        let instead =
            |done: &Done, need: &Need| format!("{}, but {}.", self.did(done), needed(need));
        match breach {
            Breach::MovesNoDisk => (
                "After this test it makes a move, though it has no disk to move.".to_owned(),
                "What is there to do for a tower of no disks?",
            ),
            Breach::StopsEarly { moves } => {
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
            Breach::FallsThrough => (
                "This base case does the whole job, and then the lines below it run as well."
                    .to_owned(),
                AFTER_THE_BASE_CASE,
            ),
            Breach::BadSpare(done) => (
                format!(
                    "{}, but the peg it is given to park disks on is not the free one.",
                    self.did(done)
                ),
                "A call needs three different pegs. Which one is left over here?",
            ),
            Breach::TooEarly(done, need) => (
                format!(
                    "{}, which is right, but too early: first {}.",
                    self.did(done),
                    needed(need)
                ),
                "What must happen before the largest disk is free to move, and what after?",
            ),
            Breach::TooLate(done) => (
                format!(
                    "{}, which is right, but too late: the smaller disks are there already.",
                    self.did(done)
                ),
                "Which disk must reach the goal first?",
            ),
            Breach::Missing(need) => (
                format!(
                    "A step is missing{}: {}.",
                    if self.is_confirmed {
                        " at this point"
                    } else {
                        " in this function"
                    },
                    needed(need)
                ),
                match need.is_move {
                    true => "Which disk is left for this call to move itself, and where to?",
                    false => "Which function do you already have that can move a smaller tower?",
                },
            ),
            Breach::Guarded(need) => (
                format!(
                    "This test holds back a step that is needed: {}.",
                    needed(need)
                ),
                "For how many disks can that step be left out?",
            ),
            Breach::Extra(done) => (
                format!("{}, and that is one step too many.", self.did(done)),
                "How often must the largest disk move, and how often the smaller tower?",
            ),
            Breach::FixedPegs(done, need) => (
                format!(
                    "{} It names the same peg in every call.",
                    instead(done, need)
                ),
                "The pegs change their parts from call to call. Which parameters tell you the parts?",
            ),
            Breach::FixedSize(done, need) => (
                format!(
                    "{} It asks for the same number whatever the puzzle's size.",
                    instead(done, need)
                ),
                "How does it find out how many disks there are?",
            ),
            Breach::WrongSize(done, need) if need.disks == promised.disks - 1 => {
                (instead(done, need), ON_TOP)
            }
            Breach::WrongSize(done, need) => (
                instead(done, need),
                "How many disks does this step have to move?",
            ),
            Breach::WrongPegs(done, need) => (instead(done, need), question(promised, need)),
            Breach::MoveForATower(done, need) => (
                instead(done, need),
                "One move carries one disk. Which function do you already have that can move a smaller tower?",
            ),
        }
    }
}
