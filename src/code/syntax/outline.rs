//! Where a source's statements and blocks lie.

use super::pieces::Piece;
use crate::code::solver::{Source, TokenKind};
use std::ops::Range;

pub struct Outline<'a> {
    pub source: &'a Source,
    pub pieces: Vec<Piece<'a>>,
    /// At every depth, in the order in which they start.
    pub statements: Vec<Statement>,
    /// The first is the top level.
    pub blocks: Vec<Block>,
}

#[derive(Clone)]
pub struct Statement {
    /// With those of its blocks.
    pub pieces: Range<usize>,
    /// The block that it stands in.
    pub block: usize,
    pub has_blocks: bool,
    /// The condition of an `if`, an `elif` or a `while`.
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
    /// The text of a piece. Empty past the end.
    pub fn word(&self, at: usize) -> &'a str {
        self.pieces.get(at).map_or("", |piece| piece.text)
    }

    /// Empty for the first piece.
    pub fn word_before(&self, at: usize) -> &'a str {
        at.checked_sub(1).map_or("", |before| self.word(before))
    }

    /// The next few words, to match a pattern against.
    pub fn words_from<const N: usize>(&self, at: usize) -> [&'a str; N] {
        std::array::from_fn(|offset| self.word(at + offset))
    }

    /// Whether any of these pieces is one of these words.
    pub fn has_any(&self, mut pieces: Range<usize>, words: &[&str]) -> bool {
        pieces.any(|at| words.contains(&self.word(at)))
    }

    /// Whether a piece is a name or a keyword.
    pub fn is_identifier(&self, at: usize) -> bool {
        self.pieces
            .get(at)
            .is_some_and(|piece| piece.kind == TokenKind::Word)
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

    /// The byte at which the line that holds a piece starts.
    pub fn line_start(&self, at: usize) -> usize {
        self.source.text()[..self.pieces[at].span.start]
            .rfind('\n')
            .map_or(0, |end| end + 1)
    }

    /// True past the end, too.
    pub fn starts_a_line(&self, at: usize) -> bool {
        if at == 0 || at >= self.pieces.len() {
            return true;
        }
        let gap = self.pieces[at - 1].span.end..self.pieces[at].span.start;
        self.source.text()[gap].contains('\n')
    }

    /// The statements that stand directly in a block.
    pub fn members(&self, block: usize) -> impl Iterator<Item = &Statement> {
        self.statements
            .iter()
            .filter(move |statement| statement.block == block)
    }

    /// The one before it in the same block.
    pub fn previous_statement(&self, statement: &Statement) -> Option<&Statement> {
        self.members(statement.block)
            .take_while(|other| other.pieces.start < statement.pieces.start)
            .last()
    }

    /// A block, and then each that holds it, out to the top level.
    pub fn blocks_around(&self, block: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(block), |&block| self.blocks[block].parent)
    }

    /// What stands in front of a block's opener, as `if (n > 0)` does. Empty for the top level.
    pub fn head_of(&self, block: usize) -> Range<usize> {
        let (start, opener) = self.blocks[block].head.unwrap_or_default();
        start..opener
    }
}
