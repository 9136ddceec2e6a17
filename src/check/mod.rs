//! One piece of work to one report: its cases, the cause of a failure, and a repair.
//!
//! Start with `submission`, which tells what a file is and hands it to `solver` or `list`. A command goes to `exec`.
//! After a failure, `diagnose` looks for the cause and `repair` for an edit that mends it. `repairing` joins the two.

mod cases;
pub mod diagnose;
pub mod exec;
mod findings;
mod fix;
pub mod list;
mod remarks;
pub mod repair;
mod repairing;
mod report;
mod runs;
mod settings;
pub mod solver;
mod submission;
#[cfg(test)]
mod testing;

pub use findings::{FalseTotal, Remark, UnmetDemand};
pub use fix::show_fix;
pub use repairing::Preview;
pub use report::{ListWork, Method, Report, SolverWork, Work};
pub use settings::{Demands, Extent, PegOrder, Settings, parse_seconds};
pub use submission::{check_file, check_solver, code_beside, exec_advice, recognise};
