//! Changes inside one statement. `at` is the index of a piece of the outline.
//!
//! Start at `changes`, which looks at each piece in turn. `calls` and `numbers` have the changes for those.

mod calls;
mod numbers;

use super::change::{COMMON, ChangeKind, FAR_FETCHED, LIKELY, Rarity, SourceChange, UNLIKELY};
use super::scope::{Scope, Scopes};
use super::{declarations, exchanges};
use crate::code::solver::{Blocks, TokenKind};
use crate::code::syntax::{Outline, Piece, Statement, closing, items};
use crate::system::words::closest;
use std::ops::Range;

const COMPARISONS: [&str; 6] = ["==", "<", ">", "<=", ">=", "!="];
/// In any language. The mistaken spelling comes first.
const CONFUSIONS: [(&str, &str); 15] = [
    ("+", "-"),
    ("-", "+"),
    ("+=", "="),
    ("=", "+="),
    ("+=", "-="),
    ("&&", "||"),
    ("||", "&&"),
    ("/", "%"),
    ("%", "/"),
    ("if", "while"),
    ("break", "continue"),
    ("continue", "break"),
    ("===", "!=="),
    ("min", "max"),
    ("max", "min"),
];
const MOST_PIECES_CONFUSED: usize = 8;
const MOST_PEG_NAMES_READ: usize = 12;

pub fn changes(outline: &Outline, scopes: &Scopes) -> Vec<SourceChange> {
    let mut found = ExpressionChanges {
        outline,
        scopes,
        changes: Vec::new(),
    };
    for (at, piece) in outline.pieces.iter().enumerate() {
        found.respell(at, piece);
        match piece.kind {
            TokenKind::Word => found.word(at, piece),
            TokenKind::Number => found.number(at, piece),
            TokenKind::Text => found.text(at, piece),
            TokenKind::Sign if matches!(piece.text, "(" | "[") || found.opens_a_map(at) => {
                found.bracket(at, piece)
            }
            TokenKind::Sign => {}
        }
    }
    for statement in &outline.statements {
        found.statement(statement);
    }
    found.changes
}

/// A letter or a digit in quotes.
fn is_peg_name(piece: &Piece) -> bool {
    piece.kind == TokenKind::Text
        && matches!(piece.text.as_bytes(), [_, name, _] if name.is_ascii_alphanumeric())
}

struct ExpressionChanges<'a> {
    outline: &'a Outline<'a>,
    scopes: &'a Scopes<'a>,
    changes: Vec<SourceChange>,
}

impl<'a> ExpressionChanges<'a> {
    fn replace(&mut self, kind: ChangeKind, rarity: Rarity, piece: &Piece, text: &str) {
        self.replace_span(kind, rarity, piece.line, piece.span.clone(), text);
    }

    fn replace_span(
        &mut self,
        kind: ChangeKind,
        rarity: Rarity,
        line: u64,
        span: Range<usize>,
        text: &str,
    ) {
        let change = SourceChange::new(kind, line, rarity, [(span, text.to_owned())]);
        self.changes.push(change);
    }

    /// For the first piece, its own word.
    fn word_before(&self, at: usize) -> &'a str {
        self.outline.word(at.saturating_sub(1))
    }

    fn opens_a_map(&self, at: usize) -> bool {
        matches!(self.outline.words_from(at), ["{", _, ":"])
            && !matches!(self.outline.word(at + 1), "default")
    }

    /// Any change inside a test counts as a change of the test.
    fn kind_at(&self, at: usize, otherwise: ChangeKind) -> ChangeKind {
        let pieces = &self.outline.pieces;
        let mut before = pieces[..at].iter().rev().take_while(|piece| {
            piece.line == pieces[at].line && !matches!(piece.text, "{" | ":" | ";")
        });
        if before.any(|piece| matches!(piece.text, "if" | "elif" | "while")) {
            ChangeKind::Test
        } else {
            otherwise
        }
    }

    fn respell(&mut self, at: usize, piece: &Piece) {
        let (outline, kind) = (self.outline, self.kind_at(at, ChangeKind::Operator));
        if COMPARISONS.contains(&piece.text) || piece.text == "===" {
            for other in COMPARISONS.into_iter().filter(|&other| other != piece.text) {
                self.replace(ChangeKind::Test, LIKELY, piece, other);
            }
        }
        if piece.text == "while" {
            let own_name = self.scopes.at(at).heading.as_ref().map(|own| own.name);
            let the_loop = outline.statements.iter().find(|own| own.pieces.start == at);
            let recurses = own_name
                .zip(the_loop)
                .is_some_and(|(name, own)| outline.has_any(own.pieces.clone(), &[name]));
            self.replace(
                ChangeKind::Test,
                if recurses { COMMON } else { UNLIKELY },
                piece,
                "if",
            );
        }
        let declares =
            piece.text == "=" && declarations::is_declared(outline, at.saturating_sub(1));
        if declares && kind != ChangeKind::Test {
            return;
        }
        let of_the_language = outline.source.dialect.confusions;
        for (confusions, rarity) in [(of_the_language, LIKELY), (&CONFUSIONS[..], UNLIKELY)] {
            for (mistaken, meant) in confusions {
                if *mistaken == "=" && meant.starts_with("==") && kind != ChangeKind::Test {
                    continue;
                }
                let span = piece.span.start..piece.span.start + mistaken.len();
                let mut pieces = outline.pieces[at..].iter().take(MOST_PIECES_CONFUSED);
                let stands_here = outline.source.text()[span.start..].starts_with(mistaken);
                if stands_here && pieces.any(|last| last.span.end == span.end) {
                    self.replace_span(kind, rarity, piece.line, span, meant);
                }
            }
        }
    }

    fn word(&mut self, at: usize, piece: &Piece) {
        let (outline, scope) = (self.outline, self.scopes.at(at));
        let (before, after) = (self.word_before(at), outline.word(at + 1));
        if declarations::is_among_parameters(outline, self.scopes, at) {
            return;
        } else if after == "(" {
            return self.call(at, piece);
        } else if matches!(before, "." | "->") {
            return self.misspelt_field(piece);
        }
        let is_assigned = matches!(after, "=" | "+=" | "-=" | "++" | "--");
        let is_variable = scope.has(piece.text);
        let is_argument = "(,".contains(before) && "),".contains(after);
        let mentions = outline.pieces.iter().filter(|any| any.text == piece.text);
        // An argument that is named nowhere else may be a misspelt variable.
        if is_variable || (is_argument && mentions.count() == 1) {
            self.rename(scope, at, piece, is_assigned);
        }
        let is_no_value =
            is_assigned || matches!(after, "[" | "." | "->") || matches!(before, "++" | "--");
        if scope.is_number(piece.text) && !is_no_value {
            self.numeric_variable(at, piece);
        }
        if is_variable && !is_assigned {
            self.wrap(piece.line, at..at + 1, FAR_FETCHED);
        }
    }

    /// JavaScript takes any name after a dot, so `pegs.lenght` raises no error.
    fn misspelt_field(&mut self, field: &Piece) {
        let outline = self.outline;
        let words = outline
            .pieces
            .iter()
            .filter(|any| any.kind == TokenKind::Word);
        let known = words
            .map(|word| word.text)
            .chain(outline.source.dialect.built_ins.split(' '));
        if known.clone().filter(|&name| name == field.text).count() == 1
            && let Some(meant) = closest(field.text, known.filter(|&name| name != field.text))
        {
            self.replace(ChangeKind::Name, COMMON, field, meant);
        }
    }

    fn rename(&mut self, scope: &Scope, at: usize, piece: &Piece, is_assigned: bool) {
        let kind = self.kind_at(at, ChangeKind::Name);
        for other in &scope.variables {
            if *other == piece.text || self.is_compared_with(at, other) {
                continue;
            }
            let is_of_the_size = [piece.text, other].contains(&scope.size().unwrap_or_default());
            let rarity = match scope.is_number(other) == scope.is_number(piece.text) {
                _ if is_assigned => FAR_FETCHED,
                true => LIKELY,
                // Pegs may be numbers, which only some lines show.
                false if !is_of_the_size => UNLIKELY,
                false => FAR_FETCHED,
            };
            self.replace(kind, rarity, piece, other);
        }
    }

    /// To compare a variable with itself would only switch a test off.
    fn is_compared_with(&self, at: usize, other: &str) -> bool {
        let compares = |sign| ["==", "===", "!=", "!=="].contains(&sign);
        let word = |index| self.outline.word(index);
        (compares(word(at + 1)) && word(at + 2) == other)
            || (at >= 2 && compares(word(at - 1)) && word(at - 2) == other)
    }

    /// Puts a conversion such as `int(..)` around a value.
    fn wrap(&mut self, line: u64, pieces: Range<usize>, rarity: Rarity) {
        let outline = self.outline;
        for wrapper in outline.source.dialect.wrappers {
            let text = wrapper.replace('_', outline.text(&pieces));
            self.replace_span(
                ChangeKind::Spelling,
                rarity,
                line,
                outline.span(&pieces),
                &text,
            );
        }
    }

    fn text(&mut self, at: usize, piece: &Piece) {
        let (outline, scope, gaps) = (self.outline, self.scopes.at(at), piece.gaps());
        for gap in gaps.iter().filter(|gap| scope.has(gap.text)) {
            self.rename(scope, at, gap, false);
        }
        if is_peg_name(piece) {
            let names = outline.pieces.iter().filter(|other| is_peg_name(other));
            let others = names
                .map(|name| name.text)
                .filter(|&name| name != piece.text);
            let mut others: Vec<&str> = others.take(MOST_PEG_NAMES_READ).collect();
            // A peg that is named twice may keep the third from being named at all.
            others.extend(
                ["'A'", "'B'", "'C'", "\"A\"", "\"B\"", "\"C\""]
                    .into_iter()
                    .filter(|name| {
                        name[..1] == piece.text[..1]
                            && *name != piece.text
                            && piece.text.contains(['A', 'B', 'C'])
                    }),
            );
            others.sort_unstable();
            others.dedup();
            for other in scope.pegs().into_iter().chain(others) {
                self.replace(ChangeKind::Name, LIKELY, piece, other);
            }
        }
    }

    fn bracket(&mut self, at: usize, piece: &Piece) {
        let outline = self.outline;
        let is_operator = |piece: &Piece| piece.kind == TokenKind::Sign && !piece.closes();
        let follows_an_operator = outline.pieces[..at].last().is_some_and(is_operator);
        let is_a_sum = piece.text == "(" && follows_an_operator;
        if is_a_sum && let [sum] = &items(&outline.pieces, at)[..] {
            let whole = sum.start - 1..sum.end + 1;
            for sign in ['+', '-'] {
                let text = format!("({} {sign} 1)", outline.text(&whole));
                let span = outline.span(&whole);
                self.replace_span(ChangeKind::Number, UNLIKELY, piece.line, span, &text);
            }
        }
        let exchanges = exchanges::in_bracket(outline, self.scopes, at);
        self.changes.extend(exchanges);
    }

    fn statement(&mut self, statement: &Statement) {
        let (outline, start) = (self.outline, statement.pieces.start);
        if let Some(test) = &statement.test {
            let (line, span) = (outline.pieces[start].line, outline.span(test));
            self.replace_span(
                ChangeKind::Test,
                UNLIKELY,
                line,
                span,
                &negated(outline, test),
            );
        }
        let follows_an_if = outline.previous_statement(statement).is_some_and(|above| {
            outline.word(above.pieces.start) == "if"
                && !outline.has_any(above.pieces.clone(), &["else", "return"])
        });
        let has_braces = outline.source.dialect.blocks != Blocks::Indented;
        if has_braces && follows_an_if && outline.word(start) == "if" {
            self.replace(ChangeKind::Test, LIKELY, &outline.pieces[start], "else if");
        }
        if !statement.has_blocks {
            let exchanges = exchanges::of_variables(outline, self.scopes.at(start), statement);
            self.changes.extend(exchanges);
        }
    }
}

pub fn negated(outline: &Outline, test: &Range<usize>) -> String {
    let (text, not) = (outline.text(test), outline.source.dialect.not);
    let is_one_term =
        test.len() == 1 || closing(&outline.pieces, test.start + 1) == Some(test.end - 1);
    match text.strip_prefix(not) {
        Some(rest) => rest.to_owned(),
        None if is_one_term => format!("{not}{text}"),
        None => format!("{not}({text})"),
    }
}
