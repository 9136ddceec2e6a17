//! What a program's question seems to ask for. That sets the order in which answers are tried, and tells
//! an answer that was asked for from a guess.

use crate::code::program::execution::{Event, Execution, last_line, printed};
use crate::code::solver::{Comments, words};
use crate::code::trace::Role;

/// A menu stands in the last lines before its prompt.
const MOST_MENU_LINES: usize = 14;
/// As in "Enter disks:", which needs no word for a number.
const WORDS_OF_A_SHORT_PROMPT: usize = 3;

const HOW_MANY: &[&str] = &["number", "many", "count", "amount", "#", "no.", "no of"];
const OF_DISKS: &[&str] = &["disks", "discs", " rings", "of disk", "of disc"];
const OF_PEGS: &[&str] = &[
    "of pegs",
    "many pegs",
    "of rods",
    "many rods",
    "of towers",
    "many towers",
];

#[derive(Clone, Debug, PartialEq)]
pub enum PromptKind {
    Size,
    NumberOfPegs,
    YesOrNo,
    /// "Press Enter".
    Pause,
    /// With what is typed for each choice.
    Menu(Vec<String>),
    Name,
    /// With the three names that it offers, as in "(left/middle/right)".
    Peg(Role, Option<[String; 3]>),
    Unknown,
}

impl PromptKind {
    /// `printed` is all that the program printed since its last answer.
    pub fn of(printed: &str) -> Self {
        let prompt = last_line(printed).to_lowercase();
        let mentions = |signs: &[&str]| signs.iter().any(|sign| prompt.contains(sign));
        let is_short = prompt.split_whitespace().count() <= WORDS_OF_A_SHORT_PROMPT;
        let asks_how_many = is_short || mentions(HOW_MANY);
        let roles = roles_named(&prompt);
        let peg_role = [Role::Via, Role::To, Role::From]
            .into_iter()
            .find(|role| roles.contains(role));
        let choices = choices(printed);
        if mentions(&["y/n", "yes", "y or n"]) {
            Self::YesOrNo
        } else if asks_how_many && mentions(OF_DISKS) {
            Self::Size
        } else if mentions(OF_PEGS) {
            Self::NumberOfPegs
        } else if choices.is_empty() && mentions(&["press", "hit enter", "continue"]) {
            Self::Pause
        } else if !choices.is_empty() && !roles.contains(&Role::Size) {
            Self::Menu(choices)
        } else if mentions(&["your name"]) {
            Self::Name
        } else if let Some(role) = peg_role {
            Self::Peg(role, offered_names(last_line(printed)))
        } else {
            Self::Unknown
        }
    }

    pub fn may_be_size(&self) -> bool {
        matches!(self, Self::Size | Self::Unknown)
    }
}

fn roles_named(prompt: &str) -> Vec<Role> {
    words(prompt, Comments::Hash)
        .into_iter()
        // These small words belong to the sentence, as in "the peg to start from".
        .filter(|word| !["to", "by", "using", "num", "number"].contains(word))
        .filter_map(Role::of_name)
        .collect()
}

/// What the program read after a question for the peg that the tower must end on.
pub fn answer_for_the_goal(execution: &Execution) -> Option<&str> {
    let mut turns = execution.events.split_inclusive(Event::is_answer);
    turns.find_map(
        |turn| match (turn.last()?, PromptKind::of(&printed(turn))) {
            (Event::Answer(answer), PromptKind::Peg(Role::To, _)) => Some(answer.as_str()),
            _ => None,
        },
    )
}

fn offered_names(prompt: &str) -> Option<[String; 3]> {
    let (inside, _) = prompt.rsplit_once(['(', '['])?.1.split_once([')', ']'])?;
    let names = inside
        .split(['/', ',', '|', ' '])
        .filter(|name| !["", "or"].contains(name));
    names
        .map(str::to_owned)
        .collect::<Vec<String>>()
        .try_into()
        .ok()
}

/// The marks of lines such as "1. Solve" and "(b) Quit", if they count from the start.
fn choices(printed: &str) -> Vec<String> {
    let mark = |line: &str| {
        let mut characters = line
            .trim_start_matches([' ', '\t', '[', '(', '|', '*'])
            .chars();
        let (mark, next) = (characters.next()?, characters.next()?);
        let ends = if mark.is_ascii_digit() {
            ".)] :-"
        } else {
            ".)]"
        };
        (mark.is_ascii_alphanumeric() && ends.contains(next)).then_some(mark)
    };
    let marks: Vec<char> = printed
        .lines()
        .rev()
        .take(MOST_MENU_LINES)
        .filter_map(mark)
        .collect();
    let counted = |all: &str| {
        Vec::from_iter(
            all.chars()
                .take_while(|one| marks.contains(one))
                .map(String::from),
        )
    };
    ["123456789", "abcdefgh", "ABCDEFGH"]
        .into_iter()
        .map(counted)
        .find(|choices| choices.len() > 1)
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_is_told_by_its_last_line() {
        let menu = |choices: &str| PromptKind::Menu(choices.chars().map(String::from).collect());
        for (printed, question) in [
            ("Welcome!\nHow many disks? ", PromptKind::Size),
            (
                "1. One at a time\n2. Never large on small\nNumber of discs: ",
                PromptKind::Size,
            ),
            (
                "Which peg are the disks on at the start? ",
                PromptKind::Peg(Role::From, None),
            ),
            (
                "Target (L, M or R): ",
                PromptKind::Peg(Role::To, Some(["L", "M", "R"].map(String::from))),
            ),
            ("Number of pegs: ", PromptKind::NumberOfPegs),
            (
                "Show the disks after each move (y/n)? ",
                PromptKind::YesOrNo,
            ),
            ("Press Enter to move the disks", PromptKind::Pause),
            ("1) Play\n2) Solve\n3) Quit\nEnter a number: ", menu("123")),
            ("(a) Recursive\n(b) Iterative\n> ", menu("ab")),
            ("Combien ? ", PromptKind::Unknown),
        ] {
            assert_eq!(PromptKind::of(printed), question, "{printed}");
        }
    }
}
