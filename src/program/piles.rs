//! The moves that a program makes between its lists.

use super::runtime::{Event, Value};
use crate::judge::{Problem, ProblemKind};
use std::collections::HashMap;

/// A disk leaves a pile or arrives on one, at this event.
struct Change<'a> {
    event: usize,
    pile: &'a str,
    disk: &'a Value,
    is_arrival: bool,
    /// What the pile holds with the disk on it.
    items: Vec<&'a Value>,
}

pub struct Transfer<'a> {
    pub event: usize,
    /// 1 is the smallest, and 0 none of the tower's.
    pub disk: usize,
    pub from: &'a str,
    pub to: &'a str,
}

/// The changes from the first time that a disk leaves a tower, with that tower.
fn changes<'a>(events: &'a [Event], pegs: Option<&[String]>) -> Vec<Change<'a>> {
    // An array of fixed length marks its free places.
    let is_disk = |item: &&Value| {
        !matches!(item, Value::Nothing)
            && !matches!(item, Value::Text(text) if text.trim_matches([' ', '|']).is_empty())
    };
    let (mut piles, mut changes) = (HashMap::<&str, Vec<&Value>>::new(), Vec::new());
    for (event, happening) in events.iter().enumerate() {
        let Event::Pile(pile, items) = happening else { continue };
        let now: Vec<&Value> = items.iter().filter(is_disk).collect();
        let Some(before) = piles.insert(pile, now.clone()).filter(|_| pegs.is_none_or(|pegs| pegs.contains(pile)))
        else {
            continue;
        };
        let without_zeros =
            |items: &[&'a Value]| items.iter().copied().filter(|item| **item != Value::Number(0)).collect();
        let (before, now) =
            if before.len() == now.len() { (without_zeros(&before), without_zeros(&now)) } else { (before, now) };
        let is_arrival = now.len() > before.len();
        let (items, fewer) = if is_arrival { (now, before) } else { (before, now) };
        if items.len() == fewer.len() + 1 {
            let at = (0..fewer.len()).find(|&at| items[at] != fewer[at]).unwrap_or(fewer.len());
            changes.push(Change { event, pile, disk: items[at], is_arrival, items });
        }
    }
    let Some(first) = changes.iter().position(|change| !change.is_arrival) else { return Vec::new() };
    // The first disk may have been copied to its new peg before it was taken off the old one.
    let is_copy = |other: &Change| {
        other.pile != changes[first].pile && other.disk == changes[first].disk && other.items.len() == 1
    };
    let start = first - usize::from(first > 0 && is_copy(&changes[first - 1]));
    changes.split_off(start)
}

/// The lists that serve as pegs, in the order in which the program made them.
pub fn pegs(events: &[Event], peg_count: u8) -> Option<Vec<String>> {
    let changes = changes(events, None);
    let tower = changes.iter().find(|change| !change.is_arrival)?;
    let is_log =
        |pile: &str| changes.iter().any(|change| change.pile == pile && change.items.len() > tower.items.len() + 1);
    let mut used: Vec<&str> = Vec::new();
    for change in changes.iter().filter(|change| tower.items.contains(&change.disk) && !is_log(change.pile)) {
        used.extend((!used.contains(&change.pile) && used.len() < peg_count.into()).then_some(change.pile));
    }
    used.sort_by_key(|&pile| events.iter().position(|event| matches!(event, Event::Pile(name, _) if name == pile)));
    (used.len() > 1).then(|| used.into_iter().map(str::to_owned).collect())
}

/// The moves, as far as the changes are moves at all, and what is wrong with the one after them.
pub fn transfers<'a>(events: &'a [Event], pegs: &[String]) -> (Vec<Transfer<'a>>, Option<Problem>) {
    let changes = changes(events, Some(pegs));
    let Some(tower) = changes.iter().find(|change| !change.is_arrival) else { return (Vec::new(), None) };
    let at_front = |change: &Change| change.items.first() == Some(&change.disk);
    let at_back = |change: &Change| change.items.last() == Some(&change.disk);
    let rises = matches!(tower.items[..], [Value::Number(first), .., Value::Number(last)] if first < last);
    // The top is the end that the program always works at, or else the one with the smallest number.
    let top_is_first = !changes.iter().all(at_back) && (changes.iter().all(at_front) || rises);
    let size = |disk: &Value| {
        let at = tower.items.iter().position(|item| *item == disk);
        at.map_or(0, |at| if top_is_first { at + 1 } else { tower.items.len() - at })
    };
    let mut transfers = Vec::new();
    // Pegs may be emptied at the end, to print them.
    let end = changes.iter().rposition(|change| change.is_arrival).map_or(0, |last| last + 2 - last % 2);
    for pair in changes[..end.min(changes.len())].chunks(2) {
        let fault = |kind, message: &str| Some(Problem::new(kind, message));
        let (taken, put) = match pair {
            [one, other] if one.is_arrival != other.is_arrival => {
                if one.is_arrival {
                    (other, one)
                } else {
                    (one, other)
                }
            }
            [_] => break,
            _ => {
                return (
                    transfers,
                    fault(ProblemKind::Unclear, "the program's lists change in a way that is not a move of one disk"),
                );
            }
        };
        let is_on_top = |change: &Change| if top_is_first { at_front(change) } else { at_back(change) };
        if is_on_top(taken) && !is_on_top(put) {
            return (
                transfers,
                fault(ProblemKind::Runtime, "a disk is put under the others on its peg, not on top of them"),
            );
        }
        let disk = size(if is_on_top(taken) { put.disk } else { taken.disk });
        transfers.push(Transfer { event: taken.event.max(put.event), disk, from: taken.pile, to: put.pile });
    }
    (transfers, None)
}
