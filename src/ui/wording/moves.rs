//! Moves that break the rules, fall short or are too many, and right moves that miss a demand.

use crate::check::{FalseTotal, UnmetDemand};
use crate::puzzle::judge::MoveProblem;
use crate::puzzle::{Names, Rules, Violation};
use crate::system::words::{count, number};
use std::fmt::{self, Display, Formatter};

impl Display for MoveProblem<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Illegal {
                violation,
                rules,
                names,
            } => f.write_str(&broken_rule(violation, rules, names)),
            Self::Detour {
                moves,
                minimum,
                first_wasted,
                names,
            } => {
                let best = if minimum.proven {
                    "the shortest way"
                } else {
                    "the best known way"
                };
                let (moves, fewest) = (count(moves, "move"), number(minimum.moves));
                write!(f, "it takes {moves}, and {best} takes {fewest}")?;
                if let Some(step) = first_wasted {
                    write!(f, "; the first wasted move takes {}", names.step(step))?;
                }
                Ok(())
            }
            Self::WrongGoal {
                reached,
                puzzle,
                names,
            } => {
                let (reached, goal) = (names.peg(reached), names.goal(puzzle));
                write!(
                    f,
                    "the whole tower ends on {reached}, but the goal is {goal}"
                )
            }
            Self::Incomplete {
                moves,
                board,
                puzzle,
                names,
            } => {
                let (made, goal) = (count(moves, "move"), names.goal(puzzle));
                if puzzle.scattered_goal().is_some() {
                    write!(
                        f,
                        "the moves stop after {made}, at {board}, and the goal is {goal}"
                    )
                } else if moves == 0 {
                    write!(f, "no disk is moved, and the tower must reach {goal}")
                } else {
                    write!(
                        f,
                        "the moves stop after {made}, before the whole tower is on {goal}"
                    )
                }
            }
        }
    }
}

fn broken_rule(violation: &Violation, rules: &Rules, names: &Names) -> String {
    match violation {
        Violation::UnknownPeg(name) => format!(
            "there is no peg {name}: the pegs are {}",
            names.list(rules.pegs(), "and")
        ),
        Violation::SamePeg(peg) => format!(
            "a disk cannot move from {0} to {0}: it must go to another peg",
            names.peg(*peg)
        ),
        Violation::EmptyPeg(peg) => format!(
            "peg {} is empty, so there is no disk to take from it",
            names.peg(*peg)
        ),
        Violation::Forbidden(step) => {
            let open = rules.moves().filter(|pair| pair.from == step.from);
            let (from, to) = (names.peg(step.from), names.peg(step.to));
            format!(
                "disk {} cannot go from {from} to {to}: under these rules a disk on {from} may only go to {}",
                names.disk(step.disk),
                names.list(open.map(|pair| pair.to), "or")
            )
        }
        Violation::WrongDisk { named, step } => format!(
            "disk {} is not on top of {}: the top disk there is disk {}",
            names.numbering.label(*named),
            names.peg(step.from),
            names.disk(step.disk)
        ),
        Violation::LargerOnSmaller { step, below } => format!(
            "disk {} cannot go on top of disk {}, which is smaller ({} to {})",
            names.disk(step.disk),
            names.disk(*below),
            names.peg(step.from),
            names.peg(step.to)
        ),
    }
}

impl Display for UnmetDemand {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match *self {
            Self::Recursion => f.write_str(
                "recursion was asked for, but the moves are made by a loop, not by calls that nest deeper as disks \
                 are added: let a function call itself for the smaller tower",
            ),
            Self::Iteration => f.write_str(
                "a solver without recursion was asked for, but the calls that make the moves nest deeper as disks \
                 are added: use a loop",
            ),
            Self::AnyTotal { moves } => write!(
                f,
                "a total was asked for, and none is stated: end a single run with a line such as \"Total moves: {moves}\""
            ),
            Self::TrueTotal(total) => total.fmt(f),
        }
    }
}

impl Display for FalseTotal {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(
            f,
            "it states a total of {} for {}, but makes {}",
            number(self.stated),
            count(self.disks, "disk"),
            count(self.moves, "move")
        )
    }
}
