//! The formula for partial credit.

use super::assignment::Part;
use super::effort::is_an_attempt;
use super::marks::{Credit, CreditRule};
use crate::check::{Report, Work};
use crate::puzzle::judge::{CaseKind, Outcome};

/// The most that work with a failing case can earn, so that it never rounds to full marks.
const MOST_FOR_A_FAILURE: f64 = 0.99;
/// Recursion shows with this many disks. Of a solver that fails before it gets past them, nothing is known.
const DISKS_THAT_SHOW_RECURSION: u8 = 7;

/// The rule that gives the most. `solves_the_puzzle` says whether it passes once the part's own demands are dropped.
pub fn credit(part: &Part, report: &Report, solves_the_puzzle: bool) -> Credit {
    let credit = |share, rule| Credit { share, rule };
    let has_fixed_size = report
        .solver()
        .is_some_and(|solver| solver.fixed_size.is_some());
    let when_solved = share_when_solved(part, report.wastes_moves(), has_fixed_size);
    if report.cases.iter().all(is_solved) {
        return match report.unmet_demand {
            Some(_) => credit(part.off_task_share * when_solved, CreditRule::OffTask),
            None => credit(when_solved, CreditRule::Solved),
        };
    } else if !is_an_attempt(report) {
        return credit(0.0, CreditRule::NoAttempt);
    }
    let as_asked = if goes_against_a_demand(part, report) {
        part.off_task_share
    } else {
        1.0
    };
    let solved = match report.work {
        Work::List(_) => 0.0,
        Work::Solver(_) | Work::Command(..) => share_solved(&report.cases),
    };
    let mut candidates = vec![credit(
        solved * when_solved * as_asked,
        CreditRule::PartlySolved,
    )];
    if solves_the_puzzle {
        candidates.push(credit(
            part.off_task_share * when_solved,
            CreditRule::OffTask,
        ));
    }
    if let Some(repair) = report.repair()
        && part.one_slip_share > 0.0
    {
        let (slips, share) = (repair.slips(), part.one_slip_share);
        let mended = share_when_solved(part, repair.wastes_moves, repair.has_fixed_size);
        candidates.push(credit(
            mended * share.powf(slips.into()),
            CreditRule::Mended { slips, share },
        ));
    }
    // Reversed, so that the first of the best is taken.
    let best = candidates
        .into_iter()
        .rev()
        .max_by(|a, b| a.share.total_cmp(&b.share));
    best.expect("there is always the first")
}

fn share_when_solved(part: &Part, wastes_moves: bool, has_fixed_size: bool) -> f64 {
    let share_if = |applies: bool, share: f64| if applies { share } else { 1.0 };
    share_if(wastes_moves, part.longer_share) * share_if(has_fixed_size, part.fixed_size_share)
}

fn goes_against_a_demand(part: &Part, report: &Report) -> bool {
    let gets_far = report.outcome.puzzle.disks() > DISKS_THAT_SHOW_RECURSION;
    let is_recursive = match report.recursive() {
        Some(false) if !gets_far => None,
        seen => seen,
    };
    part.settings.demands.forbid(is_recursive)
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
    use crate::puzzle::judge::{Problem, ProblemKind, Verdict};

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
