//! A picture that plays a plan by itself, again and again.

use super::drawing::{Drawing, Spot};
use super::{game::describe, templates};
use crate::puzzle::solve::Plan;
use crate::puzzle::{Names, Puzzle};
use crate::system::words::number;
use anyhow::{Result, bail};
use serde::Serialize;
use std::time::Duration;

const MOST_MOVES: u128 = 1023;
/// The stillness before the first move and after the last, counted in moves.
const REST: f64 = 2.0;

#[derive(Serialize)]
struct AnimatedSvg {
    title: String,
    drawing: Drawing,
    seconds: f64,
    tracks: Vec<Track>,
}

/// Where one disk is, and when.
#[derive(Default, Serialize)]
struct Track {
    times: Vec<String>,
    spots: Vec<String>,
}

impl Track {
    fn pass(&mut self, time: f64, [x, y]: Spot) {
        self.times.push(format!("{time:.5}"));
        self.spots.push(format!("{x} {y}"));
    }
}

pub fn draw(puzzle: &Puzzle, plan: &Plan, delay: Duration) -> Result<String> {
    if plan.len() > MOST_MOVES {
        bail!(
            "a picture holds at most {} moves, and this solution has {}: use fewer disks, or --html",
            number(MOST_MOVES),
            number(plan.len())
        );
    }
    let (names, mut board) = (Names::default(), puzzle.start);
    let drawing = Drawing::new(&board, &names);
    let length = plan.len() as f64 + 2.0 * REST;
    let mut tracks: Vec<Track> = board.all_disks().iter().map(|_| Track::default()).collect();
    for (disk, track) in board.all_disks().iter().zip(&mut tracks) {
        track.pass(0.0, drawing.spot(&board, disk));
    }
    for (index, step) in plan.steps().enumerate() {
        let from = drawing.spot(&board, step.disk);
        board.apply(step);
        let way = [
            from,
            drawing.above(step.from),
            drawing.above(step.to),
            drawing.spot(&board, step.disk),
        ];
        for (share, spot) in [0.0, 0.25, 0.6, 0.85].into_iter().zip(way) {
            tracks[usize::from(step.disk.size()) - 1]
                .pass((REST + index as f64 + share) / length, spot);
        }
    }
    for (disk, track) in board.all_disks().iter().zip(&mut tracks) {
        track.pass(1.0, drawing.spot(&board, disk));
    }
    let seconds = (length * delay.as_millis().max(20) as f64).round() / 1000.0;
    Ok(templates::render(
        "picture.svg",
        &AnimatedSvg {
            title: describe(puzzle, &names),
            drawing,
            seconds,
            tracks,
        },
    ))
}
