//! The frames of an animation at a terminal, and the same as text that only ever goes forward.

use super::board::{MoveMark, Scene};
use super::calls::{self, Breadth};
use super::{Tone, Viewport, game, inert, paint};
use crate::learn::game::Game;
use crate::puzzle::Move;
use crate::system::words::number;
use std::time::Duration;
use textwrap::core::display_width;

pub use MovePhase as Pose;

/// The title, the caption, the script's line, the keys, and the gaps between them.
const OTHER_ROWS: usize = 7;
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
        let told = |index: u128, step| {
            format!(
                "Move {} of {}: {}",
                number(index),
                number(game.end()),
                game.names().step(step)
            )
        };
        match (phase, game.next_step(), game.last_step()) {
            (MovePhase::Moving(progress), Some(step), _) => Self {
                mark: MoveMark::Flying(step.as_move(), progress),
                caption: told(game.made() + 1, step),
                moves_back: 0,
            },
            (MovePhase::Moving(progress), None, _) => Self::of_fault(game, progress),
            (MovePhase::Rest, _, Some(step)) => Self {
                mark: MoveMark::Made(step.as_move()),
                caption: told(game.made(), step),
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
        let caption = match game.refused_at_end() {
            Some(Move { from, to }) if progress < 1.0 => {
                format!(
                    "Move {}: {} to {}",
                    number(game.made() + 1),
                    game.names().peg(from),
                    game.names().peg(to)
                )
            }
            Some(_) => format!("Refused: {}", game.fault_at_end().unwrap_or_default()),
            None => format!(
                "The run ends here: {}",
                game.fault_at_end().unwrap_or_default()
            ),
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

    fn is_fault(game: &Game, phase: MovePhase) -> bool {
        game.ahead() == 0 && phase == MovePhase::Moving(1.0)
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
        let (tree, made) = game.tree()?;
        let node = tree
            .path(made.checked_sub(self.moves_back)?)
            .pop()
            .filter(|_| self.mark != MoveMark::None)?;
        calls::source_line(&tree, &node, viewport)
    }
}

/// One whole screen, with no line wider and no more lines than it holds.
pub fn frame(game: &Game, phase: MovePhase, controls: Controls, viewport: Viewport) -> Vec<String> {
    let content = FrameContent::of(game, phase);
    let title = game::describe_beside_its_start(game.puzzle(), &game.names());
    let mut lines = vec![
        format!("  {}", paint(Tone::Strong, inert(&title))),
        String::new(),
    ];
    lines.extend(stage(game, &content, controls.shows_stack, viewport));
    lines.push(String::new());
    let tone = if FrameContent::is_fault(game, phase) {
        Tone::Bad
    } else {
        Tone::Plain
    };
    lines.extend(
        viewport
            .paragraph("  ", &content.caption)
            .lines()
            .map(|line| paint(tone, line)),
    );
    lines.extend(
        content
            .source_line(game, viewport)
            .map(|line| line.trim_end().to_owned()),
    );
    lines.resize(viewport.rows.saturating_sub(1), String::new());
    lines.push(keys(controls, viewport));
    lines
        .iter()
        .map(|line| console::truncate_str(line, viewport.columns, "").into_owned())
        .collect()
}

/// The board, with the stack beside it.
fn stage(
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
    let viewport = Viewport {
        rows: viewport.rows.saturating_sub(3),
        ..viewport
    };
    if !shows_stack {
        return scene.steady_lines(viewport);
    }
    // The widths are fixed, so that the board keeps its place and its form from one frame to the next.
    let (left, breadth) = match scene
        .picture_width(viewport)
        .map(|width| (width, viewport.columns.saturating_sub(width + GAP)))
    {
        Some((width, room)) if room >= Breadth::Full.columns() => (width, Breadth::Full),
        Some((width, room)) if room >= Breadth::Narrow.columns() => (width, Breadth::Narrow),
        _ => (
            viewport
                .columns
                .saturating_sub(Breadth::Narrow.columns() + GAP + 1)
                .min(40),
            Breadth::Narrow,
        ),
    };
    let board = scene.steady_lines(Viewport {
        columns: left,
        ..viewport
    });
    let mut stack = content.stack(game, breadth);
    let room = (viewport.rows + 3).saturating_sub(OTHER_ROWS).max(3);
    if stack.len() > room {
        let hidden = stack.len() - room + 1;
        stack.splice(
            1..=hidden,
            [paint(Tone::Faint, format!("... {hidden} more"))],
        );
    }
    let height = board.len().max(
        (usize::from(game.puzzle().disks()) + 1)
            .max(stack.len())
            .min(room),
    );
    let line = |row: usize| {
        let [board, stack] =
            [&board, &stack].map(|lines| lines.get(row).map_or("", String::as_str));
        let padding = " ".repeat((left + GAP).saturating_sub(display_width(board)));
        format!("{board}{padding}{stack}").trim_end().to_owned()
    };
    (0..height).map(line).collect()
}

fn keys(controls: Controls, viewport: Viewport) -> String {
    let pace = match controls.is_paused {
        true => paint(Tone::Caution, "Paused"),
        false => format!("{} ms a move", controls.delay.as_millis()),
    };
    let keys = [
        ("space", if controls.is_paused { "play" } else { "pause" }),
        (viewport.pick("← →", "<- ->"), "step"),
        ("+ -", "speed"),
        ("q", "leave"),
    ];
    let keys = keys
        .map(|(key, does)| format!("{} {}", paint(Tone::Command, key), paint(Tone::Faint, does)));
    format!("  {}   {pace}", keys.join("   "))
}

/// A picture for output in which the cursor cannot go back.
pub fn still(game: &Game, phase: MovePhase, shows_stack: bool, viewport: Viewport) -> String {
    let content = FrameContent::of(game, phase);
    let mark = if let MoveMark::Stopped(attempt, _) = content.mark {
        MoveMark::Refused(attempt)
    } else {
        content.mark
    };
    let caption = match mark {
        MoveMark::None if phase == MovePhase::Rest => {
            game::describe_beside_its_start(game.puzzle(), &game.names())
        }
        _ => content.caption.clone(),
    };
    let stack = if shows_stack && mark != MoveMark::None {
        content.stack(game, Breadth::Full)
    } else {
        Vec::new()
    };
    [
        viewport.paragraph("", &caption),
        content.source_line(game, viewport).unwrap_or_default(),
        Scene {
            board: game.board(),
            names: &game.names(),
            mark,
        }
        .draw(viewport),
        stack.iter().map(|line| format!("  {line}\n")).collect(),
        "\n".to_owned(),
    ]
    .concat()
}
