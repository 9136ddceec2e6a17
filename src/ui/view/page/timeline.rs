//! The frames of a replay page, one for each moment of its story: all that its script is told.

use crate::learn::game::{Action, Moment};
use crate::puzzle::{Board, Disk, Move, Step};
use crate::system::words::number;
use crate::ui::view::drawing::{Drawing, Spot, milliseconds_per_move};
use crate::ui::view::inert;
use crate::ui::view::walkthrough::Walkthrough;
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
pub struct Timeline {
    pub frames: Vec<Frame>,
    /// The calls and their moves, in order.
    rows: Vec<TreeRow>,
    /// Where each disk begins, the smallest first.
    start: Vec<Spot>,
    /// The frame that is shown first.
    pub opens_at: usize,
    /// The height at which disks travel.
    lane: f32,
    /// In milliseconds for each move.
    delay: u64,
}

#[derive(Serialize)]
pub struct Frame {
    caption: String,
    counter: String,
    /// How many of the page's moves have been made.
    moves: usize,
    /// What a refused move is about, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    refused_disk: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refused_peg: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flight: Option<Flight>,
    /// The line of the listing and the row to light, counted from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    row: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    is_fault: bool,
}

#[derive(Serialize)]
struct TreeRow {
    label: String,
    parent: Option<usize>,
    is_call: bool,
    /// Where a click on it leads.
    frame: usize,
    /// Where its caller waits for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<String>,
}

/// A disk's way to its new place.
#[derive(Serialize)]
struct Flight {
    /// Counted from 0.
    disk: u8,
    from: Spot,
    to: Spot,
}

impl Timeline {
    pub fn new(walkthrough: &Walkthrough, drawing: &Drawing, delay: Duration) -> Self {
        let story = &walkthrough.story;
        let start = story.kept.start;
        let mut builder = FrameBuilder {
            walkthrough,
            drawing,
            board: start,
            frames: Vec::new(),
            rows: Vec::new(),
            call_rows: Vec::new(),
        };
        for &moment in &story.moments {
            builder.add_frame(moment);
        }
        Self {
            frames: builder.frames,
            rows: builder.rows,
            start: drawing.spots(&start),
            opens_at: walkthrough.problem().unwrap_or(0),
            lane: drawing.lane,
            delay: milliseconds_per_move(delay),
        }
    }
}

struct FrameBuilder<'a> {
    walkthrough: &'a Walkthrough<'a>,
    drawing: &'a Drawing,
    board: Board,
    frames: Vec<Frame>,
    rows: Vec<TreeRow>,
    /// The row of each call so far.
    call_rows: Vec<usize>,
}

impl FrameBuilder<'_> {
    fn add_frame(&mut self, moment: Moment) {
        let flight = match moment.action {
            Action::Move(step) => Some(self.make_move(step)),
            Action::Fault => self.refused_flight(),
            _ => None,
        };
        let has_tree = !self.walkthrough.story.calls.is_empty();
        let row = match moment.action {
            Action::Call(id) => Some(self.add_call_row(id)),
            Action::Move(step) if has_tree => Some(self.add_move_row(moment, step)),
            _ => self.row_of(moment.call),
        };
        // Without a source, the listing has a line for each move.
        let line = match self.walkthrough.source {
            Some(_) => moment.line.map(|line| line as usize),
            None => Some(moment.moves),
        };
        let refused = self
            .walkthrough
            .refused
            .filter(|_| moment.action == Action::Fault);
        self.frames.push(Frame {
            caption: self.walkthrough.sentence(moment),
            counter: self.walkthrough.counter(moment),
            moves: moment.moves,
            refused_disk: refused
                .and_then(|attempt| self.refused_disk(attempt))
                .map(|disk| disk.size() - 1),
            refused_peg: refused
                .filter(|_| flight.is_none())
                .map(|attempt| attempt.from.index()),
            flight,
            line: line.and_then(|line| line.checked_sub(1)),
            row,
            is_fault: moment.action == Action::Fault,
        });
    }

    fn make_move(&mut self, step: Step) -> Flight {
        let after = self.board.after(step);
        let flight = self.flight(step.disk, self.drawing.spot(&after, step.disk));
        self.board = after;
        flight
    }

    fn refused_disk(&self, attempt: Move) -> Option<Disk> {
        self.walkthrough
            .misnamed
            .unwrap_or(self.board.top(attempt.from))
    }

    /// It ends above the peg. A disk that is named and is not on top cannot be lifted, and no other was meant.
    fn refused_flight(&self) -> Option<Flight> {
        let attempt = self
            .walkthrough
            .refused
            .filter(|_| self.walkthrough.misnamed.is_none())?;
        let disk = self.board.top(attempt.from)?;
        Some(self.flight(disk, self.drawing.above(attempt.to)))
    }

    fn flight(&self, disk: Disk, to: Spot) -> Flight {
        Flight {
            disk: disk.size() - 1,
            from: self.drawing.spot(&self.board, disk),
            to,
        }
    }

    fn add_call_row(&mut self, id: usize) -> usize {
        let (call, row) = (&self.walkthrough.story.calls[id], self.rows.len());
        self.rows.push(TreeRow {
            label: self.walkthrough.call(id),
            parent: self.row_of(call.caller),
            is_call: true,
            frame: self.frames.len(),
            site: call.site.map(|line| self.walkthrough.line(line)),
        });
        self.call_rows.push(row);
        row
    }

    fn add_move_row(&mut self, moment: Moment, step: Step) -> usize {
        let number = number(self.walkthrough.move_number(moment));
        self.rows.push(TreeRow {
            label: inert(&format!("{number}. {}", self.walkthrough.names.step(step))),
            parent: self.row_of(moment.call),
            is_call: false,
            frame: self.frames.len(),
            site: None,
        });
        self.rows.len() - 1
    }

    fn row_of(&self, call: Option<usize>) -> Option<usize> {
        call.map(|call| self.call_rows[call])
    }
}
