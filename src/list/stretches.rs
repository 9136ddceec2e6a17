//! The fast path for long lists. Between the moves of its large disks, a solution repeats a few stretches of text.
//!
//! Larger disks never hinder smaller ones, so a stretch that was legal is legal wherever the small disks stand as they did.

use crate::notation::read::WholeLine;
use crate::puzzle::{Board, Step};

const SMALL_DISKS: u8 = 6;
const MOST_STRETCHES: usize = 16;
const MOST_BYTES: usize = 1 << 15;

/// Lines that hold one move of a small disk each.
pub struct Stretch {
    pub text: Vec<u8>,
    pub steps: Vec<Step>,
    before: Board,
    pub after: Board,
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
    pub fn follow(&mut self, number: u64, line: WholeLine, step: Step, board: &Board) -> Option<&Stretch> {
        if step.disk.size() > SMALL_DISKS {
            return self.turn(number, line, board.with_only(SMALL_DISKS));
        }
        if let Some((stretch, next)) = &mut self.open
            && *next == number
            && stretch.text.len() < MOST_BYTES
        {
            stretch.text.extend(line.text);
            stretch.steps.push(step);
            stretch.after.apply(step);
            *next += 1;
        }
        None
    }

    fn turn(&mut self, number: u64, line: WholeLine, small: Board) -> Option<&Stretch> {
        if let Some((stretch, _)) = self.open.take().filter(|&(_, next)| next == number)
            && !stretch.steps.is_empty()
            && self.known.iter().all(|known| (known.before, &known.text) != (stretch.before, &stretch.text))
        {
            self.known.push(stretch);
        }
        let found = self.known.iter().find(|known| known.before == small && line.ahead.starts_with(&known.text));
        if found.is_none() && self.known.len() < MOST_STRETCHES {
            self.open =
                Some((Stretch { text: Vec::new(), steps: Vec::new(), before: small, after: small }, number + 1));
        }
        found
    }
}
