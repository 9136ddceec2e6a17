//! Changes to whole statements: their order, which there are, and what becomes of their results.

use super::change::{COMMON, ChangeKind, FAR_FETCHED, LIKELY, Rarity, SourceChange, UNLIKELY};
use super::declarations::is_void;
use super::missing_steps::without_semicolon;
use super::scope::{Scope, Scopes};
use super::{additions, declarations, renesting};
use crate::code::solver::Blocks;
use crate::code::syntax::{Outline, Statement, items};
use std::ops::Range;

const MOST_IN_A_BLOCK: usize = 12;
/// A statement that starts with one of these stays where it is.
const FIXED_STARTS: [&str; 11] = [
    "import", "from", "global", "class", "else", "elif", "except", "#", "using", "package",
    "public",
];
/// In a statement that is a call, the name is among so many first pieces, as in `self.solve(..)`.
const MOST_PIECES_IN_A_NAME: usize = 3;

pub fn changes(outline: &Outline, scopes: &Scopes) -> Vec<SourceChange> {
    let mut changes = Vec::new();
    let blocks = 0..outline.blocks.len();
    for block in blocks.filter(|&block| !declarations::only_declares_in(outline, block)) {
        let members: Vec<&Statement> = outline
            .members(block)
            .filter(|statement| is_movable(outline, scopes, statement))
            .take(MOST_IN_A_BLOCK)
            .collect();
        for (index, statement) in members.iter().enumerate() {
            let later = &members[index + 1..];
            for (between, other) in later.iter().enumerate() {
                changes.push(exchange(outline, statement, other, between));
            }
            if let Some(next) = later.first() {
                changes.extend(shortcuts(outline, statement, next));
                changes.extend(swap_at_once(outline, statement, next));
            }
            changes.extend(renesting::changes(outline, statement));
            if !statement.has_blocks {
                changes.extend(about_results(outline, scopes, statement));
                changes.push(remove(outline, statement, members.len() == 1));
            } else if is_empty(outline, statement) {
                changes.push(SourceChange {
                    rarity: COMMON,
                    ..remove(outline, statement, false)
                });
            }
        }
        changes.extend(additions::changes(outline, scopes, block));
    }
    changes
}

fn is_movable(outline: &Outline, scopes: &Scopes, statement: &Statement) -> bool {
    let start = statement.pieces.start;
    let mut definitions = scopes
        .headings()
        .flat_map(|own| outline.blocks[own.body].head);
    let is_definition = definitions.any(|(head, _)| head == start);
    let is_docstring = outline.word(start).starts_with(['"', '\'']);
    !(is_definition || is_docstring || FIXED_STARTS.contains(&outline.word(start)))
}

/// As `loop {}` is.
fn is_empty(outline: &Outline, statement: &Statement) -> bool {
    let inside = statement.pieces.start + 1..statement.pieces.end;
    !outline
        .statements
        .iter()
        .any(|other| inside.contains(&other.pieces.start))
}

fn line_of(outline: &Outline, statement: &Statement) -> u64 {
    outline.pieces[statement.pieces.start].line
}

/// `between` is the number of statements between the two.
fn exchange(
    outline: &Outline,
    first: &Statement,
    second: &Statement,
    between: usize,
) -> SourceChange {
    let has_blocks = first.has_blocks || second.has_blocks;
    let [one, other] = [first, second].map(|statement| {
        if has_blocks {
            statement.pieces.clone()
        } else {
            without_semicolon(outline, statement)
        }
    });
    let edits = [
        (outline.span(&one), outline.text(&other).to_owned()),
        (outline.span(&other), outline.text(&one).to_owned()),
    ];
    let rarity = (LIKELY + between as Rarity / 2 + Rarity::from(has_blocks)).min(FAR_FETCHED);
    SourceChange::new(ChangeKind::Order, line_of(outline, first), rarity, edits)
        .also_at(line_of(outline, second))
}

/// Takes out the call that starts in this line of a function.
pub fn removal_of_a_call(outline: &Outline, line: u64) -> Option<SourceChange> {
    let is_it = |statement: &&Statement| {
        let is_a_call = outline.has_any(statement.pieces.clone(), &["("]) && !statement.has_blocks;
        let is_in_a_block = outline.blocks[statement.block].head.is_some();
        is_a_call && is_in_a_block && line_of(outline, statement) == line
    };
    let statement = outline.statements.iter().rfind(is_it)?;
    let is_alone = outline.members(statement.block).count() == 1;
    Some(remove(outline, statement, is_alone))
}

fn remove(outline: &Outline, statement: &Statement, is_alone: bool) -> SourceChange {
    let (start, mut span) = (statement.pieces.start, outline.span(&statement.pieces));
    let filler = match outline.source.dialect.blocks {
        Blocks::Indented if is_alone => "pass",
        _ if outline.blocks[statement.block].is_bare => "{}",
        _ => "",
    };
    let fills_its_lines =
        outline.starts_a_line(start) && outline.source.text()[span.end..].starts_with('\n');
    if filler.is_empty() && fills_its_lines {
        span = outline.line_start(start)..span.end + 1;
    }
    let (line, edit) = (line_of(outline, statement), (span, filler.to_owned()));
    SourceChange::new(ChangeKind::Removal, line, UNLIKELY, [edit])
}

/// Python's `a, b = b, a` in place of `a = b` and `b = a`, which lose one of the values.
fn swap_at_once(outline: &Outline, first: &Statement, second: &Statement) -> Option<SourceChange> {
    let [one, sign, other] = outline.words_from(first.pieces.start);
    let is_a_swap = [first, second].iter().all(|own| own.pieces.len() == 3)
        && sign == "="
        && outline.words_from(second.pieces.start) == [other, "=", one];
    is_a_swap.then(|| {
        let span = outline.span(&(first.pieces.start..second.pieces.end));
        let edit = (span, format!("{one}, {other} = {other}, {one}"));
        SourceChange::new(
            ChangeKind::Operator,
            line_of(outline, first),
            COMMON,
            [edit],
        )
    })
}

/// One call in place of two that make a stop on the way: it has one argument of the second.
fn shortcuts(outline: &Outline, first: &Statement, second: &Statement) -> Vec<SourceChange> {
    let name = |call: &Statement| outline.word(call.pieces.start);
    let arguments = |call: &Statement| match outline.word(call.pieces.start + 1) {
        "(" => items(&outline.pieces, call.pieces.start + 1),
        _ => Vec::new(),
    };
    let (own, others) = (arguments(first), arguments(second));
    let are_alike = name(first) == name(second) && own.len() == others.len();
    if first.has_blocks || !are_alike {
        return Vec::new();
    }
    let mut changes = Vec::new();
    for (argument, other) in own.iter().zip(&others) {
        let (old, new) = (outline.text(argument), outline.text(other));
        if old == new {
            continue;
        }
        let mut edits = Vec::new();
        // If the call has that argument already, the two change places.
        if let Some(displaced) = own.iter().find(|item| outline.text(item) == new) {
            edits.push((outline.span(displaced), old.to_owned()));
        }
        edits.push((outline.span(argument), new.to_owned()));
        let line = line_of(outline, first);
        let mut change = SourceChange::new(ChangeKind::Shortcut, line, UNLIKELY, edits);
        change.edits.extend(remove(outline, second, false).edits);
        changes.push(change.also_at(line_of(outline, second)));
    }
    changes
}

/// What is handed back, and what becomes of a call's result.
fn about_results(outline: &Outline, scopes: &Scopes, statement: &Statement) -> Vec<SourceChange> {
    let pieces = without_semicolon(outline, statement);
    let (first, scope) = (&outline.pieces[pieces.start], scopes.at(pieces.start));
    let may_return_a_value = scope
        .heading
        .as_ref()
        .is_some_and(|own| !is_void(outline, own));
    let front = first.span.start..first.span.start;
    let mut changes = Vec::new();
    let mut add = |kind, rarity, span: &Range<usize>, text: String| {
        changes.push(SourceChange::new(
            kind,
            first.line,
            rarity,
            [(span.clone(), text)],
        ));
    };
    if first.text == "return" && pieces.len() > 1 {
        let keyword = first.span.start..outline.pieces[pieces.start + 1].span.start;
        add(ChangeKind::EarlyReturn, LIKELY, &keyword, String::new());
    } else if first.text == "return" && may_return_a_value {
        for value in outline
            .source
            .dialect
            .empty_results
            .iter()
            .chain(&scope.variables)
        {
            add(
                ChangeKind::Return,
                UNLIKELY,
                &first.span,
                format!("return {value}"),
            );
        }
    } else if first.text != "return" {
        if drops_a_result(outline, scopes, &pieces) {
            for prefix in ways_to_keep_a_result(outline, scope) {
                add(ChangeKind::Result, LIKELY, &front, prefix);
            }
        }
        // As in `moves.concat(more)`, which leaves `moves` as it was.
        if scope.has(first.text)
            && ["concat", "replace", "+"].contains(&operation(outline, &pieces))
        {
            add(
                ChangeKind::Result,
                COMMON,
                &front,
                format!("{} = ", first.text),
            );
        }
        let last = outline.members(statement.block).last();
        let is_last = last.is_some_and(|last| last.pieces == statement.pieces);
        let is_a_value = pieces.clone().all(|at| outline.word(at) != "=");
        if is_last && is_a_value && may_return_a_value {
            add(ChangeKind::Return, UNLIKELY, &front, "return ".to_owned());
        }
    }
    changes
}

/// The method or the operator that is applied to a statement's first word.
fn operation<'a>(outline: &Outline<'a>, pieces: &Range<usize>) -> &'a str {
    match outline.words_from(pieces.start + 1) {
        [".", method] => method,
        [operator, _] => operator,
    }
}

/// Whether the statement is a call of one of the learner's functions.
fn drops_a_result(outline: &Outline, scopes: &Scopes, pieces: &Range<usize>) -> bool {
    let mut name = pieces.clone().take(MOST_PIECES_IN_A_NAME);
    let has_a_result = |name: &str| {
        scopes
            .headings()
            .any(|own| own.name == name && !is_void(outline, own))
    };
    name.any(|at| outline.word(at + 1) == "(" && has_a_result(outline.word(at)))
        && outline.word(pieces.start + 1) != "="
}

/// In rhai, a function's last value is enough.
fn some_function_has_a_result(outline: &Outline) -> bool {
    let returns_one = |at: usize| {
        let is_bare = outline.starts_a_line(at + 1) || [";", "}"].contains(&outline.word(at + 1));
        outline.word(at) == "return" && !is_bare
    };
    outline.source.dialect.blocks == Blocks::Braced || (0..outline.pieces.len()).any(returns_one)
}

/// What may go in front of a call, such as `moves += `.
fn ways_to_keep_a_result(outline: &Outline, scope: &Scope) -> Vec<String> {
    let is_returned = |name: &str| {
        let mut pairs = outline.pieces.windows(2);
        pairs.any(|pair| pair[0].text == "return" && pair[1].text == name)
    };
    let may_gather = |name: &&&str| {
        let is_last = scope.variables.last() == Some(*name);
        is_last || scope.assigned.contains(name) || is_returned(name)
    };
    let mut ways = Vec::new();
    for prefix in outline.source.dialect.call_prefixes {
        if prefix.contains('_') {
            let names = scope
                .variables
                .iter()
                .filter(may_gather)
                .filter(|_| some_function_has_a_result(outline));
            ways.extend(names.map(|name| prefix.replace('_', name)));
        } else if outline
            .source
            .count_word(prefix.split([' ', '.', '*']).next().unwrap_or_default())
            > 0
        {
            ways.push(prefix.to_string());
        }
    }
    ways
}
