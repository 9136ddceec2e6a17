//! Moves as text, in and out.
//!
//! Start with `list`, which takes a text to a verdict on each run in it. It gets its moves from `read`, which works out how
//! they are written. `write` prints a plan, and `saved` is the format of a saved game.

pub mod list;
pub mod read;
pub mod saved;
mod write;

pub use saved::{is_saved_game, write_game};
pub use write::{Format, write_plan, write_steps};
