//! From text that lists moves to a verdict on each run in it.

mod all_moves;
mod kept;
mod precedent;
mod repeats;
mod replay;
mod run;
mod run_splitter;
mod selection;
mod surroundings;
mod task;

pub use all_moves::{ReadMove, moves_in_text, read_text};
pub use kept::KeptMoves;
pub use precedent::cite;
pub use replay::{Reading, Replay};
pub use run::Ruling;
pub use task::{Assumed, Task};

/// As many moves as a replay page holds.
pub const MOVES_KEPT: usize = 10_000;

/// One line of a list.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub first_line: u64,
    pub text: String,
}
