//! Changes that replace a whole value: an argument, or what is assigned or returned.

use super::change::{COMMON, ChangeKind, LIKELY, Rarity, SourceChange, UNLIKELY};
use super::missing_steps::without_semicolon;
use super::scope::{Scope, Scopes};
use crate::code::solver::{Blocks, TokenKind};
use crate::code::syntax::{Outline, Statement, items};
use std::ops::Range;

/// A longer value is a formula of the student's own, and no slip for `n - 1`.
const MOST_PIECES_OF_A_SIZE: usize = 5;
/// What stands for the disk on an empty peg, which must be larger than any other.
const LARGER_THAN_ANY_DISK: &str = "999";

pub fn changes(outline: &Outline, scopes: &Scopes) -> Vec<SourceChange> {
    let mut found = ValueChanges {
        outline,
        changes: Vec::new(),
    };
    for at in 0..outline.pieces.len() {
        let (scope, name) = (scopes.at(at), outline.word(at));
        let is_a_move = outline
            .source
            .dialect
            .a_move
            .starts_with(&format!("{name}("));
        if outline.word(at + 1) == "(" && (scopes.is_function(name) || is_a_move) {
            let is_recursive = scope.heading.as_ref().is_some_and(|own| own.name == name);
            for argument in items(&outline.pieces, at + 1) {
                if is_recursive {
                    found.third_peg(scope, &argument);
                }
                found.argument(scope, argument);
            }
        } else if name == "range" && outline.word(at + 1) == "(" {
            found.python_range(at + 1);
        } else if matches!(outline.word(at + 1), "." | "->") {
            found.field(scope, at);
        }
    }
    for statement in &outline.statements {
        found.statement(scopes.at(statement.pieces.start), statement);
    }
    found.changes
}

struct ValueChanges<'a> {
    outline: &'a Outline<'a>,
    changes: Vec<SourceChange>,
}

impl ValueChanges<'_> {
    fn replace(&mut self, kind: ChangeKind, rarity: Rarity, pieces: &Range<usize>, text: String) {
        let line = self.outline.pieces[pieces.start].line;
        let edit = (self.outline.span(pieces), text);
        self.changes
            .push(SourceChange::new(kind, line, rarity, [edit]));
    }

    /// Says whether the value is worked out from the size.
    fn smaller_size(&mut self, scope: &Scope, value: &Range<usize>) -> bool {
        let Some(size) = scope
            .size()
            .filter(|size| self.outline.has_any(value.clone(), &[size]))
        else {
            return false;
        };
        let is_a_formula = self
            .outline
            .has_any(value.clone(), &["**", "<<", "%", "(", "["]);
        let is_one_less = self.outline.text(value).replace(' ', "") == format!("{size}-1");
        if (2..=MOST_PIECES_OF_A_SIZE).contains(&value.len()) && !is_a_formula && !is_one_less {
            self.replace(ChangeKind::Number, LIKELY, value, format!("{size} - 1"));
        }
        true
    }

    fn argument(&mut self, scope: &Scope, value: Range<usize>) {
        let is_looked_up = value.len() > 1 && self.outline.pieces[value.end - 1].closes();
        if !self.smaller_size(scope, &value)
            && is_looked_up
            && self.outline.is_identifier(value.start)
        {
            for peg in scope.pegs() {
                self.replace(ChangeKind::Name, UNLIKELY, &value, peg.to_owned());
            }
        }
    }

    /// Where the language has it built in, `spare(a, b)` in the place of `a` or `b`, for a function that is given no third peg.
    fn third_peg(&mut self, scope: &Scope, value: &Range<usize>) {
        let (peg, pegs) = (self.outline.text(value), scope.pegs());
        let has_a_spare = self
            .outline
            .source
            .dialect
            .built_ins
            .split(' ')
            .any(|name| name == "spare");
        if has_a_spare && pegs.len() == 2 && pegs.contains(&peg) {
            self.replace(
                ChangeKind::Name,
                LIKELY,
                value,
                format!("spare({}, {})", pegs[0], pegs[1]),
            );
        }
    }

    /// For `object.field`: another field of that object, or the variable of the same name.
    fn field(&mut self, scope: &Scope, object: usize) {
        let outline = self.outline;
        let [name, dot, field, after] = outline.words_from(object);
        if after == "(" || !outline.is_identifier(object) || field.is_empty() {
            return;
        }
        if scope.has(field) && after != "=" {
            self.replace(
                ChangeKind::Name,
                LIKELY,
                &(object..object + 3),
                field.to_owned(),
            );
        }
        let Some(function) = &scope.heading else {
            return;
        };
        for at in function.pieces.clone() {
            let [own, own_dot, other, after] = outline.words_from(at);
            if [own, own_dot] == [name, dot] && other != field && after != "(" {
                self.replace(
                    ChangeKind::Name,
                    UNLIKELY,
                    &(object + 2..object + 3),
                    other.to_owned(),
                );
            }
        }
    }

    /// One that should count from 1, or downwards.
    fn python_range(&mut self, open: usize) {
        let outline = self.outline;
        let bounds = items(&outline.pieces, open);
        let Some(last) = bounds.last().filter(|_| bounds.len() < 3) else {
            return;
        };
        if bounds.len() == 1 {
            self.replace(
                ChangeKind::Number,
                LIKELY,
                last,
                format!("1, {} + 1", outline.text(last)),
            );
        }
        let whole = open - 1..last.end + 1;
        self.replace(
            ChangeKind::Operator,
            UNLIKELY,
            &whole,
            format!("reversed({})", outline.text(&whole)),
        );
    }

    fn statement(&mut self, scope: &Scope, statement: &Statement) {
        let (outline, pieces) = (self.outline, &statement.pieces);
        let end = without_semicolon(outline, statement).end;
        if statement.has_blocks {
            return self.rhai_range(pieces.start);
        }
        let sign = pieces
            .clone()
            .find(|&at| matches!(outline.word(at), "=" | "==" | "return"));
        let Some(sign) = sign.filter(|&sign| sign + 1 < end) else {
            return;
        };
        let (value, target) = (sign + 1..end, pieces.start..sign);
        match (outline.word(sign), outline.text(&value)) {
            ("==", _) if !outline.has_any(target.clone(), &["(", "assert"]) => self.replace(
                ChangeKind::Operator,
                COMMON,
                &(sign..sign + 1),
                "=".to_owned(),
            ),
            ("=", "true" | "false" | "True" | "False") if target.len() == 1 => {
                let flipped = format!("{}{}", outline.source.dialect.not, outline.text(&target));
                self.replace(ChangeKind::Operator, UNLIKELY, &value, flipped);
            }
            ("=", _) => _ = self.smaller_size(scope, &value),
            _ => {}
        }
        self.count_of_moves(scope, outline.word(sign), &value);
        // As in `return 0`, `top = -1 if ...` and `... else 0`.
        for at in value.clone().filter(|&at| outline.word(at) == "0") {
            let stands_alone =
                matches!(outline.word_before(at), "return" | "else" | ":" | "?" | "{");
            if stands_alone {
                self.replace(
                    ChangeKind::Number,
                    UNLIKELY,
                    &(at..at + 1),
                    LARGER_THAN_ANY_DISK.to_owned(),
                );
            }
        }
    }

    /// A sum that leaves out the one move between the two calls, or a power that is meant as `2 ** n - 1`.
    fn count_of_moves(&mut self, scope: &Scope, sign: &str, value: &Range<usize>) {
        let (outline, text) = (self.outline, self.outline.text(value));
        let is_a_list_or_a_text = text.contains(['[', '"', '\'']);
        let may_count = sign == "return" || outline.has_any(value.clone(), &["+", "*"]);
        if may_count && !is_a_list_or_a_text && value.len() > 1 && scope.heading.is_some() {
            self.replace(ChangeKind::Number, UNLIKELY, value, format!("{text} + 1"));
        }
        if let ["2", "**" | "^" | "*", _] = outline.words_from(value.start)
            && let Some(size) = value.clone().find(|&at| outline.is_identifier(at))
            && !outline.source.dialect.declares_types
        {
            self.replace(
                ChangeKind::Number,
                LIKELY,
                value,
                format!("2 ** {} - 1", outline.word(size)),
            );
        }
    }

    /// `for disk in 1..=n` that should count downwards.
    fn rhai_range(&mut self, start: usize) {
        let outline = self.outline;
        let [keyword, _, _, first, dots, last, brace] = outline.words_from(start);
        let is_plain =
            outline.source.dialect.blocks == Blocks::Braced && [keyword, brace] == ["for", "{"];
        if is_plain && outline.pieces[start + 3].kind == TokenKind::Number && dots.starts_with("..")
        {
            let top = if dots == ".." {
                format!("{last} - 1")
            } else {
                last.to_owned()
            };
            let below = first.parse::<i64>().unwrap_or(0) - 1;
            self.replace(
                ChangeKind::Operator,
                UNLIKELY,
                &(start + 3..start + 6),
                format!("range({top}, {below}, -1)"),
            );
        }
    }
}
