//! Tells whether a student's work has changed.

use serde::{Deserialize, Serialize};
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::iter::Sum;
use std::path::Path;

/// It changes with the content of the files, and not with their names, their order or their wrapping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct Fingerprint {
    /// Of the length, and of the start as text.
    start: u32,
    /// Of every byte. It is 0 in the records of releases that looked only at the start.
    whole: u32,
}

impl Fingerprint {
    /// `start` is the first MiB of the file as text.
    pub fn of_file(path: &Path, start: &str, length: u64) -> Self {
        let mut whole = crc32fast::Hasher::new();
        if let Ok(mut file) = File::open(path).map(BufReader::new) {
            while let Ok(bytes @ [_, ..]) = file.fill_buf() {
                let length = bytes.len();
                whole.update(bytes);
                file.consume(length);
            }
        }
        Self {
            start: crc32fast::hash(start.as_bytes()).wrapping_add(length as u32),
            whole: whole.finalize(),
        }
    }

    pub fn is_same_as(self, recorded: Self) -> bool {
        self.start == recorded.start && (self.whole == recorded.whole || recorded.whole == 0)
    }
}

impl Sum for Fingerprint {
    fn sum<I: Iterator<Item = Self>>(files: I) -> Self {
        files.fold(Self::default(), |sum, file| Self {
            start: sum.start.wrapping_add(file.start),
            whole: sum.whole.wrapping_add(file.whole),
        })
    }
}

impl From<u64> for Fingerprint {
    fn from(number: u64) -> Self {
        Self {
            start: number as u32,
            whole: (number >> 32) as u32,
        }
    }
}

impl From<Fingerprint> for u64 {
    fn from(Fingerprint { start, whole }: Fingerprint) -> Self {
        Self::from(whole) << 32 | Self::from(start)
    }
}

/// Short enough for a person to pass over.
impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.whole)
    }
}
