//! Cuts lines into records that hold one move each.

use super::ending::sentence_ending;
use super::hint::RoleHint;
use super::pattern::Pattern;
use super::tally::{may_be_in_every_move, tally};
use super::token::{Kind, TextToken, plain, tokenise};
use std::ops::ControlFlow;

/// The most that one move, or one line of other text, may take.
const MOST_BYTES: usize = 1 << 20;
/// A move that is spread over lines is short.
const MOST_JOINED_BYTES: usize = 400;
/// Learning is slow, so it looks at no more records than this.
const MOST_RECORDS_STUDIED: usize = 3_000;
// Each candidate costs a trial of the whole text, so only so many words are tried as the start of a move.
const COMMONEST_WORDS: usize = 12;
const OPENERS_INSIDE_LINES: usize = 4;
const OPENERS_OF_LINES: usize = 2;
/// A text with more numbers may have been cut off inside a move, so they need not divide evenly.
const MOST_NUMBERS_COUNTED: usize = 100;
const SEPARATORS: [&str; 12] = [
    ";", ",", "、", "。", "|", "\\n", "<br", ".", "/", "\t", "  ", " ",
];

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
    /// The splits, other than into lines, that are worth trying on this text. The more trustworthy come first.
    pub fn candidates(text: &str, peg_count: u8) -> Vec<Self> {
        let mut splits = Vec::new();
        for (open, close) in [('{', '}'), ('(', ')'), ('[', ']')] {
            if text.contains(open) {
                splits.push(Self::Brackets(open, close));
            }
        }
        splits.extend(sentence_ending(text).map(Self::AfterEnding));
        let recurs = |mark: &&str| text.matches(mark).count() > 1;
        splits.extend(SEPARATORS.into_iter().filter(recurs).map(Self::After));

        let tokens = tokenise(text);
        let words: Vec<&TextToken> = tokens
            .iter()
            .filter(|token| token.kind == Kind::Word)
            .collect();
        splits.extend(Self::before_openers(text, &words));

        let labels = words.iter().filter(|word| word.is_label_like());
        let commonest = tally(labels.map(|label| &label.key))
            .into_iter()
            .take(peg_count.into());
        splits.push(Self::Pairs(
            commonest.map(|(key, _)| key.to_string()).collect(),
        ));

        // Two pegs, with or without a disk.
        let numbers = tokens.iter().filter(|token| token.is_number()).count();
        let divides = |per_move: &usize| numbers % per_move == 0 || numbers > MOST_NUMBERS_COUNTED;
        splits.extend([2, 3].into_iter().filter(divides).map(Self::Numbers));
        splits
    }

    fn before_openers(text: &str, words: &[&TextToken]) -> Vec<Self> {
        let mut splits = Vec::new();
        // A split before "to" would pair the end of one move with the start of the next.
        let may_open = |word: &TextToken| !RoleHint::of_word(word).arrives();
        for word in openers(words, may_open)
            .into_iter()
            .take(OPENERS_INSIDE_LINES)
        {
            let repeats_in = |line: &str| line.to_lowercase().matches(&word).count() > 1;
            if text.lines().any(repeats_in) {
                splits.push(Self::Before {
                    word,
                    across_lines: false,
                });
            }
        }
        let starts_a_line = |word: &TextToken| {
            let before = text[..word.start].chars().rev();
            !before.take_while(|&c| c != '\n').any(char::is_alphanumeric)
        };
        for word in openers(words, starts_a_line)
            .into_iter()
            .take(OPENERS_OF_LINES)
        {
            splits.push(Self::Before {
                word,
                across_lines: true,
            });
        }
        splits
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

    pub fn first_records(&self, text: &str) -> Vec<String> {
        let mut records = self.records(text);
        records.truncate(MOST_RECORDS_STUDIED);
        records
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
fn openers(words: &[&TextToken], may_open: impl Fn(&TextToken) -> bool) -> Vec<String> {
    let words = words
        .iter()
        .filter(|word| may_open(word) && !word.is_letter());
    let keys: Vec<&str> = words.map(|word| &*word.key).collect();
    let mut counts = tally(keys.iter().copied());
    let most = counts.first().map_or(0, |&(_, count)| count);
    counts.truncate(COMMONEST_WORDS);
    counts.retain(|&(_, count)| may_be_in_every_move(count, most));
    counts.sort_by_key(|(word, _)| keys.iter().position(|key| key == word));
    counts
        .into_iter()
        .map(|(word, _)| word.to_owned())
        .collect()
}

/// Applies a split to lines that may arrive in parts.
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
        let starts_line = self.pending.is_empty() || self.pending.ends_with('\n');
        if starts_line && ends_line && text.trim().is_empty() {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_may_span_lines_or_share_one() {
        let records = Split::Brackets('(', ')').records("[(A, B), (A,\nC)]");
        assert_eq!(records, ["(A, B)", "(A,\nC)"]);
        assert_eq!(Split::Numbers(2).records("1 2 1 3"), ["1 2", " 1 3"]);
    }
}
