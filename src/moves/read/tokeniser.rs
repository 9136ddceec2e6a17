//! From a piece of text to the tokens that may be part of a move.

use super::parameters;
use super::stacks;
use super::token::{self, Kind, TextToken};
use super::vocabulary::Sense;
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

const LONGEST_PROMPT: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Tokeniser {
    /// Both pegs are written as one word, as in `ac`.
    pub joined: bool,
    /// Second words of names such as "spare peg". Without them every name is one token long.
    tails: HashSet<String>,
    names_its_parameters: bool,
}

/// A piece without colours, markup, a prompt or a board.
pub fn without_decoration(text: &str) -> Cow<'_, str> {
    let text = token::plain(text);
    let text = if text.contains(['<', '&', '\\', '↔']) {
        Cow::Owned(without_markup(&text))
    } else {
        text
    };
    let text = match after_prompt(&text) {
        rest if rest.len() < text.len() => Cow::Owned(rest.to_owned()),
        _ => text,
    };
    match stacks::board_span(&text) {
        Some(span) => Cow::Owned(format!("{} {}", &text[..span.start], &text[span.end..])),
        None => text,
    }
}

/// An answer is not echoed into a pipe, so the first move runs into the question before it.
fn after_prompt(text: &str) -> &str {
    let Some(end) = text
        .find([':', '?', '>', '='])
        .filter(|&end| end < LONGEST_PROMPT)
    else {
        return text;
    };
    let (words, rest) = (
        token::tokenise(text[..end].split(['(', '[']).next().unwrap_or_default()),
        &text[end + 1..],
    );
    let asks = |word: &TextToken| {
        word.sense == Sense::Disks || matches!(&*word.key, "n" | "many" | "number" | "数")
    };
    let is_question = words.iter().any(asks)
        || (words.len() > 2
            && words[..2]
                .iter()
                .any(|word| matches!(&*word.key, "enter" | "input")));
    let tells = |word: &TextToken| {
        word.kind != Kind::Word || word.sense == Sense::Verb || word.key == "all"
    };
    let answer = rest
        .trim_start()
        .strip_prefix(|c: char| c.is_ascii_digit())
        .map(|more| more.trim_start_matches(char::is_numeric));
    let is_answered = answer.is_some_and(|more| {
        text[end..].starts_with('=') || more.trim().is_empty() || more.starts_with(',')
    });
    if is_question
        && !is_answered
        && !words.iter().any(tells)
        && rest.contains(char::is_alphanumeric)
    {
        after_prompt(rest)
    } else {
        text
    }
}

fn without_markup(text: &str) -> String {
    let arrows = [
        "&gt;",
        "&rarr;",
        "\\rightarrow",
        "\\Rightarrow",
        "\\to",
        "\\u2192",
        "\\u003e",
    ];
    let text = arrows
        .iter()
        .fold(text.to_owned(), |text, arrow| text.replace(arrow, ">"));
    // An arrow with two heads joins two pegs, and gives no direction.
    let text = ["<->", "<-->", "<=>", "↔"]
        .iter()
        .fold(text, |text, arrow| text.replace(arrow, " and "));
    let tags = [
        "<br>", "<br/>", "<br />", "<li>", "</li>", "<p>", "</p>", "&nbsp;",
    ];
    tags.iter().fold(text, |text, tag| text.replace(tag, " "))
}

#[derive(Default)]
struct Neighbours<'a> {
    before: HashSet<&'a str>,
    after: HashSet<&'a str>,
}

impl Tokeniser {
    /// A tail and the word before it are never seen apart, and stand in more than one place in a move.
    pub fn learn(texts: &[Cow<str>], joined: bool) -> Self {
        let rows: Vec<Vec<TextToken>> = texts
            .iter()
            .take(100)
            .map(|text| token::tokenise(text))
            .collect();
        let may_name = |token: &TextToken| {
            token.kind == Kind::Word
                && !token.is_letter()
                && (token.is_label_like() || matches!(token.sense, Sense::Unknown | Sense::Peg))
        };
        let mut words: HashMap<&str, Neighbours> = HashMap::new();
        for row in &rows {
            let key = |at: usize| {
                row.get(at)
                    .filter(|token| token.kind != Kind::Number)
                    .map_or("", |token| &*token.key)
            };
            for at in (0..row.len()).filter(|&at| may_name(&row[at])) {
                let neighbours = words.entry(key(at)).or_default();
                neighbours.before.insert(key(at.wrapping_sub(1)));
                neighbours.after.insert(key(at + 1));
            }
        }
        let is_tail = |word: &Neighbours| {
            let head = word
                .before
                .iter()
                .next()
                .filter(|_| word.before.len() == 1)
                .and_then(|head| words.get(head));
            head.is_some_and(|head| {
                head.after.len() == 1 && head.before.len() > 1 && word.after.len() > 1
            })
        };
        let tails = words
            .iter()
            .filter(|(_, word)| is_tail(word))
            .map(|(&key, _)| key.to_owned())
            .collect();
        Self {
            joined,
            tails,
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
