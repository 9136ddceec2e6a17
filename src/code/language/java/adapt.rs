//! What has to change in a Java source before it can run here.

use crate::code::language::instrument::{self, edits};
use crate::code::solver::Edit;
use crate::code::syntax::{Outline, closing};

/// The helper has a class by each of these names, in the package `hanoi$`.
const STAND_INS: [&str; 4] = ["Console", "IO", "JOptionPane", "StdOut"];
/// What an online judge imports for a class without `main`, as Java itself does for a file without a class.
pub const IMPLIED_IMPORTS: &str = "import java.util.*; import java.util.function.*; import java.util.stream.*; \
                               import java.io.*; import java.math.*; ";
/// These hold back what is written to them.
const WRITERS: [&str; 6] = [
    "PrintWriter",
    "BufferedWriter",
    "FileWriter",
    "OutputStreamWriter",
    "PrintStream",
    "BufferedOutputStream",
];
const CLOCK: &str = "hanoi$.VirtualClock.CLOCK";

pub fn adapt(outline: &Outline) -> Vec<Edit> {
    let mut all: Vec<Edit> = (0..outline.pieces.len())
        .flat_map(|at| respell(outline, at))
        .collect();
    all.extend(implied_imports(outline));
    all.extend(stand_ins(outline));
    all.extend(shorten_pauses(outline));
    all.extend(instrument::wrap_contest_input(
        outline,
        "hanoi$.Mark.inputPath",
    ));
    all
}

/// The edits for the code that starts at this piece.
fn respell(outline: &Outline, at: usize) -> Vec<Edit> {
    let replace = |length: usize, text: &str| {
        let start = edits::qualified_name(outline, at).start;
        vec![edits::replace(outline, start..at + length, text)]
    };
    match outline.words_from(at) {
        ["System", ".", "exit", "(", _] => replace(3, "hanoi$.Mark.exit"),
        ["System", ".", "console", "(", _] => replace(3, "new hanoi$.Console"),
        ["System", ".", "currentTimeMillis", "(", _] => replace(3, &format!("{CLOCK}.millis")),
        ["System", ".", "nanoTime", "(", _] => replace(3, &format!("{CLOCK}.nanos")),
        [
            "Instant" | "LocalTime" | "LocalDateTime",
            ".",
            "now",
            "(",
            ")",
        ] => vec![edits::after(outline, at + 3, CLOCK)],
        ["new", "Date", "(", ")", "."] => {
            vec![edits::after(outline, at + 2, &format!("{CLOCK}.millis()"))]
        }
        ["setIn", "(", "new", "FileInputStream", _] => match closing(&outline.pieces, at + 1) {
            Some(close) => vec![edits::replace(
                outline,
                at + 2..close,
                "hanoi$.Mark.keyboard()",
            )],
            None => Vec::new(),
        },
        ["new", ..] => watch_writer(outline, at).unwrap_or_default(),
        _ => Vec::new(),
    }
}

/// Shows the helper a new writer, to be flushed at the end of the run.
fn watch_writer(outline: &Outline, new: usize) -> Option<Vec<Edit>> {
    let open = (new..outline.pieces.len()).find(|&at| outline.pieces[at].opens())?;
    let close = closing(&outline.pieces, open)?;
    let [class, bracket] = outline.words_from(open - 1);
    let is_subclassed = outline.word(close + 1) == "{";
    let is_writer = WRITERS.contains(&class) && bracket == "(";
    (is_writer && !is_subclassed).then(|| {
        vec![
            edits::before(outline, new, "hanoi$.Mark.opened("),
            edits::after(outline, close, ")"),
        ]
    })
}

fn implied_imports(outline: &Outline) -> Option<Edit> {
    let is_whole_program = instrument::routines(outline)
        .iter()
        .any(|routine| routine.name == "main" && routine.owner.is_some());
    let first = outline
        .members(0)
        .find(|statement| outline.word(statement.pieces.start) != "package")?;
    (!is_whole_program).then(|| edits::before(outline, first.pieces.start, IMPLIED_IMPORTS))
}

fn stand_ins(outline: &Outline) -> Vec<Edit> {
    let is_own =
        |name: &str| (0..outline.blocks.len()).any(|block| outline.class_of(block) == Some(name));
    let names_a_class = |at: usize| {
        let is_imported = outline.word_before(edits::qualified_name(outline, at).start) == "import";
        let next = outline.word(at + 1);
        let is_used = next == "." || next.starts_with(char::is_alphabetic);
        is_imported || is_used
    };
    let named = (0..outline.pieces.len())
        .filter(|&at| STAND_INS.contains(&outline.word(at)) && names_a_class(at));
    let stand_in = |at| {
        edits::replace(
            outline,
            edits::qualified_name(outline, at),
            &format!("hanoi$.{}", outline.word(at)),
        )
    };
    named
        .filter(|&at| !is_own(outline.word(at)))
        .map(stand_in)
        .collect()
}

/// Only the length changes, so the compiler still checks the call and what it throws.
fn shorten_pauses(outline: &Outline) -> Vec<Edit> {
    let mut all = Vec::new();
    for at in edits::calls_of(outline, &["sleep", "wait", "parkNanos"]) {
        let Some(close) = closing(&outline.pieces, at + 1) else {
            continue;
        };
        let has_a_length = close > at + 2;
        if has_a_length && calls_the_library(outline, at) {
            let shortened = match outline.word(at) {
                "wait" => "hanoi$.Mark.shortestWait(",
                _ => "hanoi$.Mark.noTime(",
            };
            all.push(edits::after(outline, at + 1, shortened));
            all.push(edits::before(outline, close, ")"));
        }
    }
    all
}

/// Whether the method that is named at this piece is Java's, and not the program's own.
fn calls_the_library(outline: &Outline, at: usize) -> bool {
    let Some(qualifier) = at.checked_sub(2) else {
        return false;
    };
    match outline.words_from(qualifier) {
        ["Thread" | ")", "."] => true,
        [unit, "."] if unit.ends_with("SECONDS") => true,
        _ => !edits::is_own_function(outline, outline.word(at)),
    }
}
