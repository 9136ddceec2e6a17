//! The moves that a program makes between its lists.

use crate::code::program::execution::{Event, Value};
use crate::code::program::problem::RunProblem;
use crate::puzzle::judge::Problem;
use std::collections::HashMap;

/// A disk leaves a list or arrives on one.
struct ListChange<'a> {
    event: usize,
    list: &'a str,
    disk: &'a Value,
    is_arrival: bool,
    /// What the list holds with the disk on it.
    items: Vec<&'a Value>,
}

pub struct Transfer<'a> {
    pub event: usize,
    /// 1 is the smallest, and 0 none of the tower's.
    pub disk: usize,
    pub from: &'a str,
    pub to: &'a str,
}

impl ListChange<'_> {
    fn is_at_front(&self) -> bool {
        self.items.first() == Some(&self.disk)
    }

    fn is_at_back(&self) -> bool {
        self.items.last() == Some(&self.disk)
    }
}

/// The full peg, as it stood before the first disk left it.
struct StartingTower<'a> {
    items: &'a [&'a Value],
    top_is_first: bool,
}

impl<'a> StartingTower<'a> {
    fn new(items: &'a [&'a Value], changes: &[ListChange]) -> Self {
        // The top is the end that the program always works at, or else the one with the smallest number.
        let top_is_first = if changes.iter().all(ListChange::is_at_back) {
            false
        } else if changes.iter().all(ListChange::is_at_front) {
            true
        } else {
            matches!(items, [Value::Number(first), .., Value::Number(last)] if first < last)
        };
        Self {
            items,
            top_is_first,
        }
    }

    fn is_on_top(&self, change: &ListChange) -> bool {
        if self.top_is_first {
            change.is_at_front()
        } else {
            change.is_at_back()
        }
    }

    fn size_of(&self, disk: &Value) -> usize {
        match self.items.iter().position(|item| *item == disk) {
            None => 0,
            Some(at) if self.top_is_first => at + 1,
            Some(at) => self.items.len() - at,
        }
    }
}

/// The lists that serve as pegs, in the order in which the program made them.
pub fn find(events: &[Event], peg_count: u8) -> Option<Vec<String>> {
    let changes = changes(events, |_| true);
    let tower = &changes.iter().find(|change| !change.is_arrival)?.items;
    if (1..tower.len()).any(|at| tower[..at].contains(&tower[at])) {
        // No two disks are alike.
        return None;
    }
    // A list that outgrows the tower keeps a record of the moves.
    let is_record = |list: &str| {
        changes
            .iter()
            .any(|change| change.list == list && change.items.len() > tower.len() + 1)
    };
    let mut lists: Vec<&str> = Vec::new();
    for change in changes.iter().filter(|change| tower.contains(&change.disk)) {
        if lists.len() == usize::from(peg_count) {
            break;
        }
        if !lists.contains(&change.list) && !is_record(change.list) {
            lists.push(change.list);
        }
    }
    lists.sort_by_key(|&list| {
        events
            .iter()
            .position(|event| matches!(event, Event::PegList(name, _) if name == list))
    });
    (lists.len() > 1).then(|| lists.into_iter().map(str::to_owned).collect())
}

/// The moves, as far as the changes are moves at all, and what is wrong with the lists after them.
pub fn transfers<'a>(
    events: &'a [Event],
    lists: &[String],
) -> (Vec<Transfer<'a>>, Option<Problem>) {
    let changes = changes(events, |name| lists.iter().any(|list| list == name));
    let Some(first_lifted) = changes.iter().find(|change| !change.is_arrival) else {
        return (Vec::new(), None);
    };
    let tower = StartingTower::new(&first_lifted.items, &changes);
    // Pegs may be emptied at the end, to print them, so the pair with the last arrival is the last move.
    let last_arrival = changes.iter().rposition(|change| change.is_arrival);
    let moves = last_arrival.map_or(0, |last| last / 2 + 1);
    let (pairs, _) = changes.as_chunks::<2>();
    let mut transfers = Vec::new();
    for [one, other] in pairs.iter().take(moves) {
        let (taken, put) = match (one.is_arrival, other.is_arrival) {
            (false, true) => (one, other),
            (true, false) => (other, one),
            _ => return (transfers, Some(RunProblem::ListsChangeOtherwise.into())),
        };
        let disk = match (tower.is_on_top(taken), tower.is_on_top(put)) {
            (true, true) => put.disk,
            (false, _) => taken.disk,
            (true, false) => return (transfers, Some(RunProblem::DiskPutUnder.into())),
        };
        transfers.push(Transfer {
            event: other.event,
            disk: tower.size_of(disk),
            from: taken.list,
            to: put.list,
        });
    }
    let fault = disks_left_behind(first_lifted, &changes, &transfers);
    (transfers, fault)
}

/// The moves alone would read as a whole solution for a smaller tower.
fn disks_left_behind(
    tower: &ListChange,
    changes: &[ListChange],
    transfers: &[Transfer],
) -> Option<Problem> {
    // Every peg may begin with its name, or with a floor that is wider than any disk.
    let floor = changes.iter().find(|change| change.is_arrival)?.items.len() - 1;
    let largest_moved = transfers.iter().map(|transfer| transfer.disk).max()?;
    let left = tower
        .items
        .len()
        .checked_sub(floor + largest_moved)
        .filter(|&left| left > 0)?;
    let (list, disks) = (tower.list, left as u64);
    Some(RunProblem::DisksNeverMoved { list, disks }.into())
}

/// The changes to the lists that `counts`, from the first time that a disk leaves a tower.
fn changes<'a>(events: &'a [Event], counts: impl Fn(&str) -> bool) -> Vec<ListChange<'a>> {
    let (mut lists, mut changes) = (HashMap::<&str, Vec<&Value>>::new(), Vec::new());
    for (index, event) in events.iter().enumerate() {
        let Event::PegList(list, items) = event else {
            continue;
        };
        let now: Vec<&Value> = items.iter().filter(|item| !is_free_place(item)).collect();
        if let Some(before) = lists.insert(list, now.clone())
            && counts(list)
        {
            changes.extend(change(index, list, before, now));
        }
    }
    let Some(first) = changes.iter().position(|change| !change.is_arrival) else {
        return Vec::new();
    };
    // The first disk may have been copied to its new peg before it was taken off the old one.
    let is_copy = |other: &ListChange| {
        let lifted = &changes[first];
        other.list != lifted.list && other.disk == lifted.disk && other.items.len() == 1
    };
    let was_copied = changes[..first].last().is_some_and(is_copy);
    changes.split_off(if was_copied { first - 1 } else { first })
}

/// None unless exactly one item came or went.
fn change<'a>(
    event: usize,
    list: &'a str,
    mut before: Vec<&'a Value>,
    mut now: Vec<&'a Value>,
) -> Option<ListChange<'a>> {
    if before.len() == now.len() {
        // An array of fixed length has zeros in its free places.
        before.retain(|item| **item != Value::Number(0));
        now.retain(|item| **item != Value::Number(0));
    }
    let is_arrival = now.len() > before.len();
    let (items, fewer) = if is_arrival {
        (now, before)
    } else {
        (before, now)
    };
    if items.len() != fewer.len() + 1 {
        return None;
    }
    let at = (0..fewer.len())
        .find(|&at| items[at] != fewer[at])
        .unwrap_or(fewer.len());
    Some(ListChange {
        event,
        list,
        disk: items[at],
        is_arrival,
        items,
    })
}

fn is_free_place(item: &Value) -> bool {
    match item {
        Value::Nothing => true,
        Value::Text(text) => text.trim_matches([' ', '|']).is_empty(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::list;
    use crate::puzzle::judge::ProblemKind;

    /// After a tower of two disks on `a`.
    fn moves(changes: &[(&str, &[i64])]) -> (Vec<String>, Option<ProblemKind>) {
        let mut events = vec![list("a", &[2, 1]), list("b", &[]), list("c", &[])];
        events.extend(changes.iter().map(|(name, disks)| list(name, disks)));
        let (transfers, fault) = transfers(&events, &find(&events, 3).unwrap());
        let spelt = transfers
            .iter()
            .map(|one| format!("{}{}{}", one.disk, one.from, one.to));
        (spelt.collect(), fault.map(|fault| fault.kind))
    }

    #[test]
    fn a_disk_may_arrive_before_it_leaves() {
        let (moves, fault) = moves(&[
            ("b", &[1]),
            ("a", &[2]),
            ("a", &[]),
            ("c", &[2]),
            ("b", &[]),
            ("c", &[2, 1]),
        ]);
        assert_eq!(moves, ["1ab", "2ac", "1bc"]);
        assert_eq!(fault, None);
    }

    #[test]
    fn a_disk_that_is_never_moved_is_a_fault() {
        assert_eq!(
            moves(&[("a", &[2]), ("c", &[1])]).1,
            Some(ProblemKind::Incomplete)
        );
    }

    #[test]
    fn two_disks_lifted_at_once_are_no_move() {
        assert_eq!(
            moves(&[("a", &[2]), ("a", &[]), ("c", &[2]), ("c", &[2, 1])]).1,
            Some(ProblemKind::Unclear)
        );
    }
}
