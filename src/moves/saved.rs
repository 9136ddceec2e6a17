//! Saved games: a move list under two lines that name the puzzle.

use super::read::plain;
use crate::puzzle::{Puzzle, PuzzleOptions, Step};
use crate::system::files;
use std::io::{self, Read, Write};
use std::path::Path;

const MARK: &str = "# hanoi game, format ";
const PUZZLE_MARK: &str = "# puzzle: ";
const FORMAT: u32 = 1;
pub const HEADER_LINES: usize = 2;

/// What is wrong with a header, and on which line.
pub struct Damage {
    pub line: u64,
    pub message: String,
}

pub fn write_game(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    mut steps: impl Iterator<Item = Step>,
) -> io::Result<()> {
    writeln!(out, "{MARK}{FORMAT}\n{PUZZLE_MARK}{}", puzzle.arguments())?;
    steps.try_for_each(|Step { disk, from, to }| {
        writeln!(out, "Move disk {disk} from peg {from} to peg {to}")
    })
}

pub fn is_saved_game(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    // Opening a pipe or a device could wait for ever.
    path.is_file()
        && files::open(path).is_ok_and(|file| files::decode(file).read_exact(&mut start).is_ok())
        && start == MARK.as_bytes()
}

/// The options of the puzzle, or None if the text is not a saved game.
pub fn read_header(text: &str) -> Option<Result<PuzzleOptions, Damage>> {
    let mut lines = text.lines().map(|line| {
        plain(line)
            .split_whitespace()
            .collect::<Vec<&str>>()
            .join(" ")
    });
    let first = lines.next()?;
    let format = first.strip_prefix(MARK)?;
    Some(match format.parse::<u32>() {
        Ok(FORMAT) => read_puzzle(&lines.next().unwrap_or_default()).map_err(|cause| Damage {
            line: 2,
            message: format!("the saved game's puzzle is damaged ({cause}): mend this line, or delete the first two"),
        }),
        Ok(newer) if newer > FORMAT => Err(Damage {
            line: 1,
            message: format!(
                "this game was saved in format {newer}, and this hanoi reads only format {FORMAT}: update hanoi"
            ),
        }),
        _ => Err(Damage {
            line: 1,
            message: format!("the saved game's first line is damaged: it should be \"{MARK}{FORMAT}\""),
        }),
    })
}

fn read_puzzle(line: &str) -> Result<PuzzleOptions, String> {
    let arguments = line
        .strip_prefix(PUZZLE_MARK)
        .ok_or_else(|| format!("it should start with \"{}\"", PUZZLE_MARK.trim()))?;
    let options = PuzzleOptions::from_arguments(arguments).map_err(|error| error.to_string())?;
    let disks = options
        .size()
        .map_err(|error| error.to_string())?
        .ok_or("--disks is missing")?;
    options.puzzle(disks).map_err(|error| error.to_string())?;
    Ok(options)
}
