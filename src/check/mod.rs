//! One submission of any kind to one report.

pub mod list;
pub mod program;
mod report;
mod settings;
pub mod solver;
mod submission;
pub mod worker;

pub use report::{Assumed, Excerpt, KeptMoves, Kind, Method, Reading, Report};
pub use settings::{Demands, Extent, Settings, parse_seconds};
pub use submission::{advice_for_source_code, check_file, defines_a_function, is_solver};
