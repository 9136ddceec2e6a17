//! From text that lists moves to a verdict on each run in it.

mod kept;
mod margins;
mod precedent;
mod replay;
mod round;
mod rounds;
mod rulings;
mod stretches;
mod task;
mod told;

pub use kept::KeptMoves;
pub use precedent::cite;
pub use replay::{Reading, Replay};
pub use round::Ruling;
pub use task::{Assumed, Task};
pub use told::{ReadMove, moves_in_text, read_text};

/// As many moves as a replay page holds.
pub const MOVES_KEPT: usize = 10_000;

/// One line of a list.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub first_line: u64,
    pub text: String,
}
