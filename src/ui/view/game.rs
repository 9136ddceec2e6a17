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
    let disks = count(puzzle.disks(), "disk");
    let mut parts = vec![format!("{disks} from {start} to {}", names.goal(puzzle))];
    parts.extend(puzzle.rules.peculiarities());
    parts.join(", ")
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
    let standing = if game.is_solved() {
        paint(Tone::Good, viewport.paragraph("  ", &win(game)).trim_end()) + "\n"
    } else {
        viewport.paragraph("  ", &progress(game))
    };
    [picture, standing].concat()
}

/// A position other than the present one, under its title.
pub fn titled(title: &str, board: &Board, names: &Names, viewport: Viewport) -> String {
    let scene = Scene {
        board,
        names,
        mark: MoveMark::None,
    };
    format!("  {title}:\n{}", scene.draw(viewport))
}

pub fn progress(game: &Game) -> String {
    let left = match game.fewest_left() {
        Some(left) if left.proven => format!("   Fewest left: {}", number(left.moves)),
        Some(left) => format!("   Fewest known: {}", number(left.moves)),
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
    match game.made().saturating_sub(moves) {
        0 => format!("{solved}, {fewest}!"),
        extra => format!(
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

/// Some of the game's moves, a line each. Past `most` moves, only the ends.
pub fn list(game: &Game, range: Range<u128>, most: u128) -> String {
    const AT_EACH_END: u128 = 8;
    let width = number(range.end).len();
    let lines = |range: Range<u128>| -> String {
        range
            .clone()
            .zip(game.steps_from(range.start))
            .map(|(index, step)| numbered(index + 1, step, width))
            .collect()
    };
    let length = range.end - range.start;
    if length <= most {
        return lines(range);
    }
    let first = lines(range.start..range.start + AT_EACH_END);
    let last = lines(range.end - AT_EACH_END..range.end);
    let gap = format!(
        "  {:>width$}  {} more",
        "...",
        number(length - 2 * AT_EACH_END)
    );
    format!("{first}{}\n{last}", paint(Tone::Faint, gap))
}
