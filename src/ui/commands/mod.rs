//! The subcommands, each in a file or folder of its name: its options, its examples and what it does.
//!
//! Start with `solve`, which shows the pattern. `ui::cli` picks the command, and the prompt reuses parts of several.

pub mod animate;
pub mod assign;
pub mod check;
pub mod completions;
pub mod grade;
pub mod init;
pub mod learn;
pub mod man;
pub mod run;
pub mod shared;
pub mod solve;

use super::status::Status;
