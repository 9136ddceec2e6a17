//! Where the marks go. None adds a line.

use super::routines::routine;
use crate::subject::{Edit, TokenKind};
use crate::syntax::{Heading, Outline, Statement, closing};

/// No statement can stand in front of these.
const UNMARKED: [&str; 12] =
    ["case", "default", "catch", "finally", "else", "#", "super", "import", ";", "{", ",", ")"];

/// How a language writes its marks.
pub struct Spelling {
    pub line: fn(u64) -> String,
    /// From a function's name and the expressions for its arguments.
    pub enter: fn(&str, &[&str]) -> String,
    /// What goes in front of a function's closing brace.
    pub leave: &'static str,
    /// For a language whose top level holds statements: what shows it one of its variables.
    pub variable: Option<fn(&str) -> String>,
}

pub fn marks(outline: &Outline, spelling: &Spelling) -> Vec<Edit> {
    let before =
        |at: usize, text: String| Edit { span: outline.pieces[at].span.start..outline.pieces[at].span.start, text };
    let after = |at: usize, text: String| Edit { span: outline.pieces[at].span.end..outline.pieces[at].span.end, text };
    // At one place, what closes goes first, then what opens a function, and then what opens a statement.
    let (mut closers, mut entries, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for statement in outline.statements.iter().filter(|statement| is_marked(outline, statement, spelling)) {
        let (start, is_bare) = (statement.pieces.start, outline.blocks[statement.block].is_bare);
        let shown = spelling
            .variable
            .zip(declared_above(outline, statement))
            .map(|(show, name)| show(name))
            .unwrap_or_default();
        lines.push(before(
            start,
            format!("{}{shown}{}", if is_bare { "{" } else { "" }, (spelling.line)(outline.pieces[start].line)),
        ));
        closers.extend(is_bare.then(|| after(statement.pieces.end - 1, "}".to_owned())));
    }
    for heading in outline.headings() {
        let Some((_, opener)) = outline.blocks[heading.body].head.filter(|_| is_followed(outline, &heading)) else {
            continue;
        };
        let routine = routine(outline, &heading);
        let this = (routine.takes_self).then_some(if routine.is_constructor { "null" } else { "this" });
        let enter = (spelling.enter)(
            heading.name,
            &this.into_iter().chain(heading.parameters.iter().copied()).collect::<Vec<&str>>(),
        );
        if outline.word(opener) != "{" {
            entries.push(after(opener, format!("{{{enter}return (")));
            let last = heading.pieces.end - 1 - usize::from(outline.word(heading.pieces.end - 1) == ";");
            closers.push(after(last, format!("){}}}", spelling.leave)));
        } else if let Some(end) = closing(&outline.pieces, opener) {
            entries.push(after(opener, enter));
            lines.push(before(end, spelling.leave.to_owned()));
        }
    }
    [closers, entries, lines].concat()
}

/// A constructor must start with its call of another, and C++ works some functions out while it compiles.
fn is_followed(outline: &Outline, heading: &Heading) -> bool {
    let (head, opener) = outline.blocks[heading.body].head.unwrap_or_default();
    let calls_another = ["super", "this"].contains(&outline.word(opener + 1)) && outline.word(opener + 2) == "(";
    !calls_another && (head..opener).all(|at| outline.word(at) != "constexpr")
}

fn is_marked(outline: &Outline, statement: &Statement, spelling: &Spelling) -> bool {
    let (start, block) = (statement.pieces.start, &outline.blocks[statement.block]);
    let mut around = std::iter::successors(Some(statement.block), |&block| outline.blocks[block].parent);
    let runs = match around.find(|&block| outline.heading(block).is_some() || outline.class_of(block).is_some()) {
        Some(block) => outline.heading(block).is_some_and(|heading| is_followed(outline, &heading)),
        None => spelling.variable.is_some(),
    };
    let previous = outline.members(statement.block).take_while(|other| other.pieces.start < start).last();
    let ends_a_do = previous.is_some_and(|previous| outline.word(previous.pieces.start) == "do");
    let is_expression = block.head.is_some_and(|(_, opener)| outline.word(opener) == "=>");
    let is_switch = block.head.is_some_and(|(head, opener)| (head..opener).any(|at| outline.word(at) == "switch"));
    let follows_a_jump = is_switch && previous.is_none_or(|previous| previous.has_blocks);
    runs && !ends_a_do
        && !is_expression
        && !follows_a_jump
        && !UNMARKED.contains(&outline.word(start))
        && outline.pieces[start].kind != TokenKind::Text
}

fn declared_above<'a>(outline: &Outline<'a>, statement: &Statement) -> Option<&'a str> {
    let start = outline
        .members(statement.block)
        .take_while(|other| other.pieces.start < statement.pieces.start)
        .last()?
        .pieces
        .start;
    let declares = ["const", "let", "var"].contains(&outline.word(start)) && outline.word(start + 2) == "=";
    (declares && outline.pieces[start + 1].kind == TokenKind::Word).then(|| outline.word(start + 1))
}

/// Has `stand_in` called in place of each of these, however they are qualified, unless the program has its own.
pub fn rename_calls(outline: &Outline, names: &[&str], stand_in: &str) -> Vec<Edit> {
    let own: Vec<&str> = outline.headings().map(|heading| heading.name).collect();
    let rename = |at: usize| {
        let start =
            (0..=at).rev().step_by(2).find(|&start| start < 2 || !["::", "."].contains(&outline.word(start - 1)))?;
        let is_declared = start > 0 && ["void", "int"].contains(&outline.word(start - 1));
        (!is_declared).then(|| Edit { span: outline.span(&(start..at + 1)), text: stand_in.to_owned() })
    };
    let is_called = |&at: &usize| {
        names.contains(&outline.word(at))
            && outline.word(at + 1) == "("
            && (!own.contains(&outline.word(at)) || outline.word(at.max(1) - 1) == ".")
    };
    (0..outline.pieces.len()).filter(is_called).filter_map(rename).collect()
}
