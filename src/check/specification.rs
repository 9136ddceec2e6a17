//! What a teacher's own assignment asks of code in one language, beyond the puzzle.

use crate::code::solver::{FROM, LibraryUse, SIZE, TO, TestRun, Upload};
use crate::puzzle::{Goal, Puzzle, PuzzleOptions, Sizes};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub struct Specification {
    /// How it is run for each size. None leaves that to be found by trying.
    pub run: Option<TestRun>,
    /// Further runs, which are only compared with the model.
    pub extra_cases: Vec<TestRun>,
    /// For an exercise that is no solver, such as counting the moves.
    pub ignores_moves: bool,
    /// Whether a model in this language has shown that the call can be made.
    pub is_call_tested: bool,
    /// The teacher's files, which go beside the student's.
    pub provided: Vec<Upload>,
    pub model: Model,
    pub strictness: Strictness,
}

impl Specification {
    /// False if it has only its extra cases.
    pub fn has_sizes(&self) -> bool {
        !self.ignores_moves || self.run.as_ref().is_none_or(|run| run.mentions(SIZE))
    }

    /// The same tower between each other pair of pegs that the run can be told. A peg that it is not told stays.
    pub fn on_other_pegs(&self, puzzle: Puzzle, options: &PuzzleOptions) -> Vec<Puzzle> {
        let is_fixed = options.from.is_some() || options.to.is_some() || options.places_the_disks();
        let Some(run) = self.run.as_ref().filter(|_| !is_fixed) else {
            return Vec::new();
        };
        let starts = puzzle
            .rules
            .pegs()
            .filter(|&peg| run.mentions(FROM) || Some(peg) == puzzle.from);
        let mut others = Vec::new();
        for from in starts {
            let goals = puzzle
                .rules
                .pegs()
                .filter(|&peg| run.mentions(TO) || peg == puzzle.target());
            let tower = |to| Puzzle::tower(puzzle.rules, puzzle.disks(), from, Goal::Peg(to));
            others.extend(goals.filter(|&to| to != from).map(tower));
        }
        others.retain(|other| *other != puzzle);
        others
    }

    /// The calls that are built together. Each extra case stands alone, since it may need a function that the sizes do not.
    pub fn calls(&self, options: &PuzzleOptions, labels: &[String]) -> Vec<Vec<String>> {
        /// A fault is explained on other pegs only up to this size.
        const LARGEST_ON_OTHER_PEGS: u8 = 4;
        let mut calls = BTreeSet::new();
        if let Some(run) = &self.run {
            let asked = options.sizes().unwrap_or(Sizes::DEFAULT);
            // Small puzzles are run to explain a fault, whether they are asked for or not.
            let sizes = Sizes::DEFAULT.range().chain(asked.range());
            for puzzle in sizes.filter_map(|disks| options.puzzle(disks).ok()) {
                let mut puzzles = vec![puzzle];
                if puzzle.disks() <= LARGEST_ON_OTHER_PEGS || puzzle.disks() == asked.smallest {
                    puzzles.extend(self.on_other_pegs(puzzle, options));
                }
                calls.extend(
                    puzzles
                        .iter()
                        .filter_map(|puzzle| run.filled(puzzle, labels).call),
                );
            }
        }
        let alone = self
            .extra_cases
            .iter()
            .filter_map(|run| Some(vec![run.call.clone()?]));
        std::iter::once(Vec::from_iter(calls))
            .chain(alone)
            .collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Model {
    None,
    /// The work being checked is the model, so what it prints is recorded.
    Itself,
    Output(Arc<ModelOutput>),
}

/// What a model printed. A students' copy of an assignment holds this in place of the model.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct ModelOutput {
    pub language: String,
    /// Whether it spells out every move. If so, the same output proves the same moves.
    pub lists_moves: bool,
    /// Whether the call prints it all, from what the model returns.
    pub is_returned: bool,
    /// Whether it moves the disks between the lists that the call passes.
    pub moves_in_place: bool,
    pub library_use: LibraryUse,
    /// Whether some case takes it so long that a right answer might use up its steps.
    pub is_slow: bool,
    /// By the name of the case.
    pub output: BTreeMap<String, String>,
}

/// The key `match`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strictness {
    /// Passes over trailing spaces and blank last lines.
    #[default]
    Exact,
    /// Also passes over case, spacing and punctuation.
    Words,
}
