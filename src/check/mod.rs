//! One submission of any kind to one report.

pub mod list;
pub mod program;
mod report;
mod settings;

pub use report::{Assumed, Excerpt, KeptMoves, Kind, Method, Reading, Report};
pub use settings::{Demands, Extent, Settings, parse_seconds};
