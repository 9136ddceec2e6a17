//! The moves and prints of a run, kept so that they can be shown.

use crate::code::program::execution::{Event, Execution};
use crate::code::program::output::{JudgedMoves, JudgedOutput};
use crate::code::solver::MoveSource;
use crate::code::trace::{Print, Recording};
use crate::moves::read::plain;

const MOST_BYTES_RECORDED: usize = 1 << 20;

pub fn recording(execution: &Execution, output: &JudgedOutput) -> Recording {
    let move_events = output
        .main
        .as_ref()
        .map(JudgedMoves::moves)
        .unwrap_or_default();
    let mut screen = String::new();
    // For each line that has ended, the moves up to then.
    let mut moves_by_line = Vec::new();
    for (index, event) in execution.events.iter().enumerate() {
        let text = match event {
            Event::Print(text, _) => text.clone(),
            Event::Answer(answer) => format!("{answer}\n"),
            _ => continue,
        };
        let moves = move_events.partition_point(|&(at, _)| at <= index);
        moves_by_line.extend(text.matches('\n').map(|_| moves));
        screen += &text;
    }
    let shown = plain(&screen[..screen.floor_char_boundary(MOST_BYTES_RECORDED)]);
    let print = |(index, line): (usize, &str)| Print {
        moves_before: usize::MAX,
        moves_shown: moves_by_line
            .get(index)
            .copied()
            .unwrap_or(move_events.len()),
        text: line.to_owned(),
        place: None,
    };
    let steps = match output
        .main
        .as_ref()
        .and_then(|main| main.run_verdict.kept.clone())
    {
        Some(kept) if kept.moves_before == 0 => kept.steps,
        _ => Vec::new(),
    };
    Recording {
        steps,
        prints: shown.lines().enumerate().map(print).collect(),
        prints_dropped: screen.len() > MOST_BYTES_RECORDED,
        moves_are_printed: *output.source() == MoveSource::Prints,
        ..Recording::default()
    }
}
