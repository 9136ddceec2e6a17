//! The fast path for long lists. Between the moves of its large disks, a solution repeats a few stretches of text.
//!
//! Larger disks never hinder smaller ones, so a stretch that was legal is legal wherever the small disks stand as they did.

use crate::moves::read::{WholeLine, runs};
use crate::puzzle::{Board, Step};

const SMALL_DISKS: u8 = 8;
const MOST_STRETCHES: usize = 16;
const MOST_BYTES: usize = 1 << 15;

/// Lines that hold one move of a small disk each.
pub struct Stretch {
    /// The least that each byte may be, and by how much it may be more: a step number may have any digits.
    pub text: Vec<u8>,
    leeway: Vec<u8>,
    has_leeway: bool,
    pub steps: Vec<Step>,
    before: Board,
    pub after: Board,
}

impl Stretch {
    fn add(&mut self, line: &[u8], step: Step) {
        for (run, is_long_number) in runs(line) {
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
    fn begins(&self, ahead: &[u8]) -> bool {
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
pub struct Stretches {
    known: Vec<Stretch>,
    /// The one being learnt, and the number of the line that would carry it on.
    open: Option<(Stretch, u64)>,
}

impl Stretches {
    /// Notes a line whose move led to `board`, and gives the known stretch that comes right after it.
    #[inline]
    pub fn follow(
        &mut self,
        number: u64,
        line: WholeLine,
        step: Step,
        board: &Board,
    ) -> Option<&Stretch> {
        if step.disk.size() > SMALL_DISKS {
            return self.turn(number, line, board.with_only(SMALL_DISKS));
        }
        if let Some((stretch, next)) = &mut self.open
            && *next == number
            && stretch.text.len() < MOST_BYTES
        {
            stretch.add(line.text, step);
            *next += 1;
        }
        None
    }

    fn turn(&mut self, number: u64, line: WholeLine, small: Board) -> Option<&Stretch> {
        if let Some((stretch, _)) = self.open.take().filter(|&(_, next)| next == number)
            && !stretch.steps.is_empty()
            && self
                .known
                .iter()
                .all(|known| (known.before, &known.text) != (stretch.before, &stretch.text))
        {
            // Step numbers grow longer, so the oldest are of the least use.
            self.known.truncate(MOST_STRETCHES - 1);
            self.known.insert(0, stretch);
        }
        let found = self
            .known
            .iter()
            .find(|known| known.before == small && known.begins(line.ahead));
        if found.is_none() {
            self.open = Some((
                Stretch {
                    text: Vec::new(),
                    leeway: Vec::new(),
                    has_leeway: false,
                    steps: Vec::new(),
                    before: small,
                    after: small,
                },
                number + 1,
            ));
        }
        found
    }
}
