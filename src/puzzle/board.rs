//! A position of the disks, and its notation.

use super::{Disk, DiskRange, MAX_DISKS, MAX_PEGS, Peg, Step};
use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// A legal position. Each peg is a set of disks, since their order follows from their sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Board {
    stacks: [u64; MAX_PEGS as usize],
    peg_count: u8,
    disk_count: u8,
}

impl Board {
    pub fn tower(peg_count: u8, disk_count: u8, peg: Peg) -> Self {
        let mut board = Self {
            stacks: [0; MAX_PEGS as usize],
            peg_count,
            disk_count,
        };
        board.gather(DiskRange::smallest(disk_count), peg);
        board
    }

    /// The position with each disk, smallest first, on the peg given for it.
    pub fn from_places(peg_count: u8, places: &[Peg]) -> Self {
        let mut board = Self::tower(peg_count, places.len() as u8, Peg::A);
        for (disk, &to) in board.all_disks().iter().zip(places) {
            board.apply(Step {
                disk,
                from: Peg::A,
                to,
            });
        }
        board
    }

    pub fn peg_count(&self) -> u8 {
        self.peg_count
    }

    pub fn disk_count(&self) -> u8 {
        self.disk_count
    }

    pub fn all_disks(&self) -> DiskRange {
        DiskRange::smallest(self.disk_count)
    }

    pub fn pegs(&self) -> impl DoubleEndedIterator<Item = Peg> + Clone + use<> {
        Peg::all(self.peg_count)
    }

    pub fn top(&self, peg: Peg) -> Option<Disk> {
        let stack = self.stacks[peg.index()];
        (stack != 0).then(|| Disk::of_bit(stack.trailing_zeros()))
    }

    pub fn height(&self, peg: Peg) -> u8 {
        self.stacks[peg.index()].count_ones() as u8
    }

    /// The disks on a peg, bottom first.
    pub fn stack(&self, peg: Peg) -> impl Iterator<Item = Disk> {
        self.all_disks()
            .iter()
            .rev()
            .filter(move |disk| self.stacks[peg.index()] & disk.bit() != 0)
    }

    pub fn peg_of(&self, disk: Disk) -> Option<Peg> {
        self.pegs()
            .find(|peg| self.stacks[peg.index()] & disk.bit() != 0)
    }

    /// The peg that holds all of these disks, if there are some and one does.
    pub fn peg_holding(&self, disks: DiskRange) -> Option<Peg> {
        let bits = disks.bits();
        self.pegs()
            .find(|peg| bits != 0 && self.stacks[peg.index()] & bits == bits)
    }

    pub fn tower_peg(&self) -> Option<Peg> {
        self.peg_holding(self.all_disks())
    }

    pub fn apply(&mut self, step: Step) {
        self.stacks[step.from.index()] &= !step.disk.bit();
        self.stacks[step.to.index()] |= step.disk.bit();
    }

    pub fn after(mut self, step: Step) -> Self {
        self.apply(step);
        self
    }

    /// Puts these disks on one peg, wherever they were.
    pub fn gather(&mut self, disks: DiskRange, peg: Peg) {
        self.stacks = self.stacks.map(|stack| stack & !disks.bits());
        self.stacks[peg.index()] |= disks.bits();
    }

    /// This position, with its smallest disks placed as on a smaller board.
    pub fn overlaid(&self, smaller: &Self) -> Self {
        let bits = smaller.all_disks().bits();
        Self {
            stacks: std::array::from_fn(|peg| self.stacks[peg] & !bits | smaller.stacks[peg]),
            ..*self
        }
    }

    /// The position of the smallest disks alone.
    pub fn with_only(&self, disk_count: u8) -> Self {
        let bits = DiskRange::smallest(disk_count).bits();
        Self {
            stacks: self.stacks.map(|stack| stack & bits),
            disk_count,
            ..*self
        }
    }
}

/// The notation of `--start`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let stack = |peg: Peg| {
            self.stack(peg)
                .map(|disk| disk.to_string())
                .collect::<Vec<_>>()
                .join(",")
        };
        f.write_str(&self.pegs().map(stack).collect::<Vec<_>>().join("/"))
    }
}

impl FromStr for Board {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let stacks: Vec<&str> = text.split('/').collect();
        if !(3..=usize::from(MAX_PEGS)).contains(&stacks.len()) {
            return Err(
                "a position has 3 to 8 pegs with / between them, empty ones too, as in 3,2//1"
                    .to_owned(),
            );
        }
        let mut placed: Vec<(Disk, Peg)> = Vec::new();
        for (peg, stack) in Peg::all(MAX_PEGS).zip(&stacks) {
            for word in stack.split([',', ' ']).filter(|word| !word.is_empty()) {
                let disk = word.parse().ok().and_then(Disk::new).ok_or_else(|| {
                    format!(
                        "\"{word}\" is not a disk: number them from 1 to {MAX_DISKS}, as in 3,2//1"
                    )
                })?;
                if placed.iter().any(|&(other, _)| other == disk) {
                    return Err(format!("disk {disk} is there twice: name each disk once"));
                }
                if let Some((below, _)) = placed
                    .last()
                    .filter(|&&(below, on)| on == peg && below < disk)
                {
                    return Err(format!(
                        "disk {disk} cannot lie on disk {below}: list each peg bottom first, as in 3,2//1"
                    ));
                }
                placed.push((disk, peg));
            }
        }
        placed.sort();
        if let Some((missing, _)) = (1..)
            .zip(&placed)
            .find(|(size, (disk, _))| disk.size() != *size)
        {
            return Err(format!(
                "disk {missing} is missing: every disk up to the largest needs a peg"
            ));
        }
        let places: Vec<Peg> = placed.into_iter().map(|(_, peg)| peg).collect();
        Ok(Self::from_places(stacks.len() as u8, &places))
    }
}
