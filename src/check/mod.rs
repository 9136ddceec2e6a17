//! One submission of any kind to one report.

mod report;
mod settings;

pub use report::{Assumed, Excerpt, KeptMoves, Kind, Method, Reading, Report};
pub use settings::{Demands, Extent, Settings, parse_seconds};
