//! The first hint in a game.

use crate::puzzle::Step;
use crate::puzzle::solve::{SubGoal, Subtask};
use crate::system::words::count;
use std::fmt::{self, Display, Formatter};

impl Display for SubGoal {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Largest {
                step: Step { disk, to, .. },
                moves_before,
            } => {
                if moves_before == 0 {
                    write!(
                        f,
                        "disk {disk} is the largest one out of place, and it is free to move"
                    )
                } else {
                    let moves = count(moves_before, "move");
                    write!(
                        f,
                        "disk {disk} must move to {to}, and clearing its way takes {moves}"
                    )
                }
            }
            Self::Middle {
                middle,
                goal,
                in_the_way,
                spare,
            } => {
                match middle {
                    Subtask::Move(Step { disk, to, .. }) if to != goal => {
                        write!(f, "disk {disk} must reach {goal} by way of {to}")
                    }
                    Subtask::Move(Step { disk, .. }) => write!(f, "disk {disk} must reach {goal}"),
                    Subtask::Call(task) => write!(f, "{} must reach {}", task.disks, task.to),
                }?;
                match in_the_way.count() {
                    0 => write!(f, ", and nothing is in its way"),
                    1 => write!(f, ", so {in_the_way} belongs on {spare}"),
                    _ => write!(f, ", so {in_the_way} belong on {spare}"),
                }
            }
        }
    }
}
