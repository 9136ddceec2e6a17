//! The words that a person wrote for people: in comments, in strings, and in notes beside a list.

use crate::code::solver::{Comments, TokenKind, line_breaks, tokens};
use crate::grade::exhibit::Exhibit;
use regex::Regex;
use std::sync::LazyLock;

/// One line of a comment, a string or a note.
pub struct Phrase {
    pub line: u64,
    /// In small letters.
    pub words: Vec<String>,
}

pub fn phrases(exhibit: &Exhibit) -> Vec<Phrase> {
    let text = exhibit.lines.join("\n");
    let pieces = match exhibit.comments {
        Some(comments) => comments_and_strings(&text, comments),
        None => vec![(0, text.as_str())],
    };
    let mut phrases = Vec::new();
    for (start, piece) in pieces {
        let first_line = exhibit.first_line + line_breaks(&text[..start]);
        let phrase = |(line, text)| Phrase {
            line,
            words: words(text),
        };
        phrases.extend((first_line..).zip(piece.lines()).map(phrase));
    }
    phrases.retain(|phrase| !phrase.words.is_empty());
    if exhibit.comments.is_none() {
        drop_the_moves(&mut phrases);
    }
    phrases
}

/// Each with where it starts. A string of one word is a name or a key, and no prose.
fn comments_and_strings(text: &str, comments: Comments) -> Vec<(usize, &str)> {
    let (mut pieces, mut end) = (Vec::new(), 0);
    for token in tokens(text, comments) {
        pieces.push((end, &text[end..token.span.start]));
        end = token.span.end;
        if token.kind == TokenKind::Text && text[token.span.clone()].contains(' ') {
            pieces.push((token.span.start, &text[token.span]));
        }
    }
    pieces.push((end, &text[end..]));
    pieces.retain(|(_, piece)| !piece.trim().is_empty());
    pieces
}

/// In a list, the wording that recurs is that of the moves, which a whole class may have been given.
fn drop_the_moves(phrases: &mut Vec<Phrase>) {
    let starts = Vec::from_iter(phrases.iter().map(|phrase| phrase.words[0].clone()));
    phrases.retain(|phrase| {
        starts
            .iter()
            .filter(|&start| *start == phrase.words[0])
            .count()
            <= 2
    });
}

/// Names such as `fromPeg` fall into their words. Gaps such as `{peg}`, `%d` and `\n` are none, and nor are numbers,
/// unless they are as long as a student's.
pub fn words(text: &str) -> Vec<String> {
    const DIGITS_OF_A_STUDENT_NUMBER: usize = 6;
    static GAP: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\{[^}]*\}|[%\\][a-z]").expect("the pattern is a constant"));
    let letters = Vec::from_iter(
        GAP.replace_all(text, " ")
            .chars()
            .filter(|c| !"'’".contains(*c)),
    );
    let are_of_one_word = |a: &char, b: &char| {
        let starts_a_word = a.is_lowercase() && b.is_uppercase();
        (a.is_alphabetic() && b.is_alphabetic() && !starts_a_word)
            || (a.is_numeric() && b.is_numeric())
    };
    let is_a_word =
        |run: &&[char]| run[0].is_alphabetic() || run.len() >= DIGITS_OF_A_STUDENT_NUMBER;
    let runs = letters.chunk_by(are_of_one_word).filter(is_a_word);
    runs.map(|run| String::from_iter(run).to_lowercase())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_comments_and_strings_of_several_words_are_prose() {
        let code = "import os # it's myIdea, v2\nprint('utf8', f'Disk {size}\\ngoes 20261234')\n'''a\nb c'''";
        let exhibit = Exhibit::new(String::new(), code, Some(Comments::Hash), Vec::new());
        let found = Vec::from_iter(
            phrases(&exhibit)
                .iter()
                .map(|phrase| (phrase.line, phrase.words.join(" "))),
        );
        let wanted = [
            (1, "its my idea v"),
            (2, "disk goes 20261234"),
            (3, "a"),
            (4, "b c"),
        ];
        assert_eq!(found, wanted.map(|(line, words)| (line, words.to_owned())));
    }
}
