//! Changes to a call: another function, or one more argument.

use super::ExpressionChanges;
use crate::check::repair::change::{COMMON, ChangeKind, UNLIKELY};
use crate::check::repair::scope::{Scope, parameters};
use crate::code::syntax::{Piece, closing, items};
use crate::system::words::closest;
use std::ops::Range;

impl ExpressionChanges<'_> {
    pub(super) fn call(&mut self, at: usize, name: &Piece) {
        let (outline, scopes) = (self.outline, self.scopes);
        let Some(close) = closing(&outline.pieces, at + 1) else {
            return;
        };
        let arguments = items(&outline.pieces, at + 1);
        self.call_another(name, arguments.len());
        let mut namesakes = scopes.headings().filter(|own| own.name == name.text);
        if let Some(callee) = namesakes.find(|own| parameters(own).count() == arguments.len() + 1) {
            let is_named = |name: &&str| {
                arguments
                    .iter()
                    .any(|given| outline.words_from(given.start) == [*name, "="])
            };
            let keyword = parameters(callee)
                .any(|name| is_named(&name))
                .then(|| parameters(callee).filter(|name| !is_named(name)).last());
            self.add_argument(
                scopes.at(at),
                name.line,
                &arguments,
                close,
                keyword.flatten(),
            );
        }
        if !scopes.is_function(name.text) && self.word_before(at) == "=" {
            self.wrap(name.line, at..close + 1, UNLIKELY);
        }
    }

    /// A function with nearly this name, or with as many parameters.
    fn call_another(&mut self, name: &Piece, arguments: usize) {
        let scopes = self.scopes;
        let built_in_move = self.outline.source.dialect.a_move.split('(').next();
        let known = scopes.headings().map(|own| own.name).chain(built_in_move);
        if let Some(meant) = closest(name.text, known).filter(|&meant| meant != name.text) {
            self.replace(ChangeKind::Name, COMMON, name, meant);
        }
        for other in scopes.headings().filter(|other| other.name != name.text) {
            if arguments > 1 && other.parameters.len() == arguments {
                self.replace(ChangeKind::Name, UNLIKELY, name, other.name);
            }
        }
    }

    /// Each variable that is not yet given, in each position. A call that names its arguments lacks the `keyword`.
    fn add_argument(
        &mut self,
        scope: &Scope,
        line: u64,
        given: &[Range<usize>],
        close: usize,
        keyword: Option<&str>,
    ) {
        let outline = self.outline;
        let variables = scope.variables.iter().map(|&name| name.to_owned());
        let one_less = scope.size().map(|size| format!("{size} - 1"));
        let mut insert = |piece: usize, text: String| {
            let offset = outline.pieces[piece].span.start;
            self.replace_span(ChangeKind::Name, COMMON, line, offset..offset, &text);
        };
        for new in variables.chain(one_less) {
            if let Some(keyword) = keyword {
                insert(close, format!(", {keyword}={new}"));
            } else if given.iter().all(|argument| outline.text(argument) != new) {
                for argument in given {
                    insert(argument.start, format!("{new}, "));
                }
                insert(close, format!(", {new}"));
            }
        }
    }
}
