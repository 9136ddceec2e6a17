//! The size is a command-line argument.

use super::{Certainty, Launches, SizeInput, SizeSearch, answers};
use crate::code::program::launch::{Basis, Launch, SIZE, Supplied};
use crate::code::program::launcher::SizeTest;
use crate::code::program::runtime::Routine;
use crate::code::solver::{Source, TokenKind};
use anyhow::Result;

/// Words of a program that reads its command line, beside the parameters of its `main`.
const SIGNS: [&str; 7] = [
    "argv",
    "argparse",
    "click",
    "typer",
    "fire",
    "docopt",
    "parseArgs",
];
const MOST_OPTIONS_TRIED: usize = 8;
/// The size first, then with the pegs on either side, and then after arguments that are taken to be numbers.
const USUAL_LINES: [&[&str]; 7] = [
    &[SIZE],
    &[SIZE, "A", "C", "B"],
    &[SIZE, "1", "3", "2"],
    &["1", SIZE],
    &["A", "C", "B", SIZE],
    &["1", "3", SIZE],
    &["1", "3", "2", SIZE],
];

pub struct ByArgument;

impl SizeInput for ByArgument {
    fn candidates<'a>(&self, search: &'a SizeSearch) -> Result<Launches<'a>> {
        let SizeSearch {
            launcher, unaided, ..
        } = search;
        if !search.may_guess() || !reads_its_command_line(&launcher.source, &launcher.routines) {
            return Ok(Box::new(std::iter::empty()));
        }
        let guessed = |text: &&str| Supplied::new(*text, Basis::Guessed);
        let [alone, others @ ..] = USUAL_LINES.map(|line| Vec::from_iter(line.iter().map(guessed)));
        let after_option =
            move |option| vec![Supplied::new(option, Basis::Guessed), guessed(&SIZE)];
        let lines = std::iter::once(alone)
            .chain(options(&launcher.source).map(after_option))
            .chain(others);
        let answered = move |arguments| {
            let launch = Launch {
                arguments,
                ..unaided.launch.clone()
            };
            // A fault of the machine shows again when this launch is tested.
            answers::answer_questions(launcher, &launch, unaided)
                .map_or(launch, |test| test.launch().clone())
        };
        Ok(Box::new(
            lines
                .take_while(|_| !launcher.has_hit_a_limit())
                .map(answered),
        ))
    }

    fn certainty(&self, test: &SizeTest, _: &SizeSearch) -> Certainty {
        let is_alone = test.launch().arguments.len() == 1;
        if is_alone && test.size_has_an_effect() {
            Certainty::Likely
        } else {
            Certainty::Guessed
        }
    }
}

pub fn reads_its_command_line(source: &Source, routines: &[Routine]) -> bool {
    let times_named = |name: &str| {
        source
            .tokens()
            .iter()
            .filter(|token| token.word(source.text()) == name)
            .count()
    };
    let parameters = routines
        .iter()
        .filter(|routine| routine.name == "main")
        .flat_map(|main| &main.parameters);
    let arrays = parameters.filter(|parameter| parameter.declared.contains(['[', '*', '.']));
    let declared: Vec<&str> = arrays.map(|parameter| parameter.name.as_str()).collect();
    // A `main` names its arguments whether it reads them or not.
    let is_read =
        |name: &&str| times_named(name) > declared.iter().filter(|other| *other == name).count();
    declared.iter().chain(&SIGNS).any(is_read)
}

/// The texts in the source that look like `-n` or `--disks`.
fn options(source: &Source) -> impl Iterator<Item = &str> {
    let is_option = |text: &&str| {
        let name = text.trim_start_matches('-');
        name.len() < text.len() && name.starts_with(char::is_alphabetic) && !name.contains(' ')
    };
    let texts = source
        .tokens()
        .iter()
        .filter(|token| token.kind == TokenKind::Text);
    let texts = texts.map(|token| source.text()[token.span.clone()].trim_matches(['"', '\'']));
    texts.filter(is_option).take(MOST_OPTIONS_TRIED)
}
