//! Finds the contents of pegs in a line: `[3, 2] [] [1]`, `A: 3 2  B:  C: 1` or `3 2 | | 1`.

use super::token::{Kind, TextToken, tokenise};
use super::vocabulary::Sense;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stack {
    pub label: Option<String>,
    pub disks: Vec<i64>,
    pub span: Range<usize>,
}

pub fn stacks(text: &str) -> Vec<Stack> {
    let in_columns = |text: &str| parted(text, &[',', ';', '\t']);
    [
        bracketed,
        |text: &str| parted(text, &['|', '/']),
        labelled,
        in_columns,
    ]
    .iter()
    .map(|find| find(text))
    .find(|stacks| !stacks.is_empty())
    .unwrap_or_default()
}

/// Where a whole board stands in a line.
pub fn board_span(text: &str) -> Option<Range<usize>> {
    let has_three = |marks: &[char]| text.matches(marks).nth(2).is_some();
    let mut found = if has_three(&['[', '(', '{']) {
        bracketed(text)
    } else {
        Vec::new()
    };
    if found.is_empty() && has_three(&[':', '=']) {
        found = labelled(text);
        found.retain(|stack| stack.label.as_ref().is_some_and(|label| label.len() == 1));
    }
    let found = (0..found.len())
        .map(|skipped| &found[skipped..])
        .take(2)
        .find(|found| found.len() >= 3 && is_board(found))?;
    // Three numbers in brackets may as well be a disk and two pegs, unless the brackets stand together.
    let has_words_between = found.windows(2).any(|pair| {
        tokenise(&text[pair[0].span.end..pair[1].span.start])
            .iter()
            .any(|token| token.is_arrow() || token.is_preposition())
    });
    let is_labelled = found.iter().all(|stack| stack.label.is_some());
    let start = if is_labelled {
        found[0].span.start
    } else {
        text[found[0].span.clone()]
            .find(['[', '(', '{'])
            .map_or(found[0].span.start, |at| found[0].span.start + at)
    };
    (!has_words_between).then(|| start..found[found.len() - 1].span.end)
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

pub fn is_board(stacks: &[Stack]) -> bool {
    let disks = disks_of(stacks);
    (1..=64).contains(&disks.len()) && disks.windows(2).all(|pair| pair[0] < pair[1])
}

fn numbers(text: &str) -> Option<Vec<i64>> {
    text.split([',', ' ', ';', '\t', '\'', '"'])
        .filter(|word| !word.is_empty() && *word != "-")
        .map(|word| word.parse().ok())
        .collect()
}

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
            let is_name =
                |token: &&TextToken| token.kind == Kind::Word && token.sense != Sense::Peg;
            let label = before
                .iter()
                .rev()
                .take(3)
                .find(|token| token.is_label_like())
                .or(before.iter().rev().find(is_name));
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

fn parted(text: &str, marks: &[char]) -> Vec<Stack> {
    let cells: Option<Vec<Vec<i64>>> = text.split(marks).map(numbers).collect();
    let cells = cells.filter(|cells| cells.len() >= 3).unwrap_or_default();
    cells
        .into_iter()
        .map(|disks| Stack {
            label: None,
            disks,
            span: 0..text.len(),
        })
        .collect()
}

fn labelled(text: &str) -> Vec<Stack> {
    let tokens = tokenise(text);
    let mut stacks: Vec<Stack> = Vec::new();
    let mut is_open = false;
    for (at, token) in tokens.iter().enumerate() {
        let after = text[token.end()..].trim_start();
        let is_marked = after.starts_with([':', '='])
            || (at <= 1
                && token.kind == Kind::Word
                && (after.starts_with('|') || after.starts_with("->")));
        let counts_something = token.kind == Kind::Number
            && at > 0
            && tokens[at - 1].kind == Kind::Word
            && tokens[at - 1].sense != Sense::Peg
            && !is_open;
        if is_marked && token.is_label_like() && !counts_something {
            stacks.push(Stack {
                label: Some(token.written.to_owned()),
                disks: Vec::new(),
                span: token.start..token.end(),
            });
            is_open = true;
        } else if let Some(stack) = stacks.last_mut().filter(|_| is_open) {
            stack.disks.extend(token.number());
            is_open = token.kind != Kind::Word || token.sense == Sense::Peg || token.key == "empty";
            if is_open {
                stack.span.end = token.end();
            }
        }
    }
    stacks
}
