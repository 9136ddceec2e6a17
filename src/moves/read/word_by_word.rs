//! Reads a record that is not in the list's usual shape, by looking for pegs and a disk among its words.

use super::hint::{self, RoleHint};
use super::item::{Item, RawMove, UnclearReason};
use super::parser::{ParsedRecord, RecordParser};
use super::template::Cell;
use super::token::{self, Kind, TextToken};
use super::vocabulary::Sense;

/// A record with nothing foreign in it is a move that was cut off, if it fills this many cells of the template.
const FEWEST_CELLS_IF_CUT_OFF: usize = 3;
/// A record that lacks one cell and fills this many is a garbled move, whatever else it holds.
const FEWEST_CELLS_IF_GARBLED: usize = 4;

pub fn parse(parser: &RecordParser, text: &str, tokens: &[TextToken]) -> ParsedRecord {
    let record = LooseRecord::new(parser, tokens);
    if record.pegs.is_empty() && !parser.has_numeric_labels() {
        // The pegs may be written as one word, as in `ac`.
        let mut apart = tokens.to_vec();
        if token::split_last(&mut apart)
            && apart
                .iter()
                .rev()
                .take(2)
                .all(|token| parser.is_label(token))
        {
            return LooseRecord::new(parser, &apart).parse(text);
        }
    }
    record.parse(text)
}

#[derive(Clone, Copy)]
struct PegToken {
    at: usize,
    hint: RoleHint,
}

struct LooseRecord<'a> {
    parser: &'a RecordParser,
    tokens: &'a [TextToken<'a>],
    pegs: Vec<PegToken>,
}

impl<'a> LooseRecord<'a> {
    fn new(parser: &'a RecordParser, tokens: &'a [TextToken<'a>]) -> Self {
        let mut record = Self {
            parser,
            tokens,
            pegs: Vec::new(),
        };
        for at in (0..tokens.len()).filter(|&at| parser.is_like_a_label(&tokens[at])) {
            let peg = record.peg_at(at);
            record.pegs.extend(peg);
        }
        record
    }

    /// Whether a token that looks like a label is one here, given the pegs before it.
    fn peg_at(&self, at: usize) -> Option<PegToken> {
        let (parser, tokens, token) = (self.parser, self.tokens, &self.tokens[at]);
        let floor = self.pegs.last().map_or(0, |peg| peg.at + 1);
        let hint = RoleHint::at(tokens, at, floor);
        let next = tokens.get(at + 1);
        let leads_on = next.is_some_and(|next| next.is_arrow() || next.sense == Sense::To);
        let follows_a_hint = at > floor
            && !matches!(
                RoleHint::of_word(&tokens[at - 1]),
                RoleHint::None | RoleHint::Disk
            );
        let is_marked = follows_a_hint || leads_on;
        if parser.has_numeric_labels() {
            let template = &parser.template;
            let is_introduced = template
                .pegs()
                .any(|cell| template.introduces(cell, tokens, at));
            let is_peg = hint != RoleHint::Disk && (is_marked || is_introduced);
            return is_peg.then_some(PegToken { at, hint });
        }

        // One letter may be a word, as in "a disk" and "I move".
        let lacks_its_capital = parser.labels_are_capitals && !token.is_capital();
        if token.is_letter() && token.sense != Sense::Unknown && !leads_on {
            let others_have_capitals = tokens
                .iter()
                .any(|other| parser.is_label(other) && other.is_capital());
            let is_noun = |next: &TextToken| {
                next.kind == Kind::Word && !next.is_letter() && !next.is_preposition()
            };
            let is_cased_as_a_word = !token.is_capital() || at == 0;
            let is_article = next.is_some_and(is_noun) && !follows_a_hint && is_cased_as_a_word;
            if is_article || (lacks_its_capital && others_have_capitals) {
                return None;
            }
        }
        let is_stray_label = is_marked && !lacks_its_capital && token.key != "i";
        (parser.is_label(token) || is_stray_label).then_some(PegToken { at, hint })
    }

    fn is_peg(&self, at: usize) -> bool {
        self.pegs.iter().any(|peg| peg.at == at)
    }

    fn other_numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.tokens.len()).filter(|&at| self.tokens[at].is_number() && !self.is_peg(at))
    }

    fn disk(&self) -> Option<i64> {
        let (template, tokens) = (&self.parser.template, self.tokens);
        let is_disk = |&at: &usize| {
            RoleHint::at(tokens, at, 0) == RoleHint::Disk
                || template
                    .disk
                    .is_some_and(|cell| template.introduces(cell, tokens, at))
        };
        tokens[self.other_numbers().find(is_disk)?].number()
    }

    fn parse(&self, text: &str) -> ParsedRecord {
        let (parser, tokens, disk) = (self.parser, self.tokens, self.disk());
        let (narrates, has_two_pegs) = (parser.narrates(tokens), self.pegs.len() == 2);
        if narrates && !(has_two_pegs && disk.is_some()) {
            let is_like_the_moves = has_two_pegs && parser.template.is_bare();
            let may_be_a_move = is_like_the_moves || parser.opening_move(tokens).is_some();
            return ParsedRecord::Other(if may_be_a_move {
                Item::Doubtful
            } else {
                Item::Heading
            });
        }
        let raw_move = |from: Option<usize>, to: usize| RawMove {
            disk,
            from: from.map(|at| tokens[at].written.to_owned()),
            to: tokens[to].written.to_owned(),
        };
        let mut ends = self.pegs.clone();
        if disk.is_some() {
            ends.retain(|peg| peg.hint != RoleHint::Via);
        }
        let needs_no_source = parser.template.from.is_none() && disk.is_some();
        let raw = match ends[..] {
            [to, from] if hint::is_reversed(to.hint, from.hint) => raw_move(Some(from.at), to.at),
            [from, to] => raw_move(Some(from.at), to.at),
            [to] if needs_no_source && to.hint.arrives() => raw_move(None, to.at),
            [] if self.is_usual_without_words() => {
                let last = tokens.len() - 1;
                return ParsedRecord::Unfamiliar(raw_move(Some(last - 1), last));
            }
            _ => return ParsedRecord::Other(self.not_a_move(text)),
        };
        if narrates {
            return ParsedRecord::Unfamiliar(raw);
        }
        self.by_certainty(raw, &ends)
    }

    fn by_certainty(&self, raw: RawMove, ends: &[PegToken]) -> ParsedRecord {
        let (parser, tokens) = (self.parser, self.tokens);
        let has_direction = ends.iter().any(|peg| peg.hint.is_directed());
        if has_direction && raw.disk.is_some() {
            return ParsedRecord::Reworded(raw);
        }
        let is_familiar = |at: usize| {
            self.is_peg(at) || !tokens[at].is_unknown_word() || parser.template.has(&tokens[at])
        };
        let has_stray_numbers = !has_direction && self.other_numbers().count() > 1;
        // "Source: A, Target: C" sets the task.
        let has_only_keys = ends
            .iter()
            .all(|peg| matches!(peg.hint, RoleHint::Source | RoleHint::Target));
        if !(0..tokens.len()).all(is_familiar) || has_stray_numbers || has_only_keys {
            return ParsedRecord::Unfamiliar(raw);
        }
        let lacks_the_disk = parser.template.disk.is_some() && raw.disk.is_none();
        let is_a_key = |token: &TextToken| {
            matches!(token.sense, Sense::Source | Sense::Target) && !parser.is_like_a_label(token)
        };
        if lacks_the_disk || tokens.iter().any(is_a_key) {
            ParsedRecord::Partial(raw)
        } else {
            ParsedRecord::Reworded(raw)
        }
    }

    /// As "1-3" is, where others are written "1 to 3". The last two numbers are then the pegs.
    fn is_usual_without_words(&self) -> bool {
        let (template, tokens) = (&self.parser.template, self.tokens);
        if template.from.is_none() || template.disk.is_some() {
            return false;
        }
        let values = template
            .cells
            .iter()
            .filter(|cell| matches!(cell, Cell::Peg | Cell::Number));
        let has_the_values =
            tokens.len() == values.count() && tokens.iter().all(TextToken::is_number);
        has_the_values
            && tokens
                .iter()
                .rev()
                .take(2)
                .all(|token| self.parser.is_label(token))
    }

    /// A record that is no move is incomplete if it lacks little of the usual shape, and doubtful if it has some of it.
    fn not_a_move(&self, text: &str) -> Item<RawMove> {
        let (parser, tokens) = (self.parser, self.tokens);
        let has_an_arrow = tokens.iter().any(TextToken::is_arrow);
        let is_directed = |peg: &&PegToken| match peg.hint {
            RoleHint::From | RoleHint::To => true,
            hint => hint.is_directed() && has_an_arrow,
        };
        let directed = self.pegs.iter().filter(is_directed).count();
        let has_the_pegs_of_two_moves = self.pegs.len() >= 4 && directed >= 2;
        if has_the_pegs_of_two_moves {
            return Item::Unclear(UnclearReason::SeveralMoves);
        }

        let filled = parser
            .template
            .filled_by(tokens, |token| parser.is_label(token));
        let (missing, foreign) = (parser.template.cells.len() - filled, tokens.len() - filled);
        let has_a_peg = tokens.iter().any(|token| parser.is_label(token));
        let may_be_a_count = tokens.iter().all(TextToken::is_number) && !text.contains('?');
        let is_incomplete = match (missing, foreign) {
            (1, 0) if has_a_peg => true,
            (_, 0) => filled >= missing.max(FEWEST_CELLS_IF_CUT_OFF),
            (1, _) => has_a_peg && filled >= FEWEST_CELLS_IF_GARBLED,
            _ => false,
        };
        if is_incomplete && !may_be_a_count {
            return Item::Unclear(UnclearReason::Incomplete);
        }
        let resembles_a_move = match (filled, missing, foreign) {
            (2.., _, 0) => true,
            (1.., ..=2, ..=1) => has_a_peg,
            (2.., 1, 2) => has_a_peg && parser.template.is_bare(),
            _ => false,
        };
        if resembles_a_move || directed > 0 {
            Item::Doubtful
        } else {
            Item::Heading
        }
    }
}
