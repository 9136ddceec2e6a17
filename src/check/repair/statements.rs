//! Changes to whole statements: their order, their nesting, and which there are.

use super::additions;
use super::change::{ChangeKind, SourceChange};
use super::scope::Scopes;
use crate::code::solver::Blocks;
use crate::code::syntax::{Outline, Statement, items};
use std::ops::Range;

const MOST_IN_A_BLOCK: usize = 12;

pub fn changes(outline: &Outline, scopes: &Scopes) -> Vec<SourceChange> {
    let mut changes = Vec::new();
    for block in 0..outline.blocks.len() {
        let members: Vec<&Statement> = outline
            .members(block)
            .filter(|statement| is_movable(outline, scopes, statement))
            .take(MOST_IN_A_BLOCK)
            .collect();
        for (index, statement) in members.iter().enumerate() {
            changes.extend(
                members[index + 1..]
                    .iter()
                    .enumerate()
                    .map(|(between, other)| exchange(outline, statement, other, between)),
            );
            changes.extend(
                members
                    .get(index + 1)
                    .into_iter()
                    .flat_map(|next| shortcuts(outline, statement, next)),
            );
            changes.extend(renest(outline, statement));
            if !statement.has_blocks {
                changes.extend(about_results(outline, scopes, statement));
                changes.push(remove(outline, statement, members.len() == 1));
            }
        }
        changes.extend(additions::changes(outline, scopes, block));
    }
    changes
}

fn is_movable(outline: &Outline, scopes: &Scopes, statement: &Statement) -> bool {
    let start = statement.pieces.start;
    let defines = scopes
        .all
        .iter()
        .flat_map(|scope| &scope.heading)
        .any(|heading| {
            outline.blocks[heading.body]
                .head
                .is_some_and(|(head, _)| head == start)
        });
    !defines
        && ![
            "import", "from", "global", "class", "else", "elif", "except", "#", "using", "package",
            "public",
        ]
        .contains(&outline.word(start))
        && !outline.word(start).starts_with(['"', '\''])
}

/// Without its closing semicolon, since the last statement of a block may have none.
pub fn bare(outline: &Outline, statement: &Statement) -> Range<usize> {
    let pieces = &statement.pieces;
    pieces.start..pieces.end - usize::from(pieces.len() > 1 && outline.word(pieces.end - 1) == ";")
}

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
            bare(outline, statement)
        }
    });
    let edits = [
        (outline.span(&one), outline.text(&other).to_owned()),
        (outline.span(&other), outline.text(&one).to_owned()),
    ];
    let rarity = (between / 2 + 1 + usize::from(has_blocks)).min(3) as u8;
    SourceChange {
        also: Some(outline.pieces[other.start].line),
        ..SourceChange::new(
            ChangeKind::Order,
            outline.pieces[one.start].line,
            rarity,
            edits,
        )
    }
}

fn remove(outline: &Outline, statement: &Statement, is_alone: bool) -> SourceChange {
    let (pieces, text) = (&statement.pieces, outline.source.text());
    let (mut span, is_bare) = (
        outline.span(pieces),
        outline.blocks[statement.block].is_bare,
    );
    let filler = match outline.source.dialect.blocks {
        Blocks::Indented if is_alone => "pass",
        _ if is_bare => "{}",
        _ => "",
    };
    if filler.is_empty()
        && outline.starts_a_line(pieces.start)
        && text[span.end..].starts_with('\n')
    {
        span = outline.line_start(pieces.start)..span.end + 1;
    }
    SourceChange::new(
        ChangeKind::Removal,
        outline.pieces[pieces.start].line,
        2,
        [(span, filler.to_owned())],
    )
}

/// One call in place of two that make a stop on the way: it has one argument of the second.
fn shortcuts(outline: &Outline, first: &Statement, second: &Statement) -> Vec<SourceChange> {
    let starts = [first.pieces.start, second.pieces.start];
    let [own, other] = starts.map(|start| {
        if outline.word(start + 1) == "(" {
            items(&outline.pieces, start + 1)
        } else {
            Vec::new()
        }
    });
    if first.has_blocks
        || outline.word(starts[0]) != outline.word(starts[1])
        || own.len() != other.len()
    {
        return Vec::new();
    }
    let shortcut = |(old, new): (&Range<usize>, &Range<usize>)| {
        let (was, becomes) = (outline.text(old), outline.text(new));
        let displaced = own
            .iter()
            .find(|item| outline.text(item) == becomes)
            .map(|item| (outline.span(item), was.to_owned()));
        let edits = displaced
            .into_iter()
            .chain([(outline.span(old), becomes.to_owned())]);
        let mut change = SourceChange::new(
            ChangeKind::Shortcut,
            outline.pieces[starts[0]].line,
            2,
            edits,
        );
        change.edits.extend(remove(outline, second, false).edits);
        SourceChange {
            also: Some(outline.pieces[starts[1]].line),
            ..change
        }
    };
    own.iter()
        .zip(&other)
        .filter(|(old, new)| outline.text(old) != outline.text(new))
        .map(shortcut)
        .collect()
}

/// Into the block above it, or out of its own.
fn renest(outline: &Outline, statement: &Statement) -> Vec<SourceChange> {
    let (start, end) = (statement.pieces.start, statement.pieces.end);
    let (line, block) = (outline.pieces[start].line, &outline.blocks[statement.block]);
    let siblings: Vec<&Statement> = outline.members(statement.block).collect();
    let rest = start..siblings.last().map_or(end, |last| last.pieces.end);
    let above = siblings
        .iter()
        .find(|other| other.pieces.end == start && other.has_blocks);
    let innermost_above = above.and_then(|above| {
        outline.statements.iter().find(|inner| {
            inner.pieces.end <= start
                && inner.pieces.end + 1 >= start
                && inner.pieces.start > above.pieces.start
        })
    });
    let leaves = block
        .head
        .filter(|_| !block.is_bare && siblings[0].pieces.start < start);
    let mut changes = Vec::new();
    if outline.source.dialect.blocks == Blocks::Indented {
        let own = outline.indent(start);
        let mut shift = |pieces: Range<usize>, indent: &str| {
            let lines = pieces
                .filter(|&at| outline.starts_a_line(at) && outline.indent(at).starts_with(own))
                .map(|at| outline.line_start(at));
            changes.push(SourceChange::new(
                ChangeKind::Nesting,
                line,
                0,
                lines.map(|offset| (offset..offset + own.len(), indent.to_owned())),
            ));
        };
        if let Some(inner) = innermost_above.filter(|_| outline.starts_a_line(start)) {
            shift(start..end, outline.indent(inner.pieces.start));
            shift(rest.clone(), outline.indent(inner.pieces.start));
        }
        leaves
            .into_iter()
            .for_each(|(head, _)| shift(rest.clone(), outline.indent(head)));
        return changes;
    }
    let after = |at: usize| outline.pieces[at].span.end..outline.pieces[at].span.end;
    let closer = |at: usize| format!("\n{}}}", outline.indent(at));
    if let (Some(above), Some(inner)) = (above, innermost_above) {
        let opening = match outline.blocks[inner.block]
            .head
            .filter(|_| outline.blocks[inner.block].is_bare)
        {
            Some((_, opener)) => (after(opener), " {".to_owned()),
            None => (
                outline.pieces[start - 2].span.end..outline.pieces[start - 1].span.end,
                String::new(),
            ),
        };
        for last in siblings
            .iter()
            .filter(|other| other.pieces.start >= start)
            .take(4)
        {
            let line = if opening.1.is_empty() {
                line
            } else {
                outline.pieces[opening_piece(outline, inner)].line
            };
            changes.push(SourceChange::new(
                ChangeKind::Nesting,
                line,
                2,
                [
                    opening.clone(),
                    (after(last.pieces.end - 1), closer(above.pieces.start)),
                ],
            ));
        }
    }
    if let Some((head, _)) =
        leaves.filter(|_| outline.word(rest.end) == "}" && outline.word(rest.end + 1) != "else")
    {
        let old = outline.pieces[rest.end - 1].span.end..outline.pieces[rest.end].span.end;
        changes.push(SourceChange::new(
            ChangeKind::Nesting,
            line,
            2,
            [(after(start - 1), closer(head)), (old, String::new())],
        ));
    }
    changes
}

fn opening_piece(outline: &Outline, inner: &Statement) -> usize {
    outline.blocks[inner.block]
        .head
        .map_or(inner.pieces.start, |(head, _)| head)
}

/// What is handed back, and what becomes of a call's result.
fn about_results(outline: &Outline, scopes: &Scopes, statement: &Statement) -> Vec<SourceChange> {
    let (pieces, dialect) = (bare(outline, statement), outline.source.dialect);
    let (first, scope) = (&outline.pieces[pieces.start], scopes.at(pieces.start));
    let front = first.span.start..first.span.start;
    let change = |kind, rarity, span, text: String| {
        SourceChange::new(kind, first.line, rarity, [(span, text)])
    };
    if first.text == "return" && pieces.len() > 1 {
        return vec![change(
            ChangeKind::EarlyReturn,
            1,
            first.span.start..outline.pieces[pieces.start + 1].span.start,
            String::new(),
        )];
    } else if first.text == "return" {
        let values = dialect.empties.iter().chain(&scope.variables);
        return values
            .map(|value| {
                change(
                    ChangeKind::Return,
                    2,
                    first.span.clone(),
                    format!("return {value}"),
                )
            })
            .collect();
    }
    let is_call = (pieces.start..pieces.end.min(pieces.start + 3))
        .any(|at| outline.word(at + 1) == "(" && scopes.is_function(outline.word(at)))
        && outline.word(pieces.start + 1) != "=";
    let is_returned = |name: &str| {
        outline
            .pieces
            .windows(2)
            .any(|pair| pair[0].text == "return" && pair[1].text == name)
    };
    let keepers = dialect
        .keepers
        .iter()
        .filter(|_| is_call)
        .flat_map(|keeper| match keeper.contains('_') {
            true => scope
                .variables
                .iter()
                .filter(|name| {
                    scope.assigned.contains(name)
                        || scope.variables.last() == Some(name)
                        || is_returned(name)
                })
                .map(|name| keeper.replace('_', name))
                .collect(),
            false => vec![(*keeper).to_owned()],
        });
    let mut changes: Vec<SourceChange> = keepers
        .map(|keeper| change(ChangeKind::Result, 1, front.clone(), keeper))
        .collect();
    let is_last = outline
        .members(statement.block)
        .last()
        .is_some_and(|last| last.pieces == statement.pieces);
    if is_last && scope.heading.is_some() && !pieces.clone().any(|at| outline.word(at) == "=") {
        changes.push(change(ChangeKind::Return, 2, front, "return ".to_owned()));
    }
    changes
}
