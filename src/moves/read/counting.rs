//! How a list numbers its disks.

use super::tally::tally;
use crate::puzzle::Numbering;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    Up(Numbering),
    /// The largest disk has the least number, so the smallest one's depends on the tower.
    Down,
}

impl Default for Counting {
    fn default() -> Self {
        Self::Up(Numbering::default())
    }
}

impl Counting {
    /// From the numbers of the disks, in the order that they move from a tower.
    pub fn learn(disks: &[i64]) -> Self {
        // The disk that moves just before and just after another is the smaller of the two.
        let sandwiches = || disks.windows(3).filter(|three| three[0] == three[2]);
        let falls = sandwiches().filter(|three| three[1] < three[0]).count();
        let starts_high = disks.iter().any(|&disk| disk < disks[0]);
        if starts_high
            && falls > sandwiches().filter(|three| three[1] > three[0]).count()
            && falls * 4 >= disks.len()
        {
            return Self::Down;
        }
        let counts = tally(disks.iter().copied());
        let count = |wanted: i64| {
            counts
                .iter()
                .find(|&&(disk, _)| disk == wanted)
                .map_or(0, |&(_, count)| count)
        };
        if count(0) > count(1) || (count(0) == count(1) && disks.first() == Some(&0)) {
            return Self::Up(Numbering {
                smallest: 0,
                stride: 1,
            });
        }
        let mut numbers: Vec<i64> = counts.iter().map(|&(disk, _)| disk).collect();
        numbers.sort_unstable();
        match numbers[..] {
            // Widths such as 1, 3, 5 or 10, 20, 30.
            [smallest, next, ..] if numbers.len() >= 3 || next - smallest == smallest => {
                let stride = next - smallest;
                let is_even = numbers.windows(2).all(|pair| pair[1] - pair[0] == stride);
                Self::Up(if is_even && stride > 1 {
                    Numbering { smallest, stride }
                } else {
                    Numbering::default()
                })
            }
            _ => Self::default(),
        }
    }

    /// The numbering of a run whose first move names this disk.
    pub fn numbering(self, first: Option<i64>) -> Numbering {
        match self {
            Self::Up(numbering) => numbering,
            Self::Down => Numbering {
                smallest: first.unwrap_or(1),
                stride: -1,
            },
        }
    }
}
