//! A rhai script that goes past a limit.

use super::programs::{LOOK_FOR_A_RUNAWAY, out_of_time};
use crate::code::language::rhai::{CALL_DEPTH, Limit};
use crate::system::words::number;
use std::fmt::{self, Display, Formatter};

impl Display for Limit {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Operations(operations) => write!(
                f,
                "the script was still running after {} operations, the limit for this puzzle: {LOOK_FOR_A_RUNAWAY}",
                number(operations)
            ),
            Self::Time(timeout) => f.write_str(&out_of_time("script", timeout)),
            Self::Depth => write!(
                f,
                "calls were nested {CALL_DEPTH} deep, which is the limit: the recursion does not stop"
            ),
            Self::Memory => f.write_str(
                "the script needed more than 256 MiB of memory, which is the limit: look for a string, array or map \
                 that keeps growing",
            ),
            Self::Printing => f.write_str(
                "the script printed more than 1 MiB, which is the limit for moves that are printed: make them with \
                 move_disk(from, to)",
            ),
            Self::SourceSize => f.write_str(
                "the script is larger than 1 MiB, which is the limit: a solver needs only a few lines",
            ),
            Self::NotText => f.write_str("this is not a text file: save the script as plain text"),
        }
    }
}
