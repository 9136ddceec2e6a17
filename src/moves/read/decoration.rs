//! Takes from a record what is no part of its move: colours, markup, a prompt and a board.

use super::stacks;
use super::token::{self, Kind, TextToken};
use super::vocabulary::Sense;
use std::borrow::Cow;

const LONGEST_PROMPT: usize = 200;

pub fn without_decoration(text: &str) -> Cow<'_, str> {
    let mut text = token::plain(text);
    if text.contains(['<', '&', '\\', '↔']) {
        text = without_markup(&text).into();
    }
    while let Some(rest) = after_prompt(&text) {
        text = rest.to_owned().into();
    }
    if let Some(board) = stacks::board_span(&text) {
        text = format!("{} {}", &text[..board.start], &text[board.end..]).into();
    }
    text
}

/// An answer is not echoed into a pipe, so the first move runs into the question before it.
fn after_prompt(text: &str) -> Option<&str> {
    let end = text.find([':', '?', '>', '='])?;
    if end >= LONGEST_PROMPT {
        return None;
    }
    let (question, rest) = (&text[..end], &text[end + 1..]);
    let starts_with_the_answer = || {
        let Some(more) = rest.trim_start().strip_prefix(|c: char| c.is_ascii_digit()) else {
            return false;
        };
        let more = more.trim_start_matches(char::is_numeric);
        text[end..].starts_with('=') || more.trim().is_empty() || more.starts_with(',')
    };
    let is_prompt = asks_for_input(question) && !starts_with_the_answer();
    (is_prompt && rest.contains(char::is_alphanumeric)).then_some(rest)
}

fn asks_for_input(text: &str) -> bool {
    let before_brackets = text.split(['(', '[']).next().unwrap_or_default();
    let words = token::tokenise(before_brackets);
    let is_about_size = |word: &TextToken| {
        word.sense == Sense::Disks || matches!(&*word.key, "n" | "many" | "number" | "数")
    };
    let is_a_request = |word: &TextToken| matches!(&*word.key, "enter" | "input");
    let starts_as_a_request =
        matches!(&words[..], [first, second, _, ..] if is_a_request(first) || is_a_request(second));
    let tells = |word: &TextToken| {
        word.kind != Kind::Word || word.sense == Sense::Verb || word.key == "all"
    };
    (words.iter().any(is_about_size) || starts_as_a_request) && !words.iter().any(tells)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_goes_unless_it_is_answered() {
        for (text, left) in [
            ("How many disks? A -> C", "A -> C"),
            ("Disks: 3", "Disks: 3"),
            ("A -&gt; B<br>", "A -> B"),
            ("1 2 [2] [1] []", "1 2"),
        ] {
            assert_eq!(without_decoration(text).trim(), left);
        }
    }
}
