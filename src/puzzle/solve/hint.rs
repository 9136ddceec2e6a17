use super::{Plan, Subtask};
use crate::system::words::count;

/// What a plan is working towards, without giving its next move away. None when there is nothing left to do.
pub fn sub_goal(plan: &Plan) -> Option<String> {
    let [Subtask::Call(root)] = *plan.outline() else {
        let as_move = |part: &Subtask| {
            if let Subtask::Move(step) = *part {
                Some(step)
            } else {
                None
            }
        };
        let largest = plan
            .outline()
            .iter()
            .filter_map(as_move)
            .map(|step| step.disk)
            .max()?;
        let moves_it = |(at, part): (usize, &Subtask)| {
            Some((at, as_move(part).filter(|step| step.disk == largest)?))
        };
        let (at, step) = plan.outline().iter().enumerate().find_map(moves_it)?;
        let before: u128 = plan.outline()[..at]
            .iter()
            .map(|&part| plan.part_len(part))
            .sum();
        return Some(match before {
            0 => format!("disk {largest} is the largest one out of place, and it is free to move"),
            _ => {
                format!(
                    "disk {largest} must move to {}, and clearing its way takes {}",
                    step.to,
                    count(before, "move")
                )
            }
        });
    };
    let [Subtask::Call(clearing), middle, ..] = plan.parts(root)[..] else {
        return None;
    };
    let aim = match middle {
        Subtask::Move(step) if step.to != root.to => {
            format!(
                "disk {} must reach {} by way of {}",
                step.disk, root.to, step.to
            )
        }
        Subtask::Move(step) => format!("disk {} must reach {}", step.disk, step.to),
        Subtask::Call(task) => format!("{} must reach {}", task.disks, task.to),
    };
    Some(match clearing.disks.count() {
        0 => format!("{aim}, and nothing is in its way"),
        1 => format!("{aim}, so {} belongs on {}", clearing.disks, clearing.to),
        _ => format!("{aim}, so {} belong on {}", clearing.disks, clearing.to),
    })
}
