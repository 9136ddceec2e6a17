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
    let respell = |at: usize| match [at, at + 1, at + 2].map(|at| outline.word(at)) {
        ["void", "main", "("] if is_cpp => Some(edits::replace(outline, at..at + 1, "int")),
        // Otherwise cout would keep what it is given until after the marks.
        ["sync_with_stdio", "(", "false" | "0" | "NULL"] => {
            Some(edits::replace(outline, at + 2..at + 3, "true"))
        }
        _ => None,
    };
    let mut all: Vec<Edit> = (0..outline.pieces.len()).filter_map(respell).collect();
    all.extend(
        outline
            .members(0)
            .filter_map(|statement| watch_globals(outline, statement)),
    );
    all.extend(
        outline
            .statements
            .iter()
            .filter_map(|statement| unbuffer_file(outline, statement)),
    );
    all.extend(edits::rename_calls(
        outline,
        &[&PAUSES[..], &CONSOLE_CALLS].concat(),
        "__hanoi_skip",
    ));
    all.extend(edits::rename_calls(outline, &["freopen"], "__hanoi_reopen"));
    all.extend(drop_buffer_sizes(outline));
    all.extend(end_unreadable_comments(outline));
    // Outside its functions, C takes only constants.
    let functions: Vec<_> = outline
        .headings()
        .map(|heading| outline.span(&heading.pieces))
        .collect();
    let can_call = |edit: &Edit| {
        is_cpp
            || functions
                .iter()
                .any(|function| function.contains(&edit.span.start))
    };
    all.extend(
        instrument::wrap_contest_input(outline, "__hanoi_input_path")
            .into_iter()
            .filter(can_call),
    );
    all
}

/// Containers of numbers that are declared outside all functions may be the pegs.
fn watch_globals(outline: &Outline, statement: &Statement) -> Option<Edit> {
    let pieces = statement.pieces.clone();
    let close = pieces
        .clone()
        .find(|&at| outline.word(at) == ">")
        .filter(|_| !statement.has_blocks)?;
    let is_peg_list = close >= pieces.start + 3
        && ["stack", "vector", "deque"].contains(&outline.word(close - 3))
        && outline.word(close - 1) == "int";
    let is_plain = pieces
        .clone()
        .all(|at| !["(", "=", "{", "*", "typedef", "extern"].contains(&outline.word(at)));
    let names =
        (close + 1..pieces.end).filter(|&at| at == close + 1 || outline.word(at - 1) == ",");
    let text: String = names
        .map(|at| format!("HANOI_GLOBAL({})", outline.word(at)))
        .collect();
    (is_peg_list && is_plain).then(|| edits::after(outline, pieces.end - 1, &text))
}

/// A run that ends at a question closes no `ofstream`, so each must write at once.
fn unbuffer_file(outline: &Outline, statement: &Statement) -> Option<Edit> {
    let start = statement.pieces.start;
    let at = if outline.word(start) == "std" {
        start + 2
    } else {
        start
    };
    let is_variable =
        outline.word(at) == "ofstream" && ["(", ";", "{"].contains(&outline.word(at + 2));
    if !is_variable || statement.has_blocks || outline.class_of(statement.block).is_some() {
        return None;
    }
    let name = outline.word(at + 1);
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
    let sizes = arguments.filter(|argument| argument.clone().take(1).any(is_size));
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
