//! Gathers from the trials the facts that the rule in `excuse` needs.

use super::excuse::{AsWritten, TrialEvidence};
use super::fault::{RunFault, fault_of_trial};
use crate::code::program::command_line::reads_its_command_line;
use crate::code::program::execution::Ending;
use crate::code::program::launcher::Launcher;
use crate::code::program::trial::{Sizing, TrialRun};
use crate::code::solver::Source;
use crate::puzzle::Sizes;

/// More than one, since a fault may come and go with the size's being even or odd.
const LARGER_SIZES_TRIED: usize = 3;

/// Whether the trials already show a fault that is surely the student's.
pub fn is_proven_wrong(launcher: &Launcher, sizing: &Sizing) -> bool {
    let failed = sizing
        .test
        .runs()
        .find_map(|run| Some((run.disks?, fault_of_trial(launcher, run)?)));
    let Some((disks, fault)) = failed else {
        return false;
    };
    TrialEvidence::of(launcher, sizing, disks)
        .excuse(fault)
        .is_none()
}

impl<'a> TrialEvidence<'a> {
    /// For a run that fails with this many disks.
    pub fn of(launcher: &Launcher, sizing: &'a Sizing, disks: u8) -> Self {
        let run = sizing.trial();
        let largest_asked = Sizes::DEFAULT.largest.max(run.disks.unwrap_or(0));
        Self {
            launch: sizing.launch(),
            certainty: sizing.certainty,
            has_related_values: has_related_values(launcher, sizing, disks),
            as_written: as_written(launcher, sizing),
            has_run_a_solver: sizing.test.has_run_a_solver(),
            is_busy_before_solving: is_busy_before_solving(launcher, run),
            may_catch_overflow: may_catch_overflow(&launcher.source, run),
            has_made_moves: run.moves() > 0,
            solves_a_large_tower: run
                .sizes
                .iter()
                .any(|&size| size > i64::from(largest_asked)),
            reads_its_command_line: reads_its_command_line(&launcher.source, &launcher.routines),
            is_command: launcher.is_command(),
            has_lost_letters: has_lost_letters(run),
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
    let has_not_begun = run.moves() == 0 && run.sizes.is_empty();
    is_busy && has_not_begun && may_have_a_solver
}

fn has_lost_letters(run: &TrialRun) -> bool {
    let reading = run
        .output
        .main
        .as_ref()
        .and_then(|main| main.reading.as_ref());
    reading.is_some_and(|reading| {
        reading
            .first_move_as_written
            .contains(char::REPLACEMENT_CHARACTER)
    })
}

fn may_catch_overflow(source: &Source, run: &TrialRun) -> bool {
    let mentions = |names: &[&str]| names.iter().any(|name| source.count_word(name) > 0);
    let tries_no_disks = run.sizes.iter().any(|&size| size <= 0) && mentions(&["except", "catch"]);
    tries_no_disks || mentions(&["RecursionError", "StackOverflowError", "RangeError"])
}

fn has_related_values(launcher: &Launcher, sizing: &Sizing, disks: u8) -> bool {
    let Some(literal) = &sizing.launch().literal else {
        return false;
    };
    let seems_so = literal.leaves_a_related_number(&launcher.source)
        || sizing.trial().execution.has_a_list_of(literal.size());
    seems_so && !is_right_at_a_larger_size(launcher, sizing, disks)
}

/// That shows that the changed number reaches all parts of the program, and that its arrays are long enough.
fn is_right_at_a_larger_size(launcher: &Launcher, sizing: &Sizing, disks: u8) -> bool {
    if launcher.has_hit_a_limit() {
        return false;
    }
    let launch = sizing.launch();
    let is_right = |size| {
        let run = launcher.trial(launch, Some(size), Some(sizing.trial()));
        run.is_ok_and(|run| run.is_right())
    };
    (disks.saturating_add(1)..=Sizes::DEFAULT.largest)
        .filter(|&size| launch.written_size() != Some(size.into()))
        .take(LARGER_SIZES_TRIED)
        .any(is_right)
}

fn as_written(launcher: &Launcher, sizing: &Sizing) -> AsWritten {
    let run = &sizing.as_written;
    let written = sizing.launch().written_size();
    let mut solved = run.output.main.iter().flat_map(|main| &main.right_sizes);
    let solves_its_size =
        written.is_none_or(|written| solved.any(|&size| i64::from(size) == written));
    let is_small = written.is_some_and(|size| size <= i64::from(Sizes::DEFAULT.largest));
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
    let takes_a_disk = launcher
        .solvers(run)
        .iter()
        .flat_map(|solver| &solver.parameters)
        .any(|parameter| parameter.name == "disk" || parameter.name == "disc");
    let is_the_tools_number = run.launch.literal.is_some() || run.launch.call.is_some();
    solves_one_more && is_the_tools_number && takes_a_disk
}
