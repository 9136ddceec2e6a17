//! Turns a record into tokens, so that each peg of this list is exactly one.

use super::parameters;
use super::token::{self, Kind, TextToken};
use super::vocabulary::Sense;
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

const RECORDS_STUDIED: usize = 100;

#[derive(Clone, Debug)]
pub struct Tokeniser {
    /// Both pegs are written as one word, as in `ac`.
    pub joined: bool,
    /// Second words of names such as "spare peg".
    tails: HashSet<String>,
    names_its_parameters: bool,
}

impl Tokeniser {
    pub fn learn(texts: &[Cow<str>], joined: bool) -> Self {
        let studied = texts.iter().take(RECORDS_STUDIED);
        let rows: Vec<Vec<TextToken>> = studied.map(|text| token::tokenise(text)).collect();
        Self {
            joined,
            tails: tails(&rows),
            names_its_parameters: parameters::are_named(&rows),
        }
    }

    pub fn tokens<'a>(&self, text: &'a str) -> Vec<TextToken<'a>> {
        let mut tokens = token::tokenise(text);
        if self.names_its_parameters {
            parameters::drop_names(&mut tokens);
        }
        if !self.tails.is_empty() {
            tokens.retain(|token| !self.tails.contains(&*token.key));
        }
        if self.joined {
            token::split_last(&mut tokens);
        }
        tokens
    }
}

/// The words seen on each side of a word. A number, or the end of the record, is "".
#[derive(Default)]
struct Neighbours<'a> {
    before: HashSet<&'a str>,
    after: HashSet<&'a str>,
}

/// A tail and the word before it are never seen apart, and stand in more than one place in a move.
fn tails(rows: &[Vec<TextToken>]) -> HashSet<String> {
    let may_be_in_a_name = |token: &TextToken| {
        let is_long_word = token.kind == Kind::Word && !token.is_letter();
        is_long_word
            && (token.is_label_like() || matches!(token.sense, Sense::Unknown | Sense::Peg))
    };
    let mut words: HashMap<&str, Neighbours> = HashMap::new();
    for row in rows {
        let key = |at: usize| match row.get(at) {
            Some(token) if !token.is_number() => &*token.key,
            _ => "",
        };
        for at in (0..row.len()).filter(|&at| may_be_in_a_name(&row[at])) {
            let neighbours = words.entry(key(at)).or_default();
            neighbours.before.insert(key(at.wrapping_sub(1)));
            neighbours.after.insert(key(at + 1));
        }
    }
    let is_head = |word: &Neighbours| word.after.len() == 1 && word.before.len() > 1;
    let is_tail = |word: &Neighbours| {
        let follows_a_head = word
            .before
            .iter()
            .all(|before| words.get(before).is_some_and(is_head));
        word.before.len() == 1 && word.after.len() > 1 && follows_a_head
    };
    let tails = words.iter().filter(|(_, word)| is_tail(word));
    tails.map(|(&key, _)| key.to_owned()).collect()
}
