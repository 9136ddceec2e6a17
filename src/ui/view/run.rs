//! What a script did in one run.

use super::game::numbered;
use super::{Tone, inert, paint, report};
use crate::check::Report;
use crate::code::trace::Recording;
use crate::learn::game::ScriptRun;
use crate::system::words::{count, number};

/// A run, in the form that a game follows and the stepper shows.
pub fn script_run(report: &Report, recording: Recording) -> ScriptRun {
    let fault = match report.problem() {
        Some(problem) if !report.outcome.verdict.reaches_goal() => {
            Some(report::cause(report, problem))
        }
        _ => None,
    };
    let source = report.solver().map(|solver| solver.source.clone());
    ScriptRun {
        source,
        names: report.names.clone(),
        recording,
        fault,
        refused: report.outcome.refused,
    }
}

/// The moves and the prints in the order they were made, a line each. Past `most` lines, only the ends.
pub fn transcript(
    recording: &Recording,
    with_moves: bool,
    most: usize,
) -> impl Iterator<Item = String> {
    const AT_EACH_END: usize = 10;
    let steps = if with_moves && !recording.moves_are_printed {
        &recording.steps[..]
    } else {
        &[]
    };
    let total = steps.len() + recording.prints.len();
    let width = number(steps.len() as u64).len();
    let left_out = if total > most {
        AT_EACH_END..total - AT_EACH_END
    } else {
        0..0
    };
    let mut prints = recording.prints.iter().peekable();
    let mut made = 0;
    // Lines are made one at a time, since there may be millions.
    let lines = (0..total).filter_map(move |index| {
        let print = prints.next_if(|print| print.moves_before <= made || made == steps.len());
        if print.is_none() {
            made += 1;
        }
        if !left_out.contains(&index) {
            Some(match print {
                Some(print) => inert(&print.text) + "\n",
                None => numbered(made as u128, steps[made - 1], width),
            })
        } else if index == left_out.start {
            let gap = format!("  ... {} more", number(left_out.len() as u64));
            Some(paint(Tone::Faint, gap) + "\n")
        } else {
            None
        }
    });
    let dropped = "  (Prints past the first 1 MiB were dropped.)\n";
    lines.chain(recording.prints_dropped.then(|| dropped.to_owned()))
}

pub fn effort(recording: &Recording) -> String {
    match &recording.trace {
        Some(trace) if !recording.is_cut => format!(
            "\n  {} made, deepest nesting {}.\n",
            count(trace.calls_made, "call"),
            trace.deepest
        ),
        _ => String::new(),
    }
}
