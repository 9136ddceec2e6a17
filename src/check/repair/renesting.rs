//! Changes that move a statement into the block above it, or out of its own.

use super::change::{COMMON, ChangeKind, SourceChange, UNLIKELY};
use super::declarations::only_declares_in;
use crate::code::solver::Blocks;
use crate::code::syntax::{Outline, Statement};
use std::ops::Range;

/// A closing brace is moved down past so many statements at most.
const MOST_TAKEN_IN: usize = 4;

struct Surroundings<'a> {
    outline: &'a Outline<'a>,
    statement: &'a Statement,
    line: u64,
    /// The pieces from its start to the end of its block.
    rest: Range<usize>,
    /// The statement with blocks that stands just above it, and the last statement inside that.
    above: Option<(&'a Statement, &'a Statement)>,
    /// The first piece of the statement that its block belongs to, if it can leave that block.
    own_head: Option<usize>,
}

pub fn changes(outline: &Outline, statement: &Statement) -> Vec<SourceChange> {
    let Range { start, end } = statement.pieces;
    let block = &outline.blocks[statement.block];
    let siblings: Vec<&Statement> = outline.members(statement.block).collect();
    let with_its_last = |above: &Statement| {
        let mut all = outline.statements.iter();
        // Only a closing brace may stand between them.
        let ends_there = |inner: &Statement| (start - 1..=start).contains(&inner.pieces.end);
        all.find(|inner| inner.pieces.start > above.pieces.start && ends_there(inner))
    };
    let mut with_blocks = siblings.iter().copied().filter(|other| other.has_blocks);
    let above = with_blocks.find(|other| other.pieces.end == start);
    let leaves_one_behind = !block.is_bare && siblings[0].pieces.start < start;
    let may_run_outside = block
        .parent
        .is_some_and(|outer| !only_declares_in(outline, outer));
    let surroundings = Surroundings {
        outline,
        statement,
        line: outline.pieces[start].line,
        rest: start..siblings.last().map_or(end, |last| last.pieces.end),
        above: above.zip(above.and_then(with_its_last)),
        own_head: match block.head {
            Some((head, _)) if leaves_one_behind && may_run_outside => Some(head),
            _ => None,
        },
    };
    if outline.source.dialect.blocks == Blocks::Indented {
        return surroundings.by_indent();
    }
    let mut changes = surroundings.brace_moved_down();
    changes.extend(surroundings.brace_moved_up());
    changes
}

impl Surroundings<'_> {
    fn by_indent(&self) -> Vec<SourceChange> {
        let mut changes = Vec::new();
        if let Some((_, inner)) = self.above
            && self.outline.starts_a_line(self.rest.start)
        {
            changes.push(self.indent_like(inner.pieces.start, &self.statement.pieces));
            changes.push(self.indent_like(inner.pieces.start, &self.rest));
        }
        changes.extend(self.own_head.map(|head| self.indent_like(head, &self.rest)));
        changes
    }

    fn indent_like(&self, model: usize, pieces: &Range<usize>) -> SourceChange {
        let outline = self.outline;
        let (old, new) = (outline.indent(pieces.start), outline.indent(model));
        let edits = pieces
            .clone()
            .filter(|&at| outline.starts_a_line(at) && outline.indent(at).starts_with(old))
            .map(|at| outline.line_start(at))
            .map(|offset| (offset..offset + old.len(), new.to_owned()));
        SourceChange::new(ChangeKind::Nesting, self.line, COMMON, edits)
    }

    /// The block above takes in this statement, and perhaps some after it.
    fn brace_moved_down(&self) -> Vec<SourceChange> {
        let (outline, start) = (self.outline, self.rest.start);
        let Some((above, inner)) = self.above else {
            return Vec::new();
        };
        let block = &outline.blocks[inner.block];
        let (line, opening) = match block.head {
            Some((head, opener)) if block.is_bare => {
                (outline.pieces[head].line, self.put_after(opener, " {"))
            }
            _ => (self.line, self.take_out(start - 1)),
        };
        let closed_after = |last: &Statement| {
            let closing = self.close_after(last.pieces.end - 1, above.pieces.start);
            SourceChange::new(
                ChangeKind::Nesting,
                line,
                UNLIKELY,
                [opening.clone(), closing],
            )
        };
        let siblings = outline.members(self.statement.block);
        let from_here = siblings.filter(|other| other.pieces.start >= start);
        from_here.take(MOST_TAKEN_IN).map(closed_after).collect()
    }

    /// Its own block ends in front of this statement.
    fn brace_moved_up(&self) -> Option<SourceChange> {
        let (head, brace) = (self.own_head?, self.rest.end);
        if self.outline.word(brace) != "}" || self.outline.word(brace + 1) == "else" {
            return None;
        }
        let edits = [
            self.close_after(self.rest.start - 1, head),
            self.take_out(brace),
        ];
        Some(SourceChange::new(
            ChangeKind::Nesting,
            self.line,
            UNLIKELY,
            edits,
        ))
    }

    fn put_after(&self, at: usize, text: &str) -> (Range<usize>, String) {
        let end = self.outline.pieces[at].span.end;
        (end..end, text.to_owned())
    }

    /// A brace on a line of its own, under `head`.
    fn close_after(&self, at: usize, head: usize) -> (Range<usize>, String) {
        self.put_after(at, &format!("\n{}}}", self.outline.indent(head)))
    }

    /// With the space in front of it.
    fn take_out(&self, at: usize) -> (Range<usize>, String) {
        let pieces = &self.outline.pieces;
        (pieces[at - 1].span.end..pieces[at].span.end, String::new())
    }
}
