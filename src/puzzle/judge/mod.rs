//! Replays moves and gives the verdict. Scripts, files and programs all meet this one judge.

mod detour;
mod move_problem;
mod verdict;

pub use move_problem::MoveProblem;
pub use verdict::{CaseKind, Outcome, Place, Problem, ProblemKind, Verdict};

use crate::puzzle::Disk;
use crate::puzzle::solve::Planner;
use crate::puzzle::{Board, Goal, MAX_DISKS, Move, Names, Peg, Puzzle, Rules, Step, Violation};
use detour::{DetourFinder, Window};

/// Why an attempt ended before its last move.
#[derive(Clone, Debug)]
pub enum Fault {
    Illegal {
        violation: Violation,
        attempt: Option<Move>,
        place: Option<Place>,
    },
    /// The script or program failed, or hit a limit.
    Failed(Problem),
    Unreadable(Problem),
}

impl Fault {
    pub fn unknown_peg(name: String, place: Option<Place>) -> Self {
        Self::Illegal {
            violation: Violation::UnknownPeg(name),
            attempt: None,
            place,
        }
    }
}

pub struct Judge {
    rules: Rules,
    board: Board,
    moves: u128,
    largest_moved: u8,
    window: Window,
    /// One for each puzzle that the moves may turn out to solve.
    finders: Vec<DetourFinder>,
    /// Whether to look for the first wasted move even across leaps, which is slow.
    pub finds_detours: bool,
}

impl Judge {
    pub fn new(puzzle: Puzzle) -> Self {
        Self::watching(puzzle.rules, puzzle.start, [puzzle])
    }

    /// A judge for moves whose size and goal only show at their end. Its tower has as many disks as any can.
    pub fn bottomless(rules: Rules, from: Peg) -> Self {
        let goals = rules
            .pegs()
            .filter(move |&peg| peg != from)
            .map(Goal::Peg)
            .chain([Goal::Any]);
        let puzzles = (0..=MAX_DISKS).flat_map(|disks| {
            goals
                .clone()
                .map(move |goal| Puzzle::tower(rules, disks, from, goal))
        });
        Self::watching(
            rules,
            Board::tower(rules.peg_count(), MAX_DISKS, from),
            puzzles,
        )
    }

    fn watching(rules: Rules, board: Board, puzzles: impl IntoIterator<Item = Puzzle>) -> Self {
        let finders = puzzles
            .into_iter()
            .map(|puzzle| DetourFinder::new(Planner::new(puzzle)))
            .collect();
        Self {
            rules,
            board,
            moves: 0,
            largest_moved: 0,
            window: Window::new(board),
            finders,
            finds_detours: false,
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn moves(&self) -> u128 {
        self.moves
    }

    /// The size of the largest disk moved so far.
    pub fn largest_moved(&self) -> u8 {
        self.largest_moved
    }

    /// Makes a move if it is legal. `named` is the size of the disk that the mover said it would be.
    #[inline]
    pub fn play(
        &mut self,
        attempt: Move,
        named: Option<i64>,
        place: Option<Place>,
    ) -> Result<Step, Fault> {
        let step = self
            .rules
            .check(&self.board, attempt, named)
            .map_err(|violation| Fault::Illegal {
                violation,
                attempt: Some(attempt),
                place,
            })?;
        self.board.apply(step);
        self.moves += 1;
        self.largest_moved = self.largest_moved.max(step.disk.size());
        self.window.extend(&[step], place);
        if self.window.is_full() {
            self.inspect_window();
        }
        Ok(step)
    }

    /// Makes moves of small disks that were judged before from this position of theirs. They stand on a line each.
    pub fn repeat(&mut self, steps: &[Step], after: &Board, first_line: u64) {
        self.board = self.board.overlaid(after);
        self.moves += steps.len() as u128;
        self.window.extend(steps, Some(Place::line(first_line)));
        if self.window.is_full() {
            self.inspect_window();
        }
    }

    /// Applies many moves that are known to be legal here, and that leave the smallest disks as in `after`.
    /// It declines if the count would overflow, or if a wasted move that is being looked for is among them.
    pub fn leap(&mut self, after: &Board, moves: u128) -> bool {
        let Some(total) = self
            .moves
            .checked_add(moves)
            .filter(|&total| total < u128::MAX / 2)
        else {
            return false;
        };
        let board = self.board.overlaid(after);
        if self.finds_detours {
            self.inspect_window();
            if self
                .finders
                .iter()
                .any(|finder| finder.would_leave_course(&board, total))
            {
                return false;
            }
        } else {
            self.finders.iter_mut().for_each(DetourFinder::give_up);
        }
        (self.board, self.moves) = (board, total);
        self.window.restart(board, total);
        true
    }

    #[cold]
    fn inspect_window(&mut self) {
        self.finders
            .retain(|finder| finder.planner.puzzle().disks() >= self.largest_moved);
        for finder in &mut self.finders {
            finder.inspect(&self.window, &self.board);
        }
        self.window.restart(self.board, self.moves);
    }

    /// The verdict on the moves so far, as an attempt at this puzzle.
    pub fn outcome(&mut self, puzzle: Puzzle, fault: Option<Fault>, names: &Names) -> Outcome {
        let mut fresh_finder = DetourFinder::new(Planner::new(puzzle));
        let finder = self
            .finders
            .iter_mut()
            .find(|finder| *finder.planner.puzzle() == puzzle)
            .unwrap_or(&mut fresh_finder);
        let board = self.board.with_only(puzzle.disks());
        let minimum = finder.planner.minimum(&puzzle.start);
        let moves = self.moves;
        let mut outcome = Outcome {
            puzzle,
            case: CaseKind::Moves,
            verdict: Verdict::Solved,
            moves,
            minimum,
            problem: None,
            board,
            ended_on: board.tower_peg(),
            stated_total: None,
            refused: None,
            misnamed: None,
            better: None,
        };
        (outcome.verdict, outcome.problem) = match (fault, minimum) {
            (Some(Fault::Failed(problem)), _) => (Verdict::Error, Some(problem)),
            (Some(Fault::Unreadable(problem)), _) => (Verdict::Unreadable, Some(problem)),
            (
                Some(Fault::Illegal {
                    violation,
                    attempt,
                    place,
                }),
                _,
            ) => {
                outcome.refused = attempt
                    .filter(|attempt| self.rules.has(attempt.from) && self.rules.has(attempt.to));
                if let Violation::WrongDisk { named, .. } = violation {
                    outcome.misnamed =
                        Disk::new(named).filter(|disk| disk.size() <= board.disk_count());
                }
                outcome.better = finder.planner.best_step(&board);
                let illegal = MoveProblem::Illegal {
                    violation: &violation,
                    rules: &self.rules,
                    names,
                };
                let problem = Problem {
                    move_number: Some(moves + 1),
                    ..Problem::new((&violation).into(), illegal).at(place)
                };
                (Verdict::Illegal, Some(problem))
            }
            (None, _) if !puzzle.is_solved(&board) => {
                outcome.better = finder.planner.best_step(&board);
                (Verdict::Unfinished, Some(shortfall(&outcome, names)))
            }
            (None, None) => (Verdict::Solved, None),
            (None, Some(minimum)) if moves <= minimum.moves => (Verdict::Optimal, None),
            (None, Some(minimum)) => {
                finder.inspect(&self.window, &self.board);
                let first_wasted = finder.detour().map(|detour| detour.step);
                let waste = MoveProblem::Detour {
                    moves,
                    minimum,
                    first_wasted,
                    names,
                };
                let mut problem = Problem::new(ProblemKind::Detour, waste);
                if let Some(detour) = finder.detour() {
                    (problem.move_number, problem.place) = (Some(detour.move_number), detour.place);
                    (outcome.board, outcome.better) =
                        (detour.before, finder.planner.best_step(&detour.before));
                }
                (Verdict::Solved, Some(problem))
            }
        };
        outcome
    }
}

fn shortfall(outcome: &Outcome, names: &Names) -> Problem {
    let (puzzle, board, moves) = (&outcome.puzzle, &outcome.board, outcome.moves);
    match board.tower_peg() {
        Some(reached) if Some(reached) != puzzle.from && puzzle.scattered_goal().is_none() => {
            Problem::new(
                ProblemKind::WrongGoal,
                MoveProblem::WrongGoal {
                    reached,
                    puzzle,
                    names,
                },
            )
        }
        _ => Problem::new(
            ProblemKind::Incomplete,
            MoveProblem::Incomplete {
                moves,
                board,
                puzzle,
                names,
            },
        ),
    }
}
