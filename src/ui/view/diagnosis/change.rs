//! The kind of change that is needed, without the change itself.

use crate::check::repair::ChangeKind;

pub fn explain(kind: ChangeKind) -> (&'static str, &'static str) {
    match kind {
        ChangeKind::Language => (
            "This line is not written as its language needs it to be.",
            "Check its spelling, its brackets and its quotes.",
        ),
        ChangeKind::Spelling => (
            "A value in this line is of the wrong kind.",
            "Is it text or a number, and which is needed?",
        ),
        ChangeKind::Declaration => (
            "A variable in this line is not declared in the way that it is used.",
            "Should all calls share it, or should each call have its own?",
        ),
        ChangeKind::Parameters => (
            "These parameters are not in the order in which the function is called.",
            "Compare them with the call: which value does each of them get?",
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
