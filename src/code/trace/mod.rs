//! What a solver did, in any language: its calls and moves as a tree.

mod recorded;
mod role;

pub use recorded::{Call, CallId, Event, Print, Recording, Statement, StatementKind, Trace, Value};
pub use role::Role;
