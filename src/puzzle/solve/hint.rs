//! What a plan is working towards, without giving its next move away.

use super::{Plan, Subtask};
use crate::puzzle::{DiskRange, Peg, Step};

pub enum SubGoal {
    /// From a scattered start: the move of the largest disk that is out of place, and how many moves come before it.
    Largest { step: Step, moves_before: u128 },
    /// The middle of a recursive plan, for which the disks that are `in_the_way` must first go to `spare`.
    Middle {
        middle: Subtask,
        goal: Peg,
        in_the_way: DiskRange,
        spare: Peg,
    },
}

/// None when there is nothing left to do.
pub fn sub_goal(plan: &Plan) -> Option<SubGoal> {
    let [Subtask::Call(root)] = *plan.outline() else {
        return largest_out_of_place(plan);
    };
    let [Subtask::Call(clearing), middle, ..] = plan.parts(root)[..] else {
        return None;
    };
    Some(SubGoal::Middle {
        middle,
        goal: root.to,
        in_the_way: clearing.disks,
        spare: clearing.to,
    })
}

fn largest_out_of_place(plan: &Plan) -> Option<SubGoal> {
    let parts = plan.outline().iter().enumerate();
    let moves = parts.filter_map(|(at, part)| match *part {
        Subtask::Move(step) => Some((at, step)),
        Subtask::Call(_) => None,
    });
    // Reversed, so that its first move is taken.
    let (at, step) = moves.rev().max_by_key(|(_, step)| step.disk)?;
    let before = plan.outline()[..at].iter();
    let moves_before = before.map(|&part| plan.part_len(part)).sum();
    Some(SubGoal::Largest { step, moves_before })
}
