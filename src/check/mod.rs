//! One submission of any kind to one report.

pub mod exec;
pub mod list;
mod remarks;
mod report;
mod settings;
pub mod solver;
mod submission;

pub use report::{ListWork, Method, Report, SolverWork, Work};
pub use settings::{Demands, Extent, Settings, parse_seconds};
pub use submission::{check_file, exec_advice, recognise};
