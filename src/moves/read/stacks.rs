//! Finds the contents of pegs in a line: `[3, 2] [] [1]`, `A: 3 2  B:  C: 1` or `3 2 | | 1`.

use super::token::{Kind, TextToken, tokenise};
use super::vocabulary::Sense;
use crate::puzzle::MAX_DISKS;
use std::ops::Range;

pub const FEWEST_PEGS: usize = 3;
/// How many tokens before a bracket may be its label.
const TOKENS_SEARCHED_FOR_A_LABEL: usize = 3;
const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    pub label: Option<String>,
    pub disks: Vec<i64>,
    pub span: Range<usize>,
}

pub fn stacks(text: &str) -> Vec<Stack> {
    let notations: [fn(&str) -> Vec<Stack>; 4] = [
        bracketed,
        |text| parted(text, &['|', '/']),
        labelled,
        |text| parted(text, &[',', ';', '\t']),
    ];
    let mut readings = notations.iter().map(|read| read(text));
    readings
        .find(|stacks| !stacks.is_empty())
        .unwrap_or_default()
}

/// Where a whole board stands in a line.
pub fn board_span(text: &str) -> Option<Range<usize>> {
    let has_one_for_each_peg = |marks: &[char]| text.matches(marks).count() >= FEWEST_PEGS;
    let mut found = Vec::new();
    if has_one_for_each_peg(&OPENING_BRACKETS) {
        found = bracketed(text);
    }
    if found.is_empty() && has_one_for_each_peg(&[':', '=']) {
        found = labelled(text);
        found.retain(|stack| stack.label.as_ref().is_some_and(|label| label.len() == 1));
    }
    // The first may be something else, such as a step's number.
    let board = [&found[..], found.get(1..)?]
        .into_iter()
        .find(|stacks| stacks.len() >= FEWEST_PEGS && is_board(stacks))?;
    // Three numbers in brackets may as well be a disk and two pegs, unless the brackets stand together.
    let are_linked = |pair: &[Stack]| {
        let between = tokenise(&text[pair[0].span.end..pair[1].span.start]);
        between
            .iter()
            .any(|token| token.is_arrow() || token.is_preposition())
    };
    if board.windows(2).any(are_linked) {
        return None;
    }
    let (first, last) = (&board[0].span, &board.last()?.span);
    // Unless every peg has a label, the word before the first is none.
    let kept = if board.iter().all(|stack| stack.label.is_some()) {
        0
    } else {
        text[first.clone()].find(OPENING_BRACKETS).unwrap_or(0)
    };
    Some(first.start + kept..last.end)
}

/// The number of disks, if the line holds a board with all of them on one peg.
pub fn tower_height(text: &str) -> Option<u8> {
    let found = stacks(&text[board_span(text)?]);
    let is_a_tower = found.iter().filter(|stack| !stack.disks.is_empty()).count() == 1;
    is_a_tower.then(|| disks_of(&found).len() as u8)
}

/// The disks of these stacks, smallest first. Zeros are padding if there are several.
pub fn disks_of(stacks: &[Stack]) -> Vec<i64> {
    let mut disks: Vec<i64> = stacks
        .iter()
        .flat_map(|stack| stack.disks.iter().copied())
        .collect();
    disks.sort_unstable();
    if disks.starts_with(&[0, 0]) {
        disks.retain(|&disk| disk != 0);
    }
    disks
}

/// Whether there are disks, and none of them twice.
pub fn is_board(stacks: &[Stack]) -> bool {
    let disks = disks_of(stacks);
    (1..=MAX_DISKS.into()).contains(&disks.len()) && disks.windows(2).all(|pair| pair[0] < pair[1])
}

fn numbers(text: &str) -> Option<Vec<i64>> {
    text.split([',', ' ', ';', '\t', '\'', '"'])
        .filter(|word| !word.is_empty() && *word != "-")
        .map(|word| word.parse().ok())
        .collect()
}

/// As in `[3, 2] [] [1]`.
fn bracketed(text: &str) -> Vec<Stack> {
    let mut stacks: Vec<Stack> = Vec::new();
    let mut open = None;
    for (at, bracket) in text.match_indices(['[', '(', '{', ']', ')', '}']) {
        if "[({".contains(bracket) {
            open = Some(at);
        } else if let Some(start) = open.take()
            && let Some(disks) = numbers(&text[start + 1..at])
        {
            let floor = stacks.last().map_or(0, |stack| stack.span.end);
            let before = tokenise(&text[floor..start]);
            let mut nearest = before.iter().rev().take(TOKENS_SEARCHED_FOR_A_LABEL);
            let label = nearest
                .find(|token| token.is_label_like())
                .or(before.iter().rfind(|token| is_other_word(token)));
            let start = label.map_or(start, |label| floor + label.start);
            stacks.push(Stack {
                label: label.map(|label| label.written.to_owned()),
                disks,
                span: start..at + 1,
            });
        }
    }
    stacks
}

/// As in `3 2 | | 1`.
fn parted(text: &str, marks: &[char]) -> Vec<Stack> {
    let cells: Option<Vec<Vec<i64>>> = text.split(marks).map(numbers).collect();
    let cells = cells
        .filter(|cells| cells.len() >= FEWEST_PEGS)
        .unwrap_or_default();
    cells
        .into_iter()
        .map(|disks| Stack {
            label: None,
            disks,
            span: 0..text.len(),
        })
        .collect()
}

/// As in `A: 3 2  B:  C: 1`.
fn labelled(text: &str) -> Vec<Stack> {
    let tokens = tokenise(text);
    let mut stacks: Vec<Stack> = Vec::new();
    // Whether a number here would be a disk of the last stack.
    let mut is_open = false;
    for (at, token) in tokens.iter().enumerate() {
        let after = text[token.end()..].trim_start();
        let heads_the_line = at <= 1 && token.kind == Kind::Word;
        let is_marked = after.starts_with([':', '='])
            || (heads_the_line && (after.starts_with('|') || after.starts_with("->")));
        // As the 2 does in "Step 2:".
        let counts_something =
            token.is_number() && !is_open && tokens[..at].last().is_some_and(is_other_word);
        if is_marked && token.is_label_like() && !counts_something {
            stacks.push(Stack {
                label: Some(token.written.to_owned()),
                disks: Vec::new(),
                span: token.start..token.end(),
            });
            is_open = true;
        } else if is_open && let Some(stack) = stacks.last_mut() {
            stack.disks.extend(token.number());
            is_open = !is_other_word(token) || token.key == "empty";
            if is_open {
                stack.span.end = token.end();
            }
        }
    }
    stacks
}

/// Any word but one for "peg".
fn is_other_word(token: &TextToken) -> bool {
    token.kind == Kind::Word && token.sense != Sense::Peg
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_notation_gives_the_same_board() {
        for text in [
            "[3, 2] [] [1]",
            "Step 1: A: 3 2  B: empty  C: 1",
            "3 2 | | 1",
        ] {
            let disks: Vec<_> = stacks(text).into_iter().map(|stack| stack.disks).collect();
            assert_eq!(disks, [vec![3, 2], vec![], vec![1]], "{text}");
        }
    }

    #[test]
    fn a_move_in_brackets_is_no_board() {
        assert_eq!(board_span("[1]: [2] -> [3]"), None);
        assert_eq!(board_span("go [1] [2] [3]"), Some(3..14));
    }
}
