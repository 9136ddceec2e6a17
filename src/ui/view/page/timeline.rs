//! The frames of a replay page, one for each moment of its story: all that its script is told.

use crate::learn::game::{Deed, Moment};
use crate::puzzle::Disk;
use crate::system::words::number;
use crate::ui::view::drawing::{Drawing, Spot};
use crate::ui::view::inert;
use crate::ui::view::walkthrough::Walkthrough;
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
pub struct Timeline {
    pub frames: Vec<Frame>,
    /// The calls and their moves, in order.
    pub rows: Vec<TreeRow>,
    start: Vec<Spot>,
    opens_at: usize,
    lane: f32,
    delay: u64,
}

#[derive(Serialize)]
pub struct Frame {
    caption: String,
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
pub struct TreeRow {
    label: String,
    parent: Option<usize>,
    is_call: bool,
    /// Where a click on it leads.
    frame: usize,
    /// Where its caller waits for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<String>,
}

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
        let (mut board, mut rows, mut call_rows) = (story.kept.start, Vec::new(), Vec::new());
        let mut frame = |(frame, &moment): (usize, &Moment)| {
            let flight = |disk: Disk, from: Spot, to: Spot| {
                Some(Flight {
                    disk: disk.size() - 1,
                    from,
                    to,
                })
            };
            let row_of = |call: Option<usize>| call.map(|call| call_rows[call]);
            let (flight, row) = match moment.deed {
                Deed::Call(id) => {
                    let (call, row) = (&story.calls[id], rows.len());
                    let site = call.site.map(|line| walkthrough.line(line));
                    rows.push(TreeRow {
                        label: walkthrough.call(id),
                        parent: row_of(call.caller),
                        is_call: true,
                        frame,
                        site,
                    });
                    call_rows.push(row);
                    (None, Some(row))
                }
                Deed::Move(step) => {
                    let from = drawing.spot(&board, step.disk);
                    board.apply(step);
                    let label = inert(&format!(
                        "{}. {}",
                        number(walkthrough.move_number(moment)),
                        walkthrough.names.step(step)
                    ));
                    let row = (!story.calls.is_empty()).then(|| TreeRow {
                        label,
                        parent: row_of(moment.call),
                        is_call: false,
                        frame,
                        site: None,
                    });
                    let index = row.is_some().then_some(rows.len());
                    rows.extend(row);
                    (
                        flight(step.disk, from, drawing.spot(&board, step.disk)),
                        index,
                    )
                }
                Deed::Fault => {
                    let lifted = walkthrough
                        .refused
                        .and_then(|attempt| Some((board.top(attempt.from)?, attempt.to)));
                    (
                        lifted.and_then(|(disk, to)| {
                            flight(disk, drawing.spot(&board, disk), drawing.above(to))
                        }),
                        row_of(moment.call),
                    )
                }
                Deed::Start | Deed::Nothing(_) | Deed::Return(_) => (None, row_of(moment.call)),
            };
            let line = if walkthrough.source.is_some() {
                moment.line.map(|line| line as usize)
            } else {
                Some(moment.moves)
            };
            let (line, is_fault) = (
                line.and_then(|line| line.checked_sub(1)),
                moment.deed == Deed::Fault,
            );
            Frame {
                caption: walkthrough.sentence(moment),
                flight,
                line,
                row,
                is_fault,
            }
        };
        let frames = story.moments.iter().enumerate().map(&mut frame).collect();
        let start = story
            .kept
            .start
            .all_disks()
            .iter()
            .map(|disk| drawing.spot(&story.kept.start, disk))
            .collect();
        Self {
            frames,
            rows,
            start,
            opens_at: walkthrough.problem().unwrap_or(0),
            lane: drawing.lane,
            delay: delay.as_millis().max(20) as u64,
        }
    }
}
