//! Every move in a short text, those after a fault too, where the puzzle is known.

use super::excerpt::SourceText;
use super::kept::MOVES_KEPT;
use super::run::ReadMove;
use super::run_splitter::RunSplitter;
use super::task::Task;
use crate::moves::read::{Layout, ReadOptions, Reader, Skip};
use crate::puzzle::Puzzle;
use crate::system::process::Cancel;
use std::ops::ControlFlow;

/// None when the text holds no moves.
pub fn read_text(text: &str, puzzle: &Puzzle) -> Option<Vec<ReadMove>> {
    let mut reader = Reader::new(text.as_bytes());
    let layout = reader
        .learn(&ReadOptions::for_puzzle(puzzle), &Cancel::default())
        .ok()??;
    Some(moves_in_text(text, &layout, puzzle))
}

pub fn moves_in_text(text: &str, layout: &Layout, puzzle: &Puzzle) -> Vec<ReadMove> {
    let task = Task::of_puzzle(puzzle);
    let mut runs = RunSplitter::new(&task, layout, MOVES_KEPT).logging_moves();
    // A text in memory cannot fail to be read.
    let _ = Reader::new(text.as_bytes()).read(layout, |event| {
        match runs.take(event.item, SourceText::of(&event)) {
            Ok(()) => ControlFlow::Continue(Skip::default()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    runs.into_log()
}
