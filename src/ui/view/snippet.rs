//! A line of someone's file, marked.

use super::{Viewport, inert};
use crate::puzzle::judge::Place;
use annotate_snippets::renderer::DecorStyle;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::ops::Range;

/// `around` is how many lines to show on each side.
pub fn underlined(
    text: &str,
    first_line: u64,
    place: Place,
    around: usize,
    viewport: Viewport,
) -> Option<String> {
    let index = usize::try_from(place.line.checked_sub(first_line)?).ok()?;
    let before = around.min(index);
    let lines: Vec<String> = text
        .lines()
        .skip(index - before)
        .take(before + 1 + around)
        .map(inert)
        .collect();
    let (text, offset) = (
        lines.join("\n"),
        lines
            .iter()
            .take(before)
            .map(|line| line.len() + 1)
            .sum::<usize>(),
    );
    let span = span(lines.get(before)?, place.column);
    let annotation = AnnotationKind::Primary.span(offset + span.start..offset + span.end);
    let snippet = Snippet::source(&text)
        .line_start(place.line as usize - before)
        .fold(false)
        .annotation(annotation);
    let renderer =
        Renderer::styled().decor_style(viewport.pick(DecorStyle::Unicode, DecorStyle::Ascii));
    let drawn = renderer
        .term_width(viewport.columns.max(40) - 2)
        .render(&[Group::with_level(Level::ERROR).element(snippet)]);
    let room = if viewport.is_screen {
        viewport.columns.max(40) - 2
    } else {
        usize::MAX
    };
    // The first line is an empty gutter.
    Some(
        drawn
            .lines()
            .skip(1)
            .take(lines.len() + 1)
            .map(|line| format!("  {}\n", console::truncate_str(line, room, "")))
            .collect(),
    )
}

/// The call or the word at a column, or else the whole line.
fn span(line: &str, column: u32) -> Range<usize> {
    let Some(index) = (column as usize).checked_sub(1) else {
        return line.len() - line.trim_start().len()
            ..line
                .trim_end()
                .len()
                .max(line.len() - line.trim_start().len());
    };
    let Some((start, first)) = line.char_indices().nth(index) else {
        return line.len()..line.len();
    };
    let word_end = line[start..]
        .find(|c: char| !c.is_alphanumeric() && c != '_')
        .map_or(line.len(), |length| start + length);
    let mut depth = 0;
    let closes_call = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    };
    let arguments = if line[word_end..].starts_with('(') {
        line[word_end..].find(closes_call).map_or(0, |at| at + 1)
    } else {
        0
    };
    start..(word_end + arguments).max(start + first.len_utf8())
}
