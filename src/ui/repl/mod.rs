//! The prompt, at which one plays, watches a solver and types rhai; and in `course`, the prompt of the lessons.
//!
//! Start with `table`, which lists the commands. `prompt` reads a line, `line` finds the command that it asks for, and
//! that command's handler, in `playing`, `calls`, `scripting` or `storage`, acts on the `session`.

mod arguments;
mod calls;
mod complete;
mod course;
mod input;
mod introduction;
mod line;
mod playing;
mod prompt;
mod scripting;
mod session;
mod storage;
mod table;
mod typed_move;

pub use prompt::{learn, run};
