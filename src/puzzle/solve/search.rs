//! Breadth-first search, for the puzzles that no recursion solves shortest.

use crate::puzzle::{Board, MAX_PEGS, Move, Puzzle, Step};
use std::collections::VecDeque;

const MOST_POSITIONS: u32 = 1 << 22;

pub fn most_disks(peg_count: u8) -> u8 {
    MOST_POSITIONS.ilog(peg_count.into()) as u8
}

/// The distance to the goal from every position. A position's index has one digit per disk: its peg.
pub struct Distances {
    puzzle: Puzzle,
    table: Vec<u32>,
}

impl Distances {
    pub fn new(puzzle: &Puzzle) -> Self {
        let pegs = u32::from(puzzle.rules.peg_count());
        let positions = pegs.pow(puzzle.disks().into());
        let pairs: Vec<Move> = puzzle.rules.moves().collect();
        let mut table = vec![u32::MAX; positions as usize];
        let towers = puzzle
            .goal_pegs()
            .map(|peg| Board::tower(puzzle.rules.peg_count(), puzzle.disks(), peg));
        let mut queue: VecDeque<u32> = towers
            .chain(puzzle.scattered_goal())
            .map(|board| index(&board))
            .collect();
        for &goal in &queue {
            table[goal as usize] = 0;
        }
        while let Some(position) = queue.pop_front() {
            // The place value of each peg's top disk, which orders disks as their sizes do.
            let mut tops = [u32::MAX; MAX_PEGS as usize];
            let (mut digits, mut place) = (position, 1);
            while place < positions {
                let top = &mut tops[(digits % pegs) as usize];
                *top = place.min(*top);
                (digits, place) = (digits / pegs, place * pegs);
            }
            // The search runs from the goal, so each move is taken backwards.
            for Move { from, to } in &pairs {
                let top = tops[to.index()];
                if top < tops[from.index()] {
                    let earlier = position - top * to.index() as u32 + top * from.index() as u32;
                    if table[earlier as usize] == u32::MAX {
                        table[earlier as usize] = table[position as usize] + 1;
                        queue.push_back(earlier);
                    }
                }
            }
        }
        Self {
            puzzle: *puzzle,
            table,
        }
    }

    pub fn at(&self, board: &Board) -> u32 {
        self.table[index(board) as usize]
    }

    pub fn way_from(&self, start: &Board) -> Vec<Step> {
        let mut board = *start;
        let next = || {
            let here = board;
            let (step, after) = self
                .puzzle
                .rules
                .legal_steps(&here)
                .map(|step| (step, here.after(step)))
                .find(|(_, after)| self.at(after) < self.at(&here))?;
            board = after;
            Some(step)
        };
        std::iter::from_fn(next).collect()
    }
}

fn index(board: &Board) -> u32 {
    let pegs = board
        .all_disks()
        .iter()
        .rev()
        .filter_map(|disk| board.peg_of(disk));
    pegs.fold(0, |index, peg| {
        index * u32::from(board.peg_count()) + peg.index() as u32
    })
}
