//! Changes inside one statement. `at` is the index of a piece of the outline.

use super::change::{COMMON, ChangeKind, FAR_FETCHED, LIKELY, Rarity, SourceChange, UNLIKELY};
use super::exchanges;
use super::scope::{Scope, Scopes, parameters};
use crate::code::solver::TokenKind;
use crate::code::syntax::{Outline, Piece, Statement, closing, items};
use crate::system::words::closest;
use std::collections::BTreeMap;
use std::ops::Range;

const COMPARISONS: [&str; 6] = ["==", "<=", "<", ">", ">=", "!="];
/// In any language. The mistaken spelling comes first.
const CONFUSIONS: [(&str, &str); 16] = [
    ("+", "-"),
    ("-", "+"),
    ("+=", "="),
    ("=", "+="),
    ("+=", "-="),
    ("&&", "||"),
    ("||", "&&"),
    ("/", "%"),
    ("%", "/"),
    ("while", "if"),
    ("if", "while"),
    ("break", "continue"),
    ("continue", "break"),
    ("===", "!=="),
    ("min", "max"),
    ("max", "min"),
];
const DECLARING_WORDS: [&str; 7] = ["let", "const", "var", "def", "fn", "for", "global"];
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
            TokenKind::Sign if matches!(piece.text, "(" | "[") => found.bracket(at, piece),
            TokenKind::Sign => {}
        }
    }
    for statement in &outline.statements {
        found.statement(statement);
    }
    let repeated = repeated_in_a_line(outline, &found.changes);
    found.changes.extend(repeated);
    found.changes
}

/// One slip that stands several times in a line, as in `a[0] > b[0]`.
fn repeated_in_a_line(outline: &Outline, changes: &[SourceChange]) -> Vec<SourceChange> {
    let mut joined: BTreeMap<(u64, &str, &str), SourceChange> = BTreeMap::new();
    for change in changes.iter().filter(|change| change.rarity < FAR_FETCHED) {
        let [edit] = &change.edits[..] else { continue };
        let old = &outline.source.text()[edit.span.clone()];
        let alike = joined.entry((change.line, old, &edit.text));
        let alike = alike.or_insert_with(|| change.clone());
        alike.rarity = FAR_FETCHED;
        if !alike.edits.contains(edit) {
            alike.edits.push(edit.clone());
        }
    }
    let all = joined.into_values();
    all.filter(|change| change.edits.len() > 1).collect()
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
        let of_the_language = outline.source.dialect.confusions;
        for (confusions, rarity) in [(of_the_language, LIKELY), (&CONFUSIONS[..], UNLIKELY)] {
            for (mistaken, meant) in confusions {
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
        let heading = scope.heading.as_ref();
        let end_of_heading = heading.and_then(|own| closing(&outline.pieces, own.pieces.start));
        if end_of_heading.is_some_and(|end| at < end) || DECLARING_WORDS.contains(&before) {
            return;
        } else if after == "(" {
            return self.call(at, piece);
        } else if before == "." {
            return;
        }
        let is_variable = scope.has(piece.text);
        let is_argument = "(,".contains(before) && "),".contains(after);
        let mentions = outline.pieces.iter().filter(|any| any.text == piece.text);
        // An argument that is named nowhere else may be a misspelt variable.
        if is_variable || (is_argument && mentions.count() == 1) {
            self.rename(scope, at, piece, after == "=");
        }
        if scope.is_number(piece.text) && !matches!(after, "=" | "+=" | "-=" | "[" | ".") {
            self.numeric_variable(at, piece);
        }
        if is_variable && after != "=" {
            self.wrap(piece.line, at..at + 1, FAR_FETCHED);
        }
    }

    fn numeric_variable(&mut self, at: usize, piece: &Piece) {
        let (outline, name) = (self.outline, piece.text);
        let (kind, after) = (self.kind_at(at, ChangeKind::Number), outline.word(at + 1));
        let stands_alone = "(,[".contains(self.word_before(at)) && "),]".contains(after);
        let rarity = if stands_alone { COMMON } else { UNLIKELY };
        self.replace(kind, rarity, piece, &format!("{name} - 1"));
        self.replace(kind, UNLIKELY, piece, &format!("{name} + 1"));
        self.replace(kind, UNLIKELY, piece, "1");
        if after == "-" && outline.word(at + 2) == "1" {
            let one_less = outline.span(&(at..at + 3));
            self.replace_span(kind, LIKELY, piece.line, one_less.clone(), name);
            self.replace_span(kind, UNLIKELY, piece.line, one_less, "1");
        }
    }

    fn rename(&mut self, scope: &Scope, at: usize, piece: &Piece, is_assigned: bool) {
        let kind = self.kind_at(at, ChangeKind::Name);
        for other in scope.variables.iter().filter(|&&other| other != piece.text) {
            let is_likely = scope.is_number(other) == scope.is_number(piece.text) && !is_assigned;
            let rarity = if is_likely { LIKELY } else { FAR_FETCHED };
            self.replace(kind, rarity, piece, other);
        }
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

    fn call(&mut self, at: usize, name: &Piece) {
        let (outline, scopes) = (self.outline, self.scopes);
        let Some(close) = closing(&outline.pieces, at + 1) else {
            return;
        };
        let arguments = items(&outline.pieces, at + 1);
        self.call_another(name, arguments.len());
        let mut namesakes = scopes.headings().filter(|own| own.name == name.text);
        if namesakes.any(|heading| parameters(heading).count() == arguments.len() + 1) {
            self.add_argument(scopes.at(at), name.line, &arguments, close);
        }
        if scopes.is_function(name.text) {
            self.unquote(name.line, &arguments);
        } else if self.word_before(at) == "=" {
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

    /// Each variable that is not yet given, in each position.
    fn add_argument(&mut self, scope: &Scope, line: u64, given: &[Range<usize>], close: usize) {
        let outline = self.outline;
        let variables = scope.variables.iter().map(|&name| name.to_owned());
        let one_less = scope.size().map(|size| format!("{size} - 1"));
        let mut insert = |piece: usize, text: String| {
            let offset = outline.pieces[piece].span.start;
            self.replace_span(ChangeKind::Name, COMMON, line, offset..offset, &text);
        };
        for new in variables.chain(one_less) {
            if given.iter().all(|argument| outline.text(argument) != new) {
                for argument in given {
                    insert(argument.start, format!("{new}, "));
                }
                insert(close, format!(", {new}"));
            }
        }
    }

    /// Whoever puts one variable of a call in quotes does so with all, so they are mended together.
    fn unquote(&mut self, line: u64, arguments: &[Range<usize>]) {
        let mut edits = Vec::new();
        for argument in arguments {
            let piece = &self.outline.pieces[argument.end - 1];
            let name = piece.text.trim_matches(['"', '\'']);
            if piece.kind == TokenKind::Text && self.scopes.is_variable(name) {
                edits.push((piece.span.clone(), name.to_owned()));
            }
        }
        if !edits.is_empty() {
            let change = SourceChange::new(ChangeKind::Quotes, line, LIKELY, edits);
            self.changes.push(change);
        }
    }

    fn number(&mut self, at: usize, piece: &Piece) {
        let Ok(value) = piece.text.parse::<i64>() else {
            return;
        };
        let kind = self.kind_at(at, ChangeKind::Number);
        for other in [value - 1, value + 1] {
            let rarity = match kind {
                _ if other < 0 => UNLIKELY,
                ChangeKind::Test => COMMON,
                _ => LIKELY,
            };
            self.replace(kind, rarity, piece, &other.to_string());
        }
        if kind == ChangeKind::Test {
            for small in (0..=2).filter(|&small| value.abs_diff(small) > 1) {
                self.replace(kind, UNLIKELY, piece, &small.to_string());
            }
        }
        if let Some(size) = self.scopes.at(at).size()
            && "(,=".contains(self.word_before(at))
        {
            self.replace(kind, UNLIKELY, piece, size);
            self.replace(kind, UNLIKELY, piece, &format!("{size} - 1"));
        }
    }

    fn text(&mut self, at: usize, piece: &Piece) {
        let (outline, scope, gaps) = (self.outline, self.scopes.at(at), piece.gaps());
        for gap in gaps.iter().filter(|gap| scope.has(gap.text)) {
            self.rename(scope, at, gap, false);
        }
        // In a text that has gaps, a 1 that is written in may have been meant as a gap for the size.
        if let (Some(gap), Some(size), Some(offset)) =
            (gaps.first(), scope.size(), piece.text.find(" 1 "))
        {
            let has_dollar = outline.source.text()[..gap.span.start].ends_with("${");
            let new_gap = format!("{}{{{size}}}", if has_dollar { "$" } else { "" });
            let one = piece.span.start + offset + 1;
            self.replace_span(
                ChangeKind::Number,
                LIKELY,
                piece.line,
                one..one + 1,
                &new_gap,
            );
        }
        if is_peg_name(piece) {
            let names = outline.pieces.iter().filter(|other| is_peg_name(other));
            let others = names
                .map(|name| name.text)
                .filter(|&name| name != piece.text);
            let mut others: Vec<&str> = others.take(MOST_PEG_NAMES_READ).collect();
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
        let exchanges = exchanges::in_bracket(outline, self.scopes.at(at), at);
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
        if !statement.has_blocks {
            let exchanges = exchanges::of_variables(outline, self.scopes.at(start), statement);
            self.changes.extend(exchanges);
        }
    }
}

fn negated(outline: &Outline, test: &Range<usize>) -> String {
    let (text, not) = (outline.text(test), outline.source.dialect.not);
    let is_one_term =
        test.len() == 1 || closing(&outline.pieces, test.start + 1) == Some(test.end - 1);
    match text.strip_prefix(not) {
        Some(rest) => rest.to_owned(),
        None if is_one_term => format!("{not}{text}"),
        None => format!("{not}({text})"),
    }
}
