//! Disks.

use serde::{Deserialize, Serialize};
use std::fmt;

pub const MAX_DISKS: u8 = 64;

/// A disk, by size: 1 is the smallest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Disk(u8);

impl Disk {
    pub fn new(size: i64) -> Option<Self> {
        u8::try_from(size)
            .ok()
            .filter(|size| (1..=MAX_DISKS).contains(size))
            .map(Self)
    }

    pub fn size(self) -> u8 {
        self.0
    }

    /// A set of disks is a `u64`, whose lowest bit stands for disk 1.
    pub(super) fn of_bit(index: u32) -> Self {
        Self(index as u8 + 1)
    }

    pub(super) fn bit(self) -> u64 {
        1 << (self.0 - 1)
    }
}

impl fmt::Display for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Disks of consecutive sizes. It may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DiskRange {
    skipped: u8,
    count: u8,
}

impl DiskRange {
    pub fn smallest(count: u8) -> Self {
        Self { skipped: 0, count }
    }

    pub fn count(self) -> u8 {
        self.count
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = Disk> {
        (self.skipped + 1..=self.skipped + self.count).map(Disk)
    }

    pub fn largest(self) -> Option<Disk> {
        self.iter().next_back()
    }

    /// The `upper` smallest of these disks, and the rest.
    pub fn split(self, upper: u8) -> (Self, Self) {
        (
            Self {
                count: upper,
                ..self
            },
            Self {
                skipped: self.skipped + upper,
                count: self.count - upper,
            },
        )
    }

    pub(super) fn bits(self) -> u64 {
        (((1u128 << self.count) - 1) << self.skipped) as u64
    }
}

impl fmt::Display for DiskRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            0 => write!(f, "no disks"),
            1 => write!(f, "disk {}", self.skipped + 1),
            _ => write!(
                f,
                "disks {}-{}",
                self.skipped + 1,
                self.skipped + self.count
            ),
        }
    }
}
