//! The prompt, at which one plays, watches a solver and types rhai; and in `course`, the prompt of the lessons.
//!
//! Start with `prompt`, which reads a line and looks it up in the table of `ui::play`. `dispatch` picks the handler,
//! which acts on the `session`. Those in `scripting` and `storage` need a terminal or files.

mod complete;
mod course;
mod dispatch;
mod input;
mod prompt;
mod scripting;
mod session;
mod storage;

pub use prompt::{learn, run};
