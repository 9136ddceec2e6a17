//! The moves and prints of a run, kept so that they can be shown.

use crate::code::program::execution::{Event, Execution};
use crate::code::program::output::{JudgedOutput, MoveSource};
use crate::code::trace::{Print, Recording};
use crate::moves::read::plain;

const MOST_BYTES_RECORDED: usize = 1 << 20;

pub fn recording(execution: &Execution, output: &JudgedOutput) -> Recording {
    let text = |event: &Event| match event {
        Event::Print(text, _) => text.clone(),
        Event::Answer(answer) => format!("{answer}\n"),
        _ => String::new(),
    };
    let printed: String = execution.events.iter().map(text).collect();
    let print = |line: &str| Print {
        moves_before: usize::MAX,
        text: line.to_owned(),
        place: None,
    };
    let kept = output
        .main
        .as_ref()
        .and_then(|main| main.ruling.kept.clone())
        .filter(|kept| kept.moves_before == 0);
    Recording {
        steps: kept.map(|kept| kept.steps).unwrap_or_default(),
        prints: plain(&printed[..printed.floor_char_boundary(MOST_BYTES_RECORDED)])
            .lines()
            .map(print)
            .collect(),
        prints_dropped: printed.len() > MOST_BYTES_RECORDED,
        moves_are_printed: *output.source() == MoveSource::Prints,
        ..Recording::default()
    }
}
