//! What small trial runs showed of a program, and of the way in which it takes its size.

use super::execution::{Ending, Event, Execution, Value};
use super::launch::Launch;
use super::output::{JudgedOutput, MOST_CHANCE_MOVES, printed_total};
use super::runtime::{Routine, routine_named};
use crate::code::solver::{LibraryUse, MoveSource};
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

/// One small run, with every event that could show moves.
pub struct TrialRun {
    pub launch: Launch,
    /// None if the launch gives no size.
    pub disks: Option<u8>,
    pub execution: Rc<Execution>,
    pub output: JudgedOutput,
    /// The sizes that it solved or tried to solve.
    pub sizes: BTreeSet<i64>,
}

impl TrialRun {
    pub fn is_right(&self) -> bool {
        self.output.is_right() && !self.execution.is_cut_off()
    }

    pub fn moves(&self) -> usize {
        self.output.main.as_ref().map_or(0, |main| main.count())
    }

    pub fn prints(&self) -> usize {
        let is_a_print = |event: &&Event| matches!(event, Event::Print(..));
        self.execution.events.iter().filter(is_a_print).count()
    }

    pub fn printed_total(&self) -> Option<u128> {
        printed_total(&self.execution, self.output.main.as_ref()?)
    }

    /// Whether its disks move between the lists that it was passed, and not between copies or lists of its own.
    pub fn moves_in_place(&self, routines: &[Routine]) -> bool {
        let passed = lists_passed_in(&self.execution, routines);
        let mut sources = self.output.main.iter().chain(&self.output.others);
        // A library may move the disks inside objects that the tool cannot look into.
        let given = &self.execution.library.given;
        let hands_them_on = given.len() > 1 && given.iter().all(|name| passed.contains(&**name));
        hands_them_on
            || sources.any(|moves| match &moves.source {
                MoveSource::PegLists(lists) => lists.iter().all(|list| passed.contains(&**list)),
                _ => false,
            })
    }

    pub fn library_use(&self) -> LibraryUse {
        match self.execution.library.count {
            0 => LibraryUse::Never,
            calls if calls < self.moves() => LibraryUse::Sometimes,
            _ => LibraryUse::ForEachMove,
        }
    }

    pub fn is_waiting(&self) -> bool {
        self.execution.ending == Ending::Asked
    }

    /// Whether it solved, or tried to solve, the size that it was given.
    pub fn size_came_back(&self) -> bool {
        self.disks
            .is_some_and(|disks| self.sizes.contains(&disks.into()))
    }

    pub fn differs_from(&self, other: &Self) -> bool {
        let all_moves = |run: &Self| {
            run.output
                .main
                .as_ref()
                .map(|main| main.events_of_all_moves(&run.execution).len())
        };
        self.sizes != other.sizes || all_moves(self) != all_moves(other)
    }

    /// Whether a solver of its own was at work. A game only makes the moves that it is told.
    fn has_run_a_solver(&self) -> bool {
        let moves_without_a_solver = self.launch.answers.len().max(MOST_CHANCE_MOVES);
        self.moves() > moves_without_a_solver || !self.execution.recursive_functions().is_empty()
    }
}

/// The names of the lists that the outermost calls are given, on their own or inside an object.
fn lists_passed_in<'a>(execution: &'a Execution, routines: &[Routine]) -> HashSet<&'a str> {
    let mut passed = HashSet::new();
    for call in execution.outermost_calls(|_| true) {
        let routine = routine_named(call.function, routines);
        let is_shared = |index: usize| routine.is_none_or(|own| own.shares_its_argument(index));
        let mut is_given_an_object = false;
        for (index, argument) in call.arguments.iter().enumerate() {
            match argument {
                _ if !is_shared(index) => {}
                Value::Thing {
                    peg_list: Some(name),
                    ..
                } => _ = passed.insert(name.as_str()),
                Value::Thing { .. } | Value::List(_) => is_given_an_object = true,
                _ => {}
            }
        }
        if is_given_an_object {
            // The helpers report the lists inside a teacher's arguments just before the call.
            let before = execution.events[..call.events.start].iter().rev();
            passed.extend(before.map_while(|event| match event {
                Event::PegList(name, _) => Some(name.as_str()),
                _ => None,
            }));
        }
    }
    passed
}

/// What came of giving a program two sizes in one way.
#[derive(Clone)]
pub struct SizeTest {
    pub first: Rc<TrialRun>,
    /// None if the first run already showed that this is not the way.
    pub second: Option<Rc<TrialRun>>,
}

impl SizeTest {
    pub fn of_one_run(first: Rc<TrialRun>) -> Self {
        Self {
            first,
            second: None,
        }
    }

    /// Whether two sizes went in, and the same two came back.
    pub fn size_follows(&self) -> bool {
        let differ = self
            .second
            .as_ref()
            .is_some_and(|second| second.sizes != self.first.sizes);
        differ && self.runs().all(TrialRun::size_came_back)
    }

    /// Whether the two sizes made any difference to the work that it did.
    pub fn size_has_an_effect(&self) -> bool {
        self.second
            .as_ref()
            .is_some_and(|second| second.differs_from(&self.first))
    }

    pub fn is_right(&self) -> bool {
        self.runs().all(TrialRun::is_right)
    }

    pub fn has_run_a_solver(&self) -> bool {
        self.runs().any(TrialRun::has_run_a_solver)
    }

    pub fn launch(&self) -> &Launch {
        &self.first.launch
    }

    pub fn runs(&self) -> impl Iterator<Item = &TrialRun> {
        std::iter::once(&*self.first).chain(self.second.as_deref())
    }
}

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

impl Sizing {
    /// The run that shows where the moves are, and how they are written.
    pub fn trial(&self) -> &TrialRun {
        &self.test.first
    }

    pub fn launch(&self) -> &Launch {
        self.test.launch()
    }
}
