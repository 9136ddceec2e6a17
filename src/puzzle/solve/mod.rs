//! Plans, counts and distances.
//!
//! Start with `Planner` below. It takes its plans from `recursion` where it can, and else from `search`.

mod hint;
mod plan;
mod rearranging;
mod recursion;
mod search;
#[cfg(test)]
mod tests;

pub use hint::{SubGoal, sub_goal};
pub use plan::Plan;
pub use recursion::{PlanCall, Subtask};

use crate::puzzle::{Board, Puzzle, Step};
use recursion::{Costs, Recursion};
use search::Distances;
use serde::{Deserialize, Serialize};
use std::{cell::OnceCell, rc::Rc};

/// What is known about a plan's length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Shortest,
    BestKnown,
    Legal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Minimum {
    pub moves: u128,
    pub proven: bool,
}

impl Claim {
    pub fn about(self, moves: u128) -> Option<Minimum> {
        (self != Self::Legal).then_some(Minimum {
            moves,
            proven: self == Self::Shortest,
        })
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "on {pegs} pegs, this puzzle is solved by searching every position, and the limit is 4,194,304 positions: use at most {most} disks"
)]
pub struct TooLarge {
    pegs: u8,
    most: u8,
}

/// Answers questions about one puzzle, from any of its positions. Its tables are built on first use.
pub struct Planner {
    puzzle: Puzzle,
    costs: OnceCell<Rc<Costs>>,
    distances: OnceCell<Distances>,
}

impl Planner {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            costs: OnceCell::new(),
            distances: OnceCell::new(),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn plan(&self, board: &Board) -> Result<Plan, TooLarge> {
        let rules = self.puzzle.rules;
        let pegs = rules.peg_count();
        let too_large = TooLarge {
            pegs,
            most: search::most_disks(pegs),
        };
        if let Some(goal) = self.puzzle.scattered_goal() {
            if pegs > 3 || !rules.is_classic() {
                return Ok(Plan::listed(
                    *board,
                    self.distances().ok_or(too_large)?.way_from(board),
                ));
            }
            let recursion = self.recursion(board);
            let way = rearranging::shortest_way(&recursion, &goal);
            Ok(Plan::recursive(recursion, way, Claim::Shortest))
        } else if pegs == 3 || self.puzzle.is_solved(board) {
            Ok(self.by_recursion(board, Claim::Shortest))
        } else if rules.is_classic() && board.tower_peg().is_some() {
            // Frame-Stewart is proved shortest for four pegs (Bousch, 2014) and is a conjecture beyond.
            Ok(self.by_recursion(
                board,
                if pegs == 4 {
                    Claim::Shortest
                } else {
                    Claim::BestKnown
                },
            ))
        } else if let Some(distances) = self.distances() {
            Ok(Plan::listed(*board, distances.way_from(board)))
        } else if rules.is_classic() {
            Ok(self.by_recursion(board, Claim::Legal))
        } else {
            Err(too_large)
        }
    }

    pub fn minimum(&self, board: &Board) -> Option<Minimum> {
        self.plan(board)
            .ok()
            .and_then(|plan| plan.claim().about(plan.len()))
    }

    /// The fewest moves to the goal, where that is proved.
    pub fn distance(&self, board: &Board) -> Option<u128> {
        match self.minimum(board)? {
            Minimum {
                moves,
                proven: true,
            } => Some(moves),
            _ => self.distances().map(|distances| distances.at(board).into()),
        }
    }

    /// The first move of a shortest or best known way.
    pub fn best_step(&self, board: &Board) -> Option<Step> {
        self.plan(board)
            .ok()
            .filter(|plan| plan.claim() != Claim::Legal)?
            .step(0)
    }

    fn recursion(&self, board: &Board) -> Recursion {
        let costs = self
            .costs
            .get_or_init(|| Rc::new(Costs::new(self.puzzle.rules, self.puzzle.disks())));
        Recursion::new(Rc::clone(costs), *board)
    }

    fn by_recursion(&self, board: &Board, claim: Claim) -> Plan {
        let recursion = self.recursion(board);
        let tasks = self
            .puzzle
            .goal_pegs()
            .map(|goal| recursion.gather(board.disk_count(), goal));
        let root = tasks
            .min_by_key(|&task| recursion.len(task))
            .expect("a puzzle has a goal");
        Plan::recursive(recursion, vec![Subtask::Call(root)], claim)
    }

    fn distances(&self) -> Option<&Distances> {
        let fits = self.puzzle.disks() <= search::most_disks(self.puzzle.rules.peg_count());
        fits.then(|| self.distances.get_or_init(|| Distances::new(&self.puzzle)))
    }
}

/// The length of the shortest solution, or where none is known, the number of positions on three pegs.
pub fn expected_moves(puzzle: &Puzzle) -> u128 {
    Planner::new(*puzzle)
        .plan(&puzzle.start)
        .map_or_else(|_| 3u128.pow(puzzle.disks().into()), |plan| plan.len())
}
