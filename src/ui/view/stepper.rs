//! The stepper's screen, and its steps as text.

use super::board::{MoveMark, Scene};
use super::walkthrough::Walkthrough;
use super::{Tone, Viewport, inert, paint};
use crate::learn::game::{Deed, Moment};
use crate::system::words::number;
use textwrap::core::display_width;

/// The title, two rules, two lines for the sentence, and the keys.
const OTHER_ROWS: usize = 6;
const FEWEST_STACK_ROWS: usize = 6;
const STACK_COLUMNS: usize = 38;
const DEEPEST_INDENT: usize = 20;

/// One whole screen, with no line wider and no more lines than it holds.
pub fn screen(
    walkthrough: &Walkthrough,
    title: &str,
    at: usize,
    viewport: Viewport,
) -> Vec<String> {
    let (moment, room) = (
        walkthrough.story.moments[at],
        viewport.rows.saturating_sub(OTHER_ROWS),
    );
    let source_lines = walkthrough
        .source
        .map_or(0, |source| source.text().lines().count());
    let board = board(
        walkthrough,
        moment,
        Viewport {
            columns: viewport
                .columns
                .saturating_sub(STACK_COLUMNS)
                .max(viewport.columns / 2),
            rows: room * 2 / 3 + 3,
            ..viewport
        },
    );
    let deepest = walkthrough
        .story
        .calls
        .iter()
        .map(|call| call.depth + 2)
        .max()
        .unwrap_or(0);
    let wanted = board
        .lines
        .len()
        .max(deepest.min(FEWEST_STACK_ROWS + 1))
        .min(room * 2 / 3);
    let source_rows = source_lines.min(room - wanted);
    let stack = stack(
        walkthrough,
        moment,
        room - source_rows,
        viewport.columns.saturating_sub(board.columns + 3),
    );
    let rule = paint(
        Tone::Faint,
        viewport.pick("─", "-").repeat(viewport.columns),
    );
    let position = format!(
        "step {} of {}",
        number(at as u64),
        number(walkthrough.story.moments.len() as u64 - 1)
    );
    let title = console::pad_str(
        &inert(title),
        viewport.columns.saturating_sub(position.len() + 3),
        console::Alignment::Left,
        Some("..."),
    )
    .into_owned();

    let mut lines = vec![format!(
        " {} {}",
        paint(Tone::Strong, title),
        paint(Tone::Faint, position)
    )];
    lines.extend(source(walkthrough, moment, source_rows, viewport));
    lines.push(rule.clone());
    lines.extend((0..room - source_rows).map(|row| {
        let [left, right] =
            [&board.lines, &stack].map(|lines| lines.get(row).map_or("", String::as_str));
        format!(
            "{left}{}{right}",
            " ".repeat((board.columns + 3).saturating_sub(display_width(left)))
        )
    }));
    lines.push(rule);
    let tone = if moment.deed == Deed::Fault {
        Tone::Bad
    } else {
        Tone::Strong
    };
    lines.extend(
        viewport
            .paragraph(" ", &format!("{}.", walkthrough.sentence(moment)))
            .lines()
            .take(2)
            .map(|line| paint(tone, line)),
    );
    lines.resize(viewport.rows.saturating_sub(1), String::new());
    lines.push(keys(walkthrough, viewport));
    lines
        .iter()
        .map(|line| console::truncate_str(line.trim_end(), viewport.columns, "").into_owned())
        .collect()
}

struct BoardPane {
    lines: Vec<String>,
    columns: usize,
}

fn board(walkthrough: &Walkthrough, moment: Moment, viewport: Viewport) -> BoardPane {
    let mark = match moment.deed {
        Deed::Move(step) => MoveMark::Made(step.as_move()),
        Deed::Fault => walkthrough
            .refused
            .map_or(MoveMark::None, MoveMark::Refused),
        _ => MoveMark::None,
    };
    let scene = Scene {
        board: &walkthrough.story.board(moment),
        names: &walkthrough.names,
        mark,
    };
    let as_lines = viewport
        .columns
        .min(8 + 3 * usize::from(scene.board.disk_count()));
    BoardPane {
        lines: scene.steady_lines(viewport),
        columns: scene.picture_width(viewport).unwrap_or(as_lines),
    }
}

/// The lines around the present one, with signs that need no colour.
fn source(
    walkthrough: &Walkthrough,
    moment: Moment,
    rows: usize,
    viewport: Viewport,
) -> Vec<String> {
    let Some(source) = walkthrough.source else {
        return Vec::new();
    };
    let lines: Vec<&str> = source.text().lines().collect();
    let blamed = walkthrough.blamed.filter(|_| moment.deed == Deed::Fault);
    let waiting: Vec<u64> = walkthrough
        .story
        .stack(moment)
        .iter()
        .filter_map(|call| call.site)
        .collect();
    // The view turns by half screens, so that it stands still for most steps.
    let (focus, stride) = (
        blamed.or(moment.line).unwrap_or(1) as usize - 1,
        (rows / 2).max(1),
    );
    let first = (focus / stride * stride)
        .saturating_sub(rows / 4)
        .min(lines.len() - rows);
    let line = |(number, text): (u64, &&str)| {
        let (sign, tone) = match () {
            () if blamed == Some(number) => (viewport.pick("✗", "X"), Tone::Bad),
            () if moment.line == Some(number) => (viewport.pick("▶", ">"), Tone::Caution),
            () if waiting.contains(&number) => (viewport.pick("·", "."), Tone::Plain),
            () => (" ", Tone::Plain),
        };
        let gutter = paint(
            Tone::Faint,
            format!(
                "{:>3} {}",
                source.locate(number).line,
                viewport.pick("│", "|")
            ),
        );
        format!(
            " {}{gutter} {}",
            paint(tone, sign),
            paint(tone, inert(&text.replace('\t', "    ")))
        )
    };
    (1..).zip(&lines).skip(first).take(rows).map(line).collect()
}

fn stack(walkthrough: &Walkthrough, moment: Moment, rows: usize, columns: usize) -> Vec<String> {
    let calls = walkthrough.story.stack(moment);
    let shown: Vec<usize> = match calls.len() < rows.max(4) {
        true => (0..calls.len()).collect(),
        false => std::iter::once(0)
            .chain(calls.len() + 3 - rows.max(4)..calls.len())
            .collect(),
    };
    let state = |depth: usize| match calls.get(depth + 1) {
        Some(inner) => inner.site.map_or("waits".to_owned(), |line| {
            format!("waits at {}", walkthrough.line(line))
        }),
        None => "runs".to_owned(),
    };
    let label = |depth: usize| inert(&calls[depth].label).replace('\n', " ");
    let widest = |text: &dyn Fn(usize) -> String| {
        shown
            .iter()
            .map(|&depth| display_width(&text(depth)))
            .max()
            .unwrap_or(0)
    };
    let width = widest(&label).min(columns.saturating_sub(widest(&state) + 2).max(columns / 2));
    let line = |&depth: &usize| {
        let label = console::pad_str(&label(depth), width, console::Alignment::Left, Some(".."))
            .into_owned();
        paint(
            if depth + 1 == calls.len() {
                Tone::Caution
            } else {
                Tone::Plain
            },
            format!("{label}  {}", state(depth)),
        )
    };
    let mut lines: Vec<String> = shown.iter().map(line).collect();
    if shown.len() < calls.len() {
        lines.insert(
            1,
            paint(
                Tone::Faint,
                format!("... {} more", number((calls.len() - shown.len()) as u64)),
            ),
        );
    }
    let title = match () {
        () if walkthrough.story.calls.is_empty() => "There are no calls to show.",
        () if calls.is_empty() => "No call is under way.",
        () => "The stack of calls:",
    };
    std::iter::once(paint(Tone::Faint, title))
        .chain(lines)
        .collect()
}

fn keys(walkthrough: &Walkthrough, viewport: Viewport) -> String {
    let last = if walkthrough.problem().is_some() {
        "fault"
    } else {
        "end"
    };
    let keys = [
        (viewport.pick("→", "->"), "step"),
        (viewport.pick("←", "<-"), "back"),
        ("n", "over a call"),
        ("o", "out of it"),
        ("m", "next move"),
        ("f", last),
        ("q", "leave"),
    ];
    let key = |(key, does): (&str, &str)| {
        format!("{} {}", paint(Tone::Command, key), paint(Tone::Faint, does))
    };
    let line = format!(" {}", keys.map(key).join("  "));
    if display_width(&line) <= viewport.columns {
        line
    } else {
        format!(" {}", [keys[0], keys[1], keys[6]].map(key).join("  "))
    }
}

/// A line for each step, set in by the depth of its call.
pub fn text<'a>(walkthrough: &'a Walkthrough) -> impl Iterator<Item = String> + 'a {
    let (story, width) = (
        &walkthrough.story,
        walkthrough.story.moments.len().to_string().len(),
    );
    story
        .moments
        .iter()
        .enumerate()
        .skip(1)
        .map(move |(at, &moment)| {
            let depth = match moment.deed {
                Deed::Call(id) | Deed::Return(id) => story.calls[id].depth,
                _ => moment.call.map_or(0, |id| story.calls[id].depth + 1),
            };
            let line = moment
                .line
                .filter(|_| matches!(moment.deed, Deed::Move(_)))
                .map(|line| format!(" ({})", walkthrough.line(line)));
            format!(
                "{at:>width$}  {}{}{}\n",
                "  ".repeat(depth.min(DEEPEST_INDENT)),
                walkthrough.sentence(moment),
                line.unwrap_or_default()
            )
        })
}
