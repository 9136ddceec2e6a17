//! The moves of a script that never called `move_disk`: those it returned, or else those it printed.

use super::host::State;
use super::limits;
use super::values::{Request, summary};
use crate::moves::list::{self, ReadMove};
use crate::moves::read::Attempt;
use crate::puzzle::judge::{Fault, Problem, ProblemKind};
use rhai::{Array, Dynamic};

/// Judges the moves, and says whether there were any.
pub fn deliver(state: &mut State, result: &Dynamic) -> bool {
    if result.is_array()
        && let Some(tracer) = &mut state.tracer
    {
        tracer.adopt_returns();
    }
    match result
        .read_lock::<Array>()
        .filter(|items| !items.is_empty())
    {
        Some(items) if items.iter().all(Dynamic::is_string) => {
            let lines: Vec<String> = items.iter().map(Dynamic::to_string).collect();
            read_lines(state, &lines, false) || play_list(state, &items)
        }
        Some(items) => play_list(state, &items),
        None if state.recording.prints.is_empty() && result.is_string() => {
            read_lines(state, &[result.to_string()], false)
        }
        None => {
            let lines: Vec<String> = state
                .recording
                .prints
                .iter()
                .map(|print| print.text.clone())
                .collect();
            state.recording.moves_are_printed = read_lines(state, &lines, true);
            if state.recording.prints_dropped && state.fault.is_none() {
                state.fault = Some(Fault::Failed(limits::too_much_printing()));
            }
            state.recording.moves_are_printed || state.fault.is_some()
        }
    }
}

fn play_list(state: &mut State, items: &Array) -> bool {
    for (index, item) in items.iter().enumerate() {
        let Some(request) = Request::from_item(item) else {
            let message = format!(
                "item {} of the returned array is {}, not a [from, to] pair: a list of one move is written [[from, to]], and lists are joined with +",
                index + 1,
                summary(item)
            );
            state.fault = Some(Fault::Failed(Problem::new(ProblemKind::Runtime, message)));
            break;
        };
        if !state.play(request, None) {
            break;
        }
    }
    true
}

fn read_lines(state: &mut State, texts: &[String], are_prints: bool) -> bool {
    let text = texts.join("\n");
    let text_of_line: Vec<usize> = texts
        .iter()
        .enumerate()
        .flat_map(|(index, text)| text.split('\n').map(move |_| index))
        .collect();
    let Some(moves) = list::read_text(&text, &state.puzzle) else {
        return false;
    };
    let mut attempts = Vec::new();
    for ReadMove { line, what } in moves {
        let index = text_of_line
            .get((line as usize).saturating_sub(1))
            .copied()
            .unwrap_or_default();
        let place = state
            .recording
            .prints
            .get(index)
            .and_then(|print| print.place)
            .filter(|_| are_prints);
        match what {
            Ok(Attempt { disk, from, to }) => {
                let attempt = Request { disk, from, to };
                attempts.push((index, attempt.as_move(), place));
                state.play(attempt, place);
            }
            Err(problem) => {
                _ = state
                    .fault
                    .get_or_insert(Fault::Unreadable(problem.at(place)))
            }
        }
    }
    if are_prints && let Some(tracer) = &mut state.tracer {
        tracer.adopt_prints(&attempts);
    }
    true
}
