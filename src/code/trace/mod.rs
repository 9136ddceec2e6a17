//! What a solver did, in any language: its calls and moves as a tree.

mod role;
mod tree;

pub use role::Role;
pub use tree::{Call, CallId, Event, Print, Recording, Statement, StatementKind, Trace, Value};
