//! The frames of a replay page: all that its script is told.

use crate::check::Report;
use crate::judge::Problem;
use crate::list::KeptMoves;
use crate::puzzle::{Disk, Names};
use crate::view::drawing::{Drawing, Spot};
use crate::view::{inert, report};
use crate::words::{capitalised, number};
use serde::Serialize;
use std::time::Duration;

pub const MOST_MOVES: usize = 2_000;

#[derive(Serialize)]
pub struct Film {
    /// The first position, then one frame for each move, then perhaps one for a fault.
    pub frames: Vec<Frame>,
    start: Vec<Spot>,
    opens_at: usize,
    lane: f32,
    delay: u64,
}

#[derive(Default, Serialize)]
pub struct Frame {
    caption: String,
    shift: Option<Shift>,
    /// The line of the listing and the row of the tree to light, counted from 0.
    pub line: Option<usize>,
    pub row: Option<usize>,
    is_fault: bool,
}

#[derive(Serialize)]
struct Shift {
    /// Counted from 0.
    disk: u8,
    from: Spot,
    to: Spot,
}

impl Shift {
    fn new(disk: Disk, from: Spot, to: Spot) -> Self {
        Self { disk: disk.size() - 1, from, to }
    }
}

impl Film {
    pub fn new(kept: &KeptMoves, total: u128, drawing: &Drawing, names: &Names, delay: Duration) -> Self {
        let caption = match kept.moves_before {
            0 => "The start".to_owned(),
            moves => format!("After move {}", number(moves)),
        };
        let mut frames = vec![Frame { caption, ..Frame::default() }];
        let mut board = kept.start;
        for (index, &step) in kept.steps.iter().enumerate() {
            let from = drawing.spot(&board, step.disk);
            board.apply(step);
            let move_number = number(kept.moves_before + index as u128 + 1);
            frames.push(Frame {
                caption: inert(&format!("Move {move_number} of {}: {}", number(total), names.step(step))),
                shift: Some(Shift::new(step.disk, from, drawing.spot(&board, step.disk))),
                line: Some(index),
                ..Frame::default()
            });
        }
        let start = kept.start.all_disks().iter().map(|disk| drawing.spot(&kept.start, disk)).collect();
        Self { frames, start, opens_at: 0, lane: drawing.lane, delay: delay.as_millis().max(20) as u64 }
    }

    pub fn end_in_fault(&mut self, report: &Report, problem: &Problem, drawing: &Drawing) {
        let outcome = &report.outcome;
        let shift = outcome.refused.and_then(|attempt| {
            let disk = outcome.board.top(attempt.from)?;
            Some(Shift::new(disk, drawing.spot(&outcome.board, disk), drawing.above(attempt.to)))
        });
        self.opens_at = self.frames.len();
        let caption = inert(&capitalised(&report::cause(report, problem)));
        self.frames.push(Frame { caption, shift, is_fault: true, ..Frame::default() });
    }

    /// Opens at the frame of a wasted move, if the page holds it.
    pub fn open_at(&mut self, frame: Option<u128>) {
        if let Some(frame) = frame.filter(|&frame| frame < self.frames.len() as u128) {
            self.opens_at = frame as usize;
            self.frames[self.opens_at].caption += ", the first wasted move";
        }
    }

    pub fn light_at_fault(&mut self, line: Option<usize>) {
        if let Some(frame) = self.frames.last_mut().filter(|frame| frame.is_fault) {
            frame.line = line.or(frame.line);
        }
    }
}
