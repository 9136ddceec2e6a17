//! Reads moves that are written out, by the list's commonest shape or, failing that, word by word.

use super::cue::{self, Cue};
use super::family::MOST_TOKENS;
use super::item::{Blemish, Item, Raw};
use super::template::{Cell, Template};
use super::token::{self, Kind, Token};
use super::vocabulary::Sense;

/// What a line is, before anything is known of the lines around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Look {
    /// In the commonest shape.
    Usual(Raw),
    /// Worded otherwise, but in words that belong in a move.
    Reworded(Raw),
    /// In such words, but saying less than the usual shape, as a title might.
    Thin(Raw),
    /// Two pegs, among words that may mean anything.
    Strange(Raw),
    /// A number of moves, disks or cases, alone on its line.
    Count,
    /// It names pegs, but only talks about the moves.
    Narration,
    Other(Item<Raw>),
}

#[derive(Clone, Debug)]
pub struct Prose {
    pub template: Template,
    pub labels: Vec<String>,
    pub capitals: bool,
}

impl Prose {
    pub fn look(&self, text: &str, tokens: &[Token]) -> Look {
        match self.usual(tokens) {
            Some(raw) => Look::Usual(raw),
            None if let Some(look) = self.with_more_text(text, tokens) => look,
            None if tokens.len() > MOST_TOKENS => Look::Other(Item::Heading),
            None => self.word_by_word(text, tokens),
        }
    }

    /// The words of a line without its values, which lines of one kind have in common.
    pub fn wording(&self, tokens: &[Token]) -> String {
        let words = tokens
            .iter()
            .filter(|token| token.kind != Kind::Number && !self.knows(token) && !token.is_letter());
        words.map(|token| &*token.key).collect::<Vec<_>>().join(" ")
    }

    pub fn knows(&self, token: &Token) -> bool {
        self.labels.iter().any(|label| *label == token.key)
    }

    fn is_numeric(&self) -> bool {
        self.template.label_kind == Kind::Number
    }

    fn is_like_a_label(&self, token: &Token) -> bool {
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

    fn usual(&self, tokens: &[Token]) -> Option<Raw> {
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
    fn with_more_text(&self, text: &str, tokens: &[Token]) -> Option<Look> {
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
            return Some(Look::Other(Item::Unclear(Blemish::Crowded)));
        } else if (end - width + 1..tokens.len()).any(hedges) {
            return Some(Look::Other(Item::Unclear(Blemish::Hedged)));
        }
        // A shape with few words of its own could be part of any sentence, so it must be set apart from the rest.
        let is_terse =
            is_bare || (self.template.fixed().count() < 2 && self.template.disk.is_none());
        let is_task = |rest: &[Token]| {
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
                Look::Other(Item::Opening(raw))
            } else {
                Look::Reworded(raw)
            });
        }
        let is_comment = ["#", "(", "/", "[", ";", "--", " - "]
            .iter()
            .any(|mark| gap(width).contains(mark))
            && (!is_bare || after[0].kind == Kind::Word);
        move_at(0)
            .filter(|_| !is_terse || (is_comment && !is_task(after)))
            .map(Look::Reworded)
    }

    /// The move that the tokens end with, if it is in the usual shape and does not carry on a sentence.
    pub fn final_move(&self, tokens: &[Token]) -> Option<Raw> {
        let (before, last) = tokens.split_at(tokens.len().checked_sub(self.template.cells.len())?);
        let carries_on = before.last().is_some_and(Token::is_preposition);
        self.known_move(last)
            .filter(|_| !carries_on && self.knows_all(last))
    }

    /// The move that the tokens start with, and where the words after it start. Those name no peg.
    pub fn opening_move(&self, tokens: &[Token]) -> Option<(Raw, usize)> {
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

    fn known_move(&self, tokens: &[Token]) -> Option<Raw> {
        self.usual(tokens)
            .filter(|_| !self.template.is_bare() || self.knows_all(tokens))
    }

    fn knows_all(&self, tokens: &[Token]) -> bool {
        self.template
            .from
            .into_iter()
            .chain([self.template.to])
            .all(|at| self.knows(&tokens[at]))
    }

    fn narrates(&self, tokens: &[Token]) -> bool {
        (0..tokens.len()).any(|at| {
            cue::narrates(tokens, at) && !self.template.has(&tokens[at]) && !self.knows(&tokens[at])
        })
    }

    fn word_by_word(&self, text: &str, tokens: &[Token]) -> Look {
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
            return Look::Other(if may_be_a_move {
                Item::Doubtful
            } else {
                Item::Heading
            });
        }
        let written = |at: usize| tokens[at].written.to_owned();
        let moving: Vec<(usize, Cue)> = pegs
            .iter()
            .copied()
            .filter(|&(_, cue)| cue != Cue::Via || disk.is_none())
            .collect();
        let raw = match moving[..] {
            [(first, first_cue), (second, second_cue)] => {
                let (from, to) = if cue::is_reversed(first_cue, second_cue) {
                    (second, first)
                } else {
                    (first, second)
                };
                Raw {
                    disk,
                    from: Some(written(from)),
                    to: written(to),
                }
            }
            [(to, cue)] if self.template.from.is_none() && disk.is_some() && cue.arrives() => Raw {
                disk,
                from: None,
                to: written(to),
            },
            [] if let Some([from, to]) = self.bare_numbers(tokens) => {
                return Look::Strange(Raw {
                    disk,
                    from: Some(written(from)),
                    to: written(to),
                });
            }
            _ => return Look::Other(self.unread(text, tokens, &pegs)),
        };
        let is_peg = |at: usize| pegs.iter().any(|&(peg, _)| peg == at);
        let is_familiar = |(at, token): (usize, &Token)| {
            is_peg(at)
                || token.kind != Kind::Word
                || token.sense != Sense::Unknown
                || self.template.has(token)
        };
        let is_linked = moving.iter().any(|(_, cue)| cue.is_directed());
        let uses_keys = moving
            .iter()
            .all(|(_, cue)| matches!(cue, Cue::Source | Cue::Target));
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
            _ if narrates => Look::Strange(raw),
            (true, false) if says_less => Look::Thin(raw),
            (false, false) => Look::Strange(raw),
            _ => Look::Reworded(raw),
        }
    }

    /// The pegs in "1-3", where others are written "1 to 3".
    fn bare_numbers(&self, tokens: &[Token]) -> Option<[usize; 2]> {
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
    fn unread(&self, text: &str, tokens: &[Token], pegs: &[(usize, Cue)]) -> Item<Raw> {
        let is_directed = |cue: &Cue| {
            matches!(cue, Cue::From | Cue::To)
                || (cue.is_directed() && tokens.iter().any(Token::is_arrow))
        };
        let directed = pegs.iter().filter(|(_, cue)| is_directed(cue)).count();
        let filled = self.template.filled_by(tokens, |token| self.knows(token));
        let (missing, others) = (self.template.cells.len() - filled, tokens.len() - filled);
        let has_a_peg = tokens.iter().any(|token| self.knows(token));
        // A number or two on their own may be a count.
        let may_count =
            tokens.iter().all(|token| token.kind == Kind::Number) && !text.contains('?');
        match (missing, others) {
            _ if pegs.len() >= 4 && directed >= 2 => Item::Unclear(Blemish::Crowded),
            (1, _) if has_a_peg && !may_count && (others == 0 || filled >= 4) => {
                Item::Unclear(Blemish::Torn)
            }
            (_, 0) if filled >= missing.max(3) && !may_count => Item::Unclear(Blemish::Torn),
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

    fn pegs(&self, tokens: &[Token]) -> Vec<(usize, Cue)> {
        let template = &self.template;
        let mut pegs: Vec<(usize, Cue)> = Vec::new();
        for (at, token) in tokens
            .iter()
            .enumerate()
            .filter(|(_, token)| self.is_like_a_label(token))
        {
            let floor = pegs.last().map_or(0, |&(peg, _)| peg + 1);
            let cue = Cue::at(tokens, at, floor);
            let next = tokens.get(at + 1);
            let leads_on = next.is_some_and(|next| next.is_arrow() || next.sense == Sense::To);
            let is_adjacent =
                at > floor && !matches!(Cue::of_word(&tokens[at - 1]), Cue::None | Cue::Disk);
            let is_introduced = template.introduces(template.from, tokens, at)
                || template.introduces(Some(template.to), tokens, at);
            let is_peg = if self.is_numeric() {
                cue != Cue::Disk && (is_adjacent || leads_on || is_introduced)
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
                pegs.push((at, cue));
            }
        }
        pegs
    }

    fn disk(&self, tokens: &[Token], pegs: &[(usize, Cue)]) -> Option<i64> {
        let is_disk = |&at: &usize| {
            let is_named = Cue::at(tokens, at, 0) == Cue::Disk
                || self.template.introduces(self.template.disk, tokens, at);
            tokens[at].kind == Kind::Number && is_named && pegs.iter().all(|&(peg, _)| peg != at)
        };
        (0..tokens.len())
            .find(is_disk)
            .and_then(|at| tokens[at].number())
    }
}
