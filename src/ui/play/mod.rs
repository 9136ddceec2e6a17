//! The commands of the game, which the prompt in a terminal and the site share.
//!
//! Start with `table`, which lists them. `line` finds the command that a typed line asks for, and its handler, in
//! `playing` or `calls`, acts on the `session`. `lesson` follows the moves of a lesson that is played by hand.

pub mod arguments;
mod calls;
pub mod introduction;
pub mod lesson;
pub mod line;
pub mod playing;
mod session;
pub mod table;
mod typed_move;

pub use session::{GameSession, Reply, Screen};

/// For a first game, and for a run whose size is left out.
pub const DEFAULT_DISKS: u8 = 3;
