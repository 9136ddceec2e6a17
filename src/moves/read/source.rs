//! Lines from a stream of any length, in a buffer of fixed size. A long line comes in parts.

use std::io::{self, Read};

const BUFFER: usize = 1 << 16;
/// So much is kept in sight, if it is to be had, that a whole block of known lines can be skipped.
const LOOK_AHEAD: usize = 1 << 14;

pub struct Reader<R> {
    input: R,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    line: u64,
    is_drained: bool,
    is_inside_line: bool,
}

/// A line without its ending, or a part of one that is too long for the buffer.
pub struct Chunk<'a> {
    pub line: u64,
    pub bytes: &'a [u8],
    pub ends_line: bool,
    pub whole: Option<WholeLine<'a>>,
}

/// A line with the `\n` that ends it, and as much of what follows as is at hand.
#[derive(Clone, Copy)]
pub struct WholeLine<'a> {
    pub text: &'a [u8],
    pub ahead: &'a [u8],
}

/// Whole lines at the start of `WholeLine::ahead` that need not be read.
#[derive(Clone, Copy, Default)]
pub struct Skip {
    pub bytes: usize,
    pub lines: u64,
}

impl<R: Read> Reader<R> {
    /// The input is taken for UTF-8.
    pub fn new(input: R) -> Self {
        Self {
            input,
            buffer: vec![0; BUFFER],
            start: 0,
            end: 0,
            line: 1,
            is_drained: false,
            is_inside_line: false,
        }
    }

    /// The number of the line that comes next.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Whether the end of the input has been seen.
    pub fn is_drained(&self) -> bool {
        self.is_drained
    }

    /// The coming text, a buffer full or up to the end, without using it up. Every line ends in `\n` alone.
    pub fn head(&mut self) -> io::Result<String> {
        self.fill()?;
        let unread = &self.buffer[self.start..self.end];
        let last_break = memchr::memrchr2(b'\n', b'\r', unread).filter(|&at| at > BUFFER / 2);
        let length = if self.is_drained {
            unread.len()
        } else {
            last_break.unwrap_or_else(|| between_words(unread))
        };
        Ok(String::from_utf8_lossy(&unread[..length])
            .replace("\r\n", "\n")
            .replace('\r', "\n"))
    }

    /// Passes over about half of what `head` showed, and says whether that was not all there is.
    pub(super) fn skip_ahead(&mut self) -> io::Result<bool> {
        if self.is_drained {
            return Ok(false);
        }
        let mut skipped = 0;
        while skipped < BUFFER / 2
            && let Some(part) = self.next()?
        {
            skipped += part.bytes.len() + 1;
        }
        Ok(true)
    }

    #[inline]
    pub(super) fn next(&mut self) -> io::Result<Option<Chunk<'_>>> {
        let is_running_out = self.end == BUFFER && self.end - self.start < LOOK_AHEAD;
        if is_running_out && !self.is_drained {
            self.read_more()?;
        }
        loop {
            let unread = &self.buffer[self.start..self.end];
            // `line_end` is the length of the line's ending, or None if the line goes on.
            let (length, line_end) = match memchr::memchr2(b'\n', b'\r', unread) {
                Some(at) if unread[at] == b'\n' => (at, Some(1)),
                // Whether a `\r` stands alone shows only at the byte after it.
                Some(at) if at + 1 < unread.len() || self.is_drained => (
                    at,
                    Some(1 + usize::from(unread.get(at + 1) == Some(&b'\n'))),
                ),
                _ if self.is_drained && unread.is_empty() && !self.is_inside_line => {
                    return Ok(None);
                }
                _ if self.is_drained => (unread.len(), Some(0)),
                _ if unread.len() == BUFFER => (between_words(&unread[..BUFFER - 1]), None),
                _ => {
                    self.read_more()?;
                    continue;
                }
            };
            let (line, start) = (self.line, self.start);
            self.start += length + line_end.unwrap_or(0);
            self.line += u64::from(line_end.is_some());
            self.is_inside_line = line_end.is_none();
            let (text, ahead) = self.buffer[start..self.end].split_at(self.start - start);
            let whole = text.ends_with(b"\n").then_some(WholeLine { text, ahead });
            return Ok(Some(Chunk {
                line,
                bytes: &text[..length],
                ends_line: line_end.is_some(),
                whole,
            }));
        }
    }

    #[inline]
    pub(super) fn skip(&mut self, skip: Skip) {
        self.start += skip.bytes;
        self.line += skip.lines;
    }

    fn fill(&mut self) -> io::Result<()> {
        while !self.is_drained && self.end - self.start < BUFFER {
            self.read_more()?;
        }
        Ok(())
    }

    #[cold]
    fn read_more(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        match self.input.read(&mut self.buffer[self.end..]) {
            Ok(0) => self.is_drained = true,
            Ok(read) => self.end += read,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

/// A late place to split at that is inside no character and, if possible, no word.
fn between_words(bytes: &[u8]) -> usize {
    let is_gap = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric();
    let starts_character = |byte: &u8| byte & 0xc0 != 0x80;
    match (
        bytes.iter().rposition(is_gap),
        bytes.iter().rposition(starts_character),
    ) {
        (Some(gap), _) => gap + 1,
        (None, Some(character @ 1..)) => character,
        _ => bytes.len(),
    }
}
