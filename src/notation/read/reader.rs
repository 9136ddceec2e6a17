//! Streams a list through its layout.

use super::Options;
use super::cache::Cache;
use super::comparison::Comparison;
use super::cut::{Cut, Cutter};
use super::item::{Blemish, Item};
use super::layout::{Grammar, Layout};
use super::source::{Skip, Source, WholeLine};
use super::title::Title;
use crate::process::Cancel;
use std::io::{self, Read};
use std::ops::ControlFlow;

/// Learning is slow beside reading, so the search for the first move is bounded: to about 1 MiB.
const MOST_SAMPLES: usize = 33;

/// One piece of a list.
pub struct Event<'a> {
    pub item: &'a Item,
    pub line: u64,
    pub text: &'a [u8],
    /// Given where the piece is a line, and lines mean the same wherever they stand.
    pub whole: Option<WholeLine<'a>>,
}

pub struct Reader<R> {
    source: Source<R>,
}

impl<R: Read> Reader<R> {
    /// The input must be UTF-8.
    pub fn new(input: R) -> Self {
        Self { source: Source::new(input) }
    }

    /// The text that comes next, and the number of its first line.
    pub fn head(&mut self) -> io::Result<(u64, String)> {
        Ok((self.source.line(), self.source.peek()?))
    }

    pub fn is_drained(&self) -> bool {
        self.source.is_drained()
    }

    pub fn skip_lines(&mut self, lines: usize) -> io::Result<()> {
        let end = self.source.line() + lines as u64;
        while self.source.line() < end && self.source.next()?.is_some() {}
        Ok(())
    }

    pub fn learn(&mut self, options: &Options, cancel: &Cancel) -> anyhow::Result<Option<Layout>> {
        for _ in 0..MOST_SAMPLES {
            cancel.check()?;
            let layout = Layout::learn(&self.source.peek()?, options);
            if layout.is_some() || !self.source.skip_ahead()? {
                return Ok(layout);
            }
        }
        Ok(None)
    }

    /// Hands every piece to `take`, until that breaks off.
    pub fn read(&mut self, layout: &Layout, mut take: impl FnMut(Event) -> ControlFlow<(), Skip>) -> io::Result<()> {
        let mut cache = Cache::new();
        let mut boards = if let Grammar::Boards(boards) = &layout.grammar { Some(boards.clone()) } else { None };
        let mut cutter = Cutter::new(&layout.cut);
        let mut title = (!matches!(layout.cut, Cut::Lines)).then(Title::default);
        let mut comparison = layout.boards_between.as_ref().map(Comparison::new);
        let lines_stand_alone = boards.is_none() && comparison.is_none();
        let mut emit = |line, text: &[u8], whole: Option<WholeLine>, is_too_long: bool| {
            let made;
            let item = match &mut boards {
                _ if is_too_long => &Item::Unclear(Blemish::TooLong),
                None => cache.get(text, |text| layout.read(&String::from_utf8_lossy(text))),
                Some(boards) => {
                    made = layout.resolve(boards.read(&String::from_utf8_lossy(text)), boards.disks_shown());
                    &made
                }
            };
            if let Some(text) = title.as_mut().and_then(|title| title.before(line, text, item))
                && let Some(item) = &layout.move_after_title(&String::from_utf8_lossy(&text))
            {
                take(Event { item, line, text: &text, whole: None })?;
            }
            let skip = take(Event { item, line, text, whole })?;
            match comparison.as_mut().and_then(|boards| boards.objection(&String::from_utf8_lossy(text), item)) {
                Some(item) => take(Event { item: &item, line, text, whole: None }),
                None => ControlFlow::Continue(skip),
            }
        };
        while let Some(part) = self.source.next()? {
            let flow = if part.ends_line && cutter.passes_lines() {
                emit(part.line, part.bytes, part.whole.filter(|_| lines_stand_alone), false)
                    .map_continue(|skip| self.source.skip(skip))
            } else if cutter.is_overfull() {
                let _ = emit(part.line, part.bytes, None, true);
                ControlFlow::Break(())
            } else {
                let text = String::from_utf8_lossy(part.bytes);
                cutter.feed(part.line, &text, part.ends_line, &mut |line, text| {
                    emit(line, text.as_bytes(), None, false).map_continue(drop)
                })
            };
            if flow.is_break() {
                return Ok(());
            }
        }
        let _ = cutter.flush(&mut |line, text| emit(line, text.as_bytes(), None, false).map_continue(drop));
        // A picture is only known to be whole at the line after it.
        let _ = emit(self.source.line().saturating_sub(1), b"", None, false);
        Ok(())
    }
}
