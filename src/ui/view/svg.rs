//! A picture that plays a plan by itself, again and again.

use super::drawing::{Drawing, Spot, milliseconds_per_move};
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

/// Where one disk is, and when. Time runs from 0 to 1.
#[derive(Clone, Default, Serialize)]
struct Track {
    times: Vec<String>,
    spots: Vec<String>,
}

impl Track {
    fn add(&mut self, time: f64, [x, y]: Spot) {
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
    let mut tracks = vec![Track::default(); usize::from(board.disk_count())];
    for (track, spot) in tracks.iter_mut().zip(drawing.spots(&board)) {
        track.add(0.0, spot);
    }
    for (index, step) in plan.steps().enumerate() {
        let track = &mut tracks[usize::from(step.disk.size()) - 1];
        let time = |share_of_move: f64| (REST + index as f64 + share_of_move) / length;
        track.add(time(0.0), drawing.spot(&board, step.disk));
        track.add(time(0.25), drawing.above(step.from));
        track.add(time(0.6), drawing.above(step.to));
        board.apply(step);
        track.add(time(0.85), drawing.spot(&board, step.disk));
    }
    for (track, spot) in tracks.iter_mut().zip(drawing.spots(&board)) {
        track.add(1.0, spot);
    }
    let picture = AnimatedSvg {
        title: describe(puzzle, &names),
        drawing,
        seconds: (length * milliseconds_per_move(delay) as f64).round() / 1000.0,
        tracks,
    };
    Ok(templates::render("picture.svg", &picture))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::solve::Planner;
    use crate::puzzle::{Goal, Peg, RuleSet, Rules};

    #[test]
    fn the_picture_takes_each_disk_to_the_goal() {
        let rules = Rules::new(3, RuleSet::default());
        let puzzle = Puzzle::tower(rules, 3, Peg::A, Goal::Peg(Peg::last(3)));
        let plan = Planner::new(puzzle).plan(&puzzle.start).unwrap();
        let text = draw(&puzzle, &plan, Duration::ZERO).unwrap();
        let picture = roxmltree::Document::parse(&text).unwrap();
        let mut moves = Vec::new();
        for track in picture
            .descendants()
            .filter(|node| node.has_tag_name("animateTransform"))
        {
            let spots: Vec<&str> = track.attribute("values").unwrap().split(';').collect();
            assert!(spots[0].starts_with("100 ") && spots.last().unwrap().starts_with("500 "));
            // The start, the end, and four spots for each move.
            moves.push((spots.len() - 2) / 4);
        }
        assert_eq!(moves, [4, 2, 1]);
    }
}
