//! Somebody's code: its source, running it, and what it did.
//!
//! Start with `solver`, whose trait is all that the checker knows of a language. `language` has a folder for each one.
//! Rhai runs inside the tool. Every other language gives `program` a runtime, and `program` does the rest.

pub mod language;
pub mod program;
pub mod solver;
pub mod syntax;
pub mod trace;
