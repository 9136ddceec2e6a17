//! The size goes where the user or the teacher put `{n}`: in `--input`, or in a command.

use super::search::{Launches, SizeInput, SizeSearch, no_launches};
use crate::code::program::launch::{Basis, Supplied};
use crate::code::program::trial::{Certainty, SizeTest};
use anyhow::Result;

pub struct Stated;

impl SizeInput for Stated {
    fn candidates<'a>(&self, search: &'a SizeSearch) -> Result<Launches<'a>> {
        let (launch, execution) = (search.answered.launch(), &search.answered.first.execution);
        // A program that never reads its input has its size some other way.
        let read = if search.launcher.is_command() {
            launch.answers.len()
        } else {
            execution.answers_read()
        };
        let states_size =
            |supplied: &Supplied| supplied.basis == Basis::Stated && supplied.holds_size();
        let is_stated = launch
            .arguments
            .iter()
            .chain(launch.answers.iter().take(read))
            .any(states_size);
        if !is_stated || search.launcher.options.entry.is_some() {
            return no_launches();
        }
        Ok(Box::new(std::iter::once(launch.clone())))
    }

    fn certainty(&self, _: &SizeTest, _: &SizeSearch) -> Certainty {
        Certainty::Stated
    }
}
