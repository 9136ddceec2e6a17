//! Cuts lines into pieces that hold one move each.

use super::ending::sentence_ending;
use super::hint::RoleHint;
use super::pattern::Pattern;
use super::tally::tally;
use super::token::{Kind, TextToken, plain, tokenise};
use std::ops::ControlFlow;

/// The most that one move, or one line of other text, may take.
pub const MOST_BYTES: usize = 1 << 20;
/// A move that is spread over lines is short.
const MOST_JOINED_BYTES: usize = 400;

#[derive(Clone, Debug)]
pub enum Split {
    Lines,
    /// Around the innermost of these brackets, which may span lines.
    Brackets(char, char),
    After(&'static str),
    /// After the words that close each sentence.
    AfterEnding(String),
    Before {
        word: String,
        across_lines: bool,
    },
    /// After every second one of these labels.
    Pairs(Vec<String>),
    /// After so many numbers.
    Numbers(usize),
    Matches(Pattern),
}

impl Split {
    /// The cuts, other than into lines, that are worth trying on this text. The more trustworthy come first.
    pub fn candidates(text: &str, peg_count: u8) -> Vec<Self> {
        let is_common = |mark: &str| text.matches(mark).count() >= 2;
        let brackets = [('{', '}'), ('(', ')'), ('[', ']')]
            .into_iter()
            .filter(|(open, _)| text.contains(*open));
        let mut cuts: Vec<Self> = brackets
            .map(|(open, close)| Self::Brackets(open, close))
            .collect();
        cuts.extend(sentence_ending(text).map(Self::AfterEnding));
        let marks = [
            ";", ",", "、", "。", "|", "\\n", "<br", ".", "/", "\t", "  ", " ",
        ];
        cuts.extend(
            marks
                .into_iter()
                .filter(|mark| is_common(mark))
                .map(Self::After),
        );
        let tokens = tokenise(text);
        let words = || tokens.iter().filter(|token| token.kind == Kind::Word);
        // A cut before "to" would pair the end of one move with the start of the next.
        let inside_lines = openers(words().filter(|token| !RoleHint::of_word(token).arrives()));
        let starts_line = |token: &&TextToken| {
            !text[..token.start]
                .chars()
                .rev()
                .take_while(|&c| c != '\n')
                .any(char::is_alphanumeric)
        };
        let across_lines = openers(words().filter(starts_line));
        let repeats_in_a_line = |word: &String| {
            text.lines()
                .any(|line| line.to_lowercase().matches(word.as_str()).count() > 1)
        };
        cuts.extend(
            inside_lines
                .into_iter()
                .take(4)
                .filter(repeats_in_a_line)
                .map(|word| Self::Before {
                    word,
                    across_lines: false,
                }),
        );
        cuts.extend(across_lines.into_iter().take(2).map(|word| Self::Before {
            word,
            across_lines: true,
        }));
        let labels = tally(
            words()
                .filter(|token| token.is_label_like())
                .map(|token| token.key.to_string()),
        );
        cuts.push(Self::Pairs(
            labels
                .into_iter()
                .take(peg_count.into())
                .map(|(label, _)| label)
                .collect(),
        ));
        let numbers = tokens
            .iter()
            .filter(|token| token.kind == Kind::Number)
            .count();
        cuts.extend(
            [2, 3]
                .into_iter()
                .filter(|count| numbers % count == 0 || numbers > 100)
                .map(Self::Numbers),
        );
        cuts
    }

    fn boundaries(&self, text: &str) -> Vec<usize> {
        let after_every = |nth: usize, counts: &dyn Fn(&TextToken) -> bool| {
            tokenise(text)
                .iter()
                .filter(|token| counts(token))
                .skip(nth - 1)
                .step_by(nth)
                .map(TextToken::end)
                .collect()
        };
        let after_each = |mark: &str| {
            text.match_indices(mark)
                .map(|(at, _)| at + mark.len())
                .collect()
        };
        match self {
            Self::Lines => Vec::new(),
            Self::Brackets(open, close) => text
                .match_indices([*open, *close])
                .map(|(at, found)| at + usize::from(found.starts_with(*close)))
                .collect(),
            Self::After(mark) => after_each(mark),
            Self::AfterEnding(ending) => after_each(ending),
            Self::Before { word, .. } => tokenise(text)
                .iter()
                .filter(|token| token.key == *word)
                .map(|token| token.start)
                .collect(),
            Self::Pairs(labels) => {
                after_every(2, &|token| labels.iter().any(|label| *label == token.key))
            }
            Self::Numbers(count) => after_every(*count, &|token| token.kind == Kind::Number),
            Self::Matches(pattern) => pattern.ends(text),
        }
    }

    fn continues_on_next_line(&self, rest: &str) -> bool {
        rest.len() < MOST_JOINED_BYTES
            && match self {
                Self::Brackets(open, _) => rest.starts_with(*open),
                Self::Before {
                    word,
                    across_lines: true,
                } => tokenise(rest)
                    .first()
                    .is_some_and(|first| first.key == *word),
                _ => false,
            }
    }

    pub fn records(&self, text: &str) -> Vec<String> {
        let mut records = Vec::new();
        let mut keep = |_, text: &str| {
            records.push(text.to_owned());
            ControlFlow::Continue(())
        };
        let mut splitter = Splitter::new(self);
        for (line, text) in (1..).zip(text.lines()) {
            let _ = splitter.feed(line, text, true, &mut keep);
        }
        let _ = splitter.flush(&mut keep);
        records
    }
}

/// The words that are common enough to start every move, in order of appearance.
fn openers<'a>(words: impl Iterator<Item = &'a TextToken<'a>>) -> Vec<String> {
    let keys: Vec<&str> = words
        .filter(|token| !token.is_letter())
        .map(|token| &*token.key)
        .collect();
    let mut counts = tally(keys.iter().copied());
    let most = counts.first().map_or(0, |&(_, count)| count);
    counts.truncate(12);
    counts.retain(|&(_, count)| count >= 2 && count * 3 >= most);
    counts.sort_by_key(|(word, _)| keys.iter().position(|key| key == word));
    counts
        .into_iter()
        .map(|(word, _)| word.to_owned())
        .collect()
}

/// Applies a cut to lines that may arrive in parts.
pub struct Splitter<'a> {
    split: &'a Split,
    pending: String,
    /// The line on which the pending text starts.
    line: u64,
}

impl<'a> Splitter<'a> {
    pub fn new(split: &'a Split) -> Self {
        Self {
            split,
            pending: String::new(),
            line: 0,
        }
    }

    /// Whether a whole line would come out as it went in.
    #[inline]
    pub fn passes_lines(&self) -> bool {
        matches!(self.split, Split::Lines) && self.pending.is_empty()
    }

    pub fn is_overfull(&self) -> bool {
        self.pending.len() > MOST_BYTES
    }

    pub fn feed(
        &mut self,
        line: u64,
        text: &str,
        ends_line: bool,
        emit: &mut impl FnMut(u64, &str) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if ends_line
            && text.trim().is_empty()
            && (self.pending.is_empty() || self.pending.ends_with('\n'))
        {
            self.flush(emit)?;
            return emit(line, "");
        }
        if self.pending.is_empty() {
            self.line = line;
        }
        self.pending += &plain(text);
        let mut start = 0;
        for end in self.split.boundaries(&self.pending) {
            let record = &self.pending[start..end];
            self.emit(record, emit)?;
            self.line += record.matches('\n').count() as u64;
            start = end;
        }
        self.pending.drain(..start);
        match ends_line {
            true if self.split.continues_on_next_line(&self.pending) => self.pending.push('\n'),
            true => self.flush(emit)?,
            false => {}
        }
        ControlFlow::Continue(())
    }

    pub fn flush(
        &mut self,
        emit: &mut impl FnMut(u64, &str) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let flow = self.emit(&self.pending, emit);
        self.pending.clear();
        flow
    }

    fn emit(
        &self,
        record: &str,
        emit: &mut impl FnMut(u64, &str) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let is_leftover =
            !matches!(self.split, Split::Lines) && !record.contains(char::is_alphanumeric);
        if is_leftover || record.is_empty() {
            ControlFlow::Continue(())
        } else {
            emit(self.line, record)
        }
    }
}
