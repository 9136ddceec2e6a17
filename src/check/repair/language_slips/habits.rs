//! Mends for what is right in another language, or looks like what is right in this one.

use super::super::texts::with_other_quotes;
use super::{LanguageSlip, Mends};
use crate::code::solver::{Blocks, TokenKind};
use crate::code::syntax::{Piece, items};

impl<'a> Mends<'a> {
    fn pieces_in(&self, line: u64) -> Vec<(usize, &'a Piece<'a>)> {
        let all = self.outline.pieces.iter().enumerate();
        all.filter(|(_, piece)| piece.line == line).collect()
    }

    fn replace_all(
        &mut self,
        slip: LanguageSlip,
        pieces: &[(usize, &Piece)],
        old: &str,
        new: &str,
    ) {
        let found = pieces.iter().filter(|(_, piece)| piece.text == old);
        self.add(
            slip,
            found
                .map(|(_, piece)| (piece.span.clone(), new.to_owned()))
                .collect(),
        );
    }

    /// `=` in a test, and the arrows of `cin` and `cout` the wrong way round.
    pub(super) fn correct_signs(&mut self, line: u64) {
        let pieces = self.pieces_in(line);
        let tests = self
            .outline
            .statements
            .iter()
            .filter_map(|one| one.test.as_ref());
        let is_in_a_test = |(at, _): &(usize, _)| tests.clone().any(|test| test.contains(at));
        let in_a_test = Vec::from_iter(pieces.iter().copied().filter(is_in_a_test));
        self.replace_all(LanguageSlip::AssignmentAsTest, &in_a_test, "=", "==");
        for (stream, wrong, right) in [("cin", "<<", ">>"), ("cout", ">>", "<<")] {
            if pieces.iter().any(|(_, piece)| piece.text == stream) {
                self.replace_all(
                    LanguageSlip::StreamArrows(stream.into(), right.into()),
                    &pieces,
                    wrong,
                    right,
                );
            }
        }
    }

    /// `2(n)`, as in maths.
    pub(super) fn multiply(&mut self, line: u64) {
        for (at, piece) in self.pieces_in(line) {
            if piece.kind == TokenKind::Number && self.outline.word(at + 1) == "(" {
                self.insert(
                    LanguageSlip::NoTimesSign(piece.text.to_owned()),
                    piece.span.end,
                    " * ",
                );
            }
        }
    }

    /// `"A"` where a function takes a character, or `'A'` where it takes a text.
    pub(super) fn change_quotes(&mut self, line: u64) {
        if self.outline.source.dialect.declares_types {
            let pieces = self.pieces_in(line).into_iter().map(|(_, piece)| piece);
            let texts = Vec::from_iter(pieces.filter(|piece| piece.kind == TokenKind::Text));
            let are_double = texts
                .iter()
                .any(|text| text.text.len() == 3 && text.text.starts_with('"'));
            self.add(
                LanguageSlip::OtherQuotes { are_double },
                with_other_quotes(&texts),
            );
        }
    }

    /// For pegs that are passed as `A, B, C` where no such variables exist.
    pub(super) fn quote_names(&mut self, line: u64, unknown: &str) {
        let outline = self.outline;
        let quote = if outline.source.dialect.declares_types {
            '\''
        } else {
            '"'
        };
        for (open, _) in self
            .pieces_in(line)
            .into_iter()
            .filter(|(_, piece)| piece.text == "(")
        {
            let alone = items(&outline.pieces, open)
                .into_iter()
                .filter(|item| item.len() == 1);
            let names = alone.map(|item| &outline.pieces[item.start]);
            let strangers = Vec::from_iter(names.filter(|name| {
                name.kind == TokenKind::Word && outline.source.count_word(name.text) == 1
            }));
            if strangers.len() > 1 && strangers.iter().any(|name| name.text == unknown) {
                let quoted =
                    |name: &&Piece| (name.span.clone(), format!("{quote}{}{quote}", name.text));
                let names = strangers.iter().map(|name| name.text.to_owned()).collect();
                self.add(
                    LanguageSlip::UnquotedPegs(names),
                    strangers.iter().map(quoted).collect(),
                );
            }
        }
    }

    /// A `const` of JavaScript or rhai that this line changes.
    pub(super) fn free_constants(&mut self, line: u64) {
        let (outline, pieces) = (self.outline, self.pieces_in(line));
        let Some(keyword) = outline.source.dialect.declaring_word else {
            return;
        };
        let is_changed = |name: &str| {
            let changes_it =
                |at: usize| ["=", "+=", "-=", "++", "--"].contains(&outline.word(at + 1));
            let declares_it = |at: usize| outline.word_before(at) == "const";
            pieces
                .iter()
                .any(|&(at, piece)| piece.text == name && changes_it(at) && !declares_it(at))
        };
        for (at, piece) in outline.pieces.iter().enumerate() {
            if piece.text == "const" && is_changed(outline.word(at + 1)) {
                self.add(
                    LanguageSlip::ChangedConstant(outline.word(at + 1).to_owned()),
                    vec![(piece.span.clone(), keyword.to_owned())],
                );
            }
        }
    }

    /// Rhai needs braces even round one statement, as in `if n == 0 return;`.
    pub(super) fn brace_a_body(&mut self, line: u64) {
        let outline = self.outline;
        if outline.source.dialect.blocks != Blocks::Braced {
            return;
        }
        let mut pieces = self.pieces_in(line).into_iter();
        let Some((keyword, _)) =
            pieces.rfind(|(_, piece)| ["if", "while", "else"].contains(&piece.text))
        else {
            return;
        };
        let rest = keyword + 1..outline.pieces.len();
        let end = rest
            .clone()
            .find(|&at| [";", "{", "}"].contains(&outline.word(at)));
        let ends_a_value = |piece: &Piece| piece.kind != TokenKind::Sign || piece.closes();
        let starts_the_body = |&at: &usize| {
            let follows_the_test = at > rest.start && ends_a_value(&outline.pieces[at - 1]);
            outline.is_identifier(at) && (follows_the_test || outline.word(keyword) == "else")
        };
        if let Some(end) = end.filter(|&end| outline.word(end) == ";")
            && let Some(start) = (rest.start..end).find(starts_the_body)
        {
            let (start, end) = (
                outline.pieces[start].span.start,
                outline.pieces[end].span.end,
            );
            self.add(
                LanguageSlip::NoBraces,
                vec![(start..start, "{ ".to_owned()), (end..end, " }".to_owned())],
            );
        }
    }
}
