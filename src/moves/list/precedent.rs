//! A program picks its own start and goal, and must keep to them at every size.

use crate::puzzle::judge::{Outcome, ProblemKind};
use crate::puzzle::{Names, PuzzleOptions};
use crate::system::words::count;

/// Says where a start or a goal that nobody asked for comes from.
pub fn explain_precedent(
    precedent: &Outcome,
    outcome: &mut Outcome,
    names: &Names,
    asked: &PuzzleOptions,
) {
    let disks = count(precedent.puzzle.disks(), "disk");
    let Some(problem) = &mut outcome.problem else {
        return;
    };
    match (problem.kind, precedent.puzzle.from) {
        (ProblemKind::WrongGoal, _) if asked.to.is_none() => {
            problem.message += &format!(
                ", where the program puts it with {disks}: it must end on the same peg for every size"
            );
        }
        (ProblemKind::EmptyPeg, Some(from)) if asked.from.is_none() && outcome.moves == 0 => {
            problem.message += &format!(
                "; with {disks} the program starts on {}, and it must do so for every size",
                names.peg(from)
            );
        }
        _ => {}
    }
}
