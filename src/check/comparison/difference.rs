//! The first line in which two outputs differ.

use crate::check::specification::Strictness;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    /// Of the student's output, counted from 1.
    pub line: usize,
    /// None where that output has ended.
    pub expected: Option<String>,
    pub got: Option<String>,
}

impl Difference {
    /// An output that has not ended differs only if it is not the start of the expected one.
    pub fn first(
        expected: &str,
        got: &str,
        strictness: Strictness,
        has_ended: bool,
    ) -> Option<Self> {
        let whole_lines = &got[..got.rfind('\n').map_or(0, |end| end + 1)];
        let (expected, got) = (
            lines(expected),
            lines(if has_ended { got } else { whole_lines }),
        );
        let (expected_at, got_at) = match strictness {
            Strictness::Exact => {
                let longest = expected.len().max(got.len());
                let at = (0..longest).find(|&at| expected.get(at) != got.get(at))?;
                (at, at)
            }
            Strictness::Words => first_different_word(&expected, &got)?,
        };
        let text = |lines: &[&str], at: usize| lines.get(at).map(|&line| line.to_owned());
        let difference = Self {
            line: got_at + 1,
            expected: text(&expected, expected_at),
            got: text(&got, got_at),
        };
        (has_ended || difference.got.is_some()).then_some(difference)
    }
}

/// Without trailing spaces and blank last lines.
pub fn lines(text: &str) -> Vec<&str> {
    text.trim_end().lines().map(str::trim_end).collect()
}

/// The runs of letters and the numbers of a line, in small letters. A number keeps its sign and its decimal point.
pub fn words(line: &str) -> Vec<String> {
    let characters: Vec<char> = line.to_lowercase().chars().collect();
    let is_digit = |at: usize| characters.get(at).is_some_and(char::is_ascii_digit);
    let mut words: Vec<String> = Vec::new();
    let mut last_was_in_a_number = None;
    for (at, &character) in characters.iter().enumerate() {
        let is_sign = character == '-' && (at == 0 || characters[at - 1].is_whitespace());
        let is_point = character == '.' && last_was_in_a_number == Some(true);
        let is_in_a_number = is_digit(at) || ((is_sign || is_point) && is_digit(at + 1));
        let kind = (is_in_a_number || character.is_alphanumeric()).then_some(is_in_a_number);
        match words.last_mut() {
            _ if kind.is_none() => {}
            Some(word) if kind == last_was_in_a_number => word.push(character),
            _ => words.push(character.to_string()),
        }
        last_was_in_a_number = kind;
    }
    words
}

/// Its line in each output. Line breaks are spacing too.
fn first_different_word(expected: &[&str], got: &[&str]) -> Option<(usize, usize)> {
    let with_lines = |lines: &[&str]| -> Vec<(usize, String)> {
        let of_line =
            |(at, line): (usize, &&str)| words(line).into_iter().map(move |word| (at, word));
        lines.iter().enumerate().flat_map(of_line).collect()
    };
    let (wanted, found) = (with_lines(expected), with_lines(got));
    let same = std::iter::zip(&wanted, &found)
        .take_while(|(a, b)| a.1 == b.1)
        .count();
    let line = |words: &[(usize, String)], lines: &[&str]| {
        words.get(same).map_or(lines.len(), |word| word.0)
    };
    (same < wanted.len().max(found.len())).then(|| (line(&wanted, expected), line(&found, got)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Strictness::{Exact, Words};

    fn line(expected: &str, got: &str, strictness: Strictness) -> Option<usize> {
        Difference::first(expected, got, strictness, true).map(|difference| difference.line)
    }

    #[test]
    fn exact_passes_over_trailing_spaces_and_blank_last_lines_only() {
        assert_eq!(line("a b\nc\n", "a b \r\nc\n\n\n", Exact), None);
        for got in ["a  b\nc", " a b\nc", "A b\nc", "\na b\nc"] {
            assert_eq!(line("a b\nc\n", got, Exact), Some(1), "{got}");
        }
        assert_eq!(line("a b\nc\n", "a b\n", Exact), Some(2));
        assert_eq!(line("a b\n", "a b\nc", Exact), Some(2));
    }

    #[test]
    fn words_passes_over_case_spacing_and_punctuation_but_no_number() {
        assert_eq!(line("Disk 1: A -> C.\n", "\ndisk1  a,\nc", Words), None);
        assert_eq!(line("1 -> 3", "1-3", Words), None);
        for got in ["13", "1 -3", "1.3", "3 1"] {
            assert_eq!(line("1 3", got, Words), Some(1), "{got}");
        }
    }

    #[test]
    fn output_that_was_cut_off_differs_only_in_its_whole_lines() {
        let cut_off = |got| Difference::first("a\nbb\nc\n", got, Exact, false);
        assert_eq!(cut_off("a\nb"), None);
        assert_eq!(cut_off("a\nb\n").unwrap().line, 2);
    }
}
