//! Things that change places inside one statement.

use super::change::{ChangeKind, FAR_FETCHED, LIKELY, Rarity, SourceChange, UNLIKELY};
use super::scope::Scope;
use crate::code::solver::TokenKind;
use crate::code::syntax::{Outline, Piece, Statement, items};
use std::ops::Range;

/// Bounds the number of orders that are tried.
const MOST_ITEMS: usize = 6;

/// Other orders for what stands between the commas of the bracket at `open`.
pub fn in_bracket(outline: &Outline, scope: &Scope, open: usize) -> Vec<SourceChange> {
    let items = movable_items(outline, open);
    if items.len() > MOST_ITEMS {
        return Vec::new();
    }
    let is_heading = matches!(&scope.heading, Some(heading) if heading.pieces.start == open);
    let size = scope.size();
    let has_the_size = |&item: &usize| items[item].clone().any(|at| Some(outline.word(at)) == size);
    let line = |item: usize| outline.pieces[items[item].start].line;
    let change = |cycle: Vec<usize>| {
        let rarity = Rarity::from(cycle.len() > 2)
            + UNLIKELY * Rarity::from(cycle.iter().any(has_the_size))
            + UNLIKELY * Rarity::from(is_heading);
        let next = cycle.iter().cycle().skip(1);
        let edits = cycle.iter().zip(next).map(|(&to, &from)| {
            let text = outline.text(&items[from]).to_owned();
            (outline.span(&items[to]), text)
        });
        let (first, last) = (line(cycle[0]), line(cycle[cycle.len() - 1]));
        SourceChange::new(ChangeKind::Exchange, first, rarity.min(FAR_FETCHED), edits).also_at(last)
    };
    cycles(items.len()).into_iter().map(change).collect()
}

/// Of `name=value`, only the value changes places. A text with spaces is prose, and stays.
fn movable_items(outline: &Outline, open: usize) -> Vec<Range<usize>> {
    let mut items = items(&outline.pieces, open);
    for item in &mut items {
        if item.len() > 2 && outline.word(item.start + 1) == "=" {
            item.start += 2;
        }
    }
    let is_text = |item: &Range<usize>| outline.pieces[item.start].kind == TokenKind::Text;
    items.retain(|item| !(is_text(item) && outline.text(item).contains(' ')));
    items
}

/// Every two of this many indices, and then every three in both directions.
fn cycles(count: usize) -> Vec<Vec<usize>> {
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
    let used: Vec<Piece> = outline.pieces[statement.pieces.clone()]
        .iter()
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
