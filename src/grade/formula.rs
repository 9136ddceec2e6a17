//! The formula for partial credit.

use super::assignment::Part;
use super::points::Points;
use crate::check::{Report, Work};
use crate::puzzle::judge::{CaseKind, Outcome, ProblemKind};

/// The most that work with a failing case can earn, so that it never rounds to full marks.
const MOST_FOR_A_FAILURE: f64 = 0.99;
/// Recursion shows with this many disks. Of a solver that fails before it gets past them, nothing is known.
const DISKS_THAT_SHOW_RECURSION: u8 = 7;

pub fn score(part: &Part, report: &Report) -> Points {
    let repair = report
        .diagnosis()
        .and_then(|diagnosis| diagnosis.repair.as_ref());
    let is_one_slip = repair.is_some_and(|repair| repair.changes.len() == 1);
    let least_share = if is_one_slip {
        part.one_slip_share
    } else {
        0.0
    };
    part.points.times(share(part, report).max(least_share))
}

fn share(part: &Part, report: &Report) -> f64 {
    if goes_against_a_demand(part, report) {
        return 0.0;
    }
    let has_fixed_size = report
        .solver()
        .is_some_and(|solver| solver.fixed_size.is_some());
    let size_share = if has_fixed_size {
        part.fixed_size_share
    } else {
        1.0
    };
    let length_share = if report.wastes_moves() {
        part.longer_share
    } else {
        1.0
    };
    let solved_share = match report.work {
        _ if report.cases.iter().all(is_solved) => 1.0,
        Work::Solver(_) | Work::Command(..) => share_solved(&report.cases),
        Work::List(_) => 0.0,
    };
    solved_share * size_share * length_share
}

fn goes_against_a_demand(part: &Part, report: &Report) -> bool {
    let Outcome {
        verdict, puzzle, ..
    } = report.outcome;
    let gets_far = verdict.reaches_goal() || puzzle.disks() > DISKS_THAT_SHOW_RECURSION;
    let is_recursive = match report.recursive() {
        Some(false) if !gets_far => None,
        seen => seen,
    };
    let is_miscounted = report
        .problem()
        .is_some_and(|problem| problem.kind == ProblemKind::WrongTotal);
    is_miscounted || part.settings.demands.forbid(is_recursive)
}

fn is_solved(case: &Outcome) -> bool {
    case.verdict.reaches_goal()
}

/// Each size counts as much as it has disks, shared equally among its cases. An extra case counts as much as the middle
/// size does. Some case has failed.
fn share_solved(cases: &[Outcome]) -> f64 {
    let is_extra = |case: &Outcome| matches!(case.case, CaseKind::Extra(_));
    let sizes = || {
        cases
            .iter()
            .filter(|case| !is_extra(case))
            .map(|case| case.puzzle.disks())
    };
    let middle = sizes()
        .min()
        .zip(sizes().max())
        .map_or(1.0, |(least, most)| f64::from(least + most) / 2.0);
    let weight = |case: &Outcome| {
        let disks = case.puzzle.disks();
        if is_extra(case) {
            return middle;
        }
        f64::from(disks) / sizes().filter(|&other| other == disks).count() as f64
    };
    let whole: f64 = cases.iter().map(weight).sum();
    let solved: f64 = cases
        .iter()
        .filter(|case| is_solved(case))
        .map(weight)
        .sum();
    if whole > 0.0 {
        (solved / whole).min(MOST_FOR_A_FAILURE)
    } else {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::PuzzleOptions;
    use crate::puzzle::judge::{Problem, Verdict};

    fn case(disks: u8, is_solved: bool) -> Outcome {
        let puzzle = PuzzleOptions::default().puzzle(disks).unwrap();
        let failed = Outcome::failed(puzzle, Problem::new(ProblemKind::Runtime, ""));
        Outcome {
            verdict: if is_solved {
                Verdict::Optimal
            } else {
                Verdict::Error
            },
            ..failed
        }
    }

    #[test]
    fn a_size_counts_as_much_as_it_has_disks_however_many_cases_it_has() {
        assert_eq!(share_solved(&[case(1, true), case(3, false)]), 0.25);
        assert_eq!(
            share_solved(&[case(1, true), case(3, true), case(3, false)]),
            0.625
        );
    }

    #[test]
    fn a_failure_with_no_disks_still_costs_something() {
        assert_eq!(
            share_solved(&[case(0, false), case(8, true)]),
            MOST_FOR_A_FAILURE
        );
        assert_eq!(share_solved(&[case(0, false)]), 0.0);
    }
}
