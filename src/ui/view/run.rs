//! What a script did in one run.

use super::game::numbered;
use super::{Tone, inert, paint};
use crate::code::trace::{Print, Recording};
use crate::system::words::{count, number};

/// The moves and the prints in the order they were made, a line each. Past `most` lines, only the ends.
pub fn transcript(
    recording: &Recording,
    with_moves: bool,
    most: usize,
) -> impl Iterator<Item = String> {
    const END: usize = 10;
    let steps = if with_moves && !recording.moves_are_printed {
        &recording.steps[..]
    } else {
        &[]
    };
    let (total, width) = (
        steps.len() + recording.prints.len(),
        number(steps.len() as u64).len(),
    );
    let left_out = if total > most { END..total - END } else { 0..0 };
    let (mut made, mut prints) = (0, recording.prints.iter().peekable());
    let lines = (0..total).filter_map(move |index| {
        let print = prints.next_if(|print| print.moves_before <= made || made == steps.len());
        made += usize::from(print.is_none());
        match print {
            _ if left_out.contains(&index) => (index == END).then(|| {
                paint(
                    Tone::Faint,
                    format!("  ... {} more", number(left_out.len() as u64)),
                ) + "\n"
            }),
            Some(Print { text, .. }) => Some(inert(text) + "\n"),
            None => Some(numbered(made as u128, steps[made - 1], width)),
        }
    });
    lines.chain(
        recording
            .prints_dropped
            .then(|| "  (Prints past the first 1 MiB were dropped.)\n".to_owned()),
    )
}

pub fn effort(recording: &Recording) -> String {
    match recording.trace.as_ref().filter(|_| !recording.is_cut) {
        Some(trace) => format!(
            "\n  {} made, deepest nesting {}.\n",
            count(trace.calls_made, "call"),
            trace.deepest
        ),
        None => String::new(),
    }
}
