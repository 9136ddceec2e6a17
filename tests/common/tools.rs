//! Programs that a test needs and that a machine may lack.

use std::io::Write;

/// Whether the test can go on. If not, that is said where the test runner cannot hide it, and in CI it is a failure.
#[must_use]
pub fn has(tool: &str) -> bool {
    if which::which(tool).is_ok() {
        return true;
    }
    assert!(std::env::var_os("CI").is_none(), "CI must have {tool}");
    skip(&format!("{tool} is not installed"));
    false
}

/// Says that the test, or a part of it, is skipped.
pub fn skip(reason: &str) {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    std::io::stderr()
        .write_all(format!("SKIPPED {test}: {reason}\n").as_bytes())
        .unwrap();
}
