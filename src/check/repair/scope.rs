//! The names that an edit may use at some place.

use crate::code::solver::TokenKind;
use crate::code::syntax::{Heading, Outline};
use crate::code::trace::Role;
use std::collections::HashSet;

const MOST_VARIABLES: usize = 12;
const MOST_PEGS: usize = 4;
/// How far in front of a loop's variable its `for` is looked for.
const MOST_PIECES_AFTER_FOR: usize = 6;
/// A name with one of these and a number after it holds a number.
const NUMERIC_SIGNS: [&str; 14] = [
    "+", "-", "*", "%", "**", "<<", "<", ">", "<=", ">=", "==", "+=", "-=", "=",
];

#[derive(Default)]
pub struct Scope<'a> {
    /// None for the top level.
    pub heading: Option<Heading<'a>>,
    pub variables: Vec<&'a str>,
    /// Those that are given a value here.
    pub assigned: Vec<&'a str>,
    numbers: HashSet<&'a str>,
}

pub struct Scopes<'a> {
    /// The top level first, and inner functions after the outer.
    all: Vec<Scope<'a>>,
    of_piece: Vec<usize>,
}

impl<'a> Scopes<'a> {
    pub fn of(outline: &Outline<'a>) -> Self {
        let (mut all, mut of_piece) = (vec![Scope::default()], vec![0; outline.pieces.len()]);
        for heading in outline.headings() {
            of_piece[heading.pieces.clone()].fill(all.len());
            all.push(Scope {
                variables: parameters(&heading).collect(),
                heading: Some(heading),
                ..Scope::default()
            });
        }
        let kind = |at: usize| outline.pieces.get(at).map(|piece| piece.kind);
        let names = (0..outline.pieces.len()).filter(|&at| kind(at) == Some(TokenKind::Word));
        let targets = names.clone().filter(|&at| is_assigned(outline, at));
        let assigned_anywhere: HashSet<&str> = targets.map(|at| outline.word(at)).collect();
        for at in names {
            let (name, next) = (outline.word(at), outline.word(at + 1));
            let scope = &mut all[of_piece[at]];
            let is_a_field = matches!(outline.word_before(at), "." | "->");
            if assigned_anywhere.contains(name) && next != "(" && !is_a_field {
                add_once(&mut scope.variables, name);
            }
            if is_assigned(outline, at) {
                add_once(&mut scope.assigned, name);
            }
            let meets_a_number =
                NUMERIC_SIGNS.contains(&next) && kind(at + 2) == Some(TokenKind::Number);
            // As in `n - k`.
            let is_taken_from_the_size =
                outline.word_before(at) == "-" && names_a_size(outline.word_before(at - 1));
            let is_the_third_peg = matches!(outline.words_from(at + 1), ["=", "3" | "6", "-"]);
            if is_a_part_of_the_size(outline, at)
                || (meets_a_number && !is_the_third_peg)
                || is_taken_from_the_size
                || names_a_size(name)
            {
                scope.numbers.insert(name);
            }
        }
        Self { all, of_piece }
    }

    pub fn at(&self, piece: usize) -> &Scope<'a> {
        &self.all[self.of_piece[piece]]
    }

    pub fn headings(&self) -> impl Iterator<Item = &Heading<'a>> {
        self.all.iter().flat_map(|scope| &scope.heading)
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.headings().any(|heading| heading.name == name)
    }

    pub fn is_variable(&self, name: &str) -> bool {
        self.all.iter().any(|scope| scope.has(name))
    }
}

/// Those that a call must give.
pub fn parameters<'a>(heading: &Heading<'a>) -> impl Iterator<Item = &'a str> {
    let names = heading.parameters.iter().copied();
    names.filter(|&name| name != "self")
}

/// The rest of the line after `name =`.
fn value_after<'a>(outline: &'a Outline, name: usize) -> impl Iterator<Item = &'a str> {
    let rest = outline.pieces[name + 2..].iter();
    rest.take_while(move |piece| piece.line == outline.pieces[name].line)
        .map(|piece| piece.text)
}

/// Whether a name is given a value that is worked out from the size alone, as in `k = (n - 1) / 2`.
fn is_a_part_of_the_size(outline: &Outline, name: usize) -> bool {
    let is_arithmetic = |word: &str| {
        names_a_size(word) || word.starts_with(char::is_numeric) || "()+-*//;".contains(word)
    };
    outline.word(name + 1) == "="
        && value_after(outline, name).any(names_a_size)
        && value_after(outline, name).all(is_arithmetic)
}

fn names_a_size(name: &str) -> bool {
    Role::of_name(name) == Some(Role::Size)
}

fn add_once<'a>(names: &mut Vec<&'a str>, name: &'a str) {
    if !names.contains(&name) && names.len() < MOST_VARIABLES {
        names.push(name);
    }
}

/// Whether this name is given a value by `=` or by `for`, alone or in a list as in `a, b = b, a`.
fn is_assigned(outline: &Outline, at: usize) -> bool {
    let is_a_field = matches!(outline.word_before(at), "." | "->");
    let mut signs = (at + 1..).step_by(2).map(|next| outline.word(next));
    let mut before = at.saturating_sub(MOST_PIECES_AFTER_FOR)..at;
    match signs.find(|&sign| sign != ",") {
        _ if is_a_field => false,
        Some("=") => true,
        Some("in") => before.any(|at| outline.word(at) == "for"),
        _ => false,
    }
}

impl<'a> Scope<'a> {
    pub fn has(&self, variable: &str) -> bool {
        self.variables.contains(&variable)
    }

    pub fn is_number(&self, name: &str) -> bool {
        self.numbers.contains(name)
    }

    /// The parameter that most likely counts the disks.
    pub fn size(&self) -> Option<&'a str> {
        let all: Vec<&str> = parameters(self.heading.as_ref()?).collect();
        let named = all.iter().find(|name| names_a_size(name));
        let numeric = all.iter().find(|name| self.is_number(name));
        let before_two_pegs = if all.len() > 2 { all.first() } else { None };
        named.or(numeric).or(before_two_pegs).copied()
    }

    /// The variables that most likely hold pegs.
    pub fn pegs(&self) -> Vec<&'a str> {
        let (mut pegs, size) = (self.variables.clone(), self.size());
        pegs.retain(|&name| Some(name) != size && !self.is_number(name));
        pegs.truncate(MOST_PEGS);
        pegs
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::python;

    #[test]
    fn the_size_and_the_pegs_are_told_by_their_use() {
        let source = python("def go(self, x, y, q):\n    z = free(x, y)\n    self.w = q - 1\n");
        let outline = Outline::of(&source);
        let scopes = Scopes::of(&outline);
        let scope = scopes.at(outline.pieces.len() - 1);
        assert_eq!(scope.size(), Some("q"));
        assert_eq!(scope.pegs(), ["x", "y", "z"]);
        assert_eq!(scope.assigned, ["z"]);
    }
}
