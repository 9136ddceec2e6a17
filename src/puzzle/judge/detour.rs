//! Finds the first wasted move of a list of any length, in constant memory.
//!
//! Moves made plus moves left never falls, so it is enough to look at that sum once in a while,
//! and to search the recent moves when it has risen.

use super::Place;
use crate::puzzle::solve::Planner;
use crate::puzzle::{Board, Step};

/// These bound the memory of a window.
const MOST_STEPS: usize = 1 << 20;
const MOST_PLACES: usize = 1 << 16;

#[derive(Clone, Copy)]
pub struct Detour {
    pub move_number: u128,
    pub step: Step,
    pub place: Option<Place>,
    pub before: Board,
}

/// The moves since the sum was last looked at.
pub struct Window {
    start: Board,
    moves_before: u128,
    steps: Vec<Step>,
    /// For each batch of steps, the index of the first and its place. The others stand on the lines below.
    places: Vec<(usize, Option<Place>)>,
}

impl Window {
    pub fn new(start: Board) -> Self {
        Self {
            start,
            moves_before: 0,
            steps: Vec::new(),
            places: Vec::new(),
        }
    }

    #[inline]
    pub fn extend(&mut self, steps: &[Step], first_place: Option<Place>) {
        self.places.push((self.steps.len(), first_place));
        self.steps.extend_from_slice(steps);
    }

    pub fn is_full(&self) -> bool {
        self.steps.len() >= MOST_STEPS || self.places.len() >= MOST_PLACES
    }

    pub fn restart(&mut self, start: Board, moves_before: u128) {
        (self.start, self.moves_before) = (start, moves_before);
        self.steps.clear();
        self.places.clear();
    }

    fn place_of(&self, index: usize) -> Option<Place> {
        let &(first, place) = self.places.iter().rfind(|&&(first, _)| first <= index)?;
        place.map(|place| Place {
            line: place.line + (index - first) as u64,
            ..place
        })
    }
}

/// Follows the moves on behalf of one puzzle that they may turn out to solve.
pub struct DetourFinder {
    pub planner: Planner,
    state: DetourState,
}

#[derive(Clone, Copy)]
enum DetourState {
    OnCourse,
    Found(Detour),
    /// Distances are not known for this puzzle.
    GivenUp,
}

impl DetourFinder {
    pub fn new(planner: Planner) -> Self {
        Self {
            planner,
            state: DetourState::OnCourse,
        }
    }

    pub fn detour(&self) -> Option<Detour> {
        match self.state {
            DetourState::Found(detour) => Some(detour),
            DetourState::OnCourse | DetourState::GivenUp => None,
        }
    }

    /// Whether a position reached after this many moves lies on a shortest way.
    fn is_on_course(&self, board: &Board, moves: u128) -> Option<bool> {
        let puzzle = self.planner.puzzle();
        let left = self.planner.distance(&board.with_only(puzzle.disks()))?;
        Some(moves.checked_add(left) == Some(self.planner.distance(&puzzle.start)?))
    }

    pub fn give_up(&mut self) {
        if matches!(self.state, DetourState::OnCourse) {
            self.state = DetourState::GivenUp;
        }
    }

    pub fn would_leave_course(&self, board: &Board, moves: u128) -> bool {
        matches!(self.state, DetourState::OnCourse)
            && self.is_on_course(board, moves) == Some(false)
    }

    pub fn inspect(&mut self, window: &Window, now: &Board) {
        if matches!(self.state, DetourState::OnCourse) {
            self.state = self.search(window, now).unwrap_or(DetourState::GivenUp);
        }
    }

    fn search(&self, window: &Window, now: &Board) -> Option<DetourState> {
        let (mut good, mut bad, mut before) = (0, window.steps.len(), window.start);
        if self.is_on_course(now, window.moves_before + bad as u128)? {
            return Some(DetourState::OnCourse);
        }
        while bad - good > 1 {
            // Most of the puzzles that a list might solve are ruled out by its first few moves.
            let middle = good.midpoint(bad).min(2 * good + 1);
            let board = window.steps[good..middle]
                .iter()
                .fold(before, |board, &step| board.after(step));
            if self.is_on_course(&board, window.moves_before + middle as u128)? {
                (good, before) = (middle, board);
            } else {
                bad = middle;
            }
        }
        let (step, place) = (*window.steps.get(good)?, window.place_of(good));
        let before = before.with_only(self.planner.puzzle().disks());
        Some(DetourState::Found(Detour {
            move_number: window.moves_before + bad as u128,
            step,
            place,
            before,
        }))
    }
}
