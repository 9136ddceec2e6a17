//! The size is a command-line argument.

use super::dialogue::answer_questions;
use super::search::{Launches, SizeInput, SizeSearch, no_launches};
use crate::code::program::command_line::{option_names, reads_its_command_line};
use crate::code::program::launch::{Basis, Launch, Supplied};
use crate::code::program::trial::{Certainty, SizeTest};
use crate::code::solver::SIZE;
use anyhow::Result;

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
            return no_launches();
        }
        let guessed = |text: &&str| Supplied::new(*text, Basis::Guessed);
        let [alone, others @ ..] = USUAL_LINES.map(|line| Vec::from_iter(line.iter().map(guessed)));
        let after_option =
            move |option| vec![Supplied::new(option, Basis::Guessed), guessed(&SIZE)];
        let lines = std::iter::once(alone)
            .chain(option_names(&launcher.source).map(after_option))
            .chain(others);
        let answered = move |arguments| {
            let launch = Launch {
                arguments,
                ..unaided.launch.clone()
            };
            // A fault of the machine shows again when this launch is tested.
            answer_questions(launcher, &launch, unaided)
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
