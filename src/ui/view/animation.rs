//! The frames of an animation at a terminal, and the same as text that only ever goes forward.

use super::board::{MoveMark, Scene};
use super::calls::{self, Breadth};
use super::paint::key_hint;
use super::{Tone, Viewport, game, inert, paint, table};
use crate::learn::game::Game;
use crate::puzzle::Move;
use crate::system::words::number;
use std::time::Duration;

/// The title, the caption, the script's line, the keys, and the gaps between them.
const OTHER_ROWS: usize = 7;
/// Of those, the rows that a board does not leave free by itself.
const ROWS_KEPT_FROM_THE_BOARD: usize = 3;
/// The heading, the sign for calls that are left out, and the innermost call.
const FEWEST_STACK_ROWS: usize = 3;
const WIDEST_COMPACT_BOARD: usize = 40;
/// Between the board and the stack.
const GAP: usize = 2;

/// How far the player has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MovePhase {
    /// Between two moves.
    Rest,
    /// On the way through the next move, from 0 to 1.
    Moving(f32),
}

#[derive(Clone, Copy)]
pub struct Controls {
    /// The time that one move takes.
    pub delay: Duration,
    pub is_paused: bool,
    pub shows_stack: bool,
}

/// What one picture shows.
struct FrameContent {
    mark: MoveMark,
    caption: String,
    /// The move that the stack and the script's line belong to, counted back from the next one.
    moves_back: u128,
}

impl FrameContent {
    fn of(game: &Game, phase: MovePhase) -> Self {
        let caption = |index: u128, step| {
            let (index, total) = (number(index), number(game.end()));
            format!("Move {index} of {total}: {}", game.names().step(step))
        };
        match (phase, game.next_step(), game.last_step()) {
            (MovePhase::Moving(progress), Some(step), _) => Self {
                mark: MoveMark::Flying(step.as_move(), progress),
                caption: caption(game.made() + 1, step),
                moves_back: 0,
            },
            (MovePhase::Moving(progress), None, _) => Self::of_fault(game, progress),
            (MovePhase::Rest, _, Some(step)) => Self {
                mark: MoveMark::Made(step.as_move()),
                caption: caption(game.made(), step),
                moves_back: 1,
            },
            (MovePhase::Rest, _, None) => Self {
                mark: MoveMark::None,
                caption: format!("Move 0 of {}: the start", number(game.end())),
                moves_back: 0,
            },
        }
    }

    fn of_fault(game: &Game, progress: f32) -> Self {
        let (names, fault) = (game.names(), game.fault_at_end().unwrap_or_default());
        let caption = match game.refused_at_end() {
            Some(Move { from, to }) if progress < 1.0 => {
                let index = number(game.made() + 1);
                format!("Move {index}: {} to {}", names.peg(from), names.peg(to))
            }
            Some(_) => format!("Refused: {fault}"),
            None => format!("The run ends here: {fault}"),
        };
        let mark = game.refused_at_end().map_or(MoveMark::None, |attempt| {
            MoveMark::Stopped(attempt, progress)
        });
        Self {
            mark,
            caption,
            moves_back: 0,
        }
    }

    fn stack(&self, game: &Game, breadth: Breadth) -> Vec<String> {
        match game.tree() {
            Some((tree, made)) => {
                calls::stack(&tree, made.saturating_sub(self.moves_back), breadth)
            }
            None => vec![paint(Tone::Faint, "no calls to show")],
        }
    }

    fn source_line(&self, game: &Game, viewport: Viewport) -> Option<String> {
        if self.mark == MoveMark::None {
            return None;
        }
        let (tree, made) = game.tree()?;
        let node = tree.path(made.checked_sub(self.moves_back)?).pop()?;
        calls::source_line(&tree, &node, viewport)
    }
}

fn title(game: &Game) -> String {
    game::describe_beside_its_start(game.puzzle(), &game.names())
}

/// One whole screen, with no line wider and no more lines than it holds.
pub fn frame(game: &Game, phase: MovePhase, controls: Controls, viewport: Viewport) -> Vec<String> {
    let content = FrameContent::of(game, phase);
    let title = paint(Tone::Strong, inert(&title(game)));
    let mut lines = vec![format!("  {title}"), String::new()];
    lines.extend(board_and_stack(
        game,
        &content,
        controls.shows_stack,
        viewport,
    ));
    lines.push(String::new());
    let is_fault = game.ahead() == 0 && phase == MovePhase::Moving(1.0);
    let tone = if is_fault { Tone::Bad } else { Tone::Plain };
    let caption = viewport.paragraph("  ", &content.caption);
    lines.extend(caption.lines().map(|line| paint(tone, line)));
    if let Some(line) = content.source_line(game, viewport) {
        lines.push(line.trim_end().to_owned());
    }
    viewport.fill_screen(lines, keys(controls, viewport))
}

fn board_and_stack(
    game: &Game,
    content: &FrameContent,
    shows_stack: bool,
    viewport: Viewport,
) -> Vec<String> {
    let scene = Scene {
        board: game.board(),
        names: &game.names(),
        mark: content.mark,
    };
    let rows = viewport.rows.saturating_sub(ROWS_KEPT_FROM_THE_BOARD);
    let whole_width = Viewport { rows, ..viewport };
    if !shows_stack {
        return scene.steady_lines(whole_width);
    }
    let (columns, breadth) = share_columns(viewport.columns, scene.picture_width(whole_width));
    let board = scene.steady_lines(Viewport {
        columns,
        ..whole_width
    });
    let mut stack = content.stack(game, breadth);
    let room = viewport
        .rows
        .saturating_sub(OTHER_ROWS)
        .max(FEWEST_STACK_ROWS);
    if stack.len() > room {
        let hidden = stack.len() - room + 1;
        let gap = paint(Tone::Faint, format!("... {hidden} more"));
        stack.splice(1..=hidden, [gap]);
    }
    // The stack has a heading, and as a rule up to one call for each disk.
    let usual_stack = usize::from(game.puzzle().disks()) + 1;
    let stack_rows = usual_stack.max(stack.len()).min(room);
    table::side_by_side(&board, &stack, columns + GAP, board.len().max(stack_rows))
}

/// The board's columns, and the form of stack that fits beside it.
/// Neither depends on the calls, so that the board keeps its place and its form from one frame to the next.
fn share_columns(columns: usize, picture_width: Option<usize>) -> (usize, Breadth) {
    for breadth in [Breadth::Full, Breadth::Narrow] {
        if let Some(width) = picture_width
            && width + GAP + breadth.columns() <= columns
        {
            return (width, breadth);
        }
    }
    let left_over = columns.saturating_sub(Breadth::Narrow.columns() + GAP + 1);
    (left_over.min(WIDEST_COMPACT_BOARD), Breadth::Narrow)
}

fn keys(controls: Controls, viewport: Viewport) -> String {
    let pace = if controls.is_paused {
        paint(Tone::Caution, "Paused")
    } else {
        format!("{} ms a move", controls.delay.as_millis())
    };
    let keys = [
        ("space", if controls.is_paused { "play" } else { "pause" }),
        (viewport.pick("← →", "<- ->"), "step"),
        ("+ -", "speed"),
        ("q", "leave"),
    ];
    format!("  {}   {pace}", keys.map(key_hint).join("   "))
}

/// A picture for output in which the cursor cannot go back.
pub fn still(game: &Game, phase: MovePhase, shows_stack: bool, viewport: Viewport) -> String {
    let content = FrameContent::of(game, phase);
    let mark = match content.mark {
        MoveMark::Stopped(attempt, _) => MoveMark::Refused(attempt),
        mark => mark,
    };
    let mut text = match (mark, phase) {
        (MoveMark::None, MovePhase::Rest) => viewport.paragraph("", &title(game)),
        _ => viewport.paragraph("", &content.caption),
    };
    text.extend(content.source_line(game, viewport));
    let scene = Scene {
        board: game.board(),
        names: &game.names(),
        mark,
    };
    text += &scene.draw(viewport);
    if shows_stack && mark != MoveMark::None {
        for line in content.stack(game, Breadth::Full) {
            text += &format!("  {line}\n");
        }
    }
    text + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stack_narrows_before_the_picture_gives_way() {
        assert!(share_columns(62, Some(30)) == (30, Breadth::Full));
        assert!(share_columns(61, Some(30)) == (30, Breadth::Narrow));
        assert!(share_columns(47, Some(30)) == (28, Breadth::Narrow));
        assert!(share_columns(200, None) == (40, Breadth::Narrow));
    }
}
