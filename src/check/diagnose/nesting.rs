//! Whether a solver recurses, seen from its runs and never from its text.

use crate::code::solver::{Observation, Solver, TraceMode};
use crate::puzzle::judge::ProblemKind;
use crate::puzzle::{Board, DiskRange, Goal, Peg, Puzzle};

const MOVES_OF_NO_SMALL_TOWER: usize = 1_000;
const SMALL_SIZES: [u8; 3] = [3, 4, 5];
/// The first of each list for which the solver does anything is taken, since a range check may turn sizes down.
const LARGE_SIZES: [u8; 4] = [7, 6, 5, 4];

/// Which calls count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nesting {
    /// Those that make, print or return moves.
    OfMoves,
    /// All, for functions that move nothing.
    OfCalls,
}

/// The one meaning of "recursive": the calls nest deeper as disks are added, and no loop does the work in their place.
pub fn is_recursive(solver: &dyn Solver, sample_case: &Puzzle, nesting: Nesting) -> Option<bool> {
    let depth = |seen: &Observation| match nesting {
        Nesting::OfMoves => seen.trace.deepest_yield,
        Nesting::OfCalls => Some(seen.trace.deepest),
    };
    let first_at_work = |sizes: &[u8]| {
        let mut seen = None;
        for &disks in sizes {
            let seen =
                seen.insert(solver.observe(resized(sample_case, disks), TraceMode::Nesting)?);
            if depth(seen).is_some() || overflows(seen) {
                break;
            }
        }
        seen
    };
    let small = first_at_work(&SMALL_SIZES)?;
    if never_ends(&small) {
        // A larger size would only take seconds to show the same.
        return None;
    }
    let large = first_at_work(&LARGE_SIZES)?;
    let nests_deeper = depth(&small).is_some_and(|small| depth(&large) > Some(small));
    let is_a_loop = nesting == Nesting::OfMoves && large.trace.has_a_loop_of_moves();
    let recurses = nests_deeper && !is_a_loop;
    Some(recurses || overflows(&large))
}

fn never_ends(seen: &Observation) -> bool {
    let kind = seen.failure.as_ref().map(|failure| failure.problem.kind);
    matches!(kind, Some(ProblemKind::TooLong | ProblemKind::TooBig))
        && seen.trace.moves().len() > MOVES_OF_NO_SMALL_TOWER
}

fn overflows(seen: &Observation) -> bool {
    seen.failure
        .as_ref()
        .is_some_and(|failure| failure.problem.kind == ProblemKind::TooDeep)
}

/// The same kind of puzzle with another number of disks.
fn resized(sample_case: &Puzzle, disks: u8) -> Puzzle {
    let pegs = sample_case.rules.peg_count();
    let goal = Goal::Peg(Peg::last(pegs));
    match (sample_case.from, sample_case.goal) {
        (Some(_), Goal::Position(_)) => Puzzle::tower(sample_case.rules, disks, Peg::A, goal),
        (Some(from), own_goal) => Puzzle::tower(sample_case.rules, disks, from, own_goal),
        (None, _) => {
            let mut start = Board::tower(pegs, disks, Peg::A);
            start.gather(DiskRange::smallest(1), Peg::B);
            Puzzle {
                start,
                goal,
                ..*sample_case
            }
        }
    }
}
