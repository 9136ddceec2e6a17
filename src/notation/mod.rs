//! Reading and writing moves.

pub mod read;
pub mod saved;

pub use read::{Attempt, ReadMove, read_text};
pub use saved::{is_saved_game, write_game};
