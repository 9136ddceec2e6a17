//! Changes to numbers, and to the variables that hold them.

use super::ExpressionChanges;
use crate::check::repair::change::{COMMON, ChangeKind, FAR_FETCHED, LIKELY, UNLIKELY};
use crate::code::syntax::{Outline, Piece};

impl ExpressionChanges<'_> {
    pub(super) fn numeric_variable(&mut self, at: usize, piece: &Piece) {
        let (outline, name) = (self.outline, piece.text);
        let (kind, after) = (self.kind_at(at, ChangeKind::Number), outline.word(at + 1));
        let stands_alone = "(,[".contains(self.word_before(at)) && "),]".contains(after);
        let own_name = self.scopes.at(at).heading.as_ref().map(|own| own.name);
        let is_for_a_smaller_tower = own_name.is_some_and(|own| self.line_has(at, own));
        let rarity = match (stands_alone, is_for_a_smaller_tower) {
            // The place to mend a local variable is where it gets its value.
            (true, true) if self.scopes.at(at).assigned.contains(&name) => UNLIKELY,
            (true, true) => COMMON,
            (false, _) if self.is_the_whole_value(at) => LIKELY,
            (true, false) if self.is_an_index_or_a_task(at) => LIKELY,
            _ => UNLIKELY,
        };
        self.replace(kind, rarity, piece, &format!("{name} - 1"));
        let ends_a_range =
            self.word_before(at) == ".." || (after == ")" && self.line_has(at, "for"));
        let rarity = if ends_a_range { LIKELY } else { UNLIKELY };
        self.replace(kind, rarity, piece, &format!("{name} + 1"));
        if stands_alone {
            self.replace(kind, UNLIKELY, piece, "1");
            // With four pegs, some disks are set aside.
            let scope = self.scopes.at(at);
            let counts = scope
                .variables
                .iter()
                .filter(|&&other| other != name && scope.is_number(other));
            for other in counts.filter(|_| scope.size() == Some(name)) {
                self.replace(kind, LIKELY, piece, &format!("{name} - {other}"));
            }
        }
        if after == "-" && outline.word(at + 2) == "1" && !counts_the_moves(outline, at + 2) {
            let one_less = outline.span(&(at..at + 3));
            self.replace_span(kind, UNLIKELY, piece.line, one_less, "1");
        }
    }

    /// As in `smaller = n`.
    fn is_the_whole_value(&self, at: usize) -> bool {
        let ends_here = self.outline.word(at + 1) == ";" || self.outline.starts_a_line(at + 1);
        self.word_before(at) == "=" && ends_here
    }

    /// A task on a stack stands for a recursive call.
    fn is_an_index_or_a_task(&self, at: usize) -> bool {
        self.word_before(at) == "["
            || ["push", "append"]
                .iter()
                .any(|word| self.line_has(at, word))
    }

    fn line_has(&self, at: usize, word: &str) -> bool {
        let words = self.outline.source.words(self.outline.pieces[at].line);
        words.is_some_and(|words| words.contains(&word))
    }

    pub(super) fn number(&mut self, at: usize, piece: &Piece) {
        let Ok(value) = piece.text.parse::<i64>() else {
            return;
        };
        let kind = self.kind_at(at, ChangeKind::Number);
        for other in [value - 1, value.saturating_add(1)] {
            let rarity = match kind {
                // Nobody adds nothing.
                _ if other == 0 && matches!(self.word_before(at), "+=" | "-=" | "+" | "-") => {
                    self.without_term(kind, at);
                    continue;
                }
                _ if counts_the_moves(self.outline, at) => FAR_FETCHED,
                _ if other < 0 => UNLIKELY,
                ChangeKind::Test => COMMON,
                _ => LIKELY,
            };
            self.replace(kind, rarity, piece, &other.to_string());
        }
        // The numbers of three pegs add up to 6 if they start at 1, and to 3 if they start at 0.
        if matches!(value, 3 | 6) && self.outline.word(at + 1) == "-" {
            self.replace(kind, COMMON, piece, &(9 - value).to_string());
        }
        if kind == ChangeKind::Test {
            for small in (0..=2).filter(|&small| value.abs_diff(small) > 1) {
                self.replace(kind, UNLIKELY, piece, &small.to_string());
            }
        }
        if let Some(size) = self.scopes.at(at).size()
            && "(,=".contains(self.word_before(at))
        {
            self.replace(kind, UNLIKELY, piece, size);
            self.replace(kind, UNLIKELY, piece, &format!("{size} - 1"));
        }
    }

    /// Takes out a `- 1` or a `+ 1`.
    fn without_term(&mut self, kind: ChangeKind, one: usize) {
        let (outline, pieces) = (self.outline, &self.outline.pieces);
        let follows_a_value =
            one > 1 && (outline.is_identifier(one - 2) || pieces[one - 2].closes());
        if follows_a_value && matches!(outline.word(one - 1), "+" | "-") {
            let rarity = if counts_the_moves(outline, one) {
                FAR_FETCHED
            } else {
                LIKELY
            };
            let span = pieces[one - 2].span.end..pieces[one].span.end;
            self.replace_span(kind, rarity, pieces[one].line, span, "");
        }
    }
}

/// Whether this is the last piece of `2 ** n - 1`, in any language's spelling. Whoever writes that means it.
fn counts_the_moves(outline: &Outline, one: usize) -> bool {
    let front = outline
        .text(&(one.saturating_sub(8)..one + 1))
        .replace([' ', ')'], "");
    let Some(power) = front.strip_suffix("-1") else {
        return false;
    };
    let base = power.trim_end_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
    ["2**", "1<<", "pow(2,"]
        .iter()
        .any(|start| base.ends_with(start))
}
