//! The names that an edit may use at some place.

use crate::code::solver::TokenKind;
use crate::code::syntax::Piece;
use crate::code::syntax::{Heading, Outline};
use crate::code::trace::Role;
use std::collections::HashSet;

const MOST_VARIABLES: usize = 12;
const ARITHMETIC: [&str; 13] = [
    "+", "-", "*", "%", "**", "<<", "<", ">", "<=", ">=", "==", "+=", "-=",
];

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
    pub all: Vec<Scope<'a>>,
    of_piece: Vec<usize>,
}

impl<'a> Scopes<'a> {
    pub fn of(outline: &Outline<'a>) -> Self {
        let headings = (1..outline.blocks.len()).filter_map(|block| outline.heading(block));
        let scope = |heading: Option<Heading<'a>>| {
            let variables = heading
                .iter()
                .flat_map(|heading| heading.parameters.clone())
                .filter(|&name| name != "self")
                .collect();
            Scope {
                heading,
                variables,
                assigned: Vec::new(),
                numbers: HashSet::new(),
            }
        };
        let mut all: Vec<Scope> = std::iter::once(None)
            .chain(headings.map(Some))
            .map(scope)
            .collect();
        let mut of_piece = vec![0; outline.pieces.len()];
        for (index, heading) in all
            .iter()
            .enumerate()
            .filter_map(|(index, scope)| Some((index, scope.heading.as_ref()?)))
        {
            of_piece[heading.pieces.clone()].fill(index);
        }
        let is_target = |at: usize| {
            let after = (at + 1..)
                .step_by(2)
                .map(|next| outline.word(next))
                .find(|&word| word != ",");
            let is_in_turn = after == Some("in")
                && (at.saturating_sub(6)..at).any(|before| outline.word(before) == "for");
            (after == Some("=") || is_in_turn) && (at == 0 || outline.word(at - 1) != ".")
        };
        let names = || {
            outline
                .pieces
                .iter()
                .enumerate()
                .filter(|(_, piece)| piece.kind == TokenKind::Word)
        };
        let targets: HashSet<&str> = names()
            .filter(|&(at, _)| is_target(at))
            .map(|(_, piece)| piece.text)
            .collect();
        for (at, Piece { text: name, .. }) in names() {
            let scope = &mut all[of_piece[at]];
            if targets.contains(name)
                && outline.word(at + 1) != "("
                && !scope.variables.contains(name)
                && scope.variables.len() < MOST_VARIABLES
            {
                scope.variables.push(name);
            }
            if is_target(at)
                && !scope.assigned.contains(name)
                && scope.assigned.len() < MOST_VARIABLES
            {
                scope.assigned.push(name);
            }
            let meets_a_number = outline
                .pieces
                .get(at + 2)
                .is_some_and(|other| other.kind == TokenKind::Number)
                && (ARITHMETIC.contains(&outline.word(at + 1)) || outline.word(at + 1) == "=");
            if meets_a_number || Role::of_name(name) == Some(Role::Size) {
                scope.numbers.insert(name);
            }
        }
        Self { all, of_piece }
    }

    pub fn at(&self, piece: usize) -> &Scope<'a> {
        &self.all[self.of_piece[piece]]
    }

    pub fn is_function(&self, name: &str) -> bool {
        self.all
            .iter()
            .flat_map(|scope| &scope.heading)
            .any(|heading| heading.name == name)
    }
}

impl<'a> Scope<'a> {
    pub fn is_number(&self, name: &str) -> bool {
        self.numbers.contains(name)
    }

    pub fn parameters(&self) -> impl Iterator<Item = &'a str> {
        self.heading
            .iter()
            .flat_map(|heading| heading.parameters.iter().copied())
            .filter(|&name| name != "self")
    }

    /// The parameter that most likely counts the disks.
    pub fn size(&self) -> Option<&'a str> {
        let named = self
            .parameters()
            .find(|name| Role::of_name(name) == Some(Role::Size));
        named
            .or_else(|| self.parameters().find(|name| self.is_number(name)))
            .or_else(|| {
                self.parameters()
                    .next()
                    .filter(|_| self.parameters().count() > 2)
            })
    }

    /// The variables that most likely hold pegs.
    pub fn pegs(&self) -> Vec<&'a str> {
        self.variables
            .iter()
            .copied()
            .filter(|&name| Some(name) != self.size() && !self.is_number(name))
            .take(4)
            .collect()
    }
}
