//! Where a text in the source spells the part of a line that differs, the model's line shows what it should be.

use super::difference::Difference;
use crate::code::solver::{Code, Edit, Slip, Source, TokenKind};
use crate::puzzle::judge::Place;

/// A text in quotes has `got` where the output needs `expected`.
pub struct WrongText {
    pub got: String,
    pub expected: String,
}

/// `printed_at` is the line that printed it, if that is known.
pub fn in_a_text(
    source: &Source,
    difference: &Difference,
    printed_at: Option<Place>,
) -> Option<Slip> {
    let wrong = differing_words(difference.expected.as_ref()?, difference.got.as_ref()?)?;
    let texts = source
        .tokens()
        .iter()
        .filter(|token| token.kind == TokenKind::Text);
    let mut mend = Vec::new();
    let mut lines = Vec::new();
    for token in texts {
        let text = &source.text()[token.span.clone()];
        if let [(at, _)] = text.match_indices(&wrong.got).collect::<Vec<_>>()[..] {
            let start = token.span.start + at;
            mend.push(Edit {
                span: start..start + wrong.got.len(),
                text: wrong.expected.clone(),
            });
            lines.push(token.line);
        }
    }
    let line = match printed_at {
        Some(place) if lines.contains(&place.line) => place.line,
        _ if lines.len() == 1 => lines[0],
        _ => return None,
    };
    let slip = Slip::new(
        Code::WrongText,
        Some(Place::line(line)),
        wrong.to_string(),
        "",
    );
    Some(Slip { mend, ..slip })
}

/// The whole words round the one stretch in which the lines differ. None if that is or may hold a value.
fn differing_words(expected: &str, got: &str) -> Option<WrongText> {
    let (expected, got): (Vec<&str>, Vec<&str>) =
        (expected.split(' ').collect(), got.split(' ').collect());
    let is_same = |(a, b): &(&&str, &&str)| a == b;
    let front = std::iter::zip(&expected, &got).take_while(is_same).count();
    let (expected, got) = (&expected[front..], &got[front..]);
    let back = std::iter::zip(expected.iter().rev(), got.iter().rev())
        .take_while(is_same)
        .count();
    let middle = |words: &[&str]| words[..words.len() - back].join(" ");
    let wrong = WrongText {
        got: middle(got),
        expected: middle(expected),
    };
    let is_wording = |text: &str| {
        let is_unsafe = |c: char| c.is_ascii_digit() || "\"'`\\%{}".contains(c);
        text.chars().count() > 1 && !text.contains(is_unsafe)
    };
    (is_wording(&wrong.got) && is_wording(&wrong.expected)).then_some(wrong)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::python;

    fn mended(text: &str, expected: &str, got: &str) -> Option<String> {
        let difference = Difference {
            line: 1,
            expected: Some(expected.to_owned()),
            got: Some(got.to_owned()),
        };
        let source = python(text);
        let slip = in_a_text(&source, &difference, None)?;
        Some(source.edited(&slip.mend).text().to_owned())
    }

    #[test]
    fn a_word_is_mended_and_a_value_is_not() {
        let text = "print(f'Disc {n}: {a} to C')";
        assert_eq!(
            mended(text, "disc 1: A to C", "Disc 1: A to C").unwrap(),
            "print(f'disc {n}: {a} to C')"
        );
        assert_eq!(mended(text, "Disc 1: A to B", "Disc 1: A to C"), None);
    }
}
