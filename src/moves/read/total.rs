//! The number of moves that a text claims.

use super::token::{TextToken, plain, tokenise};
use super::vocabulary::Sense;

const MOVES: &str = "moves steps movements transfers züge zügen schritte schritten movimientos pasos movimentos passos \
                     coups mouvements déplacements mosse zetten stappen ruchów hamle langkah ходов шагов перемещений 步 次 回 手";
const SUMS: &str = "total count totale totaal gesamt insgesamt всего 共";
const OTHER_QUANTITIES: &str =
    "time seconds ms s calls depth recursions invocations expected minimum optimal formula";

/// `lines` are those that hold no move. A worded total comes before a number on its own, and a later before an earlier.
pub fn stated_total(lines: &[String], disks: u8) -> Option<u128> {
    // A number on its own may be the size, typed or printed.
    let bare = |line: &String| {
        line.trim()
            .parse()
            .ok()
            .filter(|&number: &u128| number != disks.into() || disks == 1)
    };
    let ends = || lines.last().into_iter().chain(lines.first());
    lines
        .iter()
        .rev()
        .find_map(|line| Sentence::new(&plain(line)).total())
        .or_else(|| ends().find_map(bare))
}

/// A line that may state a total. Its methods take the place of a token, which may be past the end.
struct Sentence<'a> {
    text: &'a str,
    tokens: Vec<TextToken<'a>>,
}

impl<'a> Sentence<'a> {
    fn new(text: &'a str) -> Self {
        Self {
            text,
            tokens: tokenise(text),
        }
    }

    fn total(&self) -> Option<u128> {
        if self.tokens.iter().any(TextToken::is_arrow) {
            return None;
        }
        let at = self.number_of_moves().or_else(|| self.number_of_a_sum())?;
        let is_negative = self.text[..self.tokens[at].start].ends_with(" -");
        if is_negative {
            return None;
        }
        self.number_ending_at(at)
    }

    /// As in "7 moves", "Steps: 7" and "1 move".
    fn number_of_moves(&self) -> Option<usize> {
        let is_one_move =
            |at: usize| at > 0 && self.tokens[at - 1].key == "1" && self.is_in("move step", at);
        let word = (0..self.tokens.len()).find(|&at| self.is_in(MOVES, at) || is_one_move(at))?;
        self.number_by(word)
    }

    /// As in "Total: 7".
    fn number_of_a_sum(&self) -> Option<usize> {
        let word = (0..self.tokens.len()).find(|&at| self.is_in(SUMS, at))?;
        let next = word + 1;
        if self.is_number(next)
            && !self.is_other_unit(next + 1)
            && !self.gap_before(next + 1).contains('^')
        {
            Some(next)
        } else {
            self.number_by(word)
        }
    }

    /// The number just before a word, or else the last after it, since that may end a sum: "for 3 disks: 2^3 - 1 = 7".
    fn number_by(&self, word: usize) -> Option<usize> {
        if self.follows_a_number(word) && !self.gap_before(word).contains([',', ';', '.']) {
            return Some(word - 1);
        }
        let changes_the_subject = |at: usize| {
            self.is_in(OTHER_QUANTITIES, at) || (self.is_disks(at) && !self.follows_a_number(at))
        };
        let end = (word..self.tokens.len()).find(|&at| changes_the_subject(at));
        let has_a_unit =
            |at: usize| self.is_other_unit(at + 1) && self.gap_before(at + 1).trim().is_empty();
        (word..end.unwrap_or(self.tokens.len())).rfind(|&at| self.is_number(at) && !has_a_unit(at))
    }

    /// A number may be several tokens, as 1,023 and 15.0 are.
    fn number_ending_at(&self, last: usize) -> Option<u128> {
        let continues_after =
            |mark: &str, at: usize| self.follows_a_number(at) && self.gap_before(at) == mark;
        let is_thousands =
            |at: usize| continues_after(",", at) && self.tokens[at].written.len() == 3;
        let first = (0..=last).rfind(|&at| !is_thousands(at))?;
        if continues_after(".", first) && self.tokens[first].written == "0" {
            return self.tokens[first - 1].written.parse().ok();
        }
        let digits: String = self.tokens[first..=last]
            .iter()
            .map(|token| token.written)
            .collect();
        digits.parse().ok()
    }

    fn is_in(&self, words: &str, at: usize) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| words.split(' ').any(|word| word == token.key))
    }

    fn is_number(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(TextToken::is_number)
    }

    fn follows_a_number(&self, at: usize) -> bool {
        at > 0 && self.is_number(at - 1)
    }

    fn is_disks(&self, at: usize) -> bool {
        self.tokens
            .get(at)
            .is_some_and(|token| matches!(token.sense, Sense::Disks | Sense::Disk))
    }

    fn is_other_unit(&self, at: usize) -> bool {
        self.is_disks(at) || self.is_in(OTHER_QUANTITIES, at)
    }

    fn gap_before(&self, at: usize) -> &str {
        let end = self
            .tokens
            .get(at)
            .map_or(self.text.len(), |token| token.start);
        &self.text[self.tokens[at - 1].end()..end]
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_total_is_told_from_other_numbers() {
        for (line, total) in [
            ("Total moves: 8", Some(8)),
            ("Solved 4 disks in 15 moves, 0.2 s", Some(15)),
            ("Number of moves for 4 disks: 2^4 - 1 = 15", Some(15)),
            ("Moves: 1,023", Some(1023)),
            ("Total steps = 15.0", Some(15)),
            ("7 passos ao todo.", Some(7)),
            ("Total moves: 8 (expected 7)", Some(8)),
            (r#"{"total": 15, "moves": ["#, Some(15)),
            ("Total moves: -7", None),
            ("16", Some(16)),
            ("4", None),
            ("Total de discos: 4", None),
            ("Total time: 3 ms", None),
            ("Moves for 4 disks:", None),
            ("Disks: 4", None),
        ] {
            assert_eq!(super::stated_total(&[line.to_owned()], 4), total, "{line}");
        }
    }
}
