//! What every way of giving a size starts from, and how its launches are tested and compared.

use super::dialogue::answer_questions;
use crate::code::program::blame;
use crate::code::program::launch::Launch;
use crate::code::program::launcher::Launcher;
use crate::code::program::trial::{Certainty, SizeTest, Sizing, TrialRun};
use anyhow::Result;
use std::rc::Rc;

/// What a stated `{n}` stands for in the very first run.
const FIRST_SIZE: u8 = 3;

pub trait SizeInput {
    /// The launches of this kind that are worth a trial, the likeliest first.
    fn candidates<'a>(&self, search: &'a SizeSearch) -> Result<Launches<'a>>;

    /// How sure it is that this launch gives the size, from anything but the size's coming back.
    fn certainty(&self, test: &SizeTest, search: &SizeSearch) -> Certainty;
}

/// Lazy, since to make the next launch may take trials of its own.
pub type Launches<'a> = Box<dyn Iterator<Item = Launch> + 'a>;

pub fn no_launches<'a>() -> Result<Launches<'a>> {
    Ok(Box::new(std::iter::empty()))
}

/// What is known of a program before any way is tried.
pub struct SizeSearch<'a> {
    pub launcher: &'a Launcher,
    /// With nothing but what the user stated.
    pub unaided: Rc<TrialRun>,
    /// With the best answers to its questions, which may include the size.
    pub answered: SizeTest,
    /// The run that shows what it does with nothing in it changed, and no call of the tool's.
    pub as_written: Rc<TrialRun>,
}

impl<'a> SizeSearch<'a> {
    pub fn new(launcher: &'a Launcher, stated: &Launch) -> Result<Self> {
        let first = stated.with_fixed_size(launcher.placed_size().unwrap_or(FIRST_SIZE));
        let unaided = Rc::new(launcher.trial(&first, None, None)?);
        let answered = if launcher.has_hit_a_limit() {
            SizeTest::of_one_run(Rc::clone(&unaided))
        } else {
            answer_questions(launcher, stated, &unaided)?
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
    pub fn best_of(&self, way: &dyn SizeInput) -> Result<Option<Sizing>> {
        let mut best: Option<Sizing> = None;
        for launch in way.candidates(self)? {
            let Some(test) = self.test(&launch)? else {
                break;
            };
            // Where the options place the disks, there is only one size to try.
            let solves_the_only_size = self.launcher.placed_size().is_some() && test.is_right();

            let mut certainty = way.certainty(&test, self);
            if test.size_follows() || solves_the_only_size {
                certainty = certainty.max(Certainty::Confirmed);
            }
            let sizing = self.sizing(test, certainty);
            if sizing.is_right() {
                return Ok(Some(sizing));
            }
            best = Some(better(best, sizing));
        }
        Ok(best)
    }

    /// None once no more trials can be afforded.
    pub fn test(&self, launch: &Launch) -> Result<Option<SizeTest>> {
        if launch == self.answered.launch() {
            return Ok(Some(self.answered.clone()));
        }
        if self.launcher.has_hit_a_limit() {
            return Ok(None);
        }
        let before = if launch.literal.is_some() {
            &self.as_written
        } else {
            &self.unaided
        };
        self.launcher.test(launch, before).map(Some)
    }

    pub fn sizing(&self, test: SizeTest, certainty: Certainty) -> Sizing {
        Sizing {
            test,
            certainty,
            as_written: Rc::clone(&self.as_written),
        }
    }

    /// Whether the options leave the way open.
    pub fn may_guess(&self) -> bool {
        self.launcher.options.entry.is_none() && !self.launcher.is_command()
    }

    /// A program cannot be told where the disks lie, so with `--start` it has to place them itself.
    pub fn may_change_the_program(&self) -> bool {
        self.launcher.placed_size().is_none() && !self.launcher.is_command()
    }
}

impl Sizing {
    pub fn is_right(&self) -> bool {
        self.test.is_right() && self.certainty >= Certainty::Confirmed
    }

    /// Another way would only pass over the part of the program that is wrong, or cannot be read.
    pub fn must_not_be_passed_over(&self, launcher: &Launcher) -> bool {
        blame::is_proven_wrong(launcher, self) || self.is_the_programs_own_way(launcher)
    }

    /// Whether it makes moves for the size that it is given, and no change to its source can have harmed them.
    fn is_the_programs_own_way(&self, launcher: &Launcher) -> bool {
        let has_fault = || {
            self.test
                .runs()
                .any(|run| blame::fault_of_trial(launcher, run).is_some())
        };
        let may_be_harmed = self.launch().literal.is_some() && has_fault();
        let moves_for_its_size = self.certainty >= Certainty::Likely && self.trial().moves() > 0;
        moves_for_its_size && !may_be_harmed
    }

    pub fn tells_more_than_as_written(&self) -> bool {
        match self.launch().call {
            Some(_) => !self.as_written.is_right(),
            None => self.certainty >= Certainty::Likely,
        }
    }

    fn progress(&self) -> SizingProgress {
        /// A recursion that makes this many calls has got going, and a runaway one is no better.
        const CALLS_OF_A_START: usize = 12;
        let run = self.trial();
        let outcome = run.output.outcome();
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
pub fn better(earlier: Option<Sizing>, later: Sizing) -> Sizing {
    match earlier {
        Some(earlier) if earlier.progress() >= later.progress() => earlier,
        _ => later,
    }
}
