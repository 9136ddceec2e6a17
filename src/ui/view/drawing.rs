//! Where pegs and disks lie in a drawing, for the replay page and the self-playing picture alike.

use crate::puzzle::{Board, Disk, Names, Peg};
use crate::system::words::clipped;
use serde::Serialize;

const PITCH: f32 = 200.0;
const WIDEST: f32 = 180.0;
const NARROWEST: f32 = 44.0;
/// They keep white numbers legible, on a light page and a dark one.
const COLOURS: [&str; 6] = [
    "#8e4ec6", "#d93d42", "#c2620a", "#218358", "#0d7f96", "#3e63dd",
];

#[derive(Serialize)]
pub struct Drawing {
    width: f32,
    height: f32,
    /// The heights at which disks travel, pegs end, and the base lies.
    pub lane: f32,
    peg_top: f32,
    floor: f32,
    thickness: f32,
    pegs: Vec<DrawnPeg>,
    disks: Vec<DrawnDisk>,
}

#[derive(Serialize)]
struct DrawnPeg {
    x: f32,
    label: String,
}

#[derive(Serialize)]
struct DrawnDisk {
    width: f32,
    colour: &'static str,
    label: i64,
    at: Spot,
}

/// The middle of a disk, as x and y.
pub type Spot = [f32; 2];

impl Drawing {
    pub fn new(board: &Board, names: &Names) -> Self {
        let count = f32::from(board.disk_count());
        let thickness = (256.0 / count).clamp(4.0, 24.0).floor();
        let peg_top = thickness + 16.0;
        let floor = peg_top + (count + 0.5).max(2.5) * thickness;
        let peg = |peg: Peg| DrawnPeg {
            x: centre(peg),
            label: clipped(&names.peg(peg), 16),
        };
        let mut drawing = Self {
            width: PITCH * f32::from(board.peg_count()),
            height: floor + 36.0,
            lane: thickness / 2.0 + 6.0,
            peg_top,
            floor,
            thickness,
            pegs: board.pegs().map(peg).collect(),
            disks: Vec::new(),
        };
        let disk = |disk: Disk| DrawnDisk {
            width: NARROWEST
                + ((WIDEST - NARROWEST) * f32::from(disk.size() - 1) / (count - 1.0).max(3.0))
                    .round(),
            colour: COLOURS[usize::from(disk.size()) % COLOURS.len()],
            label: names.disk(disk),
            at: drawing.spot(board, disk),
        };
        drawing.disks = board.all_disks().iter().map(disk).collect();
        drawing
    }

    pub fn spot(&self, board: &Board, disk: Disk) -> Spot {
        let peg = board.peg_of(disk).unwrap_or(Peg::A);
        let level = board.stack(peg).take_while(|&below| below != disk).count();
        [
            centre(peg),
            self.floor - (level as f32 + 0.5) * self.thickness,
        ]
    }

    /// Where a disk is held when it may not go down.
    pub fn above(&self, peg: Peg) -> Spot {
        [centre(peg), self.lane]
    }
}

fn centre(peg: Peg) -> f32 {
    PITCH * (peg.index() as f32 + 0.5)
}
