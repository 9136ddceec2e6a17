//! What can be wrong with the moves themselves. `names` are their author's names for pegs and disks.

use crate::puzzle::solve::Minimum;
use crate::puzzle::{Board, Names, Peg, Puzzle, Rules, Step, Violation};

pub enum MoveProblem<'a> {
    Illegal {
        violation: &'a Violation,
        rules: &'a Rules,
        names: &'a Names,
    },
    Detour {
        moves: u128,
        minimum: Minimum,
        first_wasted: Option<Step>,
        names: &'a Names,
    },
    WrongGoal {
        reached: Peg,
        puzzle: &'a Puzzle,
        names: &'a Names,
    },
    Incomplete {
        moves: u128,
        board: &'a Board,
        puzzle: &'a Puzzle,
        names: &'a Names,
    },
}

impl MoveProblem<'_> {
    /// Why a move is refused, with the usual names for pegs and disks.
    pub fn refusal(violation: &Violation, rules: &Rules) -> String {
        let names = &Names::default();
        MoveProblem::Illegal {
            violation,
            rules,
            names,
        }
        .to_string()
    }
}
