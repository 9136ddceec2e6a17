//! Learn recursion with the Tower of Hanoi. The product's interfaces are the command line and the site.
//!
//! `docs/architecture.md` has the map. Each folder imports only those that stand after it here:
//! `ui`, then `grade` and `learn`, `check`, `code`, `moves`, `puzzle`, `system`.

// The site uses only a part of the crate.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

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

#[cfg(not(target_family = "wasm"))]
pub use ui::cli::main;
pub use ui::site::Site;
