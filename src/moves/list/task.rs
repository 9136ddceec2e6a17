//! The parts of the puzzle that the options insist on, and how the rest is filled in from the moves.

use super::findings::ListDoubt;
use crate::moves::read::{Layout, ReadOptions};
use crate::puzzle::judge::{Problem, ProblemKind};
use crate::puzzle::{Goal, Peg, Puzzle, PuzzleOptions, Rules, Sizes};
use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

/// A part of the puzzle that was worked out from a list rather than given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Assumed {
    Disks,
    From,
    To,
}

#[derive(Clone)]
pub struct Task {
    pub options: PuzzleOptions,
    pub rules: Rules,
    /// The puzzle, where the options place its disks.
    pub fixed: Option<Puzzle>,
    /// Set for a program's output, which is one run of this size and is read no further than its first fault.
    pub only_size: Option<u8>,
    /// Whether it matters which peg is which.
    needs_order: bool,
}

impl Task {
    pub fn new(options: PuzzleOptions) -> Result<Self> {
        let rules = options.rules()?;
        let fixed = if options.places_the_disks() {
            let Some(disks) = options.size()? else {
                bail!("--scramble needs a number of disks: add --disks N");
            };
            Some(options.puzzle(disks)?)
        } else {
            None
        };
        let names_a_peg = matches!(options.to, Some(Goal::Peg(_)))
            || options.from.is_some_and(|from| from != Peg::A);
        let needs_order = names_a_peg || !rules.is_classic() || fixed.is_some();
        let task = Self {
            options,
            rules,
            fixed,
            only_size: None,
            needs_order,
        };
        // Options that make no puzzle are refused before any list is read.
        task.puzzle(1, task.start(None), None)?;
        Ok(task)
    }

    /// The task of a program that is run for one size.
    pub fn for_size(options: &PuzzleOptions, disks: u8) -> Result<Self> {
        Ok(Self {
            only_size: Some(disks),
            ..Self::new(options.clone().with_size(Some(disks)))?
        })
    }

    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        Self {
            options: PuzzleOptions {
                goal: puzzle.scattered_goal(),
                ..PuzzleOptions::default()
            },
            rules: puzzle.rules,
            fixed: Some(*puzzle),
            only_size: Some(puzzle.disks()),
            needs_order: false,
        }
    }

    /// The same task for a text that may hold runs of other sizes too.
    pub fn for_any_runs(&self) -> Self {
        Self {
            only_size: None,
            ..self.clone()
        }
    }

    /// Insists on the start and the goal of this puzzle.
    pub fn follow(&mut self, puzzle: &Puzzle) {
        (self.options.from, self.options.to) = (puzzle.from, Some(puzzle.goal));
    }

    pub fn reading(&self, labels: &[String], pattern: Option<&str>) -> Result<ReadOptions> {
        let starts_as_tower = self.fixed.is_none_or(|puzzle| puzzle.from.is_some());
        ReadOptions::new(self.rules.peg_count(), starts_as_tower, labels, pattern)
    }

    pub fn sizes(&self) -> Option<Sizes> {
        self.only_size.map(Sizes::only).or(self.options.sizes())
    }

    /// Where the tower starts, given where the first move begins.
    pub fn start(&self, first: Option<Peg>) -> Peg {
        let mut guesses = first
            .into_iter()
            .chain([Peg::A, Peg::last(self.rules.peg_count())]);
        self.options
            .from
            .or_else(|| guesses.find(|&peg| self.options.to != Some(Goal::Peg(peg))))
            .unwrap_or(Peg::A)
    }

    /// The puzzle of a run. Unless a goal was asked for, the peg that its tower ended on is the goal.
    pub fn puzzle(&self, disks: u8, start: Peg, ended_on: Option<Peg>) -> Result<Puzzle> {
        let mut puzzle = match self.fixed {
            Some(puzzle) => puzzle,
            None => PuzzleOptions {
                from: Some(start),
                ..self.options.clone()
            }
            .puzzle(disks)?,
        };
        if let Some(goal) = ended_on
            && self.picks_its_goal()
            && ended_on != puzzle.from
        {
            puzzle.goal = Goal::Peg(goal);
        }
        Ok(puzzle)
    }

    fn picks_its_goal(&self) -> bool {
        self.options.to.is_none() && self.options.goal.is_none()
    }

    /// Whether the puzzle asked for is solved from the start.
    pub fn needs_no_moves(&self) -> bool {
        let puzzle = self
            .sizes()
            .and_then(|sizes| self.puzzle(sizes.largest, self.start(None), None).ok());
        puzzle.is_some_and(|puzzle| puzzle.is_solved(&puzzle.start))
    }

    pub fn assumed(&self) -> Vec<Assumed> {
        let mut assumed = Vec::new();
        if self.sizes().and_then(Sizes::single).is_none() {
            assumed.push(Assumed::Disks);
        }
        if self.options.from.is_none() && self.fixed.is_none() {
            assumed.push(Assumed::From);
        }
        if self.picks_its_goal() {
            assumed.push(Assumed::To);
        }
        assumed
    }

    /// The problem with labels that have no order, if the verdict would hang on one.
    pub fn needs_labels(&self, layout: &Layout) -> Option<Problem> {
        let names: Vec<String> = layout.labels.names.values().cloned().collect();
        (layout.labels.by_role && self.needs_order)
            .then(|| Problem::new(ProblemKind::Unclear, ListDoubt::UnorderedLabels(names)))
    }
}
