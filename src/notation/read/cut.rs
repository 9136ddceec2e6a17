//! Cuts lines into pieces that hold one move each.

use super::pattern::Pattern;
use super::tally::tally;
use super::token::{Kind, Token, tokenise};
use std::ops::ControlFlow;

/// The most that one move, or one line of other text, may take.
pub const MOST_BYTES: usize = 1 << 20;
/// A move that is spread over lines is short.
const MOST_JOINED_BYTES: usize = 400;

#[derive(Clone, Debug)]
pub enum Cut {
    Lines,
    /// Around the innermost of these brackets, which may span lines.
    Brackets(char, char),
    After(&'static str),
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

pub struct Piece {
    pub line: u64,
    pub text: String,
}

impl Cut {
    /// The cuts, other than into lines, that are worth trying on this text. The more trustworthy come first.
    pub fn candidates(text: &str, peg_count: u8) -> Vec<Self> {
        let is_common = |mark: &str| text.matches(mark).count() >= 2;
        let brackets = [('{', '}'), ('(', ')'), ('[', ']')].into_iter().filter(|(open, _)| text.contains(*open));
        let mut cuts: Vec<Self> = brackets.map(|(open, close)| Self::Brackets(open, close)).collect();
        let marks = [";", ",", "，", "、", "。", "|", "\\n", "<br", ".", "/", "\t", "  ", " "];
        cuts.extend(marks.into_iter().filter(|mark| is_common(mark)).map(Self::After));
        let tokens = tokenise(text);
        let words = || tokens.iter().filter(|token| token.kind == Kind::Word);
        let common = tally(words().filter(|token| !token.is_letter()).map(|token| &*token.key));
        let most = common.first().map_or(0, |&(_, count)| count);
        let openers = tally(words().map(|token| &*token.key).filter(|key| {
            common.iter().take(12).any(|&(word, count)| word == *key && count >= 2 && count * 5 >= most)
        }));
        let mut openers: Vec<&str> = openers.into_iter().map(|(word, _)| word).collect();
        openers.sort_by_key(|word| words().position(|token| token.key == *word));
        for across_lines in [false, true] {
            cuts.extend(openers.iter().take(4).map(|&word| Self::Before { word: word.to_owned(), across_lines }));
        }
        let labels = tally(words().filter(|token| token.is_label_like()).map(|token| token.key.to_string()));
        cuts.push(Self::Pairs(labels.into_iter().take(peg_count.into()).map(|(label, _)| label).collect()));
        cuts.extend([Self::Numbers(2), Self::Numbers(3)]);
        cuts
    }

    fn boundaries(&self, text: &str) -> Vec<usize> {
        let after_every = |nth: usize, counts: &dyn Fn(&Token) -> bool| {
            tokenise(text).iter().filter(|token| counts(token)).skip(nth - 1).step_by(nth).map(Token::end).collect()
        };
        match self {
            Self::Lines => Vec::new(),
            Self::Brackets(open, close) => text
                .match_indices([*open, *close])
                .map(|(at, found)| at + usize::from(found.starts_with(*close)))
                .collect(),
            Self::After(mark) => text.match_indices(mark).map(|(at, _)| at + mark.len()).collect(),
            Self::Before { word, .. } => {
                tokenise(text).iter().filter(|token| token.key == *word).map(|token| token.start).collect()
            }
            Self::Pairs(labels) => after_every(2, &|token| labels.iter().any(|label| *label == token.key)),
            Self::Numbers(count) => after_every(*count, &|token| token.kind == Kind::Number),
            Self::Matches(pattern) => pattern.ends(text),
        }
    }

    fn continues_on_next_line(&self, rest: &str) -> bool {
        rest.len() < MOST_JOINED_BYTES
            && match self {
                Self::Brackets(open, _) => rest.starts_with(*open),
                Self::Before { word, across_lines: true } => {
                    tokenise(rest).first().is_some_and(|first| first.key == *word)
                }
                _ => false,
            }
    }

    pub fn pieces(&self, text: &str) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut keep = |line, text: &str| {
            pieces.push(Piece { line, text: text.to_owned() });
            ControlFlow::Continue(())
        };
        let mut cutter = Cutter::new(self);
        for (line, text) in (1..).zip(text.lines()) {
            let _ = cutter.feed(line, text, true, &mut keep);
        }
        let _ = cutter.flush(&mut keep);
        pieces
    }
}

/// Applies a cut to lines that may arrive in parts.
pub struct Cutter<'a> {
    cut: &'a Cut,
    pending: String,
    /// The line on which the pending text starts.
    line: u64,
}

impl<'a> Cutter<'a> {
    pub fn new(cut: &'a Cut) -> Self {
        Self { cut, pending: String::new(), line: 0 }
    }

    /// Whether a whole line would come out as it went in.
    #[inline]
    pub fn passes_lines(&self) -> bool {
        matches!(self.cut, Cut::Lines) && self.pending.is_empty()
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
        if ends_line && text.trim().is_empty() && (self.pending.is_empty() || self.pending.ends_with('\n')) {
            self.flush(emit)?;
            return emit(line, "");
        }
        if self.pending.is_empty() {
            self.line = line;
        }
        self.pending += text;
        let mut start = 0;
        for end in self.cut.boundaries(&self.pending) {
            let piece = &self.pending[start..end];
            self.emit(piece, emit)?;
            self.line += piece.matches('\n').count() as u64;
            start = end;
        }
        self.pending.drain(..start);
        match ends_line {
            true if self.cut.continues_on_next_line(&self.pending) => self.pending.push('\n'),
            true => self.flush(emit)?,
            false => {}
        }
        ControlFlow::Continue(())
    }

    pub fn flush(&mut self, emit: &mut impl FnMut(u64, &str) -> ControlFlow<()>) -> ControlFlow<()> {
        let flow = self.emit(&self.pending, emit);
        self.pending.clear();
        flow
    }

    fn emit(&self, piece: &str, emit: &mut impl FnMut(u64, &str) -> ControlFlow<()>) -> ControlFlow<()> {
        let is_leftover = !matches!(self.cut, Cut::Lines) && !piece.contains(char::is_alphanumeric);
        if is_leftover || piece.is_empty() { ControlFlow::Continue(()) } else { emit(self.line, piece) }
    }
}
