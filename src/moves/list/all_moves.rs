//! Every move in a short text, those after a fault too, where the puzzle is known.

use super::run::SourceText;
use super::run_splitter::RunSplitter;
use super::task::Task;
use crate::moves::read::{Attempt, Layout, ReadOptions, Reader};
use crate::puzzle::Puzzle;
use crate::puzzle::judge::Problem;
use crate::system::process::Cancel;
use std::ops::ControlFlow;

#[derive(Clone, Debug)]
pub struct ReadMove {
    pub line: u64,
    /// The error is a line that looks like a move and cannot be read.
    pub what: Result<Attempt, Problem>,
}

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
    let mut runs = RunSplitter::new(&task, layout, super::MOVES_KEPT).telling();
    // A text in memory cannot fail to be read.
    let _ = Reader::new(text.as_bytes()).read(layout, |event| {
        match runs.take(
            event.item,
            SourceText {
                line: event.line,
                text: event.text,
            },
        ) {
            Ok(()) => ControlFlow::Continue(Default::default()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    runs.into_told()
}
