//! Points.

use serde::{Deserialize, Serialize};
use std::{fmt, iter::Sum};

/// In hundredths, so that sums are exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", from = "f64")]
pub struct Points(u64);

impl Points {
    pub const ZERO: Self = Self(0);

    pub fn whole(points: u64) -> Self {
        Self(100 * points)
    }

    pub fn nearest(points: f64) -> Self {
        Self((points * 100.0).round() as u64)
    }

    /// As a spreadsheet may save it, with a decimal comma.
    pub fn read(text: &str) -> Option<Self> {
        text.trim()
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|points| (0.0..1e9).contains(points))
            .map(Self::nearest)
    }

    /// As a platform writes what a column is out of: `1,000`, `1,000.00`, `1.000,00` or `10,5`. `1.000` is ambiguous.
    pub fn read_with_thousands(text: &str) -> Option<Self> {
        let text: String = text
            .chars()
            .filter(|&c| !c.is_whitespace() && c != '\'')
            .collect();
        let Some(last_mark) = text.rfind([',', '.']) else {
            return Self::read(&text);
        };
        let (whole, end) = text.split_at(last_mark);
        let (mark, digits) = end.split_at(1);
        let other_mark = if mark == "," { '.' } else { ',' };
        if digits.len() != 3 || whole.contains(other_mark) {
            Self::read(&format!("{}.{digits}", whole.replace(other_mark, "")))
        } else if mark == "," {
            Self::read(&text.replace(',', ""))
        } else {
            None
        }
    }

    /// The same share of `new` as this is of `old`.
    pub fn rescaled(self, old: Self, new: Self) -> Self {
        if old == new || old == Self::ZERO {
            self
        } else {
            new.times(f64::from(self) / f64::from(old))
        }
    }

    /// Less than the whole share never rounds up to all the points.
    pub fn times(self, share: f64) -> Self {
        let most = if share < 1.0 {
            self.0.saturating_sub(1)
        } else {
            self.0
        };
        Self(((self.0 as f64 * share).round() as u64).min(most))
    }
}

impl From<Points> for f64 {
    fn from(points: Points) -> f64 {
        points.0 as f64 / 100.0
    }
}

impl From<f64> for Points {
    fn from(points: f64) -> Self {
        Self::nearest(points)
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_told_from_decimals() {
        for text in [
            "1000",
            "1,000",
            "1,000.00",
            "1.000,00",
            "1\u{a0}000,00",
            "1'000.00",
        ] {
            assert_eq!(
                Points::read_with_thousands(text),
                Some(Points::whole(1000)),
                "{text}"
            );
        }
        let read = ["10,5", "10.50", "1.000", "1,0,0", "ten"].map(Points::read_with_thousands);
        assert_eq!(
            read,
            [Some(Points(1050)), Some(Points(1050)), None, None, None]
        );
    }
}
