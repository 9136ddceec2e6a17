//! Splits text into words, numbers and arrows. Other punctuation only separates them.

use super::vocabulary::{self, Sense};
use std::{borrow::Cow, ops::Range};

/// A record with more tokens is taken for other text.
pub const MOST_TOKENS: usize = 48;
/// Far past any disk, and safe to do sums with.
const HUGE: i64 = 999_999_999_999_999_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Word,
    Number,
    Arrow,
    BackArrow,
}

#[derive(Clone, Debug)]
pub struct TextToken<'a> {
    pub kind: Kind,
    pub written: &'a str,
    /// In lower case, and the same for all arrows of one direction.
    pub key: Cow<'a, str>,
    pub sense: Sense,
    pub start: usize,
}

impl<'a> TextToken<'a> {
    fn new(kind: Kind, text: &'a str, span: Range<usize>) -> Self {
        let written = &text[span.clone()];
        let key = match kind {
            Kind::Arrow => Cow::Borrowed("->"),
            Kind::BackArrow => Cow::Borrowed("<-"),
            _ if written.chars().any(char::is_uppercase) => Cow::Owned(written.to_lowercase()),
            _ => Cow::Borrowed(written),
        };
        let sense = if kind == Kind::Word {
            vocabulary::sense(&key)
        } else {
            Sense::Unknown
        };
        Self {
            kind,
            written,
            key,
            sense,
            start: span.start,
        }
    }

    pub fn end(&self) -> usize {
        self.start + self.written.len()
    }

    pub fn number(&self) -> Option<i64> {
        self.is_number()
            .then(|| self.written.parse().unwrap_or(HUGE).clamp(-HUGE, HUGE))
    }

    pub fn is_letter(&self) -> bool {
        self.written
            .parse::<char>()
            .is_ok_and(|letter| letter.is_uppercase() || letter.is_lowercase())
    }

    pub fn is_capital(&self) -> bool {
        self.written.starts_with(char::is_uppercase)
    }

    pub fn is_capital_letter(&self) -> bool {
        self.is_letter() && self.is_capital()
    }

    /// "I" is more likely a word.
    pub fn is_capital_label(&self) -> bool {
        self.is_capital_letter() && self.key != "i"
    }

    pub fn is_number(&self) -> bool {
        self.kind == Kind::Number
    }

    pub fn is_unknown_word(&self) -> bool {
        self.kind == Kind::Word && self.sense == Sense::Unknown
    }

    pub fn is_arrow(&self) -> bool {
        matches!(self.kind, Kind::Arrow | Kind::BackArrow)
    }

    /// Whether it could be taken for a peg's name with no other evidence: a digit, a letter, or a word of place.
    pub fn is_label_like(&self) -> bool {
        match self.number() {
            Some(number) => number < 10,
            None => {
                self.is_letter()
                    || (vocabulary::position(&self.key).is_some() && !self.is_preposition())
            }
        }
    }

    /// Whether it is an arrow, a verb of moving, or a word for "from" or "to". One letter may as well be a name.
    pub fn tells_of_a_move(&self) -> bool {
        let is_telling = self.sense == Sense::Verb || self.sense.is_direction();
        self.is_arrow() || (is_telling && !self.is_letter())
    }

    pub fn is_preposition(&self) -> bool {
        matches!(self.sense, Sense::From | Sense::To)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WritingSystem {
    Digit,
    Alphabet,
    Hiragana,
    Katakana,
    Hangul,
    /// Written without spaces, so each character is a word.
    Han,
    Punctuation,
}

fn writing_system(character: char) -> WritingSystem {
    match character {
        '0'..='9' => WritingSystem::Digit,
        '\u{3040}'..='\u{309f}' => WritingSystem::Hiragana,
        '\u{30a1}'..='\u{30ff}' => WritingSystem::Katakana,
        '\u{ac00}'..='\u{d7af}' => WritingSystem::Hangul,
        '\u{3400}'..='\u{9fff}' => WritingSystem::Han,
        'º' | 'ª' => WritingSystem::Punctuation,
        '\u{300}'..='\u{36f}' | '\u{94d}' | char::REPLACEMENT_CHARACTER => WritingSystem::Alphabet,
        _ if character.is_alphabetic() => WritingSystem::Alphabet,
        _ => WritingSystem::Punctuation,
    }
}

pub fn has_length_of_a_move(tokens: &[TextToken]) -> bool {
    (2..=MOST_TOKENS).contains(&tokens.len())
}

pub fn tokenise(text: &str) -> Vec<TextToken<'_>> {
    let mut tokens: Vec<TextToken> = Vec::new();
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let end = start + run_length(&text[start..], first);
        let run = &text[start..end];
        let follows_digits = tokens
            .last()
            .is_some_and(|last| last.kind == Kind::Number && last.end() == start);
        let kind = match writing_system(first) {
            WritingSystem::Digit => Some(Kind::Number),
            WritingSystem::Punctuation => arrow(run),
            _ if follows_digits && matches!(run, "st" | "nd" | "rd" | "th") => None,
            _ => Some(Kind::Word),
        };
        if let Some(kind) = kind {
            let is_negative =
                kind == Kind::Number && is_negative_disk(text, start..end, tokens.last());
            tokens.push(TextToken::new(
                kind,
                text,
                start - usize::from(is_negative)..end,
            ));
        }
        start = end;
    }
    tokens
}

/// The dash is a sign in "disk -1", but not in "disk -1-> C".
fn is_negative_disk(text: &str, digits: Range<usize>, before: Option<&TextToken>) -> bool {
    let has_a_sign =
        |word: &TextToken| word.sense == Sense::Disk && &text[word.end()..digits.start] == " -";
    before.is_some_and(has_a_sign) && !text[digits.end..].starts_with('-')
}

/// The length of the word, number or punctuation that a text starts with.
fn run_length(text: &str, first: char) -> usize {
    let kind = writing_system(first);
    // Without its line breaks a list has "AtoC", "CMove disk" and "A -> CA -> B".
    let is_joined = match text.as_bytes() {
        [b'A'..=b'Z', b't', b'o', b'A'..=b'Z', ..]
        | [b'A'..=b'Z', b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..] => true,
        [b'A'..=b'C', b'A'..=b'C', ..] => ["->", "-->", "=>", "→"]
            .iter()
            .any(|arrow| text[2..].trim_start().starts_with(arrow)),
        _ => false,
    };
    if kind == WritingSystem::Han || is_joined {
        return first.len_utf8();
    }
    let mut neighbours = text.chars().zip(text.char_indices().skip(1));
    let change = neighbours.find(|&(before, (_, next))| {
        writing_system(next) != kind || (before.is_lowercase() && next.is_uppercase())
    });
    change.map_or(text.len(), |(_, (end, _))| end)
}

fn arrow(punctuation: &str) -> Option<Kind> {
    let forwards =
        punctuation.contains(|c| ">→⇒⟶⟹↦⇨⇾⭢⮕▶►»".contains(c) || ('➔'..='➾').contains(&c));
    let backwards = punctuation.contains("<-")
        || punctuation.contains("<=")
        || punctuation.contains(['←', '⇐', '⟵', '⬅']);
    match (forwards, backwards) {
        (true, false) => Some(Kind::Arrow),
        (false, true) => Some(Kind::BackArrow),
        _ => None,
    }
}

/// Reads a last token such as `ac` or `13` as two, and says whether there was one.
pub fn split_last(tokens: &mut Vec<TextToken>) -> bool {
    let may_be_two_pegs = |last: &mut TextToken| {
        let has_two_characters = last.written.len() == 2 && last.written.is_ascii();
        has_two_characters && !last.is_arrow() && !last.is_preposition()
    };
    let Some(last) = tokens.pop_if(may_be_two_pegs) else {
        return false;
    };
    tokens.extend([0, 1].map(|at| TextToken {
        start: last.start + at,
        ..TextToken::new(last.kind, last.written, at..at + 1)
    }));
    true
}

/// The text without colour codes, and with the digits and wide letters of other scripts in ASCII.
pub fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(|character| character == '\x1b' || narrow(character) != character) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(
        console::strip_ansi_codes(text)
            .chars()
            .map(narrow)
            .collect(),
    )
}

fn narrow(character: char) -> char {
    let (first, ascii) = match character {
        '！'..='～' => ('！', '!'),
        '①'..='⑨' => ('①', '1'),
        '٠'..='٩' => ('٠', '0'),
        '۰'..='۹' => ('۰', '0'),
        '०'..='९' => ('०', '0'),
        '০'..='৯' => ('০', '0'),
        _ => return character,
    };
    char::from_u32(character as u32 - first as u32 + ascii as u32).unwrap_or(character)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_becomes_words_numbers_and_arrows() {
        for (text, keys) in [
            ("2nd Disk: A ==> C.", "2 disk a -> c"),
            ("AtoC", "a to c"),
            ("disk -1, 2-3", "disk -1 2 3"),
            ("C ← A", "c <- a"),
            ("从A到C", "从 a 到 c"),
        ] {
            let found: Vec<_> = tokenise(text).into_iter().map(|token| token.key).collect();
            assert_eq!(found.join(" "), keys);
        }
    }
}
