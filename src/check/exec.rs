//! Checks a command by what it prints for each size. It is run as any program is, and reported as a list is.

use super::runs::Runs;
use super::{Extent, ListWork, Report, Settings, Work, cases};
use crate::code::language::ExternalCommand;
use crate::moves::list::{Assumed, Task};
use crate::system::process::Cancel;
use anyhow::Result;

pub fn check(
    command: &ExternalCommand,
    settings: &Settings,
    extent: Extent,
    cancel: &Cancel,
) -> Result<Report> {
    let first = cases::first_case(settings)?;
    let task = Task::for_size(&settings.puzzle, first.disks())?;
    // This refuses the demands that output alone cannot show.
    settings.reading(&task)?;
    let program = command.open(&settings.run_options(first, cancel))?;
    let runs = Runs::of(&program, settings, extent)?;
    let work = Work::Command(ListWork::default(), Vec::new());
    let mut report = runs.report(&command.name, work, settings.demands)?;
    if let Some(run) = runs.headline(&report) {
        let output = run.command_output.clone();
        let mut assumed = task.assumed();
        assumed.retain(|&part| part != Assumed::Disks);
        let list = ListWork {
            assumed,
            reading: run.reading.clone(),
            excerpt: output.excerpt,
            kept_moves: output.kept_moves,
        };
        report.work = Work::Command(list, output.stderr);
    }
    report.add_remarks_on(&program);
    Ok(report)
}
