//! The number of disks, where the options leave it out.

use crate::puzzle::{PuzzleOptions, parse_disk_count};
use crate::system::words;
use crate::ui::term::Console;
use anyhow::{Context, Result, anyhow};

/// The size that the options give, or else the one that the user types when asked.
pub fn given_or_asked(options: &PuzzleOptions, console: &Console) -> Result<u8> {
    // Bad rules are reported before anything is asked.
    options.rules()?;
    if let Some(disks) = options.size()? {
        return Ok(disks);
    }
    let answer = console
        .ask("How many disks? ")?
        .context("no number of disks was given: put one after the command, or give --disks 3")?;
    parse_disk_count(&answer)
        .map_err(|reason| anyhow!("\"{}\" will not do: {reason}", words::clipped(&answer, 40)))
}
