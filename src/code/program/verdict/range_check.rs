//! Sizes that a program turns down. They are not solved, but a range check round a general solver costs nothing.

use super::case::Case;
use crate::code::program::budget::budget_for;
use crate::code::program::execution::{Ending, Event, Execution, Value, printed};
use crate::code::program::output::Expected;
use crate::code::program::runtime::{Job, Wanted};
use crate::code::program::size::literals_for_size;
use crate::code::program::solved_size::size_of_call;
use crate::puzzle::judge::ProblemKind;
use anyhow::Result;
use std::collections::HashSet;

/// The search for the largest size that a program takes goes no further.
const LARGEST_TRIED: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclinedSize {
    RangeCheck,
    /// The program may well solve only the sizes that it takes.
    Unexplained,
}

impl Case<'_> {
    /// None if the program does not turn this size down.
    pub fn refusal(&self) -> Result<Option<DeclinedSize>> {
        let (trial, disks) = (self.homework.trial(), self.puzzle.disks());
        let Some(solved) = trial
            .disks
            .filter(|_| trial.is_right() && (!self.output.is_right() || self.has_no_moves()))
        else {
            return Ok(None);
        };
        let is_above = disks > solved;
        if !self.is_turned_down(is_above)? {
            return Ok(None);
        }
        // A range has no gaps.
        let further_out = if is_above {
            disks + 1
        } else {
            disks.saturating_sub(1)
        };
        let is_range = self.homework.sizing.test.size_follows() && !self.solves(further_out)?;
        let is_general = match is_above {
            _ if !is_range || self.launcher.is_command() => false,
            true => self.has_a_general_solver(solved)?,
            // An error inside the solver may stand for a base case that was never written.
            false => !self.has_entered_the_solver(),
        };
        Ok(Some(if is_general {
            DeclinedSize::RangeCheck
        } else {
            DeclinedSize::Unexplained
        }))
    }

    fn is_turned_down(&self, is_above: bool) -> Result<bool> {
        let objects = match &self.execution.ending {
            Ending::Raised(error) => {
                return Ok(self.has_no_moves() && self.raises_on_purpose(error.line));
            }
            Ending::Asked if !self.asks_only_to_go_again() => true,
            Ending::Finished | Ending::Asked | Ending::BadExit(_) => self.says_something_new(),
            _ => return Ok(false),
        };
        if !self.has_no_moves() {
            // As in "and 11 more moves".
            let has_crashed = matches!(self.execution.ending, Ending::BadExit(_));
            let breaks_off = !has_crashed
                && self
                    .output
                    .main
                    .as_ref()
                    .is_some_and(|main| main.outcome().kind() == Some(ProblemKind::Incomplete));
            return Ok(objects && ((is_above && breaks_off) || self.shows_only_other_sizes()?));
        }
        // Many programs show their moves only for small sizes, and say nothing about it. But a solver that is called
        // for 1 disk and moves none has a wrong base case.
        Ok(is_above || (objects && !self.has_entered_the_solver()))
    }

    /// A refusal such as "from 2 to 3 disks, please" can read as a move, but is not worded like the program's moves.
    fn has_no_moves(&self) -> bool {
        let trial = self.homework.trial();
        let (Some(main), Some(known)) = (&self.output.main, &trial.output.main) else {
            return true;
        };
        let has_a_solver = !self.launcher.solver_calls(trial).is_empty();
        let is_worded_apart =
            !self.output.shows_enough_moves() && known.layout.moves_in(&main.transcript.text) == 0;
        is_worded_apart && has_a_solver && !self.has_entered_the_solver()
    }

    fn raises_on_purpose(&self, line: u64) -> bool {
        let words = self.launcher.source.words(line).unwrap_or_default();
        words
            .iter()
            .any(|word| ["raise", "throw", "assert"].contains(word))
    }

    fn says_something_new(&self) -> bool {
        let words = |execution: &Execution| -> HashSet<String> {
            let text = printed(&execution.events) + "\n" + execution.stderr().join("\n").as_str();
            text.split(|c: char| !c.is_alphabetic())
                .map(str::to_owned)
                .collect()
        };
        !words(self.execution).is_subset(&words(&self.homework.trial().execution))
    }

    /// As for demonstrations, or "too many, so here are 5".
    fn shows_only_other_sizes(&self) -> Result<bool> {
        let known = Some(&self.homework.trial().output);
        let output = self.launcher.judge.judge_output(
            self.execution,
            Expected {
                disks: self.launcher.placed_size(),
                ..Expected::default()
            },
            known,
        )?;
        let is_other = |&size: &u8| size > 1 && size != self.puzzle.disks();
        let are_others = output.is_right()
            && output
                .main
                .iter()
                .flat_map(|main| &main.right_sizes)
                .all(is_other);
        Ok(are_others && !self.has_entered_the_solver())
    }

    fn has_entered_the_solver(&self) -> bool {
        let trial = self.homework.trial();
        let solvers = self.launcher.solver_calls(trial);
        let size = Value::Number(self.puzzle.disks().into());
        let is_solver = |function: &str| solvers.iter().any(|solver| solver.function == function);
        self.execution
            .outermost_calls(is_solver)
            .iter()
            .any(|call| call.arguments.contains(&size))
    }

    fn solves(&self, disks: u8) -> Result<bool> {
        let is_tried = (1..=LARGEST_TRIED).contains(&disks);
        Ok(is_tried
            && self
                .launcher
                .trial(
                    self.homework.launch(),
                    Some(disks),
                    Some(self.homework.trial()),
                )?
                .is_right())
    }

    /// Either the check stands in front of a recursion on the size, or the solver is right once the bound is raised.
    fn has_a_general_solver(&self, solved: u8) -> Result<bool> {
        if self.recurses_on_the_size() && !self.has_entered_the_solver() {
            return Ok(true);
        } else if let Some(&known) = self.homework.is_right_beyond_its_bound.get() {
            return Ok(known);
        }
        let mut bound = solved;
        while self.solves(bound + 1)? {
            bound += 1;
        }
        let is_right = self.is_right_beyond(bound)?;
        Ok(*self
            .homework
            .is_right_beyond_its_bound
            .get_or_init(|| is_right))
    }

    fn recurses_on_the_size(&self) -> bool {
        let (trial, routines) = (self.homework.trial(), &self.launcher.routines);
        self.launcher.solver_calls(trial).iter().any(|call| {
            let calls = trial.execution.events[call.events.clone()]
                .iter()
                .filter(|event| matches!(event, Event::Call(..)));
            // A recursion that only counts down makes too few calls to have worked the moves out.
            size_of_call(&trial.execution, call, routines) == trial.disks.map(i64::from)
                && 2 * calls.count() >= trial.moves()
        })
    }

    fn is_right_beyond(&self, bound: u8) -> Result<bool> {
        let (launcher, disks) = (self.launcher, Some(bound + 1));
        let job =
            self.homework
                .launch()
                .job(disks, Wanted::EVERY_MOVE_SOURCE, budget_for(self.puzzle));
        for literal in literals_for_size(&launcher.source, bound.into()) {
            let edits = literal.edits(bound + 1);
            if edits
                .iter()
                .any(|edit| job.resized.iter().any(|other| edit.overlaps(other)))
            {
                continue;
            }
            let execution = launcher.execute(Job {
                edits,
                ..job.clone()
            })?;
            let expected = Expected {
                disks,
                ..Expected::default()
            };
            let output = launcher.judge.judge_output(
                &execution,
                expected,
                Some(&self.homework.trial().output),
            )?;
            if output.is_right() && !execution.has_failed() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
