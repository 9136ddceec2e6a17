//! How a solution that is too long for a terminal is cut short.

use crate::system::words::number;

pub const MOVES_AT_EACH_END: u128 = 10;

/// The line that stands for the moves in between.
pub fn gap(left_out: u128) -> String {
    let left_out = number(left_out);
    format!("... {left_out} more; to get them all, send the output to a file or a pipe ...")
}
