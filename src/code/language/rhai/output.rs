//! The moves of a script that never called `move_disk`: those it returned, or else those it printed.

use super::host::RunState;
use super::limits::Limit;
use super::tracer::PrintedMove;
use super::values::{MoveRequest, summary};
use crate::moves::list::{self, ReadMove};
use crate::moves::read::ResolvedMove;
use crate::puzzle::Move;
use crate::puzzle::judge::{Fault, Place, Problem, ProblemKind};
use rhai::{Array, Dynamic};

/// Judges the moves, and says whether there were any.
pub fn judge(state: &mut RunState, result: &Dynamic) -> bool {
    if let Some(items) = result.read_lock::<Array>() {
        if let Some(tracer) = &mut state.tracer {
            tracer.adopt_returns();
        }
        if !items.is_empty() {
            play_array(state, &items);
            return true;
        }
    }
    if state.recording.prints.is_empty() && result.is_string() {
        return play_text(state, &result.to_string(), |_| None).is_some();
    }
    judge_prints(state)
}

fn play_array(state: &mut RunState, items: &Array) {
    if items.iter().all(Dynamic::is_string) {
        let lines: Vec<String> = items.iter().map(Dynamic::to_string).collect();
        if play_text(state, &lines.join("\n"), |_| None).is_some() {
            return;
        }
    }
    for (index, item) in items.iter().enumerate() {
        let Some(request) = MoveRequest::from_item(item) else {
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
}

fn judge_prints(state: &mut RunState) -> bool {
    let prints = &state.recording.prints;
    let texts: Vec<&str> = prints.iter().map(|print| print.text.as_str()).collect();
    let text = texts.join("\n");
    // The index and the place of the print behind each line, since one print may hold several.
    let mut origins = Vec::new();
    for (index, print) in prints.iter().enumerate() {
        origins.extend(print.text.split('\n').map(|_| (index, print.place)));
    }
    let origin = |line: u64| {
        let own = origins.get((line as usize).saturating_sub(1));
        own.or(origins.first()).copied().unwrap_or_default()
    };
    let played = play_text(state, &text, |line| origin(line).1);
    state.recording.moves_are_printed = played.is_some();
    if let Some(played) = &played {
        for (index, print) in state.recording.prints.iter_mut().enumerate() {
            print.moves_shown = played.partition_point(|&(line, _)| origin(line).0 <= index);
        }
    }
    if let (Some(played), Some(tracer)) = (played, &mut state.tracer) {
        let printed = |(line, attempt)| {
            let (print_index, place) = origin(line);
            PrintedMove {
                print_index,
                attempt,
                place,
            }
        };
        tracer.adopt_prints(&Vec::from_iter(played.into_iter().map(printed)));
    }
    if state.recording.prints_dropped && state.fault.is_none() {
        state.fault = Some(Fault::Failed(Limit::Printing.problem()));
    }
    state.recording.moves_are_printed || state.fault.is_some()
}

/// Judges the moves in a text, and gives each after its line. None if the text is no list of moves.
fn play_text(
    state: &mut RunState,
    text: &str,
    place_of_line: impl Fn(u64) -> Option<Place>,
) -> Option<Vec<(u64, Option<Move>)>> {
    let mut played = Vec::new();
    for ReadMove { line, what } in list::read_text(text, &state.puzzle)? {
        let place = place_of_line(line);
        match what {
            Ok(ResolvedMove { disk, from, to }) => {
                let request = MoveRequest { disk, from, to };
                played.push((line, request.as_move()));
                state.play(request, place);
            }
            Err(problem) => {
                _ = state
                    .fault
                    .get_or_insert(Fault::Unreadable(problem.at(place)))
            }
        }
    }
    Some(played)
}

#[cfg(test)]
mod tests {
    use crate::code::language::rhai::testing::run;
    use crate::puzzle::judge::{ProblemKind, Verdict};

    #[test]
    fn moves_may_be_returned_or_printed() {
        for text in ["[[1, 3]]", "[`A -> C`]", "`A -> C`", "print(`A -> C`); []"] {
            assert_eq!(run(text, 1).outcome.verdict, Verdict::Optimal, "{text}");
        }
    }

    #[test]
    fn output_does_not_count_once_a_disk_was_moved() {
        assert_eq!(
            run("move(1, 3); print(`A -> B`); [[2, 1]]", 1)
                .outcome
                .verdict,
            Verdict::Optimal
        );
    }

    #[test]
    fn a_bare_pair_is_no_list_of_moves() {
        assert_eq!(run("[1, 3]", 1).outcome.kind(), Some(ProblemKind::Runtime));
    }
}
