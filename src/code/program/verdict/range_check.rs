//! Sizes that a program turns down. They are not solved, but a range check round a general solver costs nothing.

use super::case::Case;
use crate::code::program::blame::asks_only_to_go_again;
use crate::code::program::budget::budget_for;
use crate::code::program::execution::{Ending, Execution, Value, printed};
use crate::code::program::output::{Expected, JudgedOutput};
use crate::code::program::runtime::{Job, Wanted};
use crate::code::program::size::literals_for_size;
use crate::code::program::solved_size::size_of_call;
use crate::puzzle::judge::{Outcome, ProblemKind};
use anyhow::Result;
use std::collections::HashSet;

/// The search for the largest size that a program takes goes no further.
const LARGEST_TRIED: u8 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclinedSize {
    /// Only a check of its input keeps a general solver from this size.
    RangeCheck,
    /// The program may well solve only the sizes that it takes.
    Unexplained,
}

impl Case<'_> {
    /// None if the program does not turn this size down.
    pub fn declined_size(&self) -> Result<Option<DeclinedSize>> {
        let trial = self.homework.trial();
        let solved = match trial.disks {
            Some(disks) if trial.is_right() && !trial.launch.is_stated => disks,
            _ => return Ok(None),
        };
        let is_solved_too = self.output.is_right() && !self.has_no_moves();
        if is_solved_too || !self.is_turned_down(self.puzzle.disks() > solved)? {
            return Ok(None);
        }
        Ok(Some(if self.is_a_range_check(solved)? {
            DeclinedSize::RangeCheck
        } else {
            DeclinedSize::Unexplained
        }))
    }

    /// `solved` is a size that the program does solve.
    fn is_a_range_check(&self, solved: u8) -> Result<bool> {
        let disks = self.puzzle.disks();
        let is_above = disks > solved;
        // A range has no gaps.
        let further_out = if is_above {
            disks + 1
        } else {
            disks.saturating_sub(1)
        };
        let is_range = self.homework.sizing.test.size_follows() && !self.solves(further_out)?;
        if !is_range || self.launcher.is_command() {
            Ok(false)
        } else if is_above {
            self.has_a_general_solver(solved)
        } else {
            // An error inside the solver may stand for a base case that was never written.
            Ok(!self.has_entered_the_solver())
        }
    }

    /// `is_above` says whether this size is larger than the one that the trial solved.
    fn is_turned_down(&self, is_above: bool) -> Result<bool> {
        let complains = match &self.execution.ending {
            Ending::Raised(error) => {
                return Ok(self.has_no_moves() && self.raises_on_purpose(error.line));
            }
            Ending::Asked
                if !asks_only_to_go_again(self.homework.trial(), self.execution, self.output) =>
            {
                true
            }
            Ending::Finished | Ending::Asked | Ending::BadExit(_) => self.says_something_new(),
            _ => return Ok(false),
        };
        if self.has_no_moves() {
            // Many programs show their moves only for small sizes, and say nothing about it. But a solver that is
            // called for 1 disk and moves none has a wrong base case.
            Ok(is_above || (complains && !self.has_entered_the_solver()))
        } else if complains {
            Ok((is_above && self.breaks_off()) || self.shows_only_other_sizes()?)
        } else {
            Ok(false)
        }
    }

    /// As in "and 11 more moves".
    fn breaks_off(&self) -> bool {
        let has_crashed = matches!(self.execution.ending, Ending::BadExit(_));
        !has_crashed
            && self.output.outcome().and_then(Outcome::kind) == Some(ProblemKind::Incomplete)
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
        let output = self.judge_like_the_trial(self.execution, self.launcher.placed_size())?;
        let mut sizes = output.main.iter().flat_map(|main| &main.right_sizes);
        let are_others =
            output.is_right() && sizes.all(|&size| size > 1 && size != self.puzzle.disks());
        Ok(are_others && !self.has_entered_the_solver())
    }

    fn judge_like_the_trial(
        &self,
        execution: &Execution,
        disks: Option<u8>,
    ) -> Result<JudgedOutput> {
        let known = Some(&self.homework.trial().output);
        self.launcher
            .judge
            .judge_output(execution, Expected::of_size(disks), known)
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
        if !(1..=LARGEST_TRIED).contains(&disks) {
            return Ok(false);
        }
        let known = self.homework.trial();
        let run = self
            .launcher
            .trial(&known.launch, Some(disks), Some(known))?;
        Ok(run.is_right())
    }

    /// Either the check stands in front of a recursion on the size, or the solver is right once the bound is raised.
    fn has_a_general_solver(&self, solved: u8) -> Result<bool> {
        if self.recurses_on_the_size() && !self.has_entered_the_solver() {
            return Ok(true);
        }
        let remembered = &self.homework.is_right_beyond_its_bound;
        if let Some(&known) = remembered.get() {
            return Ok(known);
        }
        let mut bound = solved;
        while self.solves(bound + 1)? {
            bound += 1;
        }
        let is_right = self.is_right_beyond(bound)?;
        Ok(*remembered.get_or_init(|| is_right))
    }

    fn recurses_on_the_size(&self) -> bool {
        let (trial, routines) = (self.homework.trial(), &self.launcher.routines);
        self.launcher.solver_calls(trial).iter().any(|call| {
            let calls = trial.execution.events[call.events.clone()]
                .iter()
                .filter(|event| event.is_call());
            // A recursion that only counts down makes too few calls to have worked the moves out.
            size_of_call(&trial.execution, call, routines) == trial.disks.map(i64::from)
                && 2 * calls.count() >= trial.moves()
        })
    }

    /// Whether it solves one disk more once some number in the source that equals `bound` is raised.
    fn is_right_beyond(&self, bound: u8) -> Result<bool> {
        let disks = bound + 1;
        let job = self.homework.launch().job(
            Some(disks),
            Wanted::EVERY_MOVE_SOURCE,
            budget_for(self.puzzle),
        );
        for literal in literals_for_size(&self.launcher.source, bound.into()) {
            let edits = literal.edits(disks);
            if job.conflicts_with(&edits) {
                continue;
            }
            let execution = self.launcher.execute(Job {
                edits,
                ..job.clone()
            })?;
            let output = self.judge_like_the_trial(&execution, Some(disks))?;
            if output.is_right() && !execution.has_failed() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
