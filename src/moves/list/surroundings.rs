//! The lines around a list's moves, where its total may stand.

use crate::moves::read::{Layout, ReadEvent};
use std::collections::VecDeque;

/// On each side of the moves, only this many of the last lines are kept.
const LINES_KEPT: usize = 8;
const MOST_BYTES_KEPT: usize = 200;

#[derive(Default)]
pub struct SurroundingLines {
    before: VecDeque<(u64, String)>,
    after: VecDeque<(u64, String)>,
    /// A total may follow it without a break.
    last_move: Vec<u8>,
}

impl SurroundingLines {
    /// The records of one line are put together again.
    #[inline]
    pub fn note(&mut self, event: &ReadEvent, follows_a_move: bool) {
        if event.item.as_move().is_some() {
            self.last_move.clear();
            self.last_move.extend_from_slice(event.text);
            return;
        }
        let lines = if follows_a_move {
            &mut self.after
        } else {
            &mut self.before
        };
        let text = String::from_utf8_lossy(&event.text[..event.text.len().min(MOST_BYTES_KEPT)]);
        match lines.back_mut() {
            _ if text.trim().is_empty() => {}
            Some((line, kept)) if *line == event.line && kept.len() < MOST_BYTES_KEPT => {
                kept.push_str(&text)
            }
            _ => lines.push_back((event.line, text.into_owned())),
        }
        if lines.len() > LINES_KEPT {
            lines.pop_front();
        }
    }

    pub fn into_lines(self, layout: &Layout, line_of_last_move: u64) -> Vec<String> {
        let mut lines: Vec<String> = self.before.into_iter().map(|(_, text)| text).collect();
        let last_move = String::from_utf8_lossy(&self.last_move);
        lines.extend(
            layout
                .move_before_remark(&last_move)
                .map(|(_, remark)| remark),
        );
        let after = self
            .after
            .into_iter()
            .filter(|&(line, _)| line >= line_of_last_move);
        lines.extend(after.map(|(_, text)| text));
        lines
    }
}
