//! One slip that is made several times, and so is mended by one change.

use super::change::{ChangeKind, FAR_FETCHED, SourceChange};
use super::scope::Scopes;
use crate::code::syntax::Outline;
use std::collections::BTreeMap;

pub fn changes(outline: &Outline, scopes: &Scopes, singles: &[SourceChange]) -> Vec<SourceChange> {
    // As in `a[0] > b[0]`.
    let mut in_a_line = joined(outline, singles, |change| Some(change.line));
    for change in &mut in_a_line {
        change.rarity = FAR_FETCHED;
    }
    // As with `n` for `n - 1` in both recursive calls.
    let recursive_calls = recursive_calls(outline, scopes);
    let mut in_calls = joined(outline, singles, |change| {
        let is_made_in_both = matches!(
            change.kind,
            ChangeKind::Number | ChangeKind::Operator | ChangeKind::Result
        );
        recursive_calls
            .get(&change.line)
            .copied()
            .filter(|_| is_made_in_both)
    });
    in_calls.retain(|change| change.also.is_some_and(|line| line != change.line));
    for change in &mut in_calls {
        change.rarity += 1;
    }
    [in_a_line, in_calls].concat()
}

/// For each line with a recursive call, the line of its function.
fn recursive_calls(outline: &Outline, scopes: &Scopes) -> BTreeMap<u64, u64> {
    let mut lines = BTreeMap::new();
    for function in scopes.headings() {
        let calls = function.pieces.clone();
        for at in calls.filter(|&at| outline.words_from(at) == [function.name, "("]) {
            let own_line = outline.pieces[function.pieces.start].line;
            lines.insert(outline.pieces[at].line, own_line);
        }
    }
    lines
}

/// Joins the changes that put the same new text for the same old one, and are in one group.
fn joined(
    outline: &Outline,
    singles: &[SourceChange],
    group_of: impl Fn(&SourceChange) -> Option<u64>,
) -> Vec<SourceChange> {
    let mut joined: BTreeMap<(u64, &str, &str), SourceChange> = BTreeMap::new();
    for change in singles.iter().filter(|change| change.rarity < FAR_FETCHED) {
        let ([edit], Some(group)) = (&change.edits[..], group_of(change)) else {
            continue;
        };
        let old = &outline.source.text()[edit.span.clone()];
        let alike = joined.entry((group, old, &edit.text));
        let alike = alike.or_insert_with(|| change.clone());
        if !alike.clashes_with(change) && !alike.edits.contains(edit) {
            alike.edits.push(edit.clone());
            alike.also = Some(change.line);
        }
    }
    let all = joined.into_values();
    all.filter(|change| change.edits.len() > 1).collect()
}
