//! Processes, the sandbox, files, and small plumbing. Nothing here knows of the Tower of Hanoi.
//!
//! Start with `process` for how a child is run and ended, or with `files` for how a user's file is read and written.

pub mod arguments;
pub mod files;
pub mod process;
pub mod words;
