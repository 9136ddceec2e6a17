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
pub struct HeaderError {
    pub line: u64,
    pub message: String,
}

pub fn write_game(
    out: &mut dyn Write,
    puzzle: &Puzzle,
    steps: impl Iterator<Item = Step>,
) -> io::Result<()> {
    writeln!(out, "{MARK}{FORMAT}\n{PUZZLE_MARK}{}", puzzle.arguments())?;
    for Step { disk, from, to } in steps {
        writeln!(out, "Move disk {disk} from peg {from} to peg {to}")?;
    }
    Ok(())
}

pub fn is_saved_game(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    // Opening a pipe or a device could wait for ever.
    path.is_file()
        && files::open(path).is_ok_and(|file| files::decode(file).read_exact(&mut start).is_ok())
        && start == MARK.as_bytes()
}

/// The options of the puzzle, or None if the text is not a saved game.
pub fn read_header(text: &str) -> Option<Result<PuzzleOptions, HeaderError>> {
    let mut lines = text.lines().map(|line| {
        plain(line)
            .split_whitespace()
            .collect::<Vec<&str>>()
            .join(" ")
    });
    let first = lines.next()?;
    let format = first.strip_prefix(MARK)?;
    let error = |line, message| Some(Err(HeaderError { line, message }));
    match format.parse::<u32>() {
        Ok(FORMAT) => match read_puzzle(&lines.next().unwrap_or_default()) {
            Ok(options) => Some(Ok(options)),
            Err(cause) => error(
                2,
                format!(
                    "the saved game's puzzle is damaged ({cause}): mend this line, or delete the first two"
                ),
            ),
        },
        Ok(newer) if newer > FORMAT => error(
            1,
            format!(
                "this game was saved in format {newer}, and this hanoi reads only format {FORMAT}: update hanoi"
            ),
        ),
        _ => error(
            1,
            format!("the saved game's first line is damaged: it should be \"{MARK}{FORMAT}\""),
        ),
    }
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
