//! From any position to any other, on three pegs under classic rules.

use super::recursion::{PlanCall, Recursion, Subtask};
use crate::puzzle::{Board, Disk, Peg, Step};

/// The largest disk that is out of place moves once, or twice: by way of the third peg, the smaller disks may have less far to go.
pub fn shortest_way(recursion: &Recursion, goal: &Board) -> Vec<Subtask> {
    let start = recursion.start();
    let journey = |disk: Disk| {
        Some((disk, start.peg_of(disk)?, goal.peg_of(disk)?)).filter(|(_, from, to)| from != to)
    };
    let Some((disk, from, to)) = start.all_disks().iter().rev().find_map(journey) else {
        return Vec::new();
    };
    let (via, smaller) = (from.third(to), disk.size() - 1);
    let gather = |peg: Peg| Subtask::Call(recursion.gather(smaller, peg));
    let carry = |from: Peg, to: Peg| Subtask::Move(Step { disk, from, to });
    let mut once = vec![gather(via), carry(from, to)];
    once.extend(dealing(&goal.with_only(smaller), via));
    let mut twice = vec![
        gather(to),
        carry(from, via),
        Subtask::Call(PlanCall::tower(smaller, to, from)),
        carry(via, to),
    ];
    twice.extend(dealing(&goal.with_only(smaller), from));
    let length = |way: &[Subtask]| {
        way.iter()
            .map(|&part| recursion.part_len(part))
            .sum::<u128>()
    };
    if length(&twice) < length(&once) {
        twice
    } else {
        once
    }
}

/// From a tower to a position, the largest disk first.
fn dealing(goal: &Board, mut from: Peg) -> Vec<Subtask> {
    let mut way = Vec::new();
    for disk in goal.all_disks().iter().rev() {
        if let Some(to) = goal.peg_of(disk).filter(|&to| to != from) {
            let spare = from.third(to);
            way.extend([
                Subtask::Call(PlanCall::tower(disk.size() - 1, from, spare)),
                Subtask::Move(Step { disk, from, to }),
            ]);
            from = spare;
        }
    }
    way
}
