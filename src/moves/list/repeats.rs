//! The fast path for long lists. Between the moves of its large disks, a solution repeats a few blocks of lines.
//!
//! Larger disks never hinder smaller ones, so a block that was legal is legal wherever the small disks stand as they did.

use crate::moves::read::{WholeLine, digit_runs};
use crate::puzzle::{Board, Step};

/// In the classic solution, these make blocks of 255 moves.
const SMALL_DISKS: u8 = 8;
// These bound the memory used.
const MOST_REPEATS: usize = 16;
const MOST_BYTES: usize = 1 << 15;

/// Lines that hold one move of a small disk each.
pub struct RepeatedLines {
    /// The least that each byte may be, and by how much it may be more: a step number may have any digits.
    pub text: Vec<u8>,
    leeway: Vec<u8>,
    has_leeway: bool,
    pub steps: Vec<Step>,
    /// Where the small disks stand before these moves, and after them.
    before: Board,
    pub after: Board,
}

impl RepeatedLines {
    fn new(before: Board) -> Self {
        Self {
            text: Vec::new(),
            leeway: Vec::new(),
            has_leeway: false,
            steps: Vec::new(),
            before,
            after: before,
        }
    }

    fn add(&mut self, line: &[u8], step: Step) {
        for (run, is_long_number) in digit_runs(line) {
            let byte = |(at, &byte): (usize, &u8)| match (is_long_number, at) {
                (true, 0) => (b'1', 8),
                (true, _) => (b'0', 9),
                (false, _) => (byte, 0),
            };
            for (least, leeway) in run.iter().enumerate().map(byte) {
                self.text.push(least);
                self.leeway.push(leeway);
            }
            self.has_leeway |= is_long_number;
        }
        self.steps.push(step);
        self.after.apply(step);
    }

    #[inline]
    fn is_start_of(&self, ahead: &[u8]) -> bool {
        if !self.has_leeway {
            return ahead.starts_with(&self.text);
        }
        // Without an early exit, many bytes are compared at once.
        let excess = |((byte, least), leeway): ((&u8, &u8), &u8)| {
            byte.wrapping_sub(*least).saturating_sub(*leeway)
        };
        ahead.len() >= self.text.len()
            && ahead
                .iter()
                .zip(&self.text)
                .zip(&self.leeway)
                .map(excess)
                .fold(0, |a, b| a | b)
                == 0
    }
}

#[derive(Default)]
pub struct Repeats {
    known: Vec<RepeatedLines>,
    /// The one being learnt, and the number of the line that would carry it on.
    open: Option<(RepeatedLines, u64)>,
}

impl Repeats {
    /// Notes a line whose move led to `board`, and gives the known block that comes right after it.
    #[inline]
    pub fn follow(
        &mut self,
        number: u64,
        line: WholeLine,
        step: Step,
        board: &Board,
    ) -> Option<&RepeatedLines> {
        if step.disk.size() > SMALL_DISKS {
            return self.after_large_move(number, line, board.with_only(SMALL_DISKS));
        }
        if let Some((repeat, next)) = &mut self.open
            && *next == number
            && repeat.text.len() < MOST_BYTES
        {
            repeat.add(line.text, step);
            *next += 1;
        }
        None
    }

    /// A large disk's move ends the block being learnt. A known block follows it, or a new one begins.
    fn after_large_move(
        &mut self,
        number: u64,
        line: WholeLine,
        small: Board,
    ) -> Option<&RepeatedLines> {
        if let Some((repeat, next)) = self.open.take()
            && next == number
        {
            self.remember(repeat);
        }
        let found = self
            .known
            .iter()
            .find(|known| known.before == small && known.is_start_of(line.ahead));
        if found.is_none() {
            self.open = Some((RepeatedLines::new(small), number + 1));
        }
        found
    }

    fn remember(&mut self, repeat: RepeatedLines) {
        let is_the_same =
            |known: &RepeatedLines| known.before == repeat.before && known.text == repeat.text;
        if !repeat.steps.is_empty() && !self.known.iter().any(is_the_same) {
            // Step numbers grow longer, so the oldest are of the least use.
            self.known.truncate(MOST_REPEATS - 1);
            self.known.insert(0, repeat);
        }
    }
}
