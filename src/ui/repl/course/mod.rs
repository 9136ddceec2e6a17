//! The prompt of the course, which also checks the learner's file each time it is saved.
//!
//! Start with `table`, which lists the commands and picks one of the `handlers`. `prompt` has the loop and the watch
//! on the file, and `state` is what those two share.

mod handlers;
mod prompt;
mod state;
mod table;

pub use prompt::run;
