//! Gathers from the trials the facts that the rule in `excuse` needs.

use super::excuse::{AsWritten, TrialEvidence};
use super::fault::{RunFault, fault_of_trial};
use crate::code::program::command_line::reads_its_command_line;
use crate::code::program::execution::Ending;
use crate::code::program::launcher::Launcher;
use crate::code::program::trial::{Sizing, TrialRun};
use crate::puzzle::Sizes;

impl<'a> TrialEvidence<'a> {
    /// For a run that fails with this many disks.
    pub fn of(launcher: &Launcher, sizing: &'a Sizing, disks: u8) -> Self {
        let (run, launch) = (&sizing.test.first, sizing.launch());
        let is_large =
            |size: &i64| *size > Sizes::DEFAULT.largest.max(run.disks.unwrap_or(0)).into();
        let has_related_values = launch.literal.as_ref().is_some_and(|literal| {
            let seems_so = literal.leaves_a_related_number(&launcher.source)
                || run.execution.has_a_list_of(literal.size());
            seems_so && !is_right_at_a_larger_size(launcher, sizing, disks)
        });
        let first_move = run
            .output
            .main
            .as_ref()
            .and_then(|main| Some(&main.reading.as_ref()?.first_move_as_written));
        Self {
            launch,
            certainty: sizing.certainty,
            as_written: as_written(launcher, sizing),
            has_run_a_solver: sizing.test.has_run_a_solver(),
            is_busy_before_solving: is_busy_before_solving(launcher, run),
            may_catch_overflow: may_catch_overflow(launcher, run),
            has_made_moves: run.moves() > 0,
            solves_a_large_tower: run.sizes.iter().any(is_large),
            reads_its_command_line: reads_its_command_line(&launcher.source, &launcher.routines),
            is_command: launcher.is_command(),
            has_lost_letters: first_move
                .is_some_and(|text| text.contains(char::REPLACEMENT_CHARACTER)),
            has_related_values,
            may_count_from_zero: may_count_from_zero(launcher, run),
        }
    }
}

fn is_busy_before_solving(launcher: &Launcher, run: &TrialRun) -> bool {
    let may_have_a_solver = launcher
        .routines
        .iter()
        .any(|routine| routine.name != "main" && !routine.parameters.is_empty());
    // A trial also ends when it has reported too many calls.
    let is_mostly_calls = 3 * run.execution.calls() > run.execution.events.len();
    let is_busy =
        run.execution.ending == Ending::Endless || (run.execution.is_cut_off() && is_mostly_calls);
    is_busy && run.moves() == 0 && run.sizes.is_empty() && may_have_a_solver
}

fn may_catch_overflow(Launcher { source, .. }: &Launcher, run: &TrialRun) -> bool {
    let mentions = |names: &[&str]| {
        source
            .tokens()
            .iter()
            .any(|token| names.contains(&token.word(source.text())))
    };
    let tries_no_disks = run.sizes.iter().any(|&size| size <= 0) && mentions(&["except", "catch"]);
    tries_no_disks || mentions(&["RecursionError", "StackOverflowError", "RangeError"])
}

/// That shows that the changed number reaches all parts of the program, and that its arrays are long enough.
fn is_right_at_a_larger_size(launcher: &Launcher, sizing: &Sizing, disks: u8) -> bool {
    let (launch, known) = (sizing.launch(), Some(&*sizing.test.first));
    let is_new = |size: &u8| {
        launch
            .literal
            .as_ref()
            .is_some_and(|literal| literal.size() != i64::from(*size))
    };
    // A fault may come and go with the size's being even or odd.
    let mut larger = (disks.saturating_add(1)..=Sizes::DEFAULT.largest)
        .filter(is_new)
        .take(3);
    !launcher.has_hit_a_limit()
        && larger.any(|size| {
            launcher
                .trial(launch, Some(size), known)
                .is_ok_and(|run| run.is_right())
        })
}

fn as_written(launcher: &Launcher, sizing: &Sizing) -> AsWritten {
    let run = &sizing.as_written;
    let written = sizing
        .launch()
        .literal
        .as_ref()
        .map(|literal| literal.size());
    let solved = run.output.main.iter().flat_map(|main| &main.right_sizes);
    let solves_its_size =
        written.is_none_or(|written| solved.clone().any(|&size| i64::from(size) == written));
    let is_small = written.is_some_and(|size| size <= Sizes::DEFAULT.largest.into());
    match fault_of_trial(launcher, run) {
        None if !run.is_right() => AsWritten::Unknown,
        None if solves_its_size => AsWritten::Right,
        Some(RunFault::OutOfTime | RunFault::Waiting) => AsWritten::Unknown,
        Some(RunFault::OverBudget) if !is_small => AsWritten::Unknown,
        _ => AsWritten::Wrong,
    }
}

fn may_count_from_zero(launcher: &Launcher, run: &TrialRun) -> bool {
    let solves_one_more = run
        .disks
        .is_some_and(|disks| run.sizes.contains(&(i64::from(disks) + 1)));
    let calls = launcher.solver_calls(run);
    let solvers = launcher
        .routines
        .iter()
        .filter(|routine| calls.iter().any(|call| call.function == routine.name));
    let mut names = solvers
        .flat_map(|solver| &solver.parameters)
        .map(|parameter| parameter.name.as_str());
    let is_the_tools_number = run.launch.literal.is_some() || run.launch.call.is_some();
    solves_one_more && is_the_tools_number && names.any(|name| ["disk", "disc"].contains(&name))
}
