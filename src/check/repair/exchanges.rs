//! Things that change places inside one statement.

use super::change::{ChangeKind, FAR_FETCHED, LIKELY, Rarity, SourceChange, UNLIKELY};
use super::scope::{Scope, Scopes, parameters};
use crate::code::solver::TokenKind;
use crate::code::syntax::{Outline, Piece, Statement, items};
use crate::code::trace::Role;
use std::ops::Range;

/// Bounds the number of orders that are tried.
const MOST_ITEMS: usize = 6;

/// The indices of items, each of which is replaced by the next.
type Cycle = Vec<usize>;

/// Other orders for what stands between the commas of the bracket at `open`.
pub fn in_bracket(outline: &Outline, scopes: &Scopes, open: usize) -> Vec<SourceChange> {
    let scope = scopes.at(open);
    let items = movable_items(outline, open);
    let is_heading = matches!(&scope.heading, Some(heading) if heading.pieces.start == open);
    let size = scope.size();
    let has_the_size = |&item: &usize| items[item].clone().any(|at| Some(outline.word(at)) == size);
    let line = |item: usize| outline.pieces[items[item].start].line;
    // A recursive call is meant to give each peg another part. Any other call is likely right where its names agree.
    let is_recursive = matches!(&scope.heading, Some(own) if own.name == outline.word_before(open));
    let callee = scopes
        .headings()
        .find(|callee| callee.name == outline.word_before(open));
    let agrees_in_name = |&item: &usize| {
        let parameter = callee.and_then(|callee| parameters(callee).nth(item));
        let role = parameter.and_then(Role::of_name);
        role.is_some() && role == Role::of_name(outline.text(&items[item]))
    };
    let change = |cycles: Vec<Cycle>| {
        let moved = cycles.concat();
        let rarity = Rarity::from(cycles[0].len() > 2)
            + UNLIKELY * Rarity::from(moved.iter().any(has_the_size))
            + UNLIKELY * Rarity::from(!is_recursive && moved.iter().all(agrees_in_name));
        let kind = if is_heading {
            ChangeKind::Parameters
        } else {
            ChangeKind::Exchange
        };
        let steps = cycles
            .iter()
            .flat_map(|cycle| cycle.iter().zip(cycle.iter().cycle().skip(1)));
        let edits = steps.map(|(&to, &from)| {
            let text = outline.text(&items[from]).to_owned();
            (outline.span(&items[to]), text)
        });
        let (first, last) = (line(moved[0]), line(moved[moved.len() - 1]));
        SourceChange::new(kind, first, rarity.min(FAR_FETCHED), edits).also_at(last)
    };
    let orders = match items.len() {
        count @ ..=MOST_ITEMS => cycles(count).into_iter().map(|one| vec![one]).collect(),
        count => of_pegs_given_twice(&Vec::from_iter((0..count).filter(|at| !has_the_size(at)))),
    };
    orders.into_iter().map(change).collect()
}

/// Where each peg is passed as a list and as a name, as in `go(n, a, b, c, "A", "B", "C")` or `go(n, a, "A", ...)`.
/// The lists may change places, or the names, or both alike.
fn of_pegs_given_twice(items: &[usize]) -> Vec<Vec<Cycle>> {
    let &[a, b, c, d, e, f] = items else {
        return Vec::new();
    };
    let mut orders = Vec::new();
    for cycle in cycles(3) {
        for halves in [[[a, b, c], [d, e, f]], [[a, c, e], [b, d, f]]] {
            let [lists, names] =
                halves.map(|half| Vec::from_iter(cycle.iter().map(|&at| half[at])));
            orders.extend([vec![lists.clone(), names.clone()], vec![lists], vec![names]]);
        }
    }
    orders
}

/// Of `name=value` and `key: value`, only the value changes places. A text that is prose or an arrow stays.
fn movable_items(outline: &Outline, open: usize) -> Vec<Range<usize>> {
    let mut items = items(&outline.pieces, open);
    for item in &mut items {
        if item.len() > 2 && matches!(outline.word(item.start + 1), "=" | ":") {
            item.start += 2;
        }
    }
    let is_text = |item: &Range<usize>| outline.pieces[item.start].kind == TokenKind::Text;
    let is_a_name = |text: &str| !text.contains(' ') && text.contains(char::is_alphanumeric);
    items.retain(|item| !is_text(item) || is_a_name(outline.text(item)));
    items
}

/// Every two of this many indices, and then every three in both directions.
fn cycles(count: usize) -> Vec<Cycle> {
    let (mut twos, mut threes) = (Vec::new(), Vec::new());
    for first in 0..count {
        for second in first + 1..count {
            twos.push(vec![first, second]);
            for third in second + 1..count {
                threes.extend([vec![first, second, third], vec![first, third, second]]);
            }
        }
    }
    [twos, threes].concat()
}

/// Two variables that are no arguments of one call may change places too, as in a sum of lists or a sentence.
pub fn of_variables(outline: &Outline, scope: &Scope, statement: &Statement) -> Vec<SourceChange> {
    let is_no_field = |&at: &usize| !matches!(outline.word_before(at), "." | "->");
    let used: Vec<Piece> = (statement.pieces.clone().filter(is_no_field))
        .map(|at| &outline.pieces[at])
        .flat_map(|piece| std::iter::once(piece.clone()).chain(piece.gaps()))
        .filter(|piece| piece.kind == TokenKind::Word && scope.has(piece.text))
        .take(MOST_ITEMS)
        .collect();
    let mut changes = Vec::new();
    for (index, one) in used.iter().enumerate() {
        for other in used[index..].iter().filter(|other| other.text != one.text) {
            let are_alike = scope.is_number(one.text) == scope.is_number(other.text);
            let rarity = if are_alike { LIKELY } else { FAR_FETCHED };
            let edits = [
                (one.span.clone(), other.text.to_owned()),
                (other.span.clone(), one.text.to_owned()),
            ];
            changes.push(SourceChange::new(
                ChangeKind::Exchange,
                one.line,
                rarity,
                edits,
            ));
        }
    }
    changes
}
