//! Learn recursion with the Tower of Hanoi. The command line is the product's only interface.
//!
//! `docs/architecture.md` has the map. Each folder imports only those that stand after it here:
//! `ui`, then `grade` and `learn`, `check`, `code`, `moves`, `puzzle`, `system`.

mod check;
mod code;
mod grade;
mod learn;
mod moves;
mod puzzle;
mod system;
#[cfg(test)]
mod testing;
mod ui;

pub use ui::cli::main;
