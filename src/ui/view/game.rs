//! A game in progress.

use super::board::{MoveMark, Scene};
use super::{Tone, Viewport, paint};
use crate::learn::game::Game;
use crate::puzzle::solve::Minimum;
use crate::puzzle::{Board, Names, Puzzle, Step};
use crate::system::words::{count, number};
use std::ops::Range;

/// As in `3 disks from A to C, cyclic rules`.
pub fn describe(puzzle: &Puzzle, names: &Names) -> String {
    describe_from(&format!("--start {}", puzzle.start), puzzle, names)
}

/// For where a scattered start is drawn.
pub fn describe_beside_its_start(puzzle: &Puzzle, names: &Names) -> String {
    describe_from("scattered places", puzzle, names)
}

fn describe_from(scattered: &str, puzzle: &Puzzle, names: &Names) -> String {
    let start = puzzle
        .from
        .map_or_else(|| scattered.to_owned(), |peg| names.peg(peg));
    let journey = format!(
        "{} from {start} to {}",
        count(puzzle.disks(), "disk"),
        names.goal(puzzle)
    );
    std::iter::once(journey)
        .chain(puzzle.rules.peculiarities())
        .collect::<Vec<String>>()
        .join(", ")
}

pub fn draw(game: &Game, viewport: Viewport) -> String {
    let mark = game
        .last_step()
        .map_or(MoveMark::None, |step| MoveMark::Made(step.as_move()));
    let picture = Scene {
        board: game.board(),
        names: &Names::default(),
        mark,
    }
    .draw(viewport);
    let standing = match game.is_solved() {
        true => paint(Tone::Good, viewport.paragraph("  ", &win(game)).trim_end()) + "\n",
        false => viewport.paragraph("  ", &progress(game)),
    };
    [picture, standing].concat()
}

/// A position other than the present one, under its title.
pub fn titled(title: &str, board: &Board, names: &Names, viewport: Viewport) -> String {
    format!(
        "  {title}:\n{}",
        Scene {
            board,
            names,
            mark: MoveMark::None
        }
        .draw(viewport)
    )
}

pub fn progress(game: &Game) -> String {
    let left = match game.fewest_left() {
        Some(Minimum {
            moves,
            proven: true,
        }) => format!("   Fewest left: {}", number(moves)),
        Some(Minimum {
            moves,
            proven: false,
        }) => format!("   Fewest known: {}", number(moves)),
        None => String::new(),
    };
    format!(
        "Moves made: {}{left}   Goal: {}",
        number(game.made()),
        Names::default().goal(game.puzzle())
    )
}

pub fn win(game: &Game) -> String {
    let solved = format!("Solved in {}", count(game.made(), "move"));
    let Some(Minimum { moves, proven }) = game.planner().minimum(&game.puzzle().start) else {
        return format!("{solved}!");
    };
    let fewest = if proven {
        "the fewest possible"
    } else {
        "the fewest known"
    };
    match game.made().checked_sub(moves).filter(|&extra| extra > 0) {
        None => format!("{solved}, {fewest}!"),
        Some(extra) => format!(
            "{solved}! That is {} more than {fewest}, {}.",
            number(extra),
            number(moves)
        ),
    }
}

pub fn numbered(move_number: u128, step: Step, width: usize) -> String {
    format!(
        "  {} {}\n",
        paint(Tone::Faint, format!("{:>width$}.", number(move_number))),
        Names::default().step(step)
    )
}

/// A stretch of the game's line, by its ends if it has more than `most` moves.
pub fn list(game: &Game, range: Range<u128>, most: u128) -> String {
    const END: u128 = 8;
    let width = number(range.end).len();
    let lines = |range: Range<u128>| -> String {
        range
            .clone()
            .zip(game.steps_from(range.start))
            .map(|(index, step)| numbered(index + 1, step, width))
            .collect()
    };
    if range.end - range.start <= most {
        return lines(range);
    }
    let gap = paint(
        Tone::Faint,
        format!(
            "  {:>width$}  {} more",
            "...",
            number(range.end - range.start - 2 * END)
        ),
    );
    format!(
        "{}{gap}\n{}",
        lines(range.start..range.start + END),
        lines(range.end - END..range.end)
    )
}
