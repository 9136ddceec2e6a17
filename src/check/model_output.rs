//! Records what a teacher's model prints, and makes sure that students could match it.

use super::case::Case;
use super::specification::ModelOutput;
use crate::code::solver::{Run, Solver};
use crate::puzzle::judge::CaseKind;
use crate::puzzle::solve::expected_moves;
use anyhow::{Result, ensure};

/// The two pegs.
const FEWEST_LETTERS_OF_A_MOVE: u128 = 2;

/// The model has passed each of these cases, in this run.
pub fn record(solver: &dyn Solver, cases: &[Case], runs: &[Run]) -> Result<ModelOutput> {
    let mut model = ModelOutput::default();
    let mut towers = Vec::new();
    for (case, run) in cases
        .iter()
        .zip(runs)
        .filter(|(case, _)| case.is_compared())
    {
        let text = printed(run);
        let judges_moves = case.kind == CaseKind::Moves;
        match case.repeat_quickly(solver, text)? {
            Some(again) => ensure!(
                again == text,
                "it prints something else each time that it is run with {}, so no student could match it",
                case.name()
            ),
            None => model.is_slow |= !judges_moves,
        }
        model.output.insert(case.name(), text.to_owned());
        if judges_moves {
            towers.push(run);
        }
    }
    let only_compared = || {
        runs.iter()
            .zip(cases)
            .filter(|(_, case)| case.kind != CaseKind::Moves)
    };
    ensure!(
        only_compared().count() == 0
            || only_compared().any(|(run, _)| !printed(run).trim().is_empty()),
        "it prints nothing, so any answer would match it. Let the call print the result"
    );
    let printouts = || runs.iter().filter_map(|run| run.printout.as_ref());
    let has_a_call = cases[0].stated_run().is_some_and(|run| run.call.is_some());
    model.moves_in_place = has_a_call && printouts().any(|printout| printout.moves_in_place);
    model.library_use = printouts()
        .map(|printout| printout.library_use)
        .max()
        .unwrap_or_default();
    model.is_returned = has_a_call
        && printouts().any(|printout| printout.is_followed && !printout.text.is_empty())
        && printouts().all(|printout| printout.first_origin().is_none());
    if let (Some(smallest), Some(largest)) = (towers.first(), towers.last()) {
        let has_unread_moves = towers.iter().any(|run| run.outcome.case != CaseKind::Moves);
        let prints_its_moves = largest
            .printout
            .as_ref()
            .is_some_and(|printout| printout.holds_the_moves);
        ensure!(
            !has_unread_moves || grows_with_the_moves(smallest, largest),
            "its moves cannot be found or read. Let it or the call print them, as in A -> C, or say how a move looks with \
             pattern. If the exercise has no moves to judge, add moves = false"
        );
        model.lists_moves = prints_its_moves || has_unread_moves;
    }
    Ok(model)
}

fn printed(run: &Run) -> &str {
    run.printout.as_ref().map_or("", |printout| &printout.text)
}

/// A sentence about the last position may be long too, but it gains only a number or two with each disk.
fn grows_with_the_moves(smallest: &Run, largest: &Run) -> bool {
    let letters = |run| {
        printed(run)
            .chars()
            .filter(|letter| letter.is_alphanumeric())
            .count() as u128
    };
    let more_moves =
        expected_moves(&largest.outcome.puzzle) - expected_moves(&smallest.outcome.puzzle);
    let more_letters = letters(largest).saturating_sub(letters(smallest));
    more_moves > 2 && more_letters >= FEWEST_LETTERS_OF_A_MOVE * more_moves
}
