//! Holds the boards in a list against the moves that are written between them.

use super::boards::BoardReader;
use super::item::{Item, UnclearReason, WrittenRoute};
use crate::puzzle::Peg;
use std::collections::VecDeque;

/// With more moves of one kind waiting, the boards and the written moves are out of step, and are not compared.
const MOST_WAITING: usize = 2;

pub struct BoardCheck {
    boards: BoardReader,
    /// Moves that were written and not yet shown, and the other way round.
    written: VecDeque<[Peg; 2]>,
    shown: VecDeque<[String; 2]>,
    /// Boards may show the pegs in any order, so each place is paired with the first peg that is seen in it.
    pairs: Vec<(Peg, String)>,
}

impl BoardCheck {
    pub fn new(boards: &BoardReader) -> Self {
        Self {
            boards: boards.clone(),
            written: VecDeque::new(),
            shown: VecDeque::new(),
            pairs: Vec::new(),
        }
    }

    /// Takes a line and what it was read as, and says what is wrong with the board in it.
    pub fn disagreement(&mut self, text: &str, item: &Item) -> Option<Item> {
        if let Some(WrittenRoute::Between(Ok(from), Ok(to))) =
            item.as_move().map(|written| &written.route)
        {
            self.written.push_back([*from, *to]);
        }
        // "1 --> 3" would pass for a row of a picture.
        let text = if self.boards.are_upright() && item.as_move().is_some() {
            ""
        } else {
            text
        };
        match self.boards.read(text) {
            Item::Move(raw) => self.shown.push_back([raw.from?, raw.to]),
            Item::Ignored => {}
            // A jump is harmless between runs, but not within one.
            other => {
                (self.written, self.shown, self.pairs) = Default::default();
                return matches!(other, Item::Unclear(_)).then_some(Item::Doubtful);
            }
        }
        if self.written.len().max(self.shown.len()) > MOST_WAITING {
            (self.written, self.shown) = Default::default();
        }
        if self.written.is_empty() {
            return None;
        }
        let shown = self.shown.pop_front()?;
        for (peg, place) in self.written.pop_front()?.into_iter().zip(shown) {
            let known = self
                .pairs
                .iter()
                .find(|(known, there)| *known == peg || *there == place);
            match known {
                Some(pair) if *pair != (peg, place.clone()) => {
                    return Some(Item::Unclear(UnclearReason::BoardDisagrees));
                }
                Some(_) => {}
                None => self.pairs.push((peg, place)),
            }
        }
        None
    }
}
