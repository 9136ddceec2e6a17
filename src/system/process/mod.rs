//! Starts, bounds and ends child processes.
//!
//! Start with `child`. A learner's program is not started directly, but by a `supervisor`, inside the `sandbox`.

mod cancel;
mod child;
#[cfg_attr(target_family = "wasm", path = "helper_in_browser.rs")]
mod helper;
pub mod platform;
pub mod sandbox;
pub mod supervisor;

pub use cancel::{Cancel, Cancelled};
pub use child::{Child, Exit, Input, PATIENCE, first_words};
pub use helper::Helper;
