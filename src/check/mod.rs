//! One piece of work to one report: its cases, the cause of a failure, and a repair.
//!
//! Start with `submission`, which tells what a file is and hands it to `solver`, `list` or `exec`. After a failure,
//! `diagnose` looks for the cause and `repair` for an edit that mends it.

pub mod diagnose;
pub mod exec;
mod fix;
pub mod list;
mod mending;
mod remarks;
pub mod repair;
mod report;
mod settings;
pub mod solver;
mod submission;

pub use fix::show_fix;
pub use mending::Preview;
pub use report::{ListWork, Method, Report, SolverWork, Work};
pub use settings::{Demands, Extent, PegOrder, Settings, parse_seconds};
pub use submission::{check_file, check_solver, code_beside, exec_advice, recognise};
