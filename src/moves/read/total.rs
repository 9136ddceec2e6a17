//! The number of moves that a text claims.

use super::token::{Kind, TextToken, plain, tokenise};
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
        .find_map(|line| worded(&plain(line)))
        .or_else(|| ends().find_map(bare))
}

fn worded(line: &str) -> Option<u128> {
    let tokens = tokenise(line);
    let is_in = |words: &str, at: usize| {
        tokens
            .get(at)
            .is_some_and(|token| words.split(' ').any(|word| word == token.key))
    };
    let is_disks = |at: usize| {
        tokens
            .get(at)
            .is_some_and(|token| matches!(token.sense, Sense::Disks | Sense::Disk))
    };
    let is_other = |at: usize| is_disks(at) || is_in(OTHER_QUANTITIES, at);
    let is_number = |at: &usize| tokens[*at].kind == Kind::Number;
    let is_one_move = |at: usize| at > 0 && tokens[at - 1].key == "1" && is_in("move step", at);
    let gap = |at: usize| {
        &line[tokens[at - 1].end()..tokens.get(at).map_or(line.len(), |token| token.start)]
    };
    let number_by = |word: usize| {
        let before = word
            .checked_sub(1)
            .filter(|at| is_number(at) && !gap(word).contains([',', ';', '.']));
        // What follows the word may be a sum, such as "for 3 disks: 2^3 - 1 = 7".
        let end = (word..tokens.len())
            .find(|&at| is_in(OTHER_QUANTITIES, at) || (is_disks(at) && !is_number(&(at - 1))));
        let has_a_unit = |at: usize| is_other(at + 1) && gap(at + 1).trim().is_empty();
        before.or_else(|| {
            (word..end.unwrap_or(tokens.len())).rfind(|at| is_number(at) && !has_a_unit(*at))
        })
    };
    let by_moves = (0..tokens.len())
        .find(|&at| is_in(MOVES, at) || is_one_move(at))
        .and_then(number_by);
    let by_a_sum = || {
        let word = (0..tokens.len()).find(|&at| is_in(SUMS, at))?;
        Some(word + 1)
            .filter(|&next| {
                next < tokens.len()
                    && is_number(&next)
                    && !is_other(next + 1)
                    && !gap(next + 1).contains('^')
            })
            .or_else(|| number_by(word))
    };
    let at = by_moves.or_else(by_a_sum).filter(|&at| {
        !tokens.iter().any(TextToken::is_arrow) && !line[..tokens[at].start].ends_with(" -")
    })?;
    // Thousands may be set apart, as in 1,023.
    let is_group = |at: usize| {
        at > 0
            && is_number(&(at - 1))
            && tokens[at].written.len() == 3
            && &line[tokens[at - 1].end()..tokens[at].start] == ","
    };
    let first = (0..=at).rfind(|&at| !is_group(at))?;
    let is_fraction = first > 0
        && &line[tokens[first - 1].end()..tokens[first].start] == "."
        && is_number(&(first - 1));
    let whole = if is_fraction && tokens[first].written == "0" {
        first - 1..=first - 1
    } else {
        first..=at
    };
    tokens[whole]
        .iter()
        .map(|token| token.written)
        .collect::<String>()
        .parse()
        .ok()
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
