//! Where the marks go. None adds a line.

use super::edits::{after, before, qualified_name};
use super::loops::{self, Loop};
use super::routines::routine;
use crate::code::solver::{Edit, TokenKind};
use crate::code::syntax::{Heading, Outline, Statement, closing};

/// No statement can stand in front of these.
const MUST_COME_FIRST: [&str; 12] = [
    "case", "default", "catch", "finally", "else", "#", "super", "import", ";", "{", ",", ")",
];
/// A `return` in the block of one of these belongs to the function around it, as one in a lambda does not.
const CONTROL_FLOW: [&str; 8] = ["if", "else", "for", "while", "do", "switch", "try", "catch"];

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
    /// For a language that builds its edits in batches.
    pub schema: Option<SchemaSyntax>,
}

/// How a language writes a `schema`.
pub struct SchemaSyntax {
    /// A function of two numbers: whether the run has chosen a variant from the first to the last.
    pub is_chosen: &'static str,
    /// For a compiler that refuses a function which might end without its result: a statement that fails the run.
    pub missing_result: Option<&'static str>,
    /// Of the variants' text in one build.
    pub most_bytes: usize,
}

pub fn marks(outline: &Outline, syntax: &MarkSyntax) -> Vec<Edit> {
    let mut inserter = MarkInserter {
        outline,
        syntax,
        closers: Vec::new(),
        entries: Vec::new(),
        lines: Vec::new(),
    };
    let delays = loops::delays(outline);
    let is_in_a_delay = |at: usize| delays.iter().any(|delay| delay.body.contains(&at));
    for statement in &outline.statements {
        if takes_a_mark(outline, statement, syntax) && !is_in_a_delay(statement.pieces.start) {
            inserter.mark_statement(statement);
        }
    }
    for found in loops::all(outline) {
        if !is_in_a_delay(found.body.start) {
            inserter.mark_loop_if_empty(&found);
        }
    }
    for heading in outline.headings() {
        if is_followed(outline, &heading) {
            inserter.mark_function(&heading);
        }
    }
    [inserter.closers, inserter.entries, inserter.lines].concat()
}

/// At one place, what closes goes first, then what opens a function, and then what opens a statement.
struct MarkInserter<'a> {
    outline: &'a Outline<'a>,
    syntax: &'a MarkSyntax,
    closers: Vec<Edit>,
    entries: Vec<Edit>,
    lines: Vec<Edit>,
}

impl MarkInserter<'_> {
    fn line_mark(&self, at: usize) -> String {
        (self.syntax.line)(self.outline.pieces[at].line)
    }

    fn mark_statement(&mut self, statement: &Statement) {
        let (outline, start) = (self.outline, statement.pieces.start);
        let mut mark = String::new();
        if outline.blocks[statement.block].is_bare {
            mark += "{";
            self.closers
                .push(after(outline, statement.pieces.end - 1, "}"));
        }
        if let Some(show) = self.syntax.variable
            && let Some(name) = declared_above(outline, statement)
        {
            mark += &show(name);
        }
        mark += &self.line_mark(start);
        self.lines.push(before(outline, start, &mark));
        if let Some(function) = returning_function(outline, statement)
            && let Some(result) = self.result_mark(&function)
        {
            self.entries.push(after(outline, start, result));
        }
    }

    /// Steps are counted at marks, so a loop without any could never be stopped.
    fn mark_loop_if_empty(&mut self, found: &Loop) {
        let (outline, syntax) = (self.outline, self.syntax);
        let has_marks = outline
            .members(found.block)
            .any(|member| takes_a_mark(outline, member, syntax));
        if !has_marks && can_run_marks(outline, found.block, syntax) {
            let mark = format!("{{{}", self.line_mark(found.pieces.start));
            self.lines.push(before(outline, found.body.start, &mark));
            self.closers.push(after(outline, found.body.end - 1, "}"));
        }
    }

    fn mark_function(&mut self, heading: &Heading) {
        let (outline, leave) = (self.outline, self.syntax.leave);
        let opener = outline.head_of(heading.body).end;
        let enter = (self.syntax.enter)(heading.name, &arguments(outline, heading));
        if outline.word(opener) != "{" {
            // The expression of an arrow function becomes a block that returns it.
            let result = self.result_mark(heading).unwrap_or_default();
            let mut last = heading.pieces.end - 1;
            if outline.word(last) == ";" {
                last -= 1;
            }
            self.entries.push(after(
                outline,
                opener,
                &format!("{{{enter}return {result}("),
            ));
            self.closers
                .push(after(outline, last, &format!("){leave}}}")));
        } else if let Some(close) = closing(&outline.pieces, opener) {
            self.entries.push(after(outline, opener, &enter));
            self.lines.push(before(outline, close, leave));
        }
    }

    fn result_mark(&self, heading: &Heading) -> Option<&'static str> {
        let name = qualified_name(self.outline, heading.pieces.start.saturating_sub(1));
        (self.syntax.result)(self.outline.word_before(name.start))
    }
}

/// An expression for each parameter. A constructor's object is not yet fit to be shown.
fn arguments<'a>(outline: &Outline, heading: &Heading<'a>) -> Vec<&'a str> {
    let routine = routine(outline, heading);
    let mut arguments = heading.parameters.clone();
    if routine.takes_self {
        arguments.insert(
            0,
            if routine.is_constructor {
                "null"
            } else {
                "this"
            },
        );
    }
    arguments
}

/// Whether a function's calls can be reported.
fn is_followed(outline: &Outline, heading: &Heading) -> bool {
    let opener = outline.head_of(heading.body).end;
    !calls_another_constructor(outline, opener + 1) && !runs_in_the_compiler(outline, heading)
}

/// Nothing may come before such a call.
fn calls_another_constructor(outline: &Outline, at: usize) -> bool {
    matches!(outline.words_from(at), ["super" | "this", "("])
}

fn runs_in_the_compiler(outline: &Outline, heading: &Heading) -> bool {
    outline.has_any(outline.head_of(heading.body), &["constexpr", "consteval"])
}

fn is_control_flow(outline: &Outline, block: usize) -> bool {
    outline.blocks[block]
        .head
        .is_some_and(|(head, _)| CONTROL_FLOW.contains(&outline.word(head)))
}

/// Whether a block holds code that runs, and not declarations.
fn can_run_marks(outline: &Outline, block: usize, syntax: &MarkSyntax) -> bool {
    for outer in outline.blocks_around(block) {
        if let Some(function) = outline.heading(outer) {
            return !runs_in_the_compiler(outline, &function);
        }
        if outline.class_of(outer).is_some() {
            return is_control_flow(outline, block);
        }
    }
    let top_level_runs = syntax.variable.is_some();
    top_level_runs || is_control_flow(outline, block)
}

pub fn takes_a_mark(outline: &Outline, statement: &Statement, syntax: &MarkSyntax) -> bool {
    can_run_marks(outline, statement.block, syntax)
        && !must_come_first(outline, statement)
        && !is_part_of_another(outline, statement)
        && !chooses_a_variant(outline, statement, syntax)
}

fn chooses_a_variant(outline: &Outline, statement: &Statement, syntax: &MarkSyntax) -> bool {
    match (&syntax.schema, &statement.test) {
        (Some(schema), Some(test)) => outline.text(test).starts_with(schema.is_chosen),
        _ => false,
    }
}

fn must_come_first(outline: &Outline, statement: &Statement) -> bool {
    let start = statement.pieces.start;
    // Such as "use strict".
    let is_a_directive = outline.pieces[start].kind == TokenKind::Text;
    let is_special =
        MUST_COME_FIRST.contains(&outline.word(start)) || calls_another_constructor(outline, start);
    is_a_directive || is_special || may_start_a_case(outline, statement)
}

/// In a switch, nothing can stand before the first case, nor after one that has a block.
fn may_start_a_case(outline: &Outline, statement: &Statement) -> bool {
    outline.has_any(outline.head_of(statement.block), &["switch"])
        && outline
            .previous_statement(statement)
            .is_none_or(|previous| previous.has_blocks)
}

/// The expression of an arrow function, or the `while` of a `do`.
fn is_part_of_another(outline: &Outline, statement: &Statement) -> bool {
    let head = outline.blocks[statement.block].head;
    head.is_some_and(|(_, opener)| outline.word(opener) == "=>")
        || loops::ends_a_do(outline, statement)
}

/// The function that a statement returns a value from.
fn returning_function<'a>(outline: &Outline<'a>, statement: &Statement) -> Option<Heading<'a>> {
    let start = statement.pieces.start;
    let has_value =
        !outline.starts_a_line(start + 1) && ![";", "{", "}"].contains(&outline.word(start + 1));
    if outline.word(start) != "return" || !has_value {
        return None;
    }
    let body = outline
        .blocks_around(statement.block)
        .find(|&block| !is_control_flow(outline, block))?;
    outline
        .heading(body)
        .filter(|heading| is_followed(outline, heading))
}

/// The variable that the statement before this one declares.
fn declared_above<'a>(outline: &Outline<'a>, statement: &Statement) -> Option<&'a str> {
    let start = outline.previous_statement(statement)?.pieces.start;
    match outline.words_from(start) {
        ["const" | "let" | "var", name, "="] if outline.is_identifier(start + 1) => Some(name),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::edited;
    use super::*;

    fn marked(text: &str) -> String {
        let syntax = MarkSyntax {
            line: |_| "@".to_owned(),
            enter: |_, _| String::new(),
            leave: "",
            result: |result_type| (result_type == "int").then_some(" r ="),
            schema: None,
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
