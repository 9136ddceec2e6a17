//! How a program is given its size. Each way is a `SizeInput` in a file of its own, and `WAYS` lists them.
//!
//! A way is accepted when two new sizes go in, and the same two come back.

mod answers;
mod arguments;
mod function;
mod literal;
mod question;
mod signature;
mod stated;
#[cfg(test)]
mod tests;

pub use arguments::reads_its_command_line;
pub use function::FunctionCall;
pub use literal::SizeLiteral;
pub use question::answer_for_the_goal;

use super::blame;
use super::launch::Launch;
use super::launcher::{Launcher, SizeTest, TrialRun};
use anyhow::Result;
use std::rc::Rc;

/// In the order in which they are tried. What a program offers its user comes before any change to it.
const WAYS: [&dyn SizeInput; 5] = [
    &stated::Stated,
    &answers::ByAnswer,
    &arguments::ByArgument,
    &literal::ByLiteral,
    &function::ByCall,
];
/// What a stated `{n}` stands for in the very first run.
const FIRST_SIZE: u8 = 3;

trait SizeInput {
    /// The launches of this kind that are worth a trial, the likeliest first.
    fn candidates<'a>(&self, search: &'a SizeSearch) -> Result<Launches<'a>>;

    /// How sure it is that this launch gives the size, from anything but the size's coming back.
    fn certainty(&self, test: &SizeTest, search: &SizeSearch) -> Certainty;
}

type Launches<'a> = Box<dyn Iterator<Item = Launch> + 'a>;

/// How sure the tool is that what it supplies is the program's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Guessed,
    /// The program calls it the size, or does more work for more of it, but solves some other size.
    Likely,
    /// The sizes that went in came back.
    Confirmed,
    /// The user or the teacher said so.
    Stated,
}

/// How a program is run for each case.
#[derive(Clone)]
pub struct Sizing {
    /// Its launch gives no size if no way was found.
    pub test: SizeTest,
    pub certainty: Certainty,
    /// The program with nothing changed, and with only such answers as get it past its questions.
    pub as_written: Rc<TrialRun>,
}

/// What is known of a program before any way is tried.
struct SizeSearch<'a> {
    launcher: &'a Launcher,
    /// With nothing but what the user stated.
    unaided: Rc<TrialRun>,
    /// With the best answers to its questions, which may include the size.
    answered: SizeTest,
    as_written: Rc<TrialRun>,
}

/// `stated` is what the user or the teacher said that the program must be given.
pub fn find_size_input(launcher: &Launcher, stated: &Launch) -> Result<Sizing> {
    let search = SizeSearch::new(launcher, stated)?;
    let mut closest: Option<Sizing> = None;
    for way in WAYS {
        let Some(sizing) = search.best_of(way)? else {
            continue;
        };
        // Another way would only pass over the part of the program that is wrong, or cannot be read.
        if sizing.is_right()
            || blame::is_proven_wrong(launcher, &sizing)
            || sizing.is_the_programs_own_way(launcher)
        {
            return Ok(sizing);
        }
        if sizing.tells_more_than_as_written() {
            closest = Some(better(closest, sizing));
        }
    }
    let as_written = SizeTest {
        first: Rc::clone(&search.as_written),
        second: None,
    };
    Ok(closest.unwrap_or(search.sizing(as_written, Certainty::Guessed)))
}

impl<'a> SizeSearch<'a> {
    fn new(launcher: &'a Launcher, stated: &Launch) -> Result<Self> {
        let first = stated.with_fixed_size(launcher.placed_size().unwrap_or(FIRST_SIZE));
        let unaided = Rc::new(launcher.trial(&first, None, None)?);
        let answered = match launcher.has_hit_a_limit() {
            true => SizeTest {
                first: Rc::clone(&unaided),
                second: None,
            },
            false => answers::answer_questions(launcher, stated, &unaided)?,
        };
        let as_written = match answered.first.disks {
            Some(_) if stated.gives_size() => Rc::clone(&unaided),
            Some(disks) if !launcher.has_hit_a_limit() => {
                Rc::new(launcher.trial(&answered.launch().with_fixed_size(disks), None, None)?)
            }
            _ => Rc::clone(&answered.first),
        };
        Ok(Self {
            launcher,
            unaided,
            answered,
            as_written,
        })
    }

    /// The first launch of this kind with which the program is right, or else the one with which it gets furthest.
    fn best_of(&self, way: &dyn SizeInput) -> Result<Option<Sizing>> {
        let mut best: Option<Sizing> = None;
        for launch in way.candidates(self)? {
            let Some(test) = self.test(&launch)? else {
                break;
            };
            // Where the options place the disks, there is only one size to try.
            let solves_the_only_size = self.launcher.placed_size().is_some() && test.is_right();
            let is_confirmed = test.size_follows() || solves_the_only_size;
            let confirmed = if is_confirmed {
                Certainty::Confirmed
            } else {
                Certainty::Guessed
            };
            let certainty = confirmed.max(way.certainty(&test, self));
            let sizing = self.sizing(test, certainty);
            if sizing.is_right() {
                return Ok(Some(sizing));
            }
            best = Some(better(best, sizing));
        }
        Ok(best)
    }

    /// None once no more trials can be afforded.
    fn test(&self, launch: &Launch) -> Result<Option<SizeTest>> {
        if launch == self.answered.launch() {
            return Ok(Some(self.answered.clone()));
        }
        let before = if launch.literal.is_some() {
            &self.as_written
        } else {
            &self.unaided
        };
        (!self.launcher.has_hit_a_limit())
            .then(|| self.launcher.test(launch, before))
            .transpose()
    }

    fn sizing(&self, test: SizeTest, certainty: Certainty) -> Sizing {
        Sizing {
            test,
            certainty,
            as_written: Rc::clone(&self.as_written),
        }
    }

    /// Whether the options leave the way open.
    fn may_guess(&self) -> bool {
        self.launcher.options.entry.is_none() && !self.launcher.is_command()
    }

    /// A program cannot be told where the disks lie, so with `--start` it has to place them itself.
    fn may_change_the_program(&self) -> bool {
        self.launcher.placed_size().is_none() && !self.launcher.is_command()
    }
}

impl Sizing {
    pub fn launch(&self) -> &Launch {
        self.test.launch()
    }

    fn is_right(&self) -> bool {
        self.test.is_right() && self.certainty >= Certainty::Confirmed
    }

    /// Whether it makes moves for the size that it is given, and no change to its source can have harmed them.
    fn is_the_programs_own_way(&self, launcher: &Launcher) -> bool {
        let has_fault = || {
            self.test
                .runs()
                .any(|run| blame::fault_of_trial(launcher, run).is_some())
        };
        let may_be_harmed = self.launch().literal.is_some() && has_fault();
        self.certainty >= Certainty::Likely && self.test.first.moves() > 0 && !may_be_harmed
    }

    fn tells_more_than_as_written(&self) -> bool {
        match self.launch().call {
            Some(_) => !self.as_written.is_right(),
            None => self.certainty >= Certainty::Likely,
        }
    }

    fn progress(&self) -> SizingProgress {
        /// A recursion that makes this many calls has got going, and a runaway one is no better.
        const CALLS_OF_A_START: usize = 12;
        let run = &self.test.first;
        let outcome = run.output.main.as_ref().map(|main| main.outcome());
        SizingProgress {
            is_right: run.is_right(),
            certainty: self.certainty,
            builds_a_tower: outcome
                .is_some_and(|outcome| outcome.ended_on.is_some() && outcome.moves > 2),
            shows_enough_moves: run.output.shows_enough_moves(),
            legal_moves: outcome.map(|outcome| outcome.moves),
            calls: run.execution.calls().min(CALLS_OF_A_START),
        }
    }
}

/// How far a program gets with a launch. An earlier field counts for more than all later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SizingProgress {
    is_right: bool,
    certainty: Certainty,
    builds_a_tower: bool,
    shows_enough_moves: bool,
    legal_moves: Option<u128>,
    calls: usize,
}

/// The earlier one, if they are as good.
fn better(earlier: Option<Sizing>, later: Sizing) -> Sizing {
    earlier
        .filter(|earlier| earlier.progress() >= later.progress())
        .unwrap_or(later)
}
