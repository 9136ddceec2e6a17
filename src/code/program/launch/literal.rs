//! A size that is written in the source, and the edits that change it.

use crate::code::solver::{Edit, Source, Token};
use std::ops::Range;

/// Places that all spell one size, and are changed together.
#[derive(Clone, Debug, PartialEq)]
pub struct SizeLiteral {
    pub places: Vec<Occurrence>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Occurrence {
    pub span: Range<usize>,
    pub line: u64,
    pub size: i64,
    pub spelling: SizeSpelling,
    /// It is given to a name such as `n` or `DISKS`.
    pub is_named: bool,
    /// It is named, or a whole tower, or given to one of the program's functions.
    pub is_likely: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SizeSpelling {
    Number,
    /// A bound that stops short of it, as in `range(1, 4)`, `i < 4` or `n >= 4`.
    OnePast,
    /// All the disks, as in `3, 2, 1`.
    Tower {
        smallest: i64,
        stride: i64,
        falls: bool,
    },
}

impl SizeSpelling {
    fn text(self, disks: i64) -> String {
        match self {
            Self::Number => disks.to_string(),
            Self::OnePast => (disks + 1).to_string(),
            Self::Tower {
                smallest,
                stride,
                falls,
            } => {
                let mut widths: Vec<String> = (0..disks)
                    .map(|rank| (smallest + stride * rank).to_string())
                    .collect();
                if falls {
                    widths.reverse();
                }
                widths.join(", ")
            }
        }
    }
}

impl SizeLiteral {
    pub fn size(&self) -> i64 {
        self.places[0].size
    }

    pub fn lines(&self) -> Vec<u64> {
        let mut lines: Vec<u64> = self.places.iter().map(|place| place.line).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    pub fn is_named(&self) -> bool {
        self.places.iter().any(|place| place.is_named)
    }

    pub fn edits(&self, disks: u8) -> Vec<Edit> {
        let edit = |place: &Occurrence| Edit {
            span: place.span.clone(),
            text: place.spelling.text(disks.into()),
        };
        self.places.iter().map(edit).collect()
    }

    /// Whether a number that is left unchanged could stand for the size too, or for its number of moves.
    pub fn leaves_a_related_number(&self, source: &Source) -> bool {
        let size = self.size();
        let positions = u32::try_from(size)
            .ok()
            .and_then(|size| 2i64.checked_pow(size))
            .unwrap_or(i64::MAX);
        let is_changed = |token: &&Token| {
            self.places
                .iter()
                .any(|place| place.span.contains(&token.span.start))
        };
        let mut left = source
            .tokens()
            .iter()
            .filter(|token| !is_changed(token))
            .filter_map(|token| token.integer(source.text()));
        left.any(|value| [size, size + 1, positions - 1, positions].contains(&value))
    }
}
