//! The stepper's screen, and its steps as text.
//!
//! From top to bottom: a title, the source, the board beside the stack, a sentence, and the keys.

use super::board::{MoveMark, Scene};
use super::paint::key_hint;
use super::walkthrough::Walkthrough;
use super::{Tone, Viewport, inert, paint, table};
use crate::code::solver::Source;
use crate::learn::game::{Action, Moment};
use crate::system::words::number;
use console::{Alignment, pad_str};
use textwrap::core::display_width;

const SENTENCE_ROWS: usize = 2;
/// The title, two rules, the sentence and the keys.
const OTHER_ROWS: usize = 4 + SENTENCE_ROWS;
/// A deep stack keeps so many rows, its title among them, however long the source is.
const STACK_ROWS_RESERVED: usize = 7;
/// The title, the outermost call, the sign for calls that are left out, and the innermost call.
const FEWEST_STACK_ROWS: usize = 4;
const STACK_COLUMNS: usize = 38;
/// Between the board and the stack.
const GAP: usize = 3;
const DEEPEST_INDENT: usize = 20;

/// One whole screen, with no line wider and no more lines than it holds.
pub fn screen(
    walkthrough: &Walkthrough,
    title: &str,
    at: usize,
    viewport: Viewport,
) -> Vec<String> {
    let moment = walkthrough.story.moments[at];
    let room = viewport.rows.saturating_sub(OTHER_ROWS);
    let most_reserved = room * 2 / 3;
    let board = board(walkthrough, moment, most_reserved, viewport);
    let reserved = board.lines.len().max(stack_rows_wanted(walkthrough));
    let most_source_rows = room - reserved.min(most_reserved);
    let source = match walkthrough.source {
        Some(source) => source_lines(walkthrough, source, moment, most_source_rows, viewport),
        None => Vec::new(),
    };
    let rows = room - source.len();
    let stack_column = board.columns + GAP;
    let stack_width = viewport.columns.saturating_sub(stack_column);
    let stack = stack(walkthrough, moment, rows, stack_width);
    let rule = paint(
        Tone::Faint,
        viewport.pick("─", "-").repeat(viewport.columns),
    );

    let mut lines = vec![title_line(walkthrough, title, at, viewport)];
    lines.extend(source);
    lines.push(rule.clone());
    lines.extend(table::side_by_side(
        &board.lines,
        &stack,
        stack_column,
        rows,
    ));
    lines.push(rule);
    let tone = match moment.action {
        Action::Fault => Tone::Bad,
        _ => Tone::Strong,
    };
    let sentence = viewport.paragraph(" ", &format!("{}.", walkthrough.sentence(moment)));
    for line in sentence.lines().take(SENTENCE_ROWS) {
        lines.push(paint(tone, line));
    }
    viewport.fill_screen(lines, keys(walkthrough, viewport))
}

fn title_line(walkthrough: &Walkthrough, title: &str, at: usize, viewport: Viewport) -> String {
    let last = walkthrough.story.moments.len() - 1;
    let position = format!("step {} of {}", number(at as u64), number(last as u64));
    // A space before, between and after the two.
    let width = viewport.columns.saturating_sub(position.len() + 3);
    let title = inert(title);
    let title = pad_str(&title, width, Alignment::Left, Some("..."));
    format!(
        " {} {}",
        paint(Tone::Strong, title),
        paint(Tone::Faint, position)
    )
}

struct BoardPane {
    lines: Vec<String>,
    columns: usize,
}

fn board(walkthrough: &Walkthrough, moment: Moment, rows: usize, screen: Viewport) -> BoardPane {
    let beside_the_stack = screen.columns.saturating_sub(STACK_COLUMNS);
    let viewport = Viewport {
        columns: beside_the_stack.max(screen.columns / 2),
        // A board leaves three rows free for the lines around it, which are already counted here.
        rows: rows + 3,
        ..screen
    };
    let scene = Scene {
        board: &walkthrough.story.board(moment),
        names: &walkthrough.names,
        mark: match (moment.action, walkthrough.refused) {
            (Action::Move(step), _) => MoveMark::Made(step.as_move()),
            (Action::Fault, Some(attempt)) => MoveMark::Refused(attempt),
            _ => MoveMark::None,
        },
    };
    // A peg's label, and a number for each disk.
    let compact_width = (8 + 3 * usize::from(scene.board.disk_count())).min(viewport.columns);
    BoardPane {
        lines: scene.steady_lines(viewport),
        columns: scene.picture_width(viewport).unwrap_or(compact_width),
    }
}

/// The lines around the present one, with signs that need no colour.
fn source_lines(
    walkthrough: &Walkthrough,
    source: &Source,
    moment: Moment,
    most_rows: usize,
    viewport: Viewport,
) -> Vec<String> {
    let lines: Vec<&str> = source.text().lines().collect();
    let blamed = match moment.action {
        Action::Fault => walkthrough.blamed,
        _ => None,
    };
    let stack = walkthrough.story.stack(moment);
    let focus = blamed.or(moment.line).unwrap_or(1) as usize - 1;
    let rows = most_rows.min(lines.len());
    let first = first_line_shown(focus, rows, lines.len());
    let line = |(number, text): (u64, &str)| {
        let (sign, tone) = if blamed == Some(number) {
            (viewport.pick("✗", "X"), Tone::Bad)
        } else if moment.line == Some(number) {
            (viewport.pick("▶", ">"), Tone::Caution)
        } else if stack.iter().any(|call| call.site == Some(number)) {
            (viewport.pick("·", "."), Tone::Plain)
        } else {
            (" ", Tone::Plain)
        };
        let gutter = format!(
            "{:>3} {}",
            source.locate(number).line,
            viewport.pick("│", "|")
        );
        let text = paint(tone, inert(&text.replace('\t', "    ")));
        let line = format!(
            " {}{} {text}",
            paint(tone, sign),
            paint(Tone::Faint, gutter)
        );
        line.trim_end().to_owned()
    };
    (1..).zip(lines).skip(first).take(rows).map(line).collect()
}

/// The view turns by half screens, so that it stands still for most steps. Lines count from 0.
fn first_line_shown(focus: usize, rows: usize, total: usize) -> usize {
    let half = (rows / 2).max(1);
    let turned_to = focus - focus % half;
    turned_to.saturating_sub(rows / 4).min(total - rows)
}

/// For the deepest stack of the whole story, so that the panes keep their sizes.
fn stack_rows_wanted(walkthrough: &Walkthrough) -> usize {
    let calls = walkthrough.story.calls.iter();
    let most_calls = calls.map(|call| call.depth + 1).max();
    most_calls.map_or(0, |calls| (calls + 1).min(STACK_ROWS_RESERVED))
}

fn stack(walkthrough: &Walkthrough, moment: Moment, rows: usize, columns: usize) -> Vec<String> {
    let calls = walkthrough.story.stack(moment);
    let title = if walkthrough.story.calls.is_empty() {
        "There are no calls to show."
    } else if calls.is_empty() {
        "No call is under way."
    } else {
        "The stack of calls:"
    };
    let label = |depth: usize| inert(&calls[depth].label).replace('\n', " ");
    let state = |depth: usize| match calls.get(depth + 1).map(|inner| inner.site) {
        Some(Some(line)) => format!("waits at {}", walkthrough.line(line)),
        Some(None) => "waits".to_owned(),
        None => "runs".to_owned(),
    };
    let shown = depths_shown(calls.len(), rows);
    let widest = |text: &dyn Fn(usize) -> String| {
        let widths = shown.iter().map(|&depth| display_width(&text(depth)));
        widths.max().unwrap_or(0)
    };
    let beside_the_states = columns.saturating_sub(widest(&state) + 2);
    let width = widest(&label).min(beside_the_states.max(columns / 2));
    let left_out = calls.len() - shown.len();

    let mut lines = vec![paint(Tone::Faint, title)];
    for &depth in &shown {
        let is_running = depth + 1 == calls.len();
        let tone = if is_running {
            Tone::Caution
        } else {
            Tone::Plain
        };
        let label = label(depth);
        let label = pad_str(&label, width, Alignment::Left, Some(".."));
        lines.push(paint(tone, format!("{label}  {}", state(depth))));
        if depth == 0 && left_out > 0 {
            let gap = format!("... {} more", number(left_out as u64));
            lines.push(paint(Tone::Faint, gap));
        }
    }
    lines
}

/// All calls if they fit under the title. Otherwise the outermost, and the innermost ones.
fn depths_shown(calls: usize, rows: usize) -> Vec<usize> {
    let rows = rows.max(FEWEST_STACK_ROWS);
    if calls < rows {
        return (0..calls).collect();
    }
    let innermost = rows - FEWEST_STACK_ROWS + 1;
    std::iter::once(0).chain(calls - innermost..calls).collect()
}

fn keys(walkthrough: &Walkthrough, viewport: Viewport) -> String {
    let step = (viewport.pick("→", "->"), "step");
    let back = (viewport.pick("←", "<-"), "back");
    let last = match walkthrough.problem() {
        Some(_) => ("f", "fault"),
        None => ("f", "end"),
    };
    let leave = ("q", "leave");
    let all = [
        step,
        back,
        ("n", "over a call"),
        ("o", "out of it"),
        ("m", "next move"),
        last,
        leave,
    ];
    let line = format!(" {}", all.map(key_hint).join("  "));
    if display_width(&line) <= viewport.columns {
        line
    } else {
        format!(" {}", [step, back, leave].map(key_hint).join("  "))
    }
}

/// A line for each step, set in by the depth of its call.
pub fn text<'a>(walkthrough: &'a Walkthrough) -> impl Iterator<Item = String> + 'a {
    let story = &walkthrough.story;
    let width = story.moments.len().to_string().len();
    (1..story.moments.len()).map(move |at| {
        let moment = story.moments[at];
        let depth = match moment.action {
            Action::Call(id) | Action::Return(id) => story.calls[id].depth,
            _ => moment.call.map_or(0, |id| story.calls[id].depth + 1),
        };
        let indent = "  ".repeat(depth.min(DEEPEST_INDENT));
        let mut text = format!("{at:>width$}  {indent}{}", walkthrough.sentence(moment));
        if let (Action::Move(_), Some(line)) = (moment.action, moment.line) {
            text += &format!(" ({})", walkthrough.line(line));
        }
        text + "\n"
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deep_stack_keeps_its_outermost_and_innermost_calls() {
        assert_eq!(depths_shown(4, 5), [0, 1, 2, 3]);
        assert_eq!(depths_shown(5, 5), [0, 3, 4]);
        assert_eq!(depths_shown(9, 0), [0, 8]);
    }

    #[test]
    fn the_source_turns_by_half_screens_and_stops_at_its_end() {
        let firsts = [0, 3, 4, 7, 8, 19].map(|focus| first_line_shown(focus, 8, 20));
        assert_eq!(firsts, [0, 0, 2, 2, 6, 12]);
    }
}
