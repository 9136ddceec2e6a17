//! How a program is given its size. Each way is a `SizeInput` in a file of its own, and `WAYS` lists them.
//!
//! Start at `find_size_input`. A way is accepted when two new sizes go in, and the same two come back.

mod answers;
mod arguments;
mod dialogue;
mod function;
mod literal;
mod occurrences;
mod question;
mod replies;
mod search;
mod signature;
mod stated;
#[cfg(test)]
mod tests;

pub use literal::literals_for_size;
pub use question::answer_for_the_goal;

use super::budget::budget_for;
use super::launch::Launch;
use super::launcher::Launcher;
use super::trial::{Certainty, SizeTest, Sizing};
use crate::code::solver::TestRun;
use crate::puzzle::Sizes;
use anyhow::Result;
use search::{SizeInput, SizeSearch, better};
use std::rc::Rc;

/// In the order in which they are tried. What a program offers its user comes before any change to it.
const WAYS: [&dyn SizeInput; 5] = [
    &stated::Stated,
    &answers::ByAnswer,
    &arguments::ByArgument,
    &literal::ByLiteral,
    &function::ByCall,
];

/// `stated` is what the user or the teacher said that the program must be given.
pub fn find_size_input(launcher: &Launcher, stated: &Launch) -> Result<Sizing> {
    let search = SizeSearch::new(launcher, stated)?;
    let mut closest: Option<Sizing> = None;
    for way in WAYS {
        let Some(sizing) = search.best_of(way)? else {
            continue;
        };

        if sizing.is_right() || sizing.must_not_be_passed_over(launcher) {
            return Ok(sizing);
        }
        if sizing.tells_more_than_as_written() {
            closest = Some(better(closest, sizing));
        }
    }
    let as_written = SizeTest::of_one_run(Rc::clone(&search.as_written));
    Ok(closest.unwrap_or(search.sizing(as_written, Certainty::Guessed)))
}

/// Nothing is searched for. One trial shows where the moves are, and how they are written.
pub fn as_the_teacher_says(launcher: &Launcher, base: &Launch, run: &TestRun) -> Result<Sizing> {
    let options = &launcher.options;
    let largest = options.puzzle.sizes().unwrap_or(Sizes::DEFAULT).largest;
    let disks = launcher.telling_size().min(largest);
    let puzzle = match options.puzzle.puzzle(disks) {
        Ok(puzzle) if options.can_be_run_with(disks) && launcher.placed_size().is_none() => puzzle,
        _ => options.first_case,
    };
    let launch = base.with_test_run(run.filled(&puzzle, &options.labels), &options.calls);
    // With the budget of a case, this run serves for that case too.
    let budget = budget_for(&puzzle);
    let trial = Rc::new(launcher.trial_within(budget, &launch, Some(puzzle.disks()), None)?);
    Ok(Sizing {
        test: SizeTest::of_one_run(Rc::clone(&trial)),
        certainty: Certainty::Stated,
        as_written: trial,
    })
}
