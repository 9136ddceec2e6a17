//! A program picks its own start and goal, and must keep to them at every size.

use super::findings::Precedent;
use crate::puzzle::judge::{Outcome, ProblemKind};
use crate::puzzle::{Names, PuzzleOptions};

/// Says where a start or a goal that nobody asked for comes from.
pub fn explain_precedent(
    precedent: &Outcome,
    outcome: &mut Outcome,
    names: &Names,
    asked: &PuzzleOptions,
) {
    let disks = precedent.puzzle.disks();
    let Some(problem) = &mut outcome.problem else {
        return;
    };
    let origin = match (problem.kind, precedent.puzzle.from) {
        (ProblemKind::WrongGoal, _) if asked.to.is_none() => Precedent::Goal { disks },
        (ProblemKind::EmptyPeg, Some(from)) if asked.from.is_none() && outcome.moves == 0 => {
            let peg = names.peg(from);
            Precedent::Start { disks, peg }
        }
        _ => return,
    };
    problem.message += &origin.to_string();
}
