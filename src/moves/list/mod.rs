//! From text that lists moves to a verdict on each run in it. Start with `replay`.
//!
//! A *run* is the moves for one tower, and a list may hold several. `run_splitter` decides where each begins, `run` plays
//! it, and `selection` keeps the verdicts that were asked for. `task` is what the options say of the puzzle; the rest is
//! worked out from the moves.

mod all_moves;
mod excerpt;
mod findings;
mod kept;
mod precedent;
mod repeats;
mod replay;
mod run;
mod run_splitter;
mod run_verdict;
mod selection;
mod surroundings;
mod task;

pub use all_moves::{moves_in_text, read_text};
pub use excerpt::Excerpt;
pub use findings::{ListDoubt, ListRemark, Precedent};
pub use kept::{KeptMoves, MOVES_KEPT};
pub use precedent::explain_precedent;
pub use replay::{Reading, Replay};
pub use run::ReadMove;
pub use run_verdict::RunVerdict;
pub use task::{Assumed, Task};
