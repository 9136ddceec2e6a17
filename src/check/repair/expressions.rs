//! Changes inside one statement.

use super::change::{ChangeKind, SourceChange};
use super::scope::{Scope, Scopes};
use crate::code::solver::TokenKind;
use crate::code::syntax::{Outline, Statement};
use crate::code::syntax::{Piece, closing, items};
use crate::system::words::closest;
use std::collections::BTreeMap;
use std::ops::Range;

const COMPARISONS: [&str; 6] = ["==", "<=", "<", ">", ">=", "!="];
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
const MOST_ITEMS: usize = 6;

pub fn changes(outline: &Outline, scopes: &Scopes) -> Vec<SourceChange> {
    let mut writer = Writer {
        outline,
        scopes,
        changes: Vec::new(),
    };
    for (at, piece) in outline.pieces.iter().enumerate() {
        writer.respell(at, piece);
        match piece.kind {
            TokenKind::Word => writer.word(at, piece),
            TokenKind::Number => writer.number(at, piece),
            TokenKind::Text => writer.text(at, piece),
            TokenKind::Sign if piece.opens() && piece.text != "{" => writer.bracket(at),
            TokenKind::Sign => {}
        }
    }
    outline
        .statements
        .iter()
        .for_each(|statement| writer.statement(statement));
    let twice = made_twice(outline, &writer.changes);
    writer.changes.into_iter().chain(twice).collect()
}

/// One slip that stands several times in a line, as in `a[0] > b[0]`.
fn made_twice(outline: &Outline, changes: &[SourceChange]) -> Vec<SourceChange> {
    let mut alike: BTreeMap<(u64, &str, &str), Vec<&SourceChange>> = BTreeMap::new();
    for change in changes.iter().filter(|change| change.rarity < 3) {
        if let [edit] = &change.edits[..] {
            let group = alike
                .entry((
                    change.line,
                    &outline.source.text()[edit.span.clone()],
                    &edit.text,
                ))
                .or_default();
            group.extend(
                group
                    .iter()
                    .all(|other| other.edits != change.edits)
                    .then_some(change),
            );
        }
    }
    let joined = |group: Vec<&SourceChange>| SourceChange {
        edits: group
            .iter()
            .flat_map(|change| change.edits.clone())
            .collect(),
        rarity: 3,
        ..group[0].clone()
    };
    alike
        .into_values()
        .filter(|group| group.len() > 1)
        .map(joined)
        .collect()
}

struct Writer<'a> {
    outline: &'a Outline<'a>,
    scopes: &'a Scopes<'a>,
    changes: Vec<SourceChange>,
}

impl Writer<'_> {
    fn replace(
        &mut self,
        kind: ChangeKind,
        rarity: u8,
        line: u64,
        span: Range<usize>,
        text: impl Into<String>,
    ) {
        self.changes
            .push(SourceChange::new(kind, line, rarity, [(span, text.into())]));
    }

    fn is_in_test(&self, at: usize) -> bool {
        let line = self.outline.pieces[at].line;
        let before = self.outline.pieces[..at]
            .iter()
            .rev()
            .take_while(|piece| piece.line == line && !["{", ":", ";"].contains(&piece.text));
        before
            .map(|piece| piece.text)
            .any(|word| ["if", "elif", "while"].contains(&word))
    }

    fn kind_at(&self, at: usize, otherwise: ChangeKind) -> ChangeKind {
        if self.is_in_test(at) {
            ChangeKind::Test
        } else {
            otherwise
        }
    }

    fn respell(&mut self, at: usize, piece: &Piece) {
        let (outline, kind) = (self.outline, self.kind_at(at, ChangeKind::Operator));
        if COMPARISONS.contains(&piece.text) || piece.text == "===" {
            for other in COMPARISONS.into_iter().filter(|&other| other != piece.text) {
                self.replace(ChangeKind::Test, 1, piece.line, piece.span.clone(), other);
            }
        }
        let rest = &outline.source.text()[piece.span.start..];
        let own = outline
            .source
            .dialect
            .confusions
            .iter()
            .map(|confusion| (confusion, 1));
        for (&(mistaken, meant), rarity) in
            own.chain(CONFUSIONS.iter().map(|confusion| (confusion, 2)))
        {
            let end = piece.span.start + mistaken.len();
            if rest.starts_with(mistaken)
                && outline.pieces[at..]
                    .iter()
                    .take(8)
                    .any(|last| last.span.end == end)
            {
                self.replace(kind, rarity, piece.line, piece.span.start..end, meant);
            }
        }
    }

    fn word(&mut self, at: usize, piece: &Piece) {
        let (outline, scope) = (self.outline, self.scopes.at(at));
        let (last, next) = (outline.word(at.max(1) - 1), outline.word(at + 1));
        let is_declared = scope.heading.as_ref().is_some_and(|heading| {
            at < closing(&outline.pieces, heading.pieces.start).unwrap_or(0)
        }) || ["let", "const", "var", "def", "fn", "for", "global"]
            .contains(&last);
        if is_declared {
            return;
        } else if next == "(" {
            return self.call(at, piece);
        } else if last == "." {
            return;
        }
        let is_unknown = || {
            outline
                .pieces
                .iter()
                .filter(|other| other.text == piece.text)
                .count()
                == 1
                && "(,".contains(last)
                && "),".contains(next)
        };
        if scope.variables.contains(&piece.text) || is_unknown() {
            self.rename(scope, at, piece, next == "=");
        }
        if scope.is_number(piece.text) && !["=", "+=", "-=", "[", "."].contains(&next) {
            let (kind, is_argument) = (
                self.kind_at(at, ChangeKind::Number),
                "(,[".contains(last) && "),]".contains(next),
            );
            self.replace(
                kind,
                if is_argument { 0 } else { 2 },
                piece.line,
                piece.span.clone(),
                format!("{} - 1", piece.text),
            );
            self.replace(
                kind,
                2,
                piece.line,
                piece.span.clone(),
                format!("{} + 1", piece.text),
            );
            self.replace(kind, 2, piece.line, piece.span.clone(), "1");
            if next == "-" && outline.word(at + 2) == "1" {
                let whole = outline.span(&(at..at + 3));
                self.replace(kind, 1, piece.line, whole.clone(), piece.text);
                self.replace(kind, 2, piece.line, whole, "1");
            }
        }
        if scope.variables.contains(&piece.text) && next != "=" {
            self.wrap(piece.line, at..at + 1, 3);
        }
    }

    fn rename(&mut self, scope: &Scope, at: usize, piece: &Piece, is_target: bool) {
        for &other in scope.variables.iter().filter(|&&other| other != piece.text) {
            let rarity = if scope.is_number(other) != scope.is_number(piece.text) || is_target {
                3
            } else {
                1
            };
            self.replace(
                self.kind_at(at, ChangeKind::Name),
                rarity,
                piece.line,
                piece.span.clone(),
                other,
            );
        }
    }

    fn wrap(&mut self, line: u64, pieces: Range<usize>, rarity: u8) {
        for wrapper in self.outline.source.dialect.wrappers {
            self.replace(
                ChangeKind::Spelling,
                rarity,
                line,
                self.outline.span(&pieces),
                wrapper.replace('_', self.outline.text(&pieces)),
            );
        }
    }

    fn call(&mut self, at: usize, piece: &Piece) {
        let (outline, scope) = (self.outline, self.scopes.at(at));
        let Some(end) = closing(&outline.pieces, at + 1) else {
            return;
        };
        let headings = || self.scopes.all.iter().flat_map(|scope| &scope.heading);
        let given = items(&outline.pieces, at + 1);
        let known = headings()
            .map(|heading| heading.name)
            .chain(outline.source.dialect.a_move.split('(').take(1));
        let misspelt = closest(piece.text, known).filter(|&meant| meant != piece.text);
        let alike = headings().filter(|heading| {
            heading.name != piece.text && heading.parameters.len() == given.len() && given.len() > 1
        });
        for (other, rarity) in misspelt
            .map(|meant| (meant, 0))
            .into_iter()
            .chain(alike.map(|heading| (heading.name, 2)))
            .collect::<Vec<_>>()
        {
            self.replace(
                ChangeKind::Name,
                rarity,
                piece.line,
                piece.span.clone(),
                other,
            );
        }
        if headings().any(|heading| {
            heading.name == piece.text
                && heading
                    .parameters
                    .iter()
                    .filter(|&&name| name != "self")
                    .count()
                    == given.len() + 1
        }) {
            let missing = scope
                .variables
                .iter()
                .map(|&name| name.to_owned())
                .chain(scope.size().map(|size| format!("{size} - 1")));
            for name in missing.filter(|name| given.iter().all(|item| outline.text(item) != name)) {
                let fronts = given
                    .iter()
                    .map(|item| (outline.span(item).start, format!("{name}, ")));
                for (offset, text) in fronts
                    .chain([(outline.pieces[end].span.start, format!(", {name}"))])
                    .collect::<Vec<_>>()
                {
                    self.replace(ChangeKind::Name, 0, piece.line, offset..offset, text);
                }
            }
        }
        if self.scopes.is_function(piece.text) {
            self.unquote(piece.line, &given);
        } else if outline.word(at.max(1) - 1) == "=" {
            self.wrap(piece.line, at..end + 1, 2);
        }
    }

    /// Whoever puts one variable of a call in quotes does so with all, so they are mended together.
    fn unquote(&mut self, line: u64, arguments: &[Range<usize>]) {
        let is_variable = |name: &str| {
            self.scopes
                .all
                .iter()
                .any(|scope| scope.variables.contains(&name))
        };
        let pieces = arguments
            .iter()
            .map(|argument| &self.outline.pieces[argument.end - 1]);
        let edits: Vec<(Range<usize>, String)> = pieces
            .filter(|piece| piece.kind == TokenKind::Text)
            .map(|piece| {
                (
                    piece.span.clone(),
                    piece.text.trim_matches(['"', '\'']).to_owned(),
                )
            })
            .filter(|(_, name)| is_variable(name))
            .collect();
        if !edits.is_empty() {
            self.changes
                .push(SourceChange::new(ChangeKind::Quotes, line, 1, edits));
        }
    }

    fn number(&mut self, at: usize, piece: &Piece) {
        let Ok(value) = piece.text.parse::<i64>() else {
            return;
        };
        let (kind, scope) = (self.kind_at(at, ChangeKind::Number), self.scopes.at(at));
        for other in [value - 1, value + 1] {
            self.replace(
                kind,
                if other < 0 {
                    2
                } else {
                    u8::from(kind != ChangeKind::Test)
                },
                piece.line,
                piece.span.clone(),
                other.to_string(),
            );
        }
        for small in (0..3).filter(|small| kind == ChangeKind::Test && value.abs_diff(*small) > 1) {
            self.replace(kind, 2, piece.line, piece.span.clone(), small.to_string());
        }
        if let Some(size) = scope
            .size()
            .filter(|_| "(,=".contains(self.outline.word(at - 1)))
        {
            self.replace(kind, 2, piece.line, piece.span.clone(), size);
            self.replace(
                kind,
                2,
                piece.line,
                piece.span.clone(),
                format!("{size} - 1"),
            );
        }
    }

    fn text(&mut self, at: usize, piece: &Piece) {
        let scope = self.scopes.at(at);
        for gap in piece
            .gaps()
            .iter()
            .filter(|gap| scope.variables.contains(&gap.text))
        {
            self.rename(scope, at, gap, false);
        }
        // In a text that has gaps, a value that is written in may have been meant as one more.
        if let Some(gap) = piece.gaps().first() {
            let opening = if self.outline.source.text()[..gap.span.start].ends_with("${") {
                "${"
            } else {
                "{"
            };
            for ((offset, _), size) in piece.text.match_indices(" 1 ").zip(scope.size()) {
                let start = piece.span.start + offset + 1;
                self.replace(
                    ChangeKind::Number,
                    1,
                    piece.line,
                    start..start + 1,
                    format!("{opening}{size}}}"),
                );
            }
        }
        let is_peg = |piece: &Piece| {
            piece.kind == TokenKind::Text
                && piece.text.len() == 3
                && piece.text.as_bytes()[1].is_ascii_alphanumeric()
        };
        if is_peg(piece) {
            let mut others: Vec<&str> = self
                .outline
                .pieces
                .iter()
                .filter(|other| is_peg(other) && other.text != piece.text)
                .map(|other| other.text)
                .take(12)
                .collect();
            others.sort_unstable();
            others.dedup();
            for other in scope.pegs().into_iter().chain(others) {
                self.replace(ChangeKind::Name, 1, piece.line, piece.span.clone(), other);
            }
        }
    }

    /// Other orders for what stands between its commas.
    fn bracket(&mut self, at: usize) {
        let outline = self.outline;
        let mut items = items(&outline.pieces, at);
        let is_a_sum = at > 0
            && outline.word(at) == "("
            && outline.pieces[at - 1].kind == TokenKind::Sign
            && !outline.pieces[at - 1].closes();
        if let ([sum], true) = (&items[..], is_a_sum) {
            let whole = sum.start - 1..sum.end + 1;
            for sign in ['+', '-'] {
                let text = format!("({} {sign} 1)", outline.text(&whole));
                self.replace(
                    ChangeKind::Number,
                    2,
                    outline.pieces[at].line,
                    outline.span(&whole),
                    text,
                );
            }
        }
        // Of `name=value`, the value changes places.
        items
            .iter_mut()
            .filter(|item| item.len() > 2 && outline.word(item.start + 1) == "=")
            .for_each(|item| item.start += 2);
        let is_prose = |item: &Range<usize>| {
            outline.pieces[item.start].kind == TokenKind::Text && outline.text(item).contains(' ')
        };
        items.retain(|item| !is_prose(item));
        let is_heading = self
            .scopes
            .at(at)
            .heading
            .as_ref()
            .is_some_and(|heading| heading.pieces.start == at);
        let is_number = |item: &Range<usize>| {
            self.scopes
                .at(at)
                .size()
                .is_some_and(|size| item.clone().any(|at| outline.word(at) == size))
        };
        let count = if items.len() <= MOST_ITEMS {
            items.len()
        } else {
            0
        };
        let pairs =
            (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second)));
        let turns = pairs.clone().flat_map(|(first, second)| {
            (second + 1..count)
                .flat_map(move |third| [vec![first, second, third], vec![first, third, second]])
        });
        for cycle in pairs
            .map(|(first, second)| vec![first, second])
            .chain(turns)
        {
            let is_mixed = cycle.iter().any(|&index| is_number(&items[index]));
            let rarity =
                (cycle.len() as u8 - 2 + 2 * u8::from(is_mixed) + 2 * u8::from(is_heading)).min(3);
            let edits = cycle
                .iter()
                .zip(cycle.iter().cycle().skip(1))
                .map(|(&to, &from)| {
                    (
                        outline.span(&items[to]),
                        outline.text(&items[from]).to_owned(),
                    )
                });
            let [line, last] = [cycle[0], cycle[cycle.len() - 1]]
                .map(|index| outline.pieces[items[index].start].line);
            self.changes.push(SourceChange {
                also: Some(last).filter(|&last| last != line),
                ..SourceChange::new(ChangeKind::Exchange, line, rarity, edits)
            });
        }
    }

    fn statement(&mut self, statement: &Statement) {
        let (outline, start) = (self.outline, statement.pieces.start);
        let (line, scope, not) = (
            outline.pieces[start].line,
            self.scopes.at(start),
            outline.source.dialect.not,
        );
        if let Some(test) = &statement.test {
            let text = outline.text(test);
            let is_single =
                test.len() == 1 || closing(&outline.pieces, test.start + 1) == Some(test.end - 1);
            let turned = text.strip_prefix(not).map_or_else(
                || {
                    if is_single {
                        format!("{not}{text}")
                    } else {
                        format!("{not}({text})")
                    }
                },
                str::to_owned,
            );
            self.replace(ChangeKind::Test, 2, line, outline.span(test), turned);
        }
        if statement.has_blocks {
            return;
        }
        // Two names that are no arguments of one call may change places too, as in a sum of lists or a sentence.
        let pieces = &outline.pieces[statement.pieces.clone()];
        let used = pieces
            .iter()
            .flat_map(|piece| std::iter::once(piece.clone()).chain(piece.gaps()));
        let used: Vec<Piece> = used
            .filter(|piece| piece.kind == TokenKind::Word && scope.variables.contains(&piece.text))
            .take(MOST_ITEMS)
            .collect();
        for (index, first) in used.iter().enumerate() {
            for second in used[index + 1..]
                .iter()
                .filter(|second| second.text != first.text)
            {
                let rarity = if scope.is_number(first.text) == scope.is_number(second.text) {
                    1
                } else {
                    3
                };
                let edits = [
                    (first.span.clone(), second.text.to_owned()),
                    (second.span.clone(), first.text.to_owned()),
                ];
                self.changes.push(SourceChange::new(
                    ChangeKind::Exchange,
                    first.line,
                    rarity,
                    edits,
                ));
            }
        }
    }
}
