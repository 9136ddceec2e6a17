//! Reading and writing moves.

pub mod read;
pub mod saved;
mod write;

pub use saved::{is_saved_game, write_game};
pub use write::{Format, write_plan, write_steps};
