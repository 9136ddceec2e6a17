//! The moves in a short text, where the puzzle is known.

use super::item::{Attempt, Blemish, Item};
use super::{Layout, Options, Reader};
use crate::judge::Problem;
use crate::process::Cancel;
use crate::puzzle::{Move, Puzzle};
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
    let layout = reader.learn(&Options::for_puzzle(puzzle), &Cancel::default()).ok()??;
    Some(read_moves(reader, &layout, puzzle))
}

pub fn moves_in_text(text: &str, layout: &Layout, puzzle: &Puzzle) -> Vec<ReadMove> {
    read_moves(Reader::new(text.as_bytes()), layout, puzzle)
}

fn read_moves(mut reader: Reader<&[u8]>, layout: &Layout, puzzle: &Puzzle) -> Vec<ReadMove> {
    let mut moves: Vec<ReadMove> = Vec::new();
    let (mut board, mut numbering, mut doubt) = (puzzle.start, None, None);
    let unclear = |flaw: Blemish, line| ReadMove { line, what: Err(flaw.problem(line)) };
    let read = reader.read(layout, |event| {
        match event.item {
            Item::Opening(_) | Item::Doubtful if !moves.is_empty() => doubt = doubt.or(Some(event.line)),
            Item::Inner(_) if moves.is_empty() => {}
            Item::Move(written) | Item::Opening(written) | Item::Inner(written) => {
                moves.extend(doubt.take().map(|line| unclear(Blemish::WordedApart, line)));
                let numbering = *numbering.get_or_insert_with(|| layout.counting.numbering(written.disk));
                let attempt = written.attempt(numbering, &board);
                if let (Ok(from), Ok(to)) = (&attempt.from, &attempt.to)
                    && let Ok(step) = puzzle.rules.check(&board, Move { from: *from, to: *to }, None)
                {
                    board.apply(step);
                }
                moves.push(ReadMove { line: event.line, what: Ok(attempt) });
            }
            Item::Unclear(flaw) => moves.push(unclear(*flaw, event.line)),
            Item::Blank | Item::Routine | Item::Heading | Item::Doubtful => {}
        }
        ControlFlow::Continue(Default::default())
    });
    read.map_or(Vec::new(), |()| moves)
}
