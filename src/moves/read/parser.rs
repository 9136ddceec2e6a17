//! Reads a record that holds a move in the list's usual shape, alone or among other text.

use super::hint;
use super::item::{Item, RawMove, UnclearReason};
use super::template::{Cell, Template};
use super::token::{Kind, TextToken};
use super::vocabulary::Sense;
use std::ops::Range;

/// A template with fewer words of its own could be part of any sentence.
const FEWEST_DISTINCTIVE_WORDS: usize = 2;
/// A trace of calls has a name and perhaps a size before the pegs, as in "hanoi(3, A, C)".
const MOST_TOKENS_OF_A_CALL: usize = 2;
const COMMENT_MARKS: [&str; 7] = ["#", "(", "/", "[", ";", "--", " - "];

/// What a record is, before anything is known of those around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ParsedRecord {
    /// In the commonest shape.
    Usual(RawMove),
    /// Worded otherwise, but in words that belong in a move.
    Reworded(RawMove),
    /// In such words, but saying less than the usual shape, as a title might.
    Partial(RawMove),
    /// Two pegs, among words that may mean anything.
    Unfamiliar(RawMove),
    /// A number of moves, disks or cases, alone on its line.
    Count,
    /// It names pegs, but only talks about the moves.
    Narration,
    Other(Item<RawMove>),
}

impl ParsedRecord {
    pub fn unclear(reason: UnclearReason) -> Self {
        Self::Other(Item::Unclear(reason))
    }
}

#[derive(Clone, Debug)]
pub struct RecordParser {
    pub template: Template,
    /// The keys of the pegs' names.
    pub labels: Vec<String>,
    pub labels_are_capitals: bool,
}

impl RecordParser {
    /// The words of a record without its values, which records of one kind have in common.
    pub fn words(&self, tokens: &[TextToken]) -> String {
        let is_value =
            |token: &TextToken| token.is_number() || self.is_label(token) || token.is_letter();
        let words = tokens.iter().filter(|token| !is_value(token));
        words.map(|token| &*token.key).collect::<Vec<_>>().join(" ")
    }

    pub fn is_label(&self, token: &TextToken) -> bool {
        self.labels.iter().any(|label| *label == token.key)
    }

    pub fn has_numeric_labels(&self) -> bool {
        self.template.label_kind == Kind::Number
    }

    /// Whether it is a label, or one of the same kind that a slip may have put in its place.
    pub fn is_like_a_label(&self, token: &TextToken) -> bool {
        if self.has_numeric_labels() {
            return token.is_number();
        }
        let labels_are_letters = self
            .labels
            .first()
            .is_some_and(|label| label.chars().count() == 1);
        let is_of_their_kind = if labels_are_letters {
            token.is_letter()
        } else {
            token.kind == Kind::Word && token.is_label_like() && !token.is_letter()
        };
        is_of_their_kind || self.is_label(token)
    }

    /// Whether a word that the usual moves lack marks these tokens as narration.
    pub fn narrates(&self, tokens: &[TextToken]) -> bool {
        let is_usual = |token: &TextToken| self.template.has(token) || self.is_label(token);
        (0..tokens.len()).any(|at| hint::narrates(tokens, at) && !is_usual(&tokens[at]))
    }

    /// The move, if the tokens are in the usual shape and no more.
    pub fn usual(&self, tokens: &[TextToken]) -> Option<RawMove> {
        let template = &self.template;
        if !template.matches(tokens) {
            return None;
        }
        let pegs = || template.pegs().map(|at| &tokens[at]);
        // Where the rest of the record is plainly a move, a strange name in it is a peg that does not exist.
        let is_distinctive = template.fixed().count() >= FEWEST_DISTINCTIVE_WORDS
            || template.fixed().any(|key| key == "->");
        let has_a_known_value = template.disk.is_some()
            || pegs().any(|peg| self.is_label(peg) && peg.kind == Kind::Word);
        let names_pegs =
            pegs().all(|peg| self.is_like_a_label(peg)) || (is_distinctive && has_a_known_value);
        let is_out_of_place = |(cell, token): (&Cell, &TextToken)| {
            let is_other_word = match cell {
                Cell::AnyWord => token.sense == Sense::Narration,
                Cell::Peg => {
                    matches!(token.sense, Sense::Peg | Sense::From | Sense::To)
                        && !token.is_letter()
                }
                Cell::Fixed(_) | Cell::Number => false,
            };
            is_other_word && !self.is_label(token)
        };
        let is_move = names_pegs && !template.cells.iter().zip(tokens).any(is_out_of_place);
        is_move.then(|| template.read(tokens))
    }

    /// A move in the usual shape with other text before or after it. For tokens that are not `usual` themselves.
    pub fn among_other_text(&self, text: &str, tokens: &[TextToken]) -> Option<ParsedRecord> {
        let width = self.template.cells.len();
        let has_move_at = |start: usize| self.move_at(tokens, start).is_some();
        let start = (0..tokens.len()).find(|&start| has_move_at(start))?;
        let end = start + width;
        if !self.template.is_bare() && (end..tokens.len()).any(has_move_at) {
            return Some(ParsedRecord::unclear(UnclearReason::SeveralMoves));
        }
        if self.offers_a_choice(text, tokens, start..end) {
            return Some(ParsedRecord::unclear(UnclearReason::ChoiceOfPegs));
        }
        if let Some(raw) = self.move_after_prompt(text, tokens) {
            let has_only_numbers = self.has_numeric_labels() && self.template.is_bare();
            return Some(if has_only_numbers {
                ParsedRecord::Other(Item::MoveIfFirst(raw))
            } else {
                ParsedRecord::Reworded(raw)
            });
        }
        self.move_before_comment(text, tokens)
            .map(ParsedRecord::Reworded)
    }

    /// As in "to B or C", "to B or peg C" and "to B/C".
    fn offers_a_choice(&self, text: &str, tokens: &[TextToken], the_move: Range<usize>) -> bool {
        (the_move.start + 1..tokens.len()).any(|at| {
            let is_or = matches!(&*tokens[at].key, "or" | "oder" | "ou" | "o")
                && tokens[at + 1..]
                    .iter()
                    .take(2)
                    .any(|token| self.is_label(token));
            let is_slash = at == the_move.end
                && self.is_label(&tokens[at])
                && gap_before(text, tokens, at).trim() == "/";
            self.is_label(&tokens[at - 1]) && (is_or || is_slash)
        })
    }

    /// Whether the usual shape counts as a move only where punctuation sets it apart from other text.
    fn must_be_set_apart(&self) -> bool {
        let has_few_words = self.template.fixed().count() < FEWEST_DISTINCTIVE_WORDS;
        self.template.is_bare() || (has_few_words && self.template.disk.is_none())
    }

    fn move_after_prompt(&self, text: &str, tokens: &[TextToken]) -> Option<RawMove> {
        let start = tokens.len() - self.template.cells.len();
        let raw = self.move_at(tokens, start)?;
        let (before, gap) = (&tokens[..start], gap_before(text, tokens, start));
        let is_call =
            self.narrates(before) && start <= MOST_TOKENS_OF_A_CALL && !gap.contains([':', '?']);
        let ends_as_a_prompt = match before[start - 1].kind {
            _ if gap.contains([':', '?', '=', '!']) => true,
            Kind::Arrow | Kind::BackArrow => !before.iter().any(|token| self.is_label(token)),
            Kind::Number => !self.template.is_bare() && start > 1,
            Kind::Word => false,
        };
        let is_set_apart = ends_as_a_prompt && !states_the_task(before);
        let stands_out = is_set_apart || !self.must_be_set_apart();
        (stands_out && !is_call).then_some(raw)
    }

    fn move_before_comment(&self, text: &str, tokens: &[TextToken]) -> Option<RawMove> {
        let raw = self.move_at(tokens, 0)?;
        let end = self.template.cells.len();
        let (gap, after) = (gap_before(text, tokens, end), &tokens[end..]);
        let has_a_mark = COMMENT_MARKS.iter().any(|mark| gap.contains(mark));
        let may_be_more_values = self.template.is_bare() && after[0].kind != Kind::Word;
        let is_set_apart = has_a_mark && !may_be_more_values && !states_the_task(after);
        (is_set_apart || !self.must_be_set_apart()).then_some(raw)
    }

    /// The move that the tokens end with, if it is in the usual shape and does not carry on a sentence.
    pub fn final_move(&self, tokens: &[TextToken]) -> Option<RawMove> {
        let start = tokens.len().checked_sub(self.template.cells.len())?;
        let (before, last) = tokens.split_at(start);
        let carries_on = before.last().is_some_and(TextToken::is_preposition);
        if carries_on || !self.has_known_pegs(last) {
            return None;
        }
        self.usual(last)
    }

    /// The move that the tokens start with, and where in the text the remark after it starts. That names no peg.
    pub fn opening_move(&self, tokens: &[TextToken]) -> Option<(RawMove, usize)> {
        let (first, after) = tokens.split_at_checked(self.template.cells.len())?;
        let names_a_peg = !self.has_numeric_labels()
            && after
                .iter()
                .any(|token| self.is_label(token) && token.is_capital());
        let is_a_remark = after.iter().any(|token| token.kind == Kind::Word) && !names_a_peg;
        if !is_a_remark || !self.has_known_pegs(first) {
            return None;
        }
        Some((self.usual(first)?, after[0].start))
    }

    fn move_at(&self, tokens: &[TextToken], start: usize) -> Option<RawMove> {
        let part = tokens.get(start..start + self.template.cells.len())?;
        if self.template.is_bare() && !self.has_known_pegs(part) {
            return None;
        }
        self.usual(part)
    }

    fn has_known_pegs(&self, tokens: &[TextToken]) -> bool {
        self.template.pegs().all(|at| self.is_label(&tokens[at]))
    }
}

fn gap_before<'a>(text: &'a str, tokens: &[TextToken], at: usize) -> &'a str {
    &text[tokens[at - 1].end()..tokens[at].start]
}

/// As in "Goal: A -> C" and "3 disks: A -> C".
fn states_the_task(tokens: &[TextToken]) -> bool {
    let names_it =
        |token: &TextToken| matches!(&*token.key, "goal" | "task" | "example" | "format");
    let counts_disks = |two: &[TextToken]| two[0].is_number() && two[1].sense == Sense::Disks;
    tokens.iter().any(names_it) || tokens.windows(2).any(counts_disks)
}
