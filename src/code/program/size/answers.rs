//! The size is the answer to one of the program's questions.

use super::dialogue::is_likely;
use super::search::{Launches, SizeInput, SizeSearch};
use crate::code::program::launch::Basis;
use crate::code::program::trial::{Certainty, SizeTest};
use anyhow::Result;

pub struct ByAnswer;

impl SizeInput for ByAnswer {
    fn candidates<'a>(&self, search: &'a SizeSearch) -> Result<Launches<'a>> {
        let launch = search.answered.launch();
        let guesses_size = launch
            .answers
            .iter()
            .any(|answer| answer.holds_size() && answer.basis != Basis::Stated);
        Ok(Box::new(
            (guesses_size && search.launcher.options.entry.is_none())
                .then(|| launch.clone())
                .into_iter(),
        ))
    }

    fn certainty(&self, test: &SizeTest, _: &SizeSearch) -> Certainty {
        if is_likely(test) {
            Certainty::Likely
        } else {
            Certainty::Guessed
        }
    }
}
