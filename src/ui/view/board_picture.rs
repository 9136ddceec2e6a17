//! A board as the site draws it, with what its script needs to move the disks.

use super::drawing::{Drawing, Spot};
use super::templates;
use crate::puzzle::{Board, Names};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct BoardPicture {
    svg: String,
    /// The height at which disks travel.
    lane: f32,
    /// Of each disk, the smallest first.
    spots: Vec<Spot>,
    pegs: Vec<PegContents>,
}

#[derive(Serialize)]
struct PegContents {
    name: String,
    /// Their sizes, bottom first.
    disks: Vec<u8>,
}

impl BoardPicture {
    pub fn of(board: &Board) -> Self {
        let names = Names::default();
        let drawing = Drawing::new(board, &names);
        let contents = |peg| PegContents {
            name: names.peg(peg),
            disks: board.stack(peg).map(|disk| disk.size()).collect(),
        };
        Self {
            svg: templates::render("still.svg", &BTreeMap::from([("drawing", &drawing)])),
            lane: drawing.lane,
            spots: drawing.spots(board),
            pegs: board.pegs().map(contents).collect(),
        }
    }
}
