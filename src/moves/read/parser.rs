//! Reads moves that are written out, by the list's commonest shape or, failing that, word by word.

use super::fit::MOST_TOKENS;
use super::hint::{self, RoleHint};
use super::item::{Item, RawMove, UnclearReason};
use super::template::{Cell, Template};
use super::token::{self, Kind, TextToken};
use super::vocabulary::Sense;

/// What a line is, before anything is known of the lines around it.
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

#[derive(Clone, Debug)]
pub struct RecordParser {
    pub template: Template,
    pub labels: Vec<String>,
    pub capitals: bool,
}

impl RecordParser {
    pub fn look(&self, text: &str, tokens: &[TextToken]) -> ParsedRecord {
        match self.usual(tokens) {
            Some(raw) => ParsedRecord::Usual(raw),
            None if let Some(look) = self.with_more_text(text, tokens) => look,
            None if tokens.len() > MOST_TOKENS => ParsedRecord::Other(Item::Heading),
            None => self.word_by_word(text, tokens),
        }
    }

    /// The words of a line without its values, which lines of one kind have in common.
    pub fn wording(&self, tokens: &[TextToken]) -> String {
        let words = tokens
            .iter()
            .filter(|token| token.kind != Kind::Number && !self.knows(token) && !token.is_letter());
        words.map(|token| &*token.key).collect::<Vec<_>>().join(" ")
    }

    pub fn knows(&self, token: &TextToken) -> bool {
        self.labels.iter().any(|label| *label == token.key)
    }

    fn is_numeric(&self) -> bool {
        self.template.label_kind == Kind::Number
    }

    fn is_like_a_label(&self, token: &TextToken) -> bool {
        let are_letters = self
            .labels
            .first()
            .is_some_and(|label| label.chars().count() == 1);
        match self.is_numeric() {
            true => token.kind == Kind::Number,
            false if are_letters => self.knows(token) || token.is_letter(),
            false => {
                self.knows(token)
                    || (token.kind == Kind::Word && token.is_label_like() && !token.is_letter())
            }
        }
    }

    fn usual(&self, tokens: &[TextToken]) -> Option<RawMove> {
        let template = &self.template;
        if !template.matches(tokens) {
            return None;
        }
        let pegs = || {
            template
                .from
                .into_iter()
                .chain([template.to])
                .map(|at| &tokens[at])
        };
        let is_wordy = template.fixed().count() >= 2 || template.fixed().any(|key| key == "->");
        let named = pegs().all(|peg| self.is_like_a_label(peg))
            || (is_wordy
                && (template.disk.is_some()
                    || pegs().any(|peg| self.knows(peg) && peg.kind == Kind::Word)));
        let is_free = |at: usize| template.cells[at] == Cell::AnyWord;
        let narrates = (0..tokens.len()).any(|at| {
            is_free(at) && tokens[at].sense == Sense::Narration && !self.knows(&tokens[at])
        });
        let lacks_a_peg = pegs().any(|peg| {
            !self.knows(peg)
                && (peg.sense == Sense::Peg || peg.is_preposition())
                && !peg.is_letter()
        });
        (named && !narrates && !lacks_a_peg).then(|| template.read(tokens))
    }

    /// A move in the usual shape with other text before or after it.
    fn with_more_text(&self, text: &str, tokens: &[TextToken]) -> Option<ParsedRecord> {
        let (width, is_bare) = (self.template.cells.len(), self.template.is_bare());
        let move_at = |start: usize| self.known_move(tokens.get(start..start + width)?);
        let end = (0..tokens.len()).find(|&start| move_at(start).is_some())? + width;
        let gap = |at: usize| &text[tokens[at - 1].end()..tokens[at].start];
        let hedges = |at: usize| {
            let is_or = matches!(&*tokens[at].key, "or" | "oder" | "ou" | "o")
                && tokens[at + 1..]
                    .iter()
                    .take(2)
                    .any(|token| self.knows(token));
            self.knows(&tokens[at - 1])
                && (is_or || (at == end && self.knows(&tokens[at]) && gap(at).trim() == "/"))
        };
        if !is_bare && (end..tokens.len()).any(|start| move_at(start).is_some()) {
            return Some(ParsedRecord::Other(Item::Unclear(
                UnclearReason::SeveralMoves,
            )));
        } else if (end - width + 1..tokens.len()).any(hedges) {
            return Some(ParsedRecord::Other(Item::Unclear(
                UnclearReason::ChoiceOfPegs,
            )));
        }
        // A shape with few words of its own could be part of any sentence, so it must be set apart from the rest.
        let is_terse =
            is_bare || (self.template.fixed().count() < 2 && self.template.disk.is_none());
        let is_task = |rest: &[TextToken]| {
            rest.iter()
                .any(|token| matches!(&*token.key, "goal" | "task" | "example" | "format"))
                || rest
                    .windows(2)
                    .any(|pair| pair[0].kind == Kind::Number && pair[1].sense == Sense::Disks)
        };
        let spare = tokens.len() - width;
        let (before, after) = (&tokens[..spare], &tokens[width..]);
        let is_call = self.narrates(before) && spare <= 2 && !gap(spare).contains([':', '?']);
        let is_prompt = gap(spare).contains([':', '?', '=', '!'])
            || (before[spare - 1].is_arrow() && !before.iter().any(|token| self.knows(token)))
            || (before[spare - 1].kind == Kind::Number && !is_bare && spare > 1);
        if let Some(raw) =
            move_at(spare).filter(|_| !is_call && (!is_terse || (is_prompt && !is_task(before))))
        {
            return Some(if self.is_numeric() && is_bare {
                ParsedRecord::Other(Item::MoveIfFirst(raw))
            } else {
                ParsedRecord::Reworded(raw)
            });
        }
        let is_comment = ["#", "(", "/", "[", ";", "--", " - "]
            .iter()
            .any(|mark| gap(width).contains(mark))
            && (!is_bare || after[0].kind == Kind::Word);
        move_at(0)
            .filter(|_| !is_terse || (is_comment && !is_task(after)))
            .map(ParsedRecord::Reworded)
    }

    /// The move that the tokens end with, if it is in the usual shape and does not carry on a sentence.
    pub fn final_move(&self, tokens: &[TextToken]) -> Option<RawMove> {
        let (before, last) = tokens.split_at(tokens.len().checked_sub(self.template.cells.len())?);
        let carries_on = before.last().is_some_and(TextToken::is_preposition);
        self.known_move(last)
            .filter(|_| !carries_on && self.knows_all(last))
    }

    /// The move that the tokens start with, and where the words after it start. Those name no peg.
    pub fn opening_move(&self, tokens: &[TextToken]) -> Option<(RawMove, usize)> {
        let (first, after) = tokens.split_at_checked(self.template.cells.len())?;
        let names_a_peg = !self.is_numeric()
            && after
                .iter()
                .any(|token| self.knows(token) && token.is_capital());
        let is_a_remark = after.iter().any(|token| token.kind == Kind::Word) && !names_a_peg;
        Some((
            self.known_move(first)
                .filter(|_| is_a_remark && self.knows_all(first))?,
            after[0].start,
        ))
    }

    fn known_move(&self, tokens: &[TextToken]) -> Option<RawMove> {
        self.usual(tokens)
            .filter(|_| !self.template.is_bare() || self.knows_all(tokens))
    }

    fn knows_all(&self, tokens: &[TextToken]) -> bool {
        self.template
            .from
            .into_iter()
            .chain([self.template.to])
            .all(|at| self.knows(&tokens[at]))
    }

    fn narrates(&self, tokens: &[TextToken]) -> bool {
        (0..tokens.len()).any(|at| {
            hint::narrates(tokens, at)
                && !self.template.has(&tokens[at])
                && !self.knows(&tokens[at])
        })
    }

    fn word_by_word(&self, text: &str, tokens: &[TextToken]) -> ParsedRecord {
        let mut split = tokens.to_vec();
        let is_joined_pair = !self.is_numeric()
            && token::split_last(&mut split)
            && split.iter().rev().take(2).all(|token| self.knows(token));
        let tokens = if is_joined_pair && self.pegs(tokens).is_empty() {
            &split
        } else {
            tokens
        };
        let pegs = self.pegs(tokens);
        let disk = self.disk(tokens, &pegs);
        let narrates = self.narrates(tokens);
        if narrates && (disk.is_none() || pegs.len() != 2) {
            let may_be_a_move =
                (pegs.len() == 2 && self.template.is_bare()) || self.opening_move(tokens).is_some();
            return ParsedRecord::Other(if may_be_a_move {
                Item::Doubtful
            } else {
                Item::Heading
            });
        }
        let written = |at: usize| tokens[at].written.to_owned();
        let moving: Vec<(usize, RoleHint)> = pegs
            .iter()
            .copied()
            .filter(|&(_, hint)| hint != RoleHint::Via || disk.is_none())
            .collect();
        let raw = match moving[..] {
            [(first, first_hint), (second, second_hint)] => {
                let (from, to) = if hint::is_reversed(first_hint, second_hint) {
                    (second, first)
                } else {
                    (first, second)
                };
                RawMove {
                    disk,
                    from: Some(written(from)),
                    to: written(to),
                }
            }
            [(to, hint)] if self.template.from.is_none() && disk.is_some() && hint.arrives() => {
                RawMove {
                    disk,
                    from: None,
                    to: written(to),
                }
            }
            [] if let Some([from, to]) = self.bare_numbers(tokens) => {
                return ParsedRecord::Unfamiliar(RawMove {
                    disk,
                    from: Some(written(from)),
                    to: written(to),
                });
            }
            _ => return ParsedRecord::Other(self.unread(text, tokens, &pegs)),
        };
        let is_peg = |at: usize| pegs.iter().any(|&(peg, _)| peg == at);
        let is_familiar = |(at, token): (usize, &TextToken)| {
            is_peg(at)
                || token.kind != Kind::Word
                || token.sense != Sense::Unknown
                || self.template.has(token)
        };
        let is_linked = moving.iter().any(|(_, hint)| hint.is_directed());
        let uses_keys = moving
            .iter()
            .all(|(_, hint)| matches!(hint, RoleHint::Source | RoleHint::Target));
        let numbers = (0..tokens.len())
            .filter(|&at| tokens[at].kind == Kind::Number && !is_peg(at))
            .count();
        let is_plain =
            tokens.iter().enumerate().all(is_familiar) && (is_linked || numbers <= 1) && !uses_keys;
        let says_less = (self.template.disk.is_some() && disk.is_none())
            || tokens.iter().any(|token| {
                matches!(token.sense, Sense::Source | Sense::Target) && !self.is_like_a_label(token)
            });
        match (is_plain, disk.is_some() && is_linked) {
            _ if narrates => ParsedRecord::Unfamiliar(raw),
            (true, false) if says_less => ParsedRecord::Partial(raw),
            (false, false) => ParsedRecord::Unfamiliar(raw),
            _ => ParsedRecord::Reworded(raw),
        }
    }

    /// The pegs in "1-3", where others are written "1 to 3".
    fn bare_numbers(&self, tokens: &[TextToken]) -> Option<[usize; 2]> {
        let values = self
            .template
            .cells
            .iter()
            .filter(|cell| matches!(cell, Cell::Peg | Cell::Number))
            .count();
        let fits =
            self.template.from.is_some() && self.template.disk.is_none() && tokens.len() == values;
        (fits
            && tokens.iter().all(|token| token.kind == Kind::Number)
            && tokens[values - 2..].iter().all(|token| self.knows(token)))
        .then(|| [values - 2, values - 1])
    }

    /// A record that is no move is torn if it lacks little of the usual shape, and doubtful if it has some of it.
    fn unread(
        &self,
        text: &str,
        tokens: &[TextToken],
        pegs: &[(usize, RoleHint)],
    ) -> Item<RawMove> {
        let is_directed = |hint: &RoleHint| {
            matches!(hint, RoleHint::From | RoleHint::To)
                || (hint.is_directed() && tokens.iter().any(TextToken::is_arrow))
        };
        let directed = pegs.iter().filter(|(_, hint)| is_directed(hint)).count();
        let filled = self.template.filled_by(tokens, |token| self.knows(token));
        let (missing, others) = (self.template.cells.len() - filled, tokens.len() - filled);
        let has_a_peg = tokens.iter().any(|token| self.knows(token));
        // A number or two on their own may be a count.
        let may_count =
            tokens.iter().all(|token| token.kind == Kind::Number) && !text.contains('?');
        match (missing, others) {
            _ if pegs.len() >= 4 && directed >= 2 => Item::Unclear(UnclearReason::SeveralMoves),
            (1, _) if has_a_peg && !may_count && (others == 0 || filled >= 4) => {
                Item::Unclear(UnclearReason::Incomplete)
            }
            (_, 0) if filled >= missing.max(3) && !may_count => {
                Item::Unclear(UnclearReason::Incomplete)
            }
            _ if directed > 0
                || (others == 0 && filled >= 2)
                || (has_a_peg && others <= 1 && missing <= 2 && filled > 0)
                || (has_a_peg
                    && (missing, others) == (1, 2)
                    && filled >= 2
                    && self.template.is_bare()) =>
            {
                Item::Doubtful
            }
            _ => Item::Heading,
        }
    }

    fn pegs(&self, tokens: &[TextToken]) -> Vec<(usize, RoleHint)> {
        let template = &self.template;
        let mut pegs: Vec<(usize, RoleHint)> = Vec::new();
        for (at, token) in tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| self.is_like_a_label(token))
        {
            let floor = pegs.last().map_or(0, |&(peg, _)| peg + 1);
            let hint = RoleHint::at(tokens, at, floor);
            let next = tokens.get(at + 1);
            let leads_on = next.is_some_and(|next| next.is_arrow() || next.sense == Sense::To);
            let is_adjacent = at > floor
                && !matches!(
                    RoleHint::of_word(&tokens[at - 1]),
                    RoleHint::None | RoleHint::Disk
                );
            let is_introduced = template.introduces(template.from, tokens, at)
                || template.introduces(Some(template.to), tokens, at);
            let is_peg = if self.is_numeric() {
                hint != RoleHint::Disk && (is_adjacent || leads_on || is_introduced)
            } else {
                let is_small = self.capitals && !token.is_capital();
                let starts_a_noun = next.is_some_and(|next| {
                    next.kind == Kind::Word && !next.is_letter() && !next.is_preposition()
                });
                let is_word = token.sense != Sense::Unknown
                    && token.is_letter()
                    && !leads_on
                    && ((is_small
                        && tokens
                            .iter()
                            .any(|other| self.knows(other) && other.is_capital()))
                        || (starts_a_noun && !is_adjacent && (!token.is_capital() || at == 0)));
                !is_word
                    && (self.knows(token)
                        || ((is_adjacent || leads_on) && !is_small && token.key != "i"))
            };
            if is_peg {
                pegs.push((at, hint));
            }
        }
        pegs
    }

    fn disk(&self, tokens: &[TextToken], pegs: &[(usize, RoleHint)]) -> Option<i64> {
        let is_disk = |&at: &usize| {
            let is_named = RoleHint::at(tokens, at, 0) == RoleHint::Disk
                || self.template.introduces(self.template.disk, tokens, at);
            tokens[at].kind == Kind::Number && is_named && pegs.iter().all(|&(peg, _)| peg != at)
        };
        (0..tokens.len())
            .find(is_disk)
            .and_then(|at| tokens[at].number())
    }
}
