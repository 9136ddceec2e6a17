//! The size is written in the source, and is changed in a copy. Which number holds it is found by trying.

use super::{Certainty, Launches, SizeInput, SizeSearch};
use crate::code::program::launch::Launch;
use crate::code::program::launcher::SizeTest;
use crate::code::solver::{Edit, Source, Token, TokenKind};
use crate::code::trace::Role;
use anyhow::Result;
use std::ops::Range;

const MOST_TRIED: usize = 24;
/// For a number that the run as written does not bear out.
const MOST_TRIED_UNSEEN: usize = 2;
/// Every set of so many places is still few enough to list.
const MOST_PLACES_OF_A_SIZE: usize = 6;
const LARGEST_WRITTEN: i64 = 1_000;

pub struct ByLiteral;

impl SizeInput for ByLiteral {
    fn candidates<'a>(&self, search: &'a SizeSearch) -> Result<Launches<'a>> {
        let (launcher, run) = (search.launcher, &search.as_written);
        let has_done_anything =
            run.moves() > 0 || !run.sizes.is_empty() || run.execution.has_failed();
        if !(search.may_guess() && search.may_change_the_program() && has_done_anything) {
            return Ok(Box::new(std::iter::empty()));
        }
        let routines = &launcher.routines;
        let functions: Vec<&str> = routines
            .iter()
            .flat_map(|one| one.owner.iter().chain([&one.name]))
            .map(String::as_str)
            .collect();
        let solvers: Vec<&str> = launcher
            .solver_calls(run)
            .iter()
            .map(|call| call.function)
            .collect();
        // A change inside the solver could hide its fault. A default in its heading is another matter.
        let is_in_solver = |place: &Occurrence| {
            let mut solvers = routines
                .iter()
                .filter(|routine| solvers.contains(&routine.name.as_str()));
            solvers.any(|solver| {
                (solver.first_line + u64::from(place.is_named)..=solver.last_line)
                    .contains(&place.line)
            })
        };
        let mut places = places(&launcher.source, &functions);
        places.retain(|place| !is_in_solver(place));
        let seen: Vec<i64> = run.sizes.iter().rev().copied().collect();
        let launch = |literal| Launch {
            literal: Some(literal),
            ..run.launch.clone()
        };
        Ok(Box::new(
            SizeLiteral::likeliest(places, &seen)
                .into_iter()
                .map(launch),
        ))
    }

    fn certainty(&self, test: &SizeTest, search: &SizeSearch) -> Certainty {
        let Some(literal) = test
            .launch()
            .literal
            .as_ref()
            .filter(|literal| literal.is_named())
        else {
            return Certainty::Guessed;
        };
        let run = &search.as_written;
        // A program that fails before it gets to its solver cannot show what the number is for.
        let fails_first =
            run.execution.has_failed() && run.sizes.iter().all(|&size| size == literal.size());
        if test.size_has_an_effect() || fails_first {
            Certainty::Likely
        } else {
            Certainty::Guessed
        }
    }
}

/// Places that all spell one size, and are changed together.
#[derive(Clone, Debug, PartialEq)]
pub struct SizeLiteral {
    places: Vec<Occurrence>,
}

#[derive(Clone, Debug, PartialEq)]
struct Occurrence {
    span: Range<usize>,
    line: u64,
    size: i64,
    spelling: SizeSpelling,
    /// It is given to a name such as `n` or `DISKS`.
    is_named: bool,
    /// It is named, or a whole tower, or given to one of the program's functions.
    is_likely: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum SizeSpelling {
    Number,
    /// A bound that stops short of it, as in `range(1, 4)`, `i < 4` or `n >= 4`.
    OnePast,
    /// All the disks, as in `3, 2, 1`.
    Tower {
        smallest: i64,
        stride: i64,
        falls: bool,
    },
}

impl SizeLiteral {
    pub fn size(&self) -> i64 {
        self.places[0].size
    }

    pub fn lines(&self) -> Vec<u64> {
        let mut lines: Vec<u64> = self.places.iter().map(|place| place.line).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }

    fn is_named(&self) -> bool {
        self.places.iter().any(|place| place.is_named)
    }

    pub fn edits(&self, disks: u8) -> Vec<Edit> {
        let disks = i64::from(disks);
        let text = |spelling: SizeSpelling| match spelling {
            SizeSpelling::Number => disks.to_string(),
            SizeSpelling::OnePast => (disks + 1).to_string(),
            SizeSpelling::Tower {
                smallest,
                stride,
                falls,
            } => {
                let width = |rank: i64| {
                    (smallest + stride * if falls { disks - 1 - rank } else { rank }).to_string()
                };
                (0..disks).map(width).collect::<Vec<String>>().join(", ")
            }
        };
        self.places
            .iter()
            .map(|place| Edit {
                span: place.span.clone(),
                text: text(place.spelling),
            })
            .collect()
    }

    /// Whether a number that is left unchanged could stand for the size too, or for its number of moves.
    pub fn leaves_a_related_number(&self, source: &Source) -> bool {
        let size = self.size();
        let positions = u32::try_from(size)
            .ok()
            .and_then(|size| 2i64.checked_pow(size))
            .unwrap_or(i64::MAX);
        let is_changed = |token: &&Token| {
            self.places
                .iter()
                .any(|place| place.span.contains(&token.span.start))
        };
        let mut left = source
            .tokens()
            .iter()
            .filter(|token| !is_changed(token))
            .filter_map(|token| number(token, source.text()));
        left.any(|value| [size, size + 1, positions - 1, positions].contains(&value))
    }

    /// Every way to read numbers of the source as this one size, as for the bound of a range check.
    pub fn all_for_size(source: &Source, size: i64) -> Vec<Self> {
        let mut places = places(source, &[]);
        places.retain(|place| place.size == size);
        Self::likeliest(places, &[size])
    }

    /// `seen` are the sizes that the program solves as it is written.
    fn likeliest(mut places: Vec<Occurrence>, seen: &[i64]) -> Vec<Self> {
        let rank_seen = |place: &Occurrence| seen.iter().position(|&size| size == place.size);
        places.retain(|place| {
            rank_seen(place).is_some() || place.is_named || seen.is_empty() || is_near(place, seen)
        });
        places.sort_by_key(|place| {
            (
                rank_seen(place).unwrap_or(usize::MAX),
                !place.is_named,
                !place.is_likely,
                place.size < 3,
            )
        });
        let mut literals: Vec<Self> = Vec::new();
        for (index, first) in places.iter().enumerate() {
            if places[..index]
                .iter()
                .all(|earlier| earlier.size != first.size)
            {
                let alike = places
                    .iter()
                    .filter(|place| place.size == first.size)
                    .take(MOST_PLACES_OF_A_SIZE);
                let most = if seen.contains(&first.size) || first.is_named {
                    MOST_TRIED * 2 / 3
                } else {
                    MOST_TRIED_UNSEEN
                };
                literals.extend(
                    sets(&alike.collect::<Vec<&Occurrence>>())
                        .into_iter()
                        .take(most),
                );
            }
        }
        literals.truncate(MOST_TRIED);
        literals
    }
}

/// A program may count its disks from 0, or hand its solver one less.
fn is_near(place: &Occurrence, seen: &[i64]) -> bool {
    place.is_likely && seen.iter().any(|size| size.abs_diff(place.size) == 1)
}

/// Each place together with the towers, then all places at once, and then the other sets, the smallest first.
fn sets(places: &[&Occurrence]) -> Vec<SizeLiteral> {
    let is_tower = |at: &usize| {
        matches!(
            places[*at].spelling,
            SizeSpelling::Tower { falls: true, .. }
        )
    };
    let towers: u32 = (0..places.len()).filter(is_tower).map(|at| 1 << at).sum();
    let all = (1u32 << places.len()) - 1;
    let mut others: Vec<u32> = (1..all).collect();
    others.sort_by_key(|set| set.count_ones());
    let mut literals: Vec<SizeLiteral> = Vec::new();
    for set in (0..places.len())
        .map(|at| 1 << at | towers)
        .chain([all])
        .chain(others)
    {
        let places: Vec<Occurrence> = (0..places.len())
            .filter(|at| set >> at & 1 == 1)
            .map(|at| places[at].clone())
            .collect();
        if !overlap(&places) && literals.iter().all(|known| known.places != places) {
            literals.push(SizeLiteral { places });
        }
    }
    literals
}

fn overlap(places: &[Occurrence]) -> bool {
    let meet =
        |a: &Occurrence, b: &Occurrence| a.span.start < b.span.end && b.span.start < a.span.end;
    places
        .iter()
        .enumerate()
        .any(|(index, place)| places[..index].iter().any(|other| meet(place, other)))
}

fn places(source: &Source, functions: &[&str]) -> Vec<Occurrence> {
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
        let Some(value) = number(token, text).filter(|value| (1..=LARGEST_WRITTEN).contains(value))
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

fn number(token: &Token, text: &str) -> Option<i64> {
    (token.kind == TokenKind::Number).then(|| token.word(text).parse().ok())?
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
        .map(|token| number(token, text))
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
