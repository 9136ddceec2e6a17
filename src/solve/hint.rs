use super::{Plan, Subtask};
use crate::words::count;

/// What a plan is working towards, without giving its next move away. None when there is nothing left to do.
pub fn sub_goal(plan: &Plan) -> Option<String> {
    let Some(root) = plan.root() else {
        let largest = plan.steps().map(|step| step.disk).max()?;
        let (before, step) = plan.steps().enumerate().find(|(_, step)| step.disk == largest)?;
        return Some(match before {
            0 => format!("disk {largest} is the largest one out of place, and it is free to move"),
            _ => format!(
                "disk {largest} must move to {}, and clearing its way takes {}",
                step.to,
                count(before as u128, "move")
            ),
        });
    };
    let [Subtask::Call(clearing), middle, ..] = plan.parts(root)[..] else { return None };
    let aim = match middle {
        Subtask::Move(step) if step.to != root.to => {
            format!("disk {} must reach {} by way of {}", step.disk, root.to, step.to)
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
