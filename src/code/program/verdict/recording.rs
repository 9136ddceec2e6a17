//! The moves and prints of a run, kept so that they can be shown.

use crate::code::program::execution::{Event, Execution};
use crate::code::program::output::JudgedOutput;
use crate::code::solver::MoveSource;
use crate::code::trace::{Print, Recording};
use crate::moves::read::plain;

const MOST_BYTES_RECORDED: usize = 1 << 20;

pub fn recording(execution: &Execution, output: &JudgedOutput) -> Recording {
    let mut screen = String::new();
    for event in &execution.events {
        match event {
            Event::Print(text, _) => screen += text,
            Event::Answer(answer) => screen += &format!("{answer}\n"),
            _ => {}
        }
    }
    let shown = plain(&screen[..screen.floor_char_boundary(MOST_BYTES_RECORDED)]);
    let print = |line: &str| Print {
        moves_before: usize::MAX,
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
        prints: shown.lines().map(print).collect(),
        prints_dropped: screen.len() > MOST_BYTES_RECORDED,
        moves_are_printed: *output.source() == MoveSource::Prints,
        ..Recording::default()
    }
}
