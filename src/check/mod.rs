//! One piece of work to one report: its cases, the cause of a failure, and a repair.
//!
//! Start with `submission`, which tells what a file is and hands it to `solver` or `list`. A command goes to `exec`.
//! After a failure, `diagnose` looks for the cause and `repair` for an edit that mends it. `repairing` joins the two,
//! once `mending` has put right any slips in the language.
//! A teacher's own `specification` says how each `case` is run, and `comparison` holds its output to the model's.

mod case;
mod cases;
pub mod comparison;
pub mod diagnose;
pub mod exec;
mod findings;
mod fix;
pub mod list;
mod mending;
mod model_output;
mod remarks;
pub mod repair;
mod repairing;
mod report;
mod runs;
mod settings;
pub mod solver;
pub mod specification;
mod stored_source;
mod submission;
#[cfg(test)]
mod testing;

pub use case::Case;
pub use findings::{FalseTotal, Remark, UnmetDemand};
pub use fix::show_fix;
pub use repairing::Preview;
pub use report::{ListWork, Method, Report, SolverWork, StatedWork, Work};
pub use settings::{Demands, Extent, PegOrder, Settings, parse_seconds};
pub use submission::{check_file, check_solver, code_beside, exec_advice, recognise};
