//! Streams a list through its layout.

use super::ReadOptions;
use super::board_check::BoardCheck;
use super::cache::Cache;
use super::item::{Item, UnclearReason};
use super::layout::{Grammar, Layout};
use super::source::{Reader, Skip, WholeLine};
use super::split::Splitter;
use crate::system::process::Cancel;
use std::io::{self, Read};
use std::ops::ControlFlow;

/// Learning is slow beside reading, so the search for the first move is bounded: to about 1 MiB.
const MOST_SAMPLES: usize = 33;

/// One piece of a list.
pub struct ReadEvent<'a> {
    pub item: &'a Item,
    pub line: u64,
    pub text: &'a [u8],
    /// Given where the piece is a line that means the same wherever it stands, and whatever its long numbers are.
    pub whole: Option<WholeLine<'a>>,
}

fn starts_a_sentence(remark: &str) -> bool {
    remark.starts_with(char::is_uppercase) && !remark.trim_end().ends_with(':')
}

impl<R: Read> Reader<R> {
    pub fn skip_lines(&mut self, lines: usize) -> io::Result<()> {
        let end = self.line() + lines as u64;
        while self.line() < end && self.next()?.is_some() {}
        Ok(())
    }

    pub fn learn(
        &mut self,
        options: &ReadOptions,
        cancel: &Cancel,
    ) -> anyhow::Result<Option<Layout>> {
        for _ in 0..MOST_SAMPLES {
            cancel.check()?;
            let layout = Layout::learn(&self.head()?, options);
            if layout.is_some() || !self.skip_ahead()? {
                return Ok(layout);
            }
        }
        Ok(None)
    }

    /// Hands every piece to `take`, until that breaks off.
    pub fn read(
        &mut self,
        layout: &Layout,
        mut take: impl FnMut(ReadEvent) -> ControlFlow<(), Skip>,
    ) -> io::Result<()> {
        let mut cache = Cache::default();
        let mut boards = if let Grammar::Boards(boards) = &layout.grammar {
            Some(boards.clone())
        } else {
            None
        };
        let mut splitter = Splitter::new(&layout.split);
        // Where moves share a line, the first may be stuck to a title. Only the move after it tells it from a title alone.
        let (mut title, mut line_of_last_move) = (None::<(u64, Vec<u8>)>, 0);
        let mut board_check = layout.boards_between.as_ref().map(BoardCheck::new);
        let lines_stand_alone = boards.is_none() && board_check.is_none();
        let mut emit = |line, text: &[u8], mut whole: Option<WholeLine>, is_too_long: bool| {
            let made;
            let item = match &mut boards {
                _ if is_too_long => &Item::Unclear(UnclearReason::TooLong),
                None => {
                    let (item, is_general) =
                        cache.get(text, |text| layout.read(&String::from_utf8_lossy(text)));
                    whole = whole.filter(|_| is_general);
                    item
                }
                Some(boards) => {
                    made = layout.resolve(
                        boards.read(&String::from_utf8_lossy(text)),
                        boards.disks_shown(),
                    );
                    &made
                }
            };
            if let Some((_, text)) = title
                .take()
                .filter(|&(at, _)| at == line && item.as_move().is_some())
                && let Some(item) = &layout.move_after_title(&String::from_utf8_lossy(&text))
            {
                take(ReadEvent {
                    item,
                    line,
                    text: &text,
                    whole: None,
                })?;
            }
            // The last move may be stuck to a remark. After other moves on its line any words are one; else only a new sentence.
            if matches!(item, Item::Heading | Item::Doubtful)
                && let Some((last, remark)) =
                    layout.move_before_remark(&String::from_utf8_lossy(text))
                && (line == line_of_last_move || starts_a_sentence(&remark))
            {
                take(ReadEvent {
                    item: &last,
                    line,
                    text,
                    whole: None,
                })?;
                return take(ReadEvent {
                    item: &Item::Heading,
                    line,
                    text: remark.as_bytes(),
                    whole: None,
                });
            }
            match item {
                Item::Move(_) | Item::MoveIfFirst(_) => line_of_last_move = line,
                Item::Heading | Item::Doubtful if line != line_of_last_move => {
                    title = Some((line, text.to_owned()))
                }
                _ => {}
            }
            let skip = take(ReadEvent {
                item,
                line,
                text,
                whole,
            })?;
            match board_check
                .as_mut()
                .and_then(|boards| boards.disagreement(&String::from_utf8_lossy(text), item))
            {
                Some(item) => take(ReadEvent {
                    item: &item,
                    line,
                    text,
                    whole: None,
                }),
                None => ControlFlow::Continue(skip),
            }
        };
        while let Some(part) = self.next()? {
            let flow = if part.ends_line && splitter.passes_lines() {
                emit(
                    part.line,
                    part.bytes,
                    part.whole.filter(|_| lines_stand_alone),
                    false,
                )
                .map_continue(|skip| self.skip(skip))
            } else if splitter.is_overfull() {
                let _ = emit(part.line, part.bytes, None, true);
                ControlFlow::Break(())
            } else {
                let text = String::from_utf8_lossy(part.bytes);
                splitter.feed(part.line, &text, part.ends_line, &mut |line, text| {
                    emit(line, text.as_bytes(), None, false).map_continue(drop)
                })
            };
            if flow.is_break() {
                return Ok(());
            }
        }
        let _ = splitter
            .flush(&mut |line, text| emit(line, text.as_bytes(), None, false).map_continue(drop));
        // A picture is only known to be whole at the line after it.
        let _ = emit(self.line().saturating_sub(1), b"", None, false);
        Ok(())
    }
}
