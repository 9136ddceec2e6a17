//! Finds where sentences end in a line that has no breaks between them, for languages that end on the verb.

use super::tally::{may_be_in_every_move, tally};
use super::token::{TextToken, tokenise};

/// The words that close each sentence of the longest line, such as "로 이동" or "へ移動".
pub fn sentence_ending(text: &str) -> Option<String> {
    let line = text.lines().max_by_key(|line| line.len())?;
    let is_value =
        |token: &TextToken| token.is_number() || (token.is_letter() && token.written.is_ascii());
    let values: Vec<TextToken> = tokenise(line).into_iter().filter(is_value).collect();
    let gaps: Vec<&str> = values
        .windows(2)
        .map(|pair| &line[pair[0].end()..pair[1].start])
        .collect();
    let counts = tally(gaps.iter().copied());
    let most = counts.first()?.1;
    let first_places: Vec<usize> = counts
        .into_iter()
        .filter(|&(_, count)| may_be_in_every_move(count, most))
        .filter_map(|(gap, _)| gaps.iter().position(|other| *other == gap))
        .collect();
    let opening = &line[..values[*first_places.iter().min()?].start];
    // The gap that is the last to turn up leads from the first sentence into the second, so it ends as the opening does.
    let mut ending = gaps[*first_places.iter().max()?];
    for character in opening.chars().rev() {
        let Some(shorter) = ending.strip_suffix(character) else {
            break;
        };
        ending = shorter;
    }
    let is_foreign_letter = |character: char| character.is_alphabetic() && !character.is_ascii();
    ending
        .contains(is_foreign_letter)
        .then(|| ending.trim_end().to_owned())
}

#[cfg(test)]
mod tests {
    use super::sentence_ending;

    #[test]
    fn the_start_of_the_next_sentence_is_no_part_of_the_ending() {
        let line = "개수: 원판 1을 A에서 B로 옮김원판 2을 A에서 C로 옮김원판 1을 B에서 C로 옮김끝";
        assert_eq!(sentence_ending(line).as_deref(), Some("로 옮김"));
    }

    #[test]
    fn a_line_of_one_sentence_has_none() {
        assert_eq!(sentence_ending("AからBへ\nAからCへ\nBからCへ"), None);
    }
}
