//! The places in a source that could spell a size.

use crate::code::program::launch::{Occurrence, SizeSpelling};
use crate::code::solver::{Source, Token, TokenKind};
use crate::code::trace::Role;

const LARGEST_WRITTEN: i64 = 1_000;

pub fn places(source: &Source, functions: &[&str]) -> Vec<Occurrence> {
    let (tokens, text) = (source.tokens(), source.text());
    let word = |index: Option<usize>| {
        index
            .and_then(|index| tokens.get(index))
            .map_or("", |token| token.word(text))
    };
    let mut places = Vec::new();
    // The word in front of each bracket that is open.
    let mut callers: Vec<&str> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let [second_last, last, own, next] = [
            index.checked_sub(2),
            index.checked_sub(1),
            Some(index),
            Some(index + 1),
        ]
        .map(word);
        match own {
            "(" | "[" | "{" => {
                callers.push(last);
                places.extend(tower(&tokens[index + 1..], text));
            }
            ")" | "]" | "}" => _ = callers.pop(),
            _ => {}
        }
        let Some(value) = token
            .integer(text)
            .filter(|value| (1..=LARGEST_WRITTEN).contains(value))
        else {
            continue;
        };
        let caller = callers.last().copied().unwrap_or_default();
        let is_index_of_a_peg = last == "[" && next == "]" && value < 3;
        let is_a_step = ["-", "+", "%"].contains(&last);
        if is_index_of_a_peg
            || is_a_step
            || caller == "sleep"
            || caller.to_lowercase().contains("rand")
        {
            continue;
        }
        let name = if last == "=" { second_last } else { last };
        // A counter starts at 1, and is often called `count` or `n`.
        let is_named = value > 1 && Role::of_name(name) == Some(Role::Size);
        let is_likely =
            is_named || (functions.contains(&caller) && ["(", ",", "="].contains(&last));
        let place = |size, spelling| Occurrence {
            span: token.span.clone(),
            line: token.line,
            size,
            spelling,
            is_named,
            is_likely,
        };
        let ends_a_range = caller == "range" && next == ")";
        if value > 1 && (ends_a_range || ["<", ">="].contains(&last)) {
            places.push(place(value - 1, SizeSpelling::OnePast));
        }
        if value > 1 || is_likely || last == "=" {
            places.push(place(value, SizeSpelling::Number));
        }
    }
    places
}

/// `tokens` follow an opening bracket.
fn tower(tokens: &[Token], text: &str) -> Option<Occurrence> {
    let end = tokens
        .iter()
        .position(|token| token.kind != TokenKind::Number && token.word(text) != ",")?;
    let items: Vec<&Token> = tokens[..end]
        .iter()
        .filter(|token| token.kind == TokenKind::Number)
        .collect();
    let widths: Vec<i64> = items
        .iter()
        .map(|token| token.integer(text))
        .collect::<Option<_>>()?;
    let ([first, .., last], [one, two, ..]) = (&items[..], &widths[..]) else {
        return None;
    };
    let step = two - one;
    let is_even = step != 0 && widths.windows(2).all(|pair| pair[1] - pair[0] == step);
    let is_whole_list =
        first.line == last.line && [")", "]", "}"].contains(&tokens[end].word(text));
    (is_even && is_whole_list).then_some(Occurrence {
        span: first.span.start..last.span.end,
        line: first.line,
        size: widths.len() as i64,
        spelling: SizeSpelling::Tower {
            smallest: *widths.iter().min()?,
            stride: step.abs(),
            falls: step < 0,
        },
        is_named: false,
        is_likely: step < 0,
    })
}
