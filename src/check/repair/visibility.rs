//! Where each local variable is known, in a language that declares them. An edit that uses one elsewhere cannot work.

use super::change::{ChangeKind, SourceChange};
use super::declarations::is_declared;
use crate::code::solver::{Blocks, words};
use crate::code::syntax::Outline;
use std::ops::Range;

pub struct Visibility<'a> {
    outline: &'a Outline<'a>,
    locals: Vec<Local<'a>>,
}

/// Its ranges count bytes.
struct Local<'a> {
    name: &'a str,
    function: Range<usize>,
    known_in: Range<usize>,
}

impl<'a> Visibility<'a> {
    pub fn of(outline: &'a Outline<'a>) -> Self {
        let mut locals = Vec::new();
        let declares_variables = outline.source.dialect.blocks != Blocks::Indented;
        for function in outline.headings().filter(|_| declares_variables) {
            let body = outline.head_of(function.body).end..function.pieces.end;
            // JavaScript's `var` is known in all of its function.
            let is_local =
                |&at: &usize| is_declared(outline, at) && outline.word_before(at) != "var";
            for at in body.filter(is_local) {
                let (name, start) = (outline.word(at), outline.pieces[at].span.start);
                if !function.parameters.contains(&name) {
                    locals.push(Local {
                        name,
                        function: outline.span(&function.pieces),
                        known_in: start..end_of_block(outline, at),
                    });
                }
            }
        }
        Self { outline, locals }
    }

    pub fn allows(&self, change: &SourceChange) -> bool {
        let source = self.outline.source;
        let is_replaced = |local: &Local| {
            change
                .edits
                .iter()
                .any(|edit| edit.span.contains(&local.known_in.start))
        };
        // Without its declaration a variable is known nowhere, so that can only be moved.
        if self.locals.iter().any(is_replaced) {
            return change.kind == ChangeKind::Order && !self.moves_one_below_its_use(change);
        }
        change.edits.iter().all(|edit| {
            let used = words(&edit.text, source.dialect.comments);
            used.iter().all(|name| self.is_known(name, edit.span.start))
        })
    }

    /// For two statements that change places.
    fn moves_one_below_its_use(&self, change: &SourceChange) -> bool {
        let first = &change.edits[0].span;
        let outlives_the_statement =
            |local: &Local| first.contains(&local.known_in.start) && local.known_in.end > first.end;
        let rest = &self.outline.source.text()[first.end..change.edits[1].span.end];
        let passed = words(rest, self.outline.source.dialect.comments);
        self.locals
            .iter()
            .any(|local| outlives_the_statement(local) && passed.contains(&local.name))
    }

    fn is_known(&self, name: &str, at: usize) -> bool {
        let is_here = |local: &&Local| {
            local.name == name && (local.function.start..=local.function.end).contains(&at)
        };
        let mut namesakes = self.locals.iter().filter(is_here).peekable();
        namesakes.peek().is_none() || namesakes.any(|local| local.known_in.contains(&at))
    }
}

/// The byte at which a variable that is declared at this piece is forgotten.
fn end_of_block(outline: &Outline, at: usize) -> usize {
    let statement = outline
        .statements
        .iter()
        .rfind(|own| own.pieces.contains(&at));
    let last = match statement {
        Some(own) if outline.word(own.pieces.start) == "for" => Some(own),
        Some(own) => outline.members(own.block).last(),
        None => None,
    };
    // As far as the closing brace, since a statement may be added before it.
    let next = last.and_then(|last| outline.pieces.get(last.pieces.end));
    next.map_or(usize::MAX, |next| {
        next.span.start + usize::from(next.text == "}")
    })
}
