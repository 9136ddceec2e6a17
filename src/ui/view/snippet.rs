//! A line of someone's file, underlined.

use super::{Viewport, inert};
use crate::puzzle::judge::Place;
use annotate_snippets::renderer::DecorStyle;
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use std::ops::Range;

const INDENT: &str = "  ";
/// A narrower screen is taken to be this wide.
const FEWEST_COLUMNS: usize = 40;

/// `text` begins at `first_line` of its file. `around` is how many lines to show on each side.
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
    let span = span(lines.get(before)?, place.column);
    let offset: usize = lines[..before].iter().map(|line| line.len() + 1).sum();
    let excerpt = lines.join("\n");
    let snippet = Snippet::source(&excerpt)
        .line_start(place.line as usize - before)
        .fold(false)
        .annotation(AnnotationKind::Primary.span(offset + span.start..offset + span.end));
    let width = viewport.columns.max(FEWEST_COLUMNS) - INDENT.len();
    let drawn = Renderer::styled()
        .decor_style(viewport.pick(DecorStyle::Unicode, DecorStyle::Ascii))
        .term_width(width)
        .render(&[Group::with_level(Level::ERROR).element(snippet)]);
    let room = if viewport.is_screen {
        width
    } else {
        usize::MAX
    };
    // An empty gutter comes first, and then the lines with their underline.
    let wanted = drawn.lines().skip(1).take(lines.len() + 1);
    let fit = |line| format!("{INDENT}{}\n", console::truncate_str(line, room, ""));
    Some(wanted.map(fit).collect())
}

/// The call or the word at a column. Column 0 stands for the whole line.
fn span(line: &str, column: u32) -> Range<usize> {
    if column == 0 {
        let start = line.len() - line.trim_start().len();
        return start..start + line.trim().len();
    }
    let Some((start, first)) = line.char_indices().nth(column as usize - 1) else {
        return line.len()..line.len();
    };
    let after_word = line[start..].trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    let end = line.len() - after_word.len() + arguments_length(after_word);
    start..end.max(start + first.len_utf8())
}

/// Of the round brackets that a text begins with, if they close.
fn arguments_length(text: &str) -> usize {
    if !text.starts_with('(') {
        return 0;
    }
    let mut depth = 0;
    for (at, character) in text.char_indices() {
        match character {
            '(' => depth += 1,
            ')' if depth == 1 => return at + 1,
            ')' => depth -= 1,
            _ => {}
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::span;

    #[test]
    fn a_column_selects_a_call_a_word_or_a_sign() {
        let line = "  é(f(n), to) + g(1 ";
        let at = |column| &line[span(line, column)];
        assert_eq!(
            [0, 3, 11, 15, 17, 99].map(at),
            [line.trim(), "é(f(n), to)", "to", "+", "g", ""]
        );
    }
}
