//! The file after `--assignment`, for `check` and `grade`.

use crate::check::Settings;
use crate::grade::Assignment;
use anyhow::{Result, bail};
use std::path::Path;

/// Of the command line's `options`, only those of the sandbox may be given beside it.
pub fn read(path: &Path, options: &Settings) -> Result<Assignment> {
    if let Some(option) = options.arguments().first() {
        bail!(
            "the assignment sets the puzzle and the demands: leave out {option}, or put it in {}",
            path.display()
        );
    }
    let mut assignment = Assignment::read(path)?;
    for part in &mut assignment.parts {
        let sandbox = &mut part.settings.sandbox;
        sandbox.unconfined = options.sandbox.unconfined;
        sandbox.allow.extend_from_slice(&options.sandbox.allow);
    }
    assignment.keep_private(&[path])?;
    Ok(assignment)
}
