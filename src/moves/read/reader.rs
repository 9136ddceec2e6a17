//! Streams a list through its layout.

use super::board_check::BoardCheck;
use super::boards::BoardReader;
use super::cache::Cache;
use super::grammar::Grammar;
use super::item::{Item, UnclearReason};
use super::layout::Layout;
use super::options::ReadOptions;
use super::source::{Reader, Skip, WholeLine};
use super::split::Splitter;
use crate::system::process::Cancel;
use std::io::{self, Read};
use std::ops::ControlFlow;

/// Learning is slow beside reading, so the search for the first move is bounded: to about 1 MiB.
const MOST_SAMPLES: usize = 33;

/// One record of a list, and what it was read as.
pub struct ReadEvent<'a> {
    pub item: &'a Item,
    pub line: u64,
    pub text: &'a [u8],
    /// Given where the record is a line that means the same wherever it stands, and whatever its long numbers are.
    pub whole: Option<WholeLine<'a>>,
}

impl<'a> ReadEvent<'a> {
    fn new(item: &'a Item, line: u64, text: &'a [u8]) -> Self {
        Self {
            item,
            line,
            text,
            whole: None,
        }
    }
}

impl<R: Read> Reader<R> {
    pub fn skip_lines(&mut self, lines: usize) -> io::Result<()> {
        let end = self.line() + lines as u64;
        while self.line() < end && self.next()?.is_some() {}
        Ok(())
    }

    /// Learns the layout from the first part of the input that holds moves. What comes before that is used up.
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

    /// Hands every record to `take`, until that breaks off.
    pub fn read(
        &mut self,
        layout: &Layout,
        take: impl FnMut(ReadEvent) -> ControlFlow<(), Skip>,
    ) -> io::Result<()> {
        let mut splitter = Splitter::new(&layout.split);
        let mut classifier = Classifier::new(layout);
        let mut sender = EventSender {
            layout,
            take,
            title: None,
            line_of_last_move: 0,
            board_check: layout.boards_between.as_ref().map(BoardCheck::new),
        };
        let lines_stand_alone = !layout.shows_only_boards() && layout.boards_between.is_none();
        while let Some(chunk) = self.next()? {
            let flow = if chunk.ends_line && splitter.passes_lines() {
                let whole = if lines_stand_alone { chunk.whole } else { None };
                let event = classifier.event(chunk.line, chunk.bytes, whole);
                sender.send(event).map_continue(|skip| self.skip(skip))
            } else if splitter.is_overfull() {
                let too_long = Item::Unclear(UnclearReason::TooLong);
                let _ = sender.send(ReadEvent::new(&too_long, chunk.line, chunk.bytes));
                ControlFlow::Break(())
            } else {
                let text = String::from_utf8_lossy(chunk.bytes);
                splitter.feed(chunk.line, &text, chunk.ends_line, &mut |line, text| {
                    sender
                        .send(classifier.event(line, text.as_bytes(), None))
                        .map_continue(drop)
                })
            };
            if flow.is_break() {
                return Ok(());
            }
        }
        let mut send = |line, text: &str| {
            sender
                .send(classifier.event(line, text.as_bytes(), None))
                .map_continue(drop)
        };
        let _ = splitter.flush(&mut send);
        // A picture is only known to be whole at the line after it.
        let _ = send(self.line().saturating_sub(1), "");
        Ok(())
    }
}

/// Says what each record is.
struct Classifier<'a> {
    layout: &'a Layout,
    cache: Cache,
    /// For a list of boards. What a board means hangs on the one before it, so it cannot be cached.
    boards: Option<BoardReader>,
    last_board: Item,
}

impl<'a> Classifier<'a> {
    fn new(layout: &'a Layout) -> Self {
        let boards = match &layout.grammar {
            Grammar::Boards(boards) => Some(boards.clone()),
            _ => None,
        };
        Self {
            layout,
            cache: Cache::default(),
            boards,
            last_board: Item::Blank,
        }
    }

    #[inline]
    fn event<'e>(
        &'e mut self,
        line: u64,
        text: &'e [u8],
        whole: Option<WholeLine<'e>>,
    ) -> ReadEvent<'e> {
        let layout = self.layout;
        if let Some(boards) = &mut self.boards {
            let change = boards.read(&String::from_utf8_lossy(text));
            self.last_board = layout.resolve(change, boards.disks_shown());
            return ReadEvent::new(&self.last_board, line, text);
        }
        let read = |text: &[u8]| layout.read(&String::from_utf8_lossy(text));
        let (item, is_general) = self.cache.get(text, read);
        let whole = if is_general { whole } else { None };
        ReadEvent {
            item,
            line,
            text,
            whole,
        }
    }
}

/// Passes records on, and adds what only their neighbours reveal.
struct EventSender<'a, F> {
    layout: &'a Layout,
    take: F,
    /// The record before, with its line, if it may be a title with the first move stuck to it.
    title: Option<(u64, Vec<u8>)>,
    line_of_last_move: u64,
    board_check: Option<BoardCheck>,
}

impl<F: FnMut(ReadEvent) -> ControlFlow<(), Skip>> EventSender<'_, F> {
    #[inline]
    fn send(&mut self, event: ReadEvent) -> ControlFlow<(), Skip> {
        let ReadEvent {
            item, line, text, ..
        } = event;
        let title = self.title.take();
        match item {
            Item::Move(_) | Item::MoveIfFirst(_) => {
                // Only a move after it on its line tells a title with a move from a title alone.
                if let Some((title_line, title)) = title
                    && title_line == line
                    && let Some(first) = self
                        .layout
                        .move_after_title(&String::from_utf8_lossy(&title))
                {
                    (self.take)(ReadEvent::new(&first, line, &title))?;
                }
                self.line_of_last_move = line;
            }
            Item::Heading | Item::Doubtful => {
                if let Some((last, remark)) = self.move_before_remark(line, text) {
                    (self.take)(ReadEvent::new(&last, line, text))?;
                    return (self.take)(ReadEvent::new(&Item::Heading, line, remark.as_bytes()));
                }
                if line != self.line_of_last_move {
                    self.title = Some((line, text.to_owned()));
                }
            }
            _ => {}
        }
        let skip = (self.take)(event)?;
        if let Some(boards) = &mut self.board_check
            && let Some(problem) = boards.disagreement(&String::from_utf8_lossy(text), item)
        {
            return (self.take)(ReadEvent::new(&problem, line, text));
        }
        ControlFlow::Continue(skip)
    }

    /// The last move may be stuck to a remark. After other moves on its line any words are one; else only a new sentence.
    fn move_before_remark(&self, line: u64, text: &[u8]) -> Option<(Item, String)> {
        let (last, remark) = self
            .layout
            .move_before_remark(&String::from_utf8_lossy(text))?;
        let is_a_sentence =
            remark.starts_with(char::is_uppercase) && !remark.trim_end().ends_with(':');
        (line == self.line_of_last_move || is_a_sentence).then_some((last, remark))
    }
}
