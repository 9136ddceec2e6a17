//! What has to change in a C or C++ source before it can run here.

use crate::code::language::instrument::{self, edits};
use crate::code::solver::{Edit, TokenKind};
use crate::code::syntax::{Outline, Statement, items};

const PAUSES: [&str; 11] = [
    "sleep",
    "usleep",
    "nanosleep",
    "clock_nanosleep",
    "thrd_sleep",
    "sleep_for",
    "sleep_until",
    "Sleep",
    "_sleep",
    "delay",
    "Beep",
];
/// These clear or colour the screen, or wait for a key.
const CONSOLE_CALLS: [&str; 11] = [
    "system",
    "clrscr",
    "getch",
    "_getch",
    "getche",
    "gotoxy",
    "textcolor",
    "SetConsoleOutputCP",
    "SetConsoleCP",
    "SetConsoleTitle",
    "SetConsoleTextAttribute",
];

pub fn adapt(outline: &Outline, is_cpp: bool) -> Vec<Edit> {
    let mut all = Vec::new();
    for at in 0..outline.pieces.len() {
        all.extend(respell(outline, at, is_cpp));
    }
    for statement in outline.members(0) {
        all.extend(watch_globals(outline, statement));
    }
    for statement in &outline.statements {
        all.extend(unbuffer_file(outline, statement));
    }
    let skipped = [PAUSES, CONSOLE_CALLS].concat();
    all.extend(edits::rename_calls(outline, &skipped, "__hanoi_skip"));
    all.extend(edits::rename_calls(outline, &["freopen"], "__hanoi_reopen"));
    all.extend(drop_buffer_sizes(outline));
    all.extend(end_unreadable_comments(outline));
    all.extend(wrap_contest_input(outline, is_cpp));
    all
}

fn respell(outline: &Outline, at: usize, is_cpp: bool) -> Option<Edit> {
    match outline.words_from(at) {
        ["void", "main", "("] if is_cpp => Some(edits::replace(outline, at..at + 1, "int")),
        // Otherwise cout would keep what it is given until after the marks.
        ["sync_with_stdio", "(", "false" | "0" | "NULL"] => {
            Some(edits::replace(outline, at + 2..at + 3, "true"))
        }
        _ => None,
    }
}

fn wrap_contest_input(outline: &Outline, is_cpp: bool) -> Vec<Edit> {
    let mut wrapped = instrument::wrap_contest_input(outline, "__hanoi_input_path");
    if !is_cpp {
        // Outside its functions, C takes only constants.
        wrapped.retain(|edit| {
            outline
                .headings()
                .any(|function| outline.span(&function.pieces).contains(&edit.span.start))
        });
    }
    wrapped
}

/// Containers of numbers that are declared outside all functions may be the pegs, as in `stack<int> a, b, c;`.
fn watch_globals(outline: &Outline, statement: &Statement) -> Option<Edit> {
    let pieces = statement.pieces.clone();
    let close = pieces.clone().find(|&at| outline.word(at) == ">")?;
    let is_peg_list = close >= pieces.start + 3
        && matches!(
            outline.words_from(close - 3),
            ["stack" | "vector" | "deque", _, "int"]
        );
    let is_plain = !statement.has_blocks
        && !outline.has_any(pieces.clone(), &["(", "=", "{", "*", "typedef", "extern"]);
    if !is_peg_list || !is_plain {
        return None;
    }
    let watchers: String = (close + 1..pieces.end)
        .filter(|&at| at == close + 1 || outline.word_before(at) == ",")
        .map(|name| format!("HANOI_GLOBAL({})", outline.word(name)))
        .collect();
    Some(edits::after(outline, pieces.end - 1, &watchers))
}

/// A run that ends at a question closes no `ofstream`, so each must write at once.
fn unbuffer_file(outline: &Outline, statement: &Statement) -> Option<Edit> {
    let (["ofstream", name, "(" | ";" | "{", _, _] | ["std", _, "ofstream", name, "(" | ";" | "{"]) =
        outline.words_from(statement.pieces.start)
    else {
        return None;
    };
    if statement.has_blocks || outline.class_of(statement.block).is_some() {
        return None;
    }
    let declaration = format!("int __hanoi_unbuffers_{name} = {name}.setf(std::ios::unitbuf);");
    Some(edits::after(
        outline,
        statement.pieces.end - 1,
        &declaration,
    ))
}

/// Microsoft's `scanf_s` takes a size after each buffer, where `scanf` takes the next buffer.
fn drop_buffer_sizes(outline: &Outline) -> Vec<Edit> {
    let arguments = edits::calls_of(outline, &["scanf_s"])
        .into_iter()
        .flat_map(|at| items(&outline.pieces, at + 1));
    let is_size =
        |at: usize| outline.pieces[at].kind == TokenKind::Number || outline.word(at) == "sizeof";
    let sizes = arguments.filter(|argument| is_size(argument.start));
    sizes
        .map(|size| edits::replace(outline, size.start - 1..size.end, ""))
        .collect()
}

/// In Shift-JIS, GBK and Big5 a letter can end in the byte of `\`, which would join the next line to a comment.
fn end_unreadable_comments(outline: &Outline) -> Vec<Edit> {
    let text = outline.source.text();
    if !text.contains(char::REPLACEMENT_CHARACTER) {
        return Vec::new();
    }
    let line_ends = text.match_indices("\\\n").map(|(at, _)| at);
    let after_a_letter = line_ends.filter(|&at| text[..at].ends_with(|c: char| !c.is_ascii()));
    after_a_letter
        .map(|at| Edit {
            span: at..at + 1,
            text: String::new(),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::language::instrument::testing::edited;

    #[test]
    fn global_stacks_are_watched_and_sizes_of_buffers_dropped() {
        let adapted = |text| edited(text, |outline| adapt(outline, true));
        assert_eq!(
            adapted("stack<int> a, b;"),
            "stack<int> a, b;HANOI_GLOBAL(a)HANOI_GLOBAL(b)"
        );
        assert_eq!(adapted("stack<int> *a;"), "stack<int> *a;");
        assert_eq!(adapted("scanf_s(f, &a, 1, &n);"), "scanf_s(f, &a, &n);");
    }
}
