//! The kinds of `Raised` that do not come from the running program. The kind decides who is blamed.

use crate::code::program::Raised;

/// A compiler refused the program.
pub const COMPILER: &str = "compiler";
/// The message names what the program needs and cannot have here.
pub const NEEDS: &str = "needs";
/// What the tool added to the program went wrong.
pub const TOOL_FAULT: &str = "tool";

pub fn raised(kind: &str, message: impl Into<String>, line: u64) -> Raised {
    Raised {
        kind: kind.to_owned(),
        message: message.into(),
        line,
    }
}
