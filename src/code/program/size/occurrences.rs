//! The places in a source that could spell a size.

use crate::code::program::launch::{Occurrence, SizeSpelling};
use crate::code::solver::{Source, Token, TokenKind};
use crate::code::trace::Role;

const LARGEST_WRITTEN: i64 = 1_000;

/// `functions` are the names of the program's own functions and classes.
pub fn places(source: &Source, functions: &[&str]) -> Vec<Occurrence> {
    let (tokens, text) = (source.tokens(), source.text());
    let word = |index: usize, offset: isize| {
        let token = index
            .checked_add_signed(offset)
            .and_then(|at| tokens.get(at));
        token.map_or("", |token| token.word(text))
    };
    let mut places = Vec::new();
    let mut callers: Vec<&str> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match token.word(text) {
            "(" | "[" | "{" => {
                callers.push(word(index, -1));
                places.extend(tower(&tokens[index + 1..], text));
            }
            ")" | "]" | "}" => _ = callers.pop(),
            _ => {}
        }
        if let Some(value @ 1..=LARGEST_WRITTEN) = token.integer(text) {
            let number = WrittenNumber {
                token,
                value,
                third_last: word(index, -3),
                second_last: word(index, -2),
                last: word(index, -1),
                next: word(index, 1),
                caller: callers.last().copied().unwrap_or_default(),
            };
            places.extend(number.readings(functions));
        }
    }
    places
}

/// A number in the source, with the words around it.
struct WrittenNumber<'a> {
    token: &'a Token,
    value: i64,
    third_last: &'a str,
    second_last: &'a str,
    last: &'a str,
    next: &'a str,
    /// The word in front of the innermost open bracket.
    caller: &'a str,
}

impl WrittenNumber<'_> {
    /// As a bound that stops short of the size, and as the size itself.
    fn readings(&self, functions: &[&str]) -> Vec<Occurrence> {
        let Self {
            value,
            last,
            caller,
            ..
        } = *self;
        if self.has_another_purpose() {
            return Vec::new();
        }
        let name = if last == "=" { self.second_last } else { last };
        // A counter starts at 1, and is often called `count` or `n`.
        let is_named = value > 1 && Role::of_name(name) == Some(Role::Size);
        let is_an_argument = functions.contains(&caller) && ["(", ",", "="].contains(&last);
        let place = |size, spelling| Occurrence {
            span: self.token.span.clone(),
            line: self.token.line,
            size,
            spelling,
            is_named,
            is_likely: is_named || is_an_argument,
        };
        let mut readings = Vec::new();
        let ends_a_range = caller == "range" && self.next == ")";
        let is_a_bound = ends_a_range || ["<", ">="].contains(&last);
        if value > 1 && is_a_bound {
            readings.push(place(value - 1, SizeSpelling::OnePast));
        }
        let is_handed_on = is_an_argument || last == "=";
        if value > 1 || is_handed_on {
            readings.push(place(value, SizeSpelling::Number));
        }
        readings
    }

    fn has_another_purpose(&self) -> bool {
        match (self.last, self.value, self.next) {
            // The index of a peg.
            ("[", ..3, "]") => true,
            // The number of pegs, in `[[]] * 3`.
            ("*", ..) if [self.third_last, self.second_last] == ["]", "]"] => true,
            // A step.
            ("-" | "+" | "%", ..) => true,
            _ => self.caller == "sleep" || self.caller.to_lowercase().contains("rand"),
        }
    }
}

/// A list of evenly spaced numbers on one line, such as `[3, 2, 1]`. `tokens` follow its opening bracket.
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
