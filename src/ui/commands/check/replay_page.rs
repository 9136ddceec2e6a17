//! `check --html`.

use crate::check::{Report, solver};
use crate::code::solver::Solver;
use crate::ui::commands::shared::export;
use crate::ui::commands::shared::playback::Playback;
use crate::ui::term::Console;
use crate::ui::view::page;
use crate::ui::view::run::script_run;
use anyhow::Result;
use std::path::Path;

/// For this, `solver` is run once more.
pub fn write(
    report: &Report,
    solver: Option<&dyn Solver>,
    path: &Path,
    console: &Console,
) -> Result<()> {
    let recording = solver.map(|solver| solver::record(solver, report, page::MOST_MOVES));
    let run = recording.map(|recording| script_run(report, recording));
    let page = page::of_report(report, run.as_ref(), Playback::default().delay());
    export::write(path, &page, export::HTML, console)
}
