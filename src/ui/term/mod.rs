//! The terminal: colour, size, questions, signals, and drawing on the whole screen.
//!
//! Start with `console`, through which every command prints. `player` and `stepper` draw on a `screen`.

mod console;
pub mod editor;
mod player;
mod progress;
mod screen;
mod signals;
mod stepper;

pub use self::console::{Console, is_closed_pipe, print_error};
pub use player::play;
pub use screen::FullScreen;
pub use stepper::step_through;
