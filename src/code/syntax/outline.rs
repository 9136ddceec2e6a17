//! Where a source's statements, blocks and functions lie. It only has to be good enough to propose edits and marks, since a
//! compiler or a run then tries them, so it also takes a source with a syntax error.

use super::pieces::{Piece, closing, pieces};
use crate::code::solver::{Blocks, Source, TokenKind};
use std::ops::Range;

const DEEPEST: usize = 32;
const TESTS: [&str; 3] = ["if", "elif", "while"];

pub struct Outline<'a> {
    pub source: &'a Source,
    pub pieces: Vec<Piece<'a>>,
    pub statements: Vec<Statement>,
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub struct Statement {
    /// With those of its blocks.
    pub pieces: Range<usize>,
    pub block: usize,
    pub has_blocks: bool,
    pub test: Option<Range<usize>>,
}

#[derive(Clone)]
pub struct Block {
    /// The first piece of the statement that it belongs to, and the piece that opens it. None for the top level.
    pub head: Option<(usize, usize)>,
    pub parent: Option<usize>,
    /// It is one statement without braces, or on its head's own line.
    pub is_bare: bool,
}

impl<'a> Outline<'a> {
    pub fn of(source: &'a Source) -> Self {
        let top = Block {
            head: None,
            parent: None,
            is_bare: false,
        };
        let mut outline = Self {
            source,
            pieces: pieces(source),
            statements: Vec::new(),
            blocks: vec![top],
        };
        let mut at = 0;
        while at < outline.pieces.len() {
            at = outline.statement(at, 0, 0).max(at + 1);
        }
        outline
            .statements
            .sort_by_key(|statement| statement.pieces.start);
        outline
    }

    pub fn word(&self, at: usize) -> &'a str {
        self.pieces.get(at).map_or("", |piece| piece.text)
    }

    pub fn span(&self, pieces: &Range<usize>) -> Range<usize> {
        self.pieces[pieces.start].span.start..self.pieces[pieces.end - 1].span.end
    }

    pub fn text(&self, pieces: &Range<usize>) -> &'a str {
        &self.source.text()[self.span(pieces)]
    }

    /// The space in front of the line that holds a piece.
    pub fn indent(&self, at: usize) -> &'a str {
        let line = &self.source.text()[self.line_start(at)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.source.text()[..self.pieces[at].span.start]
            .rfind('\n')
            .map_or(0, |end| end + 1)
    }

    pub fn starts_a_line(&self, at: usize) -> bool {
        at == 0
            || self.pieces.get(at).is_none_or(|piece| {
                self.source.text()[self.pieces[at - 1].span.end..piece.span.start].contains('\n')
            })
    }

    pub fn members(&self, block: usize) -> impl Iterator<Item = &Statement> {
        self.statements
            .iter()
            .filter(move |statement| statement.block == block)
    }

    fn open_block(&mut self, start: usize, opener: usize, parent: usize, is_bare: bool) -> usize {
        self.blocks.push(Block {
            head: Some((start, opener)),
            parent: Some(parent),
            is_bare,
        });
        self.blocks.len() - 1
    }

    /// Gives the piece after it.
    fn statement(&mut self, start: usize, block: usize, depth: usize) -> usize {
        let (end, has_blocks, test) = match self.source.dialect.blocks {
            _ if depth > DEEPEST => return self.pieces.len(),
            Blocks::Indented => self.indented(start, block, depth),
            _ if ["if", "elif", "while", "for", "loop", "do", "else"]
                .contains(&self.word(start)) =>
            {
                self.steered(start, block, depth)
            }
            _ => self.plain(start, block, depth),
        };
        if start < end {
            self.statements.push(Statement {
                pieces: start..end,
                block,
                has_blocks,
                test: test.filter(|test: &Range<usize>| !test.is_empty()),
            });
        }
        end
    }

    fn past_bracket(&self, at: usize) -> usize {
        1 + if self.pieces[at].opens() {
            closing(&self.pieces, at).unwrap_or(at)
        } else {
            at
        }
    }

    fn indented(
        &mut self,
        start: usize,
        block: usize,
        depth: usize,
    ) -> (usize, bool, Option<Range<usize>>) {
        let opens = [
            "if", "elif", "else", "while", "for", "def", "class", "try", "except", "finally",
            "with",
        ]
        .contains(&self.word(start));
        let mut at = self.past_bracket(start);
        while !self.starts_a_line(at) && self.word(at) != if opens { ":" } else { ";" } {
            at = self.past_bracket(at);
        }
        let test = TESTS.contains(&self.word(start)).then_some(start + 1..at);
        if !opens {
            return (at + usize::from(self.word(at) == ";"), false, None);
        }
        let opener = at - usize::from(self.word(at) != ":");
        let (mut at, is_bare) = (opener + 1, !self.starts_a_line(opener + 1));
        let inner = self.open_block(start, opener, block, is_bare);
        while at < self.pieces.len()
            && (!self.starts_a_line(at) || self.indent(at).len() > self.indent(start).len())
        {
            at = self.statement(at, inner, depth + 1).max(at + 1);
        }
        (at, true, test)
    }

    fn steered(
        &mut self,
        start: usize,
        block: usize,
        depth: usize,
    ) -> (usize, bool, Option<Range<usize>>) {
        let is_modified = matches!(
            [self.word(start), self.word(start + 1)],
            ["for", "await"] | ["if", "constexpr"]
        );
        let open = start + 1 + usize::from(is_modified);
        let (mut at, mut test) = (open, open..open);
        if self.source.dialect.blocks == Blocks::LikeC && self.word(at) == "(" {
            at = self.past_bracket(at);
            test = open + 1..at - 1;
        } else if self.source.dialect.blocks == Blocks::Braced {
            while !["{", "}", ";", ""].contains(&self.word(at)) {
                at = self.past_bracket(at);
            }
            test.end = at;
        }
        at = self.body(start, at, block, depth);
        if self.word(at) == "else" {
            at = self.body(at, at + 1, block, depth);
        }
        (at, true, TESTS.contains(&self.word(start)).then_some(test))
    }

    fn body(&mut self, start: usize, mut at: usize, block: usize, depth: usize) -> usize {
        if self.word(at) != "{" {
            let inner = self.open_block(start, at - 1, block, true);
            return if at < self.pieces.len() {
                self.statement(at, inner, depth + 1)
            } else {
                at
            };
        }
        let inner = self.open_block(start, at, block, false);
        at += 1;
        while !["}", ""].contains(&self.word(at)) {
            at = self.statement(at, inner, depth + 1).max(at + 1);
        }
        self.pieces.len().min(at + 1)
    }

    /// Whether a brace opens a list of values, and no block.
    fn is_a_value(&self, start: usize, brace: usize) -> bool {
        let last = &self.pieces[brace.max(1) - 1];
        let is_case = ["case", "default"].contains(&self.word(start)) && last.text == ":";
        let follows_a_name = self.source.dialect.blocks == Blocks::LikeC
            && (last.kind == TokenKind::Word || matches!(last.text, ">" | ">>"))
            && !(start..brace)
                .any(|at| ["class", "struct", "record", "try", "finally"].contains(&self.word(at)))
            && (brace..self.past_bracket(brace)).all(|at| self.word(at) != ";");
        let signs = [
            "=", ",", "(", "[", "]", "#", ":", "?", "...", "return", "yield",
        ];
        let cast =
            (start + 1..brace).rfind(|&at| self.word(at) == "(" && self.past_bracket(at) == brace);
        let follows_a_cast =
            cast.is_some_and(|at| ["=", ",", "(", "return"].contains(&self.word(at - 1)));
        (follows_a_cast && self.source.dialect.blocks == Blocks::LikeC)
            || follows_a_name
            || (signs.contains(&last.text) && !is_case)
    }

    fn plain(
        &mut self,
        start: usize,
        block: usize,
        depth: usize,
    ) -> (usize, bool, Option<Range<usize>>) {
        let (mut at, mut brackets, mut assigns, mut has_blocks) = (start, 0, false, false);
        while at < self.pieces.len() {
            let (word, last) = (self.word(at), &self.pieces[at.max(1) - 1]);
            let is_whole = (last.kind != TokenKind::Sign || last.closes() || last.text == "++")
                && self.pieces[at].kind == TokenKind::Word;
            let ends_unmarked = (self.word(start) == "#" && last.text != "\\")
                || (brackets == 0
                    && is_whole
                    && (assigns || last.closes() || last.text == "return"));
            match word {
                // Old C declares its parameters between the heading and the body.
                "int" | "char" | "unsigned" | "long" | "short"
                    if block == 0
                        && brackets == 0
                        && last.text == ")"
                        && self.word(start) != "#" =>
                {
                    let end =
                        (at..self.pieces.len()).find(|&at| ["{", "("].contains(&self.word(at)));
                    at = end
                        .filter(|&end| self.word(end) == "{" && self.word(end - 1) == ";")
                        .map_or(at, |end| end - 1);
                }
                _ if at > start && ends_unmarked && self.starts_a_line(at) => break,
                _ if self.word(start) == "#" => {}
                ":" if at == start + 1
                    && ["public", "private", "protected"].contains(&self.word(start)) =>
                {
                    return (at + 1, false, None);
                }
                ";" if brackets == 0 => return (at + 1, has_blocks, None),
                "}" => break,
                "{" if self.is_a_value(start, at) => at = self.past_bracket(at) - 1,
                "=>" if self.word(at + 1) != "{" && brackets == 0 && assigns => {
                    return (self.body(start, at + 1, block, depth), true, None);
                }
                "{" => {
                    (at, has_blocks) = (self.body(start, at, block, depth) - 1, true);
                    if !assigns && brackets == 0 {
                        return (at + 1, true, None);
                    }
                }
                "(" | "[" => brackets += 1,
                ")" | "]" => brackets -= 1,
                "=" if brackets == 0 => assigns = true,
                _ => {}
            }
            at += 1;
        }
        (at, has_blocks, None)
    }
}
