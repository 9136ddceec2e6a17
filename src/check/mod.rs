//! One submission of any kind to one report.

pub mod exec;
mod fix;
pub mod list;
mod mending;
mod remarks;
mod report;
mod settings;
pub mod solver;
mod submission;

pub use fix::show_fix;
pub use mending::Preview;
pub use report::{ListWork, Method, Report, SolverWork, Work};
pub use settings::{Demands, Extent, PegOrder, Settings, parse_seconds};
pub use submission::{check_file, check_solver, code_beside, exec_advice, recognise};
