//! Which blocks are the bodies of functions and of classes.

use super::outline::Outline;
use super::pieces::{closing, items};
use crate::code::solver::TokenKind;
use std::ops::Range;

const STEERING: &str =
    "if elif else while for switch catch class with except try synchronized record return new";

pub struct Heading<'a> {
    pub name: &'a str,
    pub parameters: Vec<&'a str>,
    /// The pieces of each.
    pub declarations: Vec<Range<usize>>,
    pub body: usize,
    pub pieces: Range<usize>,
}

impl<'a> Outline<'a> {
    pub fn headings(&self) -> impl Iterator<Item = Heading<'a>> {
        (0..self.blocks.len()).filter_map(|block| self.heading(block))
    }

    /// The function whose body is this block.
    pub fn heading(&self, body: usize) -> Option<Heading<'a>> {
        let (start, opener) = self.blocks[body].head?;
        let is_steering = |at: usize| STEERING.split(' ').any(|word| word == self.word(at));
        let is_balanced = |pieces: Range<usize>| {
            let count = |sign: &str| pieces.clone().filter(|&at| self.word(at) == sign).count();
            count("(") == count(")")
        };
        let is_list = |&at: &usize| {
            self.word(at) == "("
                && closing(&self.pieces, at).is_some_and(|end| end < opener)
                && is_balanced(at..opener)
        };
        // A C++ constructor has more brackets after its parameters.
        let starts_members = |&at: &usize| self.word(at) == ":" && self.word(at - 1) == ")";
        let open =
            (start..(start + 1..opener).find(starts_members).unwrap_or(opener)).rfind(is_list)?;
        let is_name = |&at: &usize| {
            self.pieces[at].kind == TokenKind::Word
                && !["function", "async"].contains(&self.word(at))
        };
        let name = (start..open).rfind(is_name)?;
        let has_keyword = self.word(name.max(1) - 1) == "function";
        let is_modifier = (self.word(start) == "synchronized" && name > start) || has_keyword;
        if (is_steering(start) && !is_modifier)
            || is_steering(name)
            || !(has_keyword || is_balanced(start..open))
            || self.class_of(body).is_some()
        {
            return None;
        }
        let parameter = |item: Range<usize>| {
            let declared = item.take_while(|&at| {
                !["=", ":", "["].contains(&self.word(at)) || self.word(at + 1) == "]"
            });
            let name = declared
                .filter(|&at| self.pieces[at].kind == TokenKind::Word)
                .last();
            name.map(|at| self.word(at))
                .filter(|&name| !["void", "int", "char"].contains(&name))
        };
        let end = self
            .members(body)
            .last()
            .map_or(opener + 1, |last| last.pieces.end);
        let (parameters, declarations) = self
            .declarations(open)
            .into_iter()
            .filter_map(|item| Some((parameter(item.clone())?, item)))
            .unzip();
        Some(Heading {
            name: self.word(name),
            parameters,
            declarations,
            body,
            pieces: open..end,
        })
    }

    /// A comma in `Map<K, V>` parts nothing, and one in JavaScript's `[a, b]` does.
    fn declarations(&self, open: usize) -> Vec<Range<usize>> {
        let count = |item: &Range<usize>, sign: char| self.text(item).matches(sign).count();
        let mut found: Vec<Range<usize>> = Vec::new();
        for item in items(&self.pieces, open) {
            match found.last_mut() {
                Some(last) if count(last, '<') > count(last, '>') => last.end = item.end,
                _ if self.pieces[item.start].opens() => {
                    found.extend(items(&self.pieces, item.start))
                }
                _ => found.push(item),
            }
        }
        found
    }

    /// The name of the class whose body is this block.
    pub fn class_of(&self, body: usize) -> Option<&'a str> {
        let (start, opener) = self.blocks[body].head?;
        let mut head = (start..opener).take_while(|&at| self.word(at) != "(");
        let is_function = self.word(opener - 1) == ")";
        let keyword = head.find(|&at| match self.word(at) {
            "class" | "struct" | "enum" | "interface" | "union" => {
                !is_function && self.word(at.max(1) - 1) != "<"
            }
            "record" => self.pieces[at + 1].kind == TokenKind::Word,
            _ => false,
        });
        let is_anonymous = |&at: &usize| {
            self.word(at) == "new"
                && is_function
                && (at..opener).all(|at| self.word(at) != "function")
        };
        keyword
            .or_else(|| (start..opener).rfind(is_anonymous))
            .map(|at| self.word(at + 1))
    }
}
