//! The size is the answer to one of the program's questions.

use super::dialogue::is_likely;
use super::search::{Launches, SizeInput, SizeSearch, no_launches};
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
        if !guesses_size || search.launcher.options.entry.is_some() {
            return no_launches();
        }
        Ok(Box::new(std::iter::once(launch.clone())))
    }

    fn certainty(&self, test: &SizeTest, _: &SizeSearch) -> Certainty {
        if is_likely(test) {
            Certainty::Likely
        } else {
            Certainty::Guessed
        }
    }
}
