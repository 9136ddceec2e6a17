//! The stepper: for `run --step` and `debug`.

use crate::check::Report;
use crate::learn::game::ScriptRun;
use crate::ui::term::{self, Console};
use crate::ui::view::walkthrough::Walkthrough;
use crate::ui::view::{self, stepper};
use anyhow::Result;

/// Enough for every run whose calls are kept.
const MOST_MOVES: usize = 1 << 17;

pub fn from_the_start(report: &Report, run: &ScriptRun, console: &Console) -> Result<()> {
    let title = format!(
        "{}: {}",
        report.file,
        view::game::describe_beside_its_start(&report.outcome.puzzle, &report.names)
    );
    show(report, run, &title, 0, console)
}

/// Opens the stepper at the moment `first`. Where it cannot draw, it prints every step.
pub fn show(
    report: &Report,
    run: &ScriptRun,
    title: &str,
    first: usize,
    console: &Console,
) -> Result<()> {
    let walkthrough = &Walkthrough::of_report(report, Some(run), MOST_MOVES);
    let has_no_moves = walkthrough.story.kept.steps.is_empty() && walkthrough.refused.is_none();
    if has_no_moves && walkthrough.story.calls.is_empty() {
        return Ok(console.say(
            "No call or move of this run could be followed, so there is nothing to step through.\n",
        )?);
    }
    if console.can_draw_in_place() {
        let _guard = console.signals.catch_all();
        if let Ok(screen) = term::FullScreen::enter(console.has_colour()) {
            return term::step_through(console, screen, walkthrough, title, first);
        }
    }
    Ok(console.print_all(stepper::text(walkthrough).chain(["\n".to_owned()]))?)
}
