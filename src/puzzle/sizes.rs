use super::MAX_DISKS;
use serde::{Deserialize, Serialize};
use std::{fmt, ops::RangeInclusive, str::FromStr};

pub fn parse_disk_count(text: &str) -> Result<u8, String> {
    let count = text.trim().parse().ok().filter(|&count| count <= MAX_DISKS);
    count.ok_or_else(|| format!("the number of disks is a whole number from 0 to {MAX_DISKS}"))
}

/// The value of `--disks`: one size, or a range of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sizes {
    pub smallest: u8,
    pub largest: u8,
}

impl Sizes {
    pub const DEFAULT: Self = Self {
        smallest: 1,
        largest: 8,
    };

    pub fn only(disks: u8) -> Self {
        Self {
            smallest: disks,
            largest: disks,
        }
    }

    pub fn single(self) -> Option<u8> {
        (self.smallest == self.largest).then_some(self.largest)
    }

    pub fn range(self) -> RangeInclusive<u8> {
        self.smallest..=self.largest
    }
}

impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (smallest, largest) = text.split_once('-').unwrap_or((text, text));
        let (smallest, largest) = (parse_disk_count(smallest)?, parse_disk_count(largest)?);
        if smallest > largest {
            return Err(format!(
                "write the smaller size first: {largest}-{smallest}"
            ));
        }
        Ok(Self { smallest, largest })
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.single() {
            Some(disks) => write!(f, "{disks}"),
            None => write!(f, "{}-{}", self.smallest, self.largest),
        }
    }
}

/// A number of moves as people type it: `1000000`, `1,000,000`, `10^6` or `1e6`.
pub fn parse_move_count(text: &str) -> Result<u128, String> {
    let digits = text.replace([',', '_'], "");
    let value = || match (digits.split_once('^'), digits.split_once(['e', 'E'])) {
        (Some((base, exponent)), _) => base
            .parse::<u128>()
            .ok()?
            .checked_pow(exponent.parse().ok()?),
        (_, Some((factor, exponent))) => factor
            .parse::<u128>()
            .ok()?
            .checked_mul(10u128.checked_pow(exponent.parse().ok()?)?),
        _ => digits.parse().ok(),
    };
    value().ok_or_else(|| {
        format!("\"{text}\" is not a number of moves: type a whole number such as 5 or 10^18, below 2^128")
    })
}
