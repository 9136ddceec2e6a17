//! The stepper: for `run --step` and `debug`.

use crate::check::Report;
use crate::learn::game::ScriptRun;
use crate::ui::term::{self, Console};
use crate::ui::view::telling::Telling;
use crate::ui::view::{self, stepper};
use anyhow::Result;

/// Enough for every run whose calls are kept.
const MOST_MOVES: usize = 1 << 17;

pub fn telling<'a>(report: &Report, run: &'a ScriptRun) -> Telling<'a> {
    Telling::of_report(report, Some(run), MOST_MOVES)
}

pub fn from_the_start(report: &Report, run: &ScriptRun, console: &Console) -> Result<()> {
    let title = format!(
        "{}: {}",
        report.file,
        view::game::describe_beside_its_start(&report.outcome.puzzle, &report.names)
    );
    show(&telling(report, run), &title, 0, console)
}

pub fn show(telling: &Telling, title: &str, first: usize, console: &Console) -> Result<()> {
    if telling.story.calls.is_empty()
        && telling.story.kept.steps.is_empty()
        && telling.refused.is_none()
    {
        return Ok(console.say(
            "No call or move of this run could be followed, so there is nothing to step through.\n",
        )?);
    } else if console.can_draw_in_place() {
        let _guard = console.signals.catch_all();
        if let Ok(screen) = term::FullScreen::enter(console.has_colour()) {
            return term::step_through(console, screen, telling, title, first);
        }
    }
    Ok(console.print_all(stepper::text(telling).chain(["\n".to_owned()]))?)
}
