//! Learns from a sample which kinds of line are moves, and which come with them.

use super::cue;
use super::cut::Piece;
use super::fit::{self, Fit};
use super::item::{Flaw, Item, Raw};
use super::prose::{Look, Prose};
use super::tally::{share, tally};
use super::token::{self, Kind, Token};
use super::{Options, stacks};
use std::{borrow::Cow, collections::HashSet};

#[derive(Clone, Debug)]
pub struct Wording {
    prose: Prose,
    /// Both pegs are written as one word, as in `ac`.
    joined: bool,
    /// The wordings, apart from the usual one, that are moves.
    variants: HashSet<String>,
    routine: HashSet<String>,
    /// No wording prevails, as when a person types.
    mixed: bool,
}

/// How well a wording explains a sample.
#[derive(Clone, Copy, Debug, Default)]
pub struct Merit {
    /// The evidence of the lines in the usual shape.
    pub usual: f64,
    /// The evidence of all the moves.
    pub all: f64,
    pub moves: usize,
    pub cover: f64,
    pub crowded: bool,
}

/// A piece without what cannot be part of a move: colours, markup and a board.
fn bared(text: &str) -> Cow<'_, str> {
    let text = token::plain(text);
    let text = if text.contains(['<', '&', '\\']) { Cow::Owned(without_markup(&text)) } else { text };
    match stacks::board_span(&text) {
        Some(span) => Cow::Owned(format!("{} {}", &text[..span.start], &text[span.end..])),
        None => text,
    }
}

fn without_markup(text: &str) -> String {
    let arrows = ["&gt;", "&rarr;", "\\rightarrow", "\\Rightarrow", "\\to", "\\u2192", "\\u003e"];
    let text = arrows.iter().fold(text.to_owned(), |text, arrow| text.replace(arrow, ">"));
    let tags = ["<br>", "<br/>", "<br />", "<li>", "</li>", "<p>", "</p>", "&nbsp;"];
    tags.iter().fold(text, |text, tag| text.replace(tag, " "))
}

fn tokens(text: &str, joined: bool) -> Vec<Token<'_>> {
    let mut tokens = token::tokenise(text);
    if joined {
        token::split_last(&mut tokens);
    }
    tokens
}

impl Wording {
    pub fn learn(pieces: &[Piece], joined: bool, options: &Options) -> Option<(Self, Merit)> {
        let texts: Vec<Cow<str>> = pieces.iter().map(|piece| bared(&piece.text)).collect();
        let rows: Vec<Vec<Token>> = texts.iter().map(|text| tokens(text, joined)).collect();
        let titles = texts.iter().take(20).find_map(|text| cue::column_titles(text)).unwrap_or_default();
        let Fit { template, quality, weight, cover, mut labels } = fit::best_fit(&rows, &titles, options)?;
        labels.extend(kin(&labels, options));
        let usual = rows.iter().filter(|row| template.matches(row));
        let capitals = share(usual.map(|row| row[template.to].is_capital())) > 0.5;
        let prose = Prose { template, labels, capitals };
        let looks: Vec<(Look, String)> =
            texts.iter().zip(&rows).map(|(text, row)| (prose.look(text, row), prose.wording(row))).collect();
        let mut wording = Self { prose, joined, variants: HashSet::new(), routine: HashSet::new(), mixed: false };
        wording.find_variants(&looks);
        let is_move =
            |(look, words): &&(Look, String)| wording.settle(look.clone(), || words.clone()).as_move().is_some();
        let moves = looks.iter().filter(is_move).count();
        let others = looks.iter().zip(pieces).filter(|(look, piece)| !is_move(look) && !piece.text.trim().is_empty());
        let common = tally(others.map(|((_, words), _)| words));
        let routine: Vec<String> =
            common.into_iter().filter(|&(_, count)| is_routine(count, moves)).map(|(words, _)| words.clone()).collect();
        wording.routine.extend(routine);
        let crowded = looks.iter().any(|(look, _)| *look == Look::Other(Item::Unclear(Flaw::Crowded)));
        (moves > 0).then_some((wording, Merit { usual: weight, all: quality * moves as f64, moves, cover, crowded }))
    }

    fn find_variants(&mut self, looks: &[(Look, String)]) {
        let candidates: Vec<(&Raw, Option<&String>)> = looks
            .iter()
            .filter_map(|(look, words)| match look {
                Look::Usual(raw) => Some((raw, None)),
                Look::Reworded(raw) | Look::Strange(raw) => Some((raw, Some(words))),
                Look::Other(_) => None,
            })
            .collect();
        let wordings = tally(candidates.iter().filter_map(|&(_, words)| words));
        self.mixed = wordings.len() >= 3 && share(candidates.iter().map(|(_, words)| words.is_none())) < 0.6;
        for (words, _) in wordings.into_iter().filter(|&(_, count)| count >= 2) {
            let places = || (0..candidates.len()).filter(|&at| candidates[at].1 == Some(words));
            let echoes = |at: usize, other: usize| {
                let raw = candidates[at].0;
                candidates
                    .get(other)
                    .is_some_and(|(other, words)| words.is_none() && (&other.from, &other.to) == (&raw.from, &raw.to))
            };
            if places().count() >= 3
                && (places().all(|at| echoes(at, at + 1)) || places().all(|at| echoes(at, at.wrapping_sub(1))))
            {
                self.routine.insert(words.clone());
            } else if places().all(|at| candidates.get(at + 1).is_none_or(|next| next.1 != Some(words))) {
                // A base case that is worded apart takes turns with the other moves. A trace of calls does not.
                self.variants.insert(words.clone());
            }
        }
    }

    pub fn read(&self, text: &str) -> Item<Raw> {
        let text = bared(text);
        let tokens = tokens(&text, self.joined);
        self.settle(self.prose.look(&text, &tokens), || self.prose.wording(&tokens))
    }

    fn settle(&self, look: Look, words: impl Fn() -> String) -> Item<Raw> {
        let is_routine = || self.routine.contains(&words());
        match look {
            // A count of 15 moves is not a move from peg 1 to peg 5.
            Look::Usual(raw) if self.joined && self.is_count(&raw) => Item::Doubtful,
            Look::Usual(raw) => Item::Move(raw),
            Look::Other(Item::Unclear(Flaw::Torn)) if self.prose.template.fixed().count() < 3 && is_routine() => {
                Item::Routine
            }
            Look::Other(item @ Item::Unclear(_)) => item,
            _ if is_routine() => Item::Routine,
            Look::Reworded(raw) => Item::Move(raw),
            Look::Strange(raw) if self.mixed || self.variants.contains(&words()) => Item::Move(raw),
            Look::Strange(_) => Item::Doubtful,
            Look::Other(item) => item,
        }
    }

    fn is_count(&self, raw: &Raw) -> bool {
        self.prose.template.label_kind == Kind::Number
            && matches!((raw.from.as_deref(), &*raw.to), (Some("1"), "5") | (Some("6"), "3"))
    }
}

pub fn is_routine(count: usize, moves: usize) -> bool {
    count >= 2 && count * 5 >= moves * 3
}

/// The labels that a short sample may not have shown in the usual shape.
fn kin(labels: &[String], options: &Options) -> Vec<String> {
    let mut kin: Vec<String> = options.labels.iter().map(|label| label.to_lowercase()).collect();
    for (first, last) in [('a', 'h'), ('1', '8')] {
        if labels.iter().all(|label| label.parse().is_ok_and(|label: char| (first..=last).contains(&label))) {
            kin.extend((first..=last).take(options.peg_count.into()).map(String::from));
        }
    }
    kin
}
