//! Calls and moves as a tree.

mod recorded;

pub use recorded::{Call, CallId, Event, Print, Recording, Trace, Value};
