//! Where pegs and disks lie in a drawing, for the replay page and the self-playing picture alike.

use crate::puzzle::{Board, Disk, Names, Peg};
use crate::system::words::clipped;
use serde::Serialize;
use std::time::Duration;

/// From one peg to the next.
const PITCH: f32 = 200.0;
const WIDEST_DISK: f32 = 180.0;
const NARROWEST_DISK: f32 = 44.0;
/// Disks get thinner to keep a tower within this height.
const TOWER_HEIGHT: f32 = 256.0;
const LONGEST_LABEL: usize = 16;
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
        let thickness = (TOWER_HEIGHT / count).clamp(4.0, 24.0).floor();
        let peg_top = thickness + 16.0;
        let floor = peg_top + (count + 0.5).max(2.5) * thickness;
        let peg = |peg: Peg| DrawnPeg {
            x: centre(peg),
            label: clipped(&names.peg(peg), LONGEST_LABEL),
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
            width: disk_width(disk, count),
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

    /// Of all disks, the smallest first.
    pub fn spots(&self, board: &Board) -> Vec<Spot> {
        let disks = board.all_disks().iter();
        disks.map(|disk| self.spot(board, disk)).collect()
    }

    /// Where a disk is held when it may not go down.
    pub fn above(&self, peg: Peg) -> Spot {
        [centre(peg), self.lane]
    }
}

fn centre(peg: Peg) -> f32 {
    PITCH * (peg.index() as f32 + 0.5)
}

/// A tower of fewer than four disks is the top of a tower of four.
fn disk_width(disk: Disk, disk_count: f32) -> f32 {
    let steps = (disk_count - 1.0).max(3.0);
    let extra = (WIDEST_DISK - NARROWEST_DISK) * f32::from(disk.size() - 1) / steps;
    NARROWEST_DISK + extra.round()
}

pub fn milliseconds_per_move(delay: Duration) -> u64 {
    const FEWEST: u128 = 20;
    delay.as_millis().max(FEWEST) as u64
}
