//! What a solver did, in any language: its calls and moves as a tree.
//!
//! Start at [`Trace`] in `tree`. Every language makes one by telling a [`TraceBuilder`] what happens.

mod builder;
mod recording;
mod role;
mod tree;
mod value;

pub use builder::{Bookmark, TraceBuilder};
pub use recording::{Print, Recording};
pub use role::Role;
pub use tree::{Call, CallEvent, CallId, StatementKind, Trace, TracedStatement};
pub use value::TraceValue;

/// A run that makes more has no trace.
pub const MOST_CALLS_KEPT: usize = 150_000;
