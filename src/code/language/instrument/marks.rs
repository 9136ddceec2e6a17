//! Where the marks go. None adds a line.

use super::edits::{after, before, qualified_name};
use super::loops::{self, Loop};
use super::routines::routine;
use crate::code::solver::{Edit, TokenKind};
use crate::code::syntax::{Heading, Outline, Statement, closing};

/// No statement can stand in front of these.
const UNMARKED: [&str; 12] = [
    "case", "default", "catch", "finally", "else", "#", "super", "import", ";", "{", ",", ")",
];
/// A `return` in the block of one of these belongs to the function around it, as one in a lambda does not.
const STEERING: [&str; 8] = ["if", "else", "for", "while", "do", "switch", "try", "catch"];

/// How a language writes its marks.
pub struct MarkSyntax {
    pub line: fn(u64) -> String,
    /// From a function's name and the expressions for its arguments.
    pub enter: fn(&str, &[&str]) -> String,
    /// What goes in front of a function's closing brace.
    pub leave: &'static str,
    /// From the last word of a function's result type: the assignment that shows the helper a returned number.
    pub result: fn(&str) -> Option<&'static str>,
    /// For a language whose top level holds statements: what shows it one of its variables.
    pub variable: Option<fn(&str) -> String>,
}

pub fn marks(outline: &Outline, syntax: &MarkSyntax) -> Vec<Edit> {
    let delays = loops::delays(outline);
    let is_in_a_delay = |at: usize| delays.iter().any(|delay| delay.body.contains(&at));
    let line_mark = |at: usize| (syntax.line)(outline.pieces[at].line);
    // At one place, what closes goes first, then what opens a function, and then what opens a statement.
    let (mut closers, mut entries, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for statement in &outline.statements {
        let start = statement.pieces.start;
        if !is_marked(outline, statement, syntax) || is_in_a_delay(start) {
            continue;
        }
        let is_bare = outline.blocks[statement.block].is_bare;
        let shown = syntax
            .variable
            .zip(declared_above(outline, statement))
            .map(|(show, name)| show(name));
        let opening = if is_bare { "{" } else { "" };
        lines.push(before(
            outline,
            start,
            &format!("{opening}{}{}", shown.unwrap_or_default(), line_mark(start)),
        ));
        closers.extend(is_bare.then(|| after(outline, statement.pieces.end - 1, "}")));
        let result = returning_function(outline, statement)
            .and_then(|heading| result_mark(outline, &heading, syntax));
        entries.extend(result.map(|result| after(outline, start, result)));
    }
    for Loop {
        pieces,
        body,
        block,
        ..
    } in loops::all(outline)
    {
        let is_counted = outline
            .members(block)
            .any(|member| is_marked(outline, member, syntax));
        if !is_counted && !is_in_a_delay(body.start) && can_run_marks(outline, block, syntax) {
            lines.push(before(
                outline,
                body.start,
                &format!("{{{}", line_mark(pieces.start)),
            ));
            closers.push(after(outline, body.end - 1, "}"));
        }
    }
    for heading in outline
        .headings()
        .filter(|heading| is_followed(outline, heading))
    {
        let Some((_, opener)) = outline.blocks[heading.body].head else {
            continue;
        };
        let routine = routine(outline, &heading);
        let this = (routine.takes_self).then_some(if routine.is_constructor {
            "null"
        } else {
            "this"
        });
        let enter = (syntax.enter)(
            heading.name,
            &this
                .into_iter()
                .chain(heading.parameters.iter().copied())
                .collect::<Vec<&str>>(),
        );
        if outline.word(opener) != "{" {
            let result = result_mark(outline, &heading, syntax).unwrap_or_default();
            entries.push(after(
                outline,
                opener,
                &format!("{{{enter}return {result}("),
            ));
            let last =
                heading.pieces.end - 1 - usize::from(outline.word(heading.pieces.end - 1) == ";");
            closers.push(after(outline, last, &format!("){}}}", syntax.leave)));
        } else if let Some(end) = closing(&outline.pieces, opener) {
            entries.push(after(outline, opener, &enter));
            lines.push(before(outline, end, syntax.leave));
        }
    }
    [closers, entries, lines].concat()
}

fn is_followed(outline: &Outline, heading: &Heading) -> bool {
    let (_, opener) = outline.blocks[heading.body].head.unwrap_or_default();
    !calls_another_constructor(outline, opener + 1) && !runs_in_the_compiler(outline, heading)
}

/// Nothing may come before such a call.
fn calls_another_constructor(outline: &Outline, at: usize) -> bool {
    ["super", "this"].contains(&outline.word(at)) && outline.word(at + 1) == "("
}

fn runs_in_the_compiler(outline: &Outline, heading: &Heading) -> bool {
    let (head, opener) = outline.blocks[heading.body].head.unwrap_or_default();
    (head..opener).any(|at| ["constexpr", "consteval"].contains(&outline.word(at)))
}

fn blocks_around<'a>(outline: &'a Outline, block: usize) -> impl Iterator<Item = usize> + 'a {
    std::iter::successors(Some(block), |&block| outline.blocks[block].parent)
}

fn is_steered(outline: &Outline, block: usize) -> bool {
    outline.blocks[block]
        .head
        .is_some_and(|(head, _)| STEERING.contains(&outline.word(head)))
}

/// Whether a block holds code that runs, and not declarations.
fn can_run_marks(outline: &Outline, block: usize, syntax: &MarkSyntax) -> bool {
    let is_a_body =
        |&block: &usize| outline.heading(block).is_some() || outline.class_of(block).is_some();
    match blocks_around(outline, block)
        .find(is_a_body)
        .map(|body| outline.heading(body))
    {
        Some(Some(function)) => !runs_in_the_compiler(outline, &function),
        Some(None) => is_steered(outline, block),
        None => is_steered(outline, block) || syntax.variable.is_some(),
    }
}

fn is_marked(outline: &Outline, statement: &Statement, syntax: &MarkSyntax) -> bool {
    let (start, block) = (statement.pieces.start, &outline.blocks[statement.block]);
    let previous = outline
        .members(statement.block)
        .take_while(|other| other.pieces.start < start)
        .last();
    let is_expression = block
        .head
        .is_some_and(|(_, opener)| outline.word(opener) == "=>");
    let is_switch = block
        .head
        .is_some_and(|(head, opener)| (head..opener).any(|at| outline.word(at) == "switch"));
    let follows_a_jump = is_switch && previous.is_none_or(|previous| previous.has_blocks);
    let must_come_first = UNMARKED.contains(&outline.word(start))
        || outline.pieces[start].kind == TokenKind::Text
        || calls_another_constructor(outline, start);
    let is_part_of_another = is_expression || loops::ends_a_do(outline, statement);
    can_run_marks(outline, statement.block, syntax)
        && !(is_part_of_another || follows_a_jump || must_come_first)
}

/// The function that a statement returns a value from.
fn returning_function<'a>(outline: &Outline<'a>, statement: &Statement) -> Option<Heading<'a>> {
    let start = statement.pieces.start;
    let has_value =
        !outline.starts_a_line(start + 1) && ![";", "{", "}"].contains(&outline.word(start + 1));
    if outline.word(start) != "return" || !has_value {
        return None;
    }
    let body =
        blocks_around(outline, statement.block).find(|&block| !is_steered(outline, block))?;
    outline
        .heading(body)
        .filter(|heading| is_followed(outline, heading))
}

fn result_mark(outline: &Outline, heading: &Heading, syntax: &MarkSyntax) -> Option<&'static str> {
    let name = qualified_name(outline, heading.pieces.start.saturating_sub(1));
    (syntax.result)(name.start.checked_sub(1).map_or("", |at| outline.word(at)))
}

fn declared_above<'a>(outline: &Outline<'a>, statement: &Statement) -> Option<&'a str> {
    let start = outline
        .members(statement.block)
        .take_while(|other| other.pieces.start < statement.pieces.start)
        .last()?
        .pieces
        .start;
    let declares =
        ["const", "let", "var"].contains(&outline.word(start)) && outline.word(start + 2) == "=";
    (declares && outline.pieces[start + 1].kind == TokenKind::Word).then(|| outline.word(start + 1))
}

#[cfg(test)]
mod tests {
    use super::super::tests::edited;
    use super::*;

    fn marked(text: &str) -> String {
        let syntax = MarkSyntax {
            line: |_| "@".to_owned(),
            enter: |_, _| String::new(),
            leave: "",
            result: |result_type| (result_type == "int").then_some(" r ="),
            variable: None,
        };
        edited(text, |outline| marks(outline, &syntax))
    }

    #[test]
    fn an_empty_loop_is_counted_unless_it_is_a_delay() {
        assert_eq!(
            marked("f() { while (n > 0); }"),
            "f() { @while (n > 0){@;} }"
        );
        assert_eq!(
            marked("f() { do {} while (1); }"),
            "f() { @do {@{}} while (1); }"
        );
        assert_eq!(marked("f() { while (n--) {} }"), "f() { @while (n--) {} }");
    }

    #[test]
    fn a_returned_number_is_shown() {
        assert_eq!(
            marked("int f() { if (n) return 1; }"),
            "int f() { @if (n) {@return r = 1;} }"
        );
        assert_eq!(marked("int *f() { return p; }"), "int *f() { @return p; }");
    }
}
