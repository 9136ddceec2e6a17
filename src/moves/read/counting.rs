//! How a list numbers its disks.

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
        if count_down(disks) {
            Self::Down
        } else if count_from_zero(disks) {
            Self::Up(Numbering {
                smallest: 0,
                stride: 1,
            })
        } else {
            Self::Up(by_width(disks).unwrap_or_default())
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

/// The disk that moves just before and just after another is the smaller of the two. In a solution, about half of the
/// moves are so enclosed; a quarter are asked for.
fn count_down(disks: &[i64]) -> bool {
    let enclosed = || disks.windows(3).filter(|three| three[0] == three[2]);
    let lower = enclosed().filter(|three| three[1] < three[0]).count();
    let higher = enclosed().filter(|three| three[1] > three[0]).count();
    let starts_high = disks.iter().any(|&disk| disk < disks[0]);
    starts_high && lower > higher && 4 * lower >= disks.len()
}

/// The smallest disk moves first, and most often.
fn count_from_zero(disks: &[i64]) -> bool {
    let count = |wanted: i64| disks.iter().filter(|&&disk| disk == wanted).count();
    count(0) > count(1) || (count(0) == count(1) && disks.first() == Some(&0))
}

/// Widths such as 1, 3, 5 or 10, 20, 30. Two numbers show that only if one is twice the other.
fn by_width(disks: &[i64]) -> Option<Numbering> {
    let mut numbers = disks.to_vec();
    numbers.sort_unstable();
    numbers.dedup();
    let [smallest, next, ref more @ ..] = numbers[..] else {
        return None;
    };
    let stride = next - smallest;
    let is_evenly_spaced = if more.is_empty() {
        stride == smallest
    } else {
        numbers.windows(2).all(|pair| pair[1] - pair[0] == stride)
    };
    (is_evenly_spaced && stride > 1).then_some(Numbering { smallest, stride })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_the_moves_shows_how_disks_are_numbered() {
        let up = |smallest, stride| Counting::Up(Numbering { smallest, stride });
        assert_eq!(Counting::learn(&[1, 2, 1]), up(1, 1));
        assert_eq!(Counting::learn(&[0, 1, 0]), up(0, 1));
        assert_eq!(Counting::learn(&[10, 20, 10]), up(10, 10));
        assert_eq!(Counting::learn(&[1, 3, 1]), up(1, 1));
        assert_eq!(Counting::learn(&[2, 1, 2]), Counting::Down);
    }
}
