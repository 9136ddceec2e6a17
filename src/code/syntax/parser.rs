//! Groups pieces into statements and blocks. It only has to be good enough to propose edits and marks, since a compiler
//! or a run then tries them, so it also takes a source with a syntax error.

use super::outline::{Block, Outline, Statement};
use super::pieces::{closing, pieces};
use crate::code::solver::{Blocks, Source, TokenKind};
use std::ops::Range;

/// Bounds the parser's recursion. It reads nothing after a block that lies deeper.
const DEEPEST: usize = 80;
const KEYWORDS_WITH_A_TEST: [&str; 3] = ["if", "elif", "while"];
const BRANCHES_AND_LOOPS: [&str; 7] = ["if", "elif", "while", "for", "loop", "do", "else"];
const PYTHON_BLOCK_KEYWORDS: [&str; 11] = [
    "if", "elif", "else", "while", "for", "def", "class", "try", "except", "finally", "with",
];
const BEFORE_A_VALUE: [&str; 11] = [
    "=", ",", "(", "[", "]", "#", ":", "?", "...", "return", "yield",
];

/// The block that is being read, and how many lie around it.
#[derive(Clone, Copy)]
struct EnclosingBlock {
    block: usize,
    depth: usize,
}

const TOP_LEVEL: EnclosingBlock = EnclosingBlock { block: 0, depth: 0 };

impl<'a> Outline<'a> {
    pub fn of(source: &'a Source) -> Self {
        let top_level = Block {
            head: None,
            parent: None,
            is_bare: false,
        };
        let mut outline = Self {
            source,
            pieces: pieces(source),
            statements: Vec::new(),
            blocks: vec![top_level],
        };
        outline.read_statements(0, TOP_LEVEL, |_, _| false);
        outline
            .statements
            .sort_by_key(|statement| statement.pieces.start);
        outline
    }

    /// Gives the piece at which it stopped.
    fn read_statements(
        &mut self,
        mut at: usize,
        within: EnclosingBlock,
        ends_the_block: impl Fn(&Self, usize) -> bool,
    ) -> usize {
        while at < self.pieces.len() && !ends_the_block(self, at) {
            // A stray `}` starts no statement, and is stepped over.
            at = self.read_statement(at, within).max(at + 1);
        }
        at
    }

    /// Gives the piece after it.
    fn read_statement(&mut self, start: usize, within: EnclosingBlock) -> usize {
        if within.depth > DEEPEST {
            return self.pieces.len();
        }
        let statement = match self.word(start) {
            _ if self.source.dialect.blocks == Blocks::Indented => self.read_python(start, within),
            "#" => without_blocks(start..self.end_of_directive(start), within),
            word if BRANCHES_AND_LOOPS.contains(&word) => self.read_branch_or_loop(start, within),
            _ => self.read_other(start, within),
        };
        let end = statement.pieces.end;
        if start < end {
            self.statements.push(statement);
        }
        end
    }

    fn open_block(
        &mut self,
        head: Range<usize>,
        within: EnclosingBlock,
        is_bare: bool,
    ) -> EnclosingBlock {
        self.blocks.push(Block {
            head: Some((head.start, head.end)),
            parent: Some(within.block),
            is_bare,
        });
        EnclosingBlock {
            block: self.blocks.len() - 1,
            depth: within.depth + 1,
        }
    }

    /// The next piece, or the one after the partner of a bracket that opens here.
    fn step_over(&self, at: usize) -> usize {
        if self.pieces[at].opens() {
            closing(&self.pieces, at).unwrap_or(at) + 1
        } else {
            at + 1
        }
    }

    fn as_test(&self, keyword: usize, pieces: Range<usize>) -> Option<Range<usize>> {
        let is_a_test = KEYWORDS_WITH_A_TEST.contains(&self.word(keyword)) && !pieces.is_empty();
        is_a_test.then_some(pieces)
    }

    fn read_python(&mut self, start: usize, within: EnclosingBlock) -> Statement {
        let has_block = PYTHON_BLOCK_KEYWORDS.contains(&self.word(start));
        let terminator = if has_block { ":" } else { ";" };
        let mut at = self.step_over(start);
        while !self.starts_a_line(at) && self.word(at) != terminator {
            at = self.step_over(at);
        }
        let test = self.as_test(start, start + 1..at);
        if self.word(at) == terminator {
            at += 1;
        }
        if !has_block {
            return without_blocks(start..at, within);
        }
        let inner = self.open_block(start..at - 1, within, !self.starts_a_line(at));
        let end = self.read_statements(at, inner, |outline, at| {
            outline.starts_a_line(at) && outline.indent(at).len() <= outline.indent(start).len()
        });
        Statement {
            test,
            ..with_blocks(start..end, within)
        }
    }

    /// A line for C's preprocessor goes on past a `\`.
    fn end_of_directive(&self, start: usize) -> usize {
        (start + 1..self.pieces.len())
            .find(|&at| self.starts_a_line(at) && self.word_before(at) != "\\")
            .unwrap_or(self.pieces.len())
    }

    /// With its `else`, if it has one.
    fn read_branch_or_loop(&mut self, start: usize, within: EnclosingBlock) -> Statement {
        let after_keyword = match self.words_from(start) {
            ["for", "await"] | ["if", "constexpr"] => start + 2,
            _ => start + 1,
        };
        let mut body = after_keyword;
        let mut test = None;
        if self.source.dialect.blocks == Blocks::Braced {
            while !["{", "}", ";", ""].contains(&self.word(body)) {
                body = self.step_over(body);
            }
            test = self.as_test(start, after_keyword..body);
        } else if self.word(after_keyword) == "(" {
            body = self.step_over(after_keyword);
            test = self.as_test(start, after_keyword + 1..body - 1);
        }
        let mut end = self.read_body(start, body, within);
        if self.word(end) == "else" {
            end = self.read_body(end, end + 1, within);
        }
        Statement {
            test,
            ..with_blocks(start..end, within)
        }
    }

    /// Reads a block in braces, or a single statement in its place. Gives the piece after it.
    fn read_body(&mut self, head: usize, body: usize, within: EnclosingBlock) -> usize {
        if self.word(body) == "{" {
            let inner = self.open_block(head..body, within, false);
            let close =
                self.read_statements(body + 1, inner, |outline, at| outline.word(at) == "}");
            return self.pieces.len().min(close + 1);
        }
        let inner = self.open_block(head..body - 1, within, true);
        if body < self.pieces.len() {
            self.read_statement(body, inner)
        } else {
            body
        }
    }

    /// An expression, a declaration, or the definition of a function or a class.
    fn read_other(&mut self, start: usize, within: EnclosingBlock) -> Statement {
        if let ["public" | "private" | "protected", ":"] = self.words_from(start) {
            return without_blocks(start..start + 2, within);
        }
        let mut at = start;
        let mut open_brackets = 0;
        let mut assigns = false;
        let mut has_blocks = false;
        while at < self.pieces.len() {
            let is_outermost = open_brackets == 0;
            if is_outermost {
                if within.block == TOP_LEVEL.block && self.may_declare_old_c_parameters(at) {
                    at = self.body_after_old_c_parameters(at).unwrap_or(at + 1);
                    continue;
                }
                if at > start && self.follows_a_missing_semicolon(at, assigns) {
                    break;
                }
            }
            let mut next = at + 1;
            let mut is_last = false;
            match self.word(at) {
                "}" => break,
                ";" => is_last = is_outermost,
                "=" => assigns |= is_outermost,
                "(" | "[" => open_brackets += 1,
                ")" | "]" => open_brackets -= 1,
                "{" if self.opens_a_value(start, at) => next = self.step_over(at),
                "{" => {
                    next = self.read_body(start, at, within);
                    has_blocks = true;
                    is_last = is_outermost && !assigns;
                }
                // As in `const half = (n) => n / 2`.
                "=>" if is_outermost && assigns && self.word(next) != "{" => {
                    return with_blocks(start..self.read_body(start, next, within), within);
                }
                _ => {}
            }
            at = next;
            if is_last {
                break;
            }
        }
        Statement {
            has_blocks,
            ..without_blocks(start..at, within)
        }
    }

    /// Old C declares parameters between the heading and the body: `void f(n) int n; {`.
    fn may_declare_old_c_parameters(&self, at: usize) -> bool {
        self.word_before(at) == ")"
            && ["int", "char", "unsigned", "long", "short"].contains(&self.word(at))
    }

    fn body_after_old_c_parameters(&self, first: usize) -> Option<usize> {
        let bracket = (first..self.pieces.len()).find(|&at| ["{", "("].contains(&self.word(at)))?;
        (self.words_from(bracket - 1) == [";", "{"]).then_some(bracket)
    }

    /// Whether a line starts here with a new statement, though the one before it has no `;`.
    fn follows_a_missing_semicolon(&self, at: usize, assigns: bool) -> bool {
        let last = &self.pieces[at - 1];
        let ends_a_value = last.kind != TokenKind::Sign || last.text == "++";
        let is_complete = last.closes() || last.text == "return" || (assigns && ends_a_value);
        is_complete && self.is_identifier(at) && self.starts_a_line(at)
    }

    /// Whether a brace opens a list of values, and no block. Its statement begins at `start`.
    fn opens_a_value(&self, start: usize, brace: usize) -> bool {
        let last = self.word_before(brace);
        let is_case = ["case", "default"].contains(&self.word(start)) && last == ":";
        if BEFORE_A_VALUE.contains(&last) && !is_case {
            return true;
        }
        self.source.dialect.blocks == Blocks::LikeC
            && (self.follows_a_cast(start, brace) || self.initialises_a_name(start, brace))
    }

    /// As in `move = (struct Move){a, b}`.
    fn follows_a_cast(&self, start: usize, brace: usize) -> bool {
        (start + 1..brace)
            .rfind(|&at| self.word(at) == "(" && self.step_over(at) == brace)
            .is_some_and(|cast| ["=", ",", "(", "return"].contains(&self.word_before(cast)))
    }

    /// As in `Peg a{3}` and `vector<int>{3, 2, 1}`.
    fn initialises_a_name(&self, start: usize, brace: usize) -> bool {
        let follows_a_name = brace > 0
            && (self.is_identifier(brace - 1) || [">", ">>"].contains(&self.word_before(brace)));
        let block_keywords = ["class", "struct", "record", "try", "finally"];
        follows_a_name
            && !self.has_any(start..brace, &block_keywords)
            && !self.has_any(brace..self.step_over(brace), &[";"])
    }
}

fn without_blocks(pieces: Range<usize>, within: EnclosingBlock) -> Statement {
    Statement {
        pieces,
        block: within.block,
        has_blocks: false,
        test: None,
    }
}

fn with_blocks(pieces: Range<usize>, within: EnclosingBlock) -> Statement {
    Statement {
        has_blocks: true,
        ..without_blocks(pieces, within)
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::source;
    use super::*;

    /// The text of each statement, with a dot in front for each block around it.
    fn statements(language: &str, text: &str) -> Vec<String> {
        let source = source(language, text);
        let outline = Outline::of(&source);
        let shown = |statement: &Statement| {
            let depth = outline.blocks_around(statement.block).count() - 1;
            ".".repeat(depth) + outline.text(&statement.pieces)
        };
        outline.statements.iter().map(shown).collect()
    }

    #[test]
    fn a_block_of_python_ends_with_its_indentation() {
        assert_eq!(
            statements("py", "if n:\n  f(1,\n2); g()\nh()"),
            ["if n:\n  f(1,\n2); g()", ".f(1,\n2);", ".g()", "h()"]
        );
    }

    #[test]
    fn an_else_belongs_to_its_if() {
        assert_eq!(
            statements("c", "if (n) f(); else { g(); } h();"),
            ["if (n) f(); else { g(); }", ".f();", ".g();", "h();"]
        );
    }

    #[test]
    fn a_test_is_found_in_each_kind_of_language() {
        for (language, text) in [
            ("py", "while n > 0: f()"),
            ("rhai", "while n > 0 { f() }"),
            ("c", "while (n > 0) f();"),
        ] {
            let source = source(language, text);
            let outline = Outline::of(&source);
            let test = outline.statements[0].test.as_ref().unwrap();
            assert_eq!(outline.text(test), "n > 0");
        }
    }

    #[test]
    fn a_line_can_end_a_statement() {
        assert_eq!(
            statements("js", "a = b +\nc\nf()\ng()"),
            ["a = b +\nc", "f()", "g()"]
        );
        assert_eq!(
            statements("c", "#define A \\\n{ b; }\nint c;"),
            ["#define A \\\n{ b; }", "int c;"]
        );
    }

    #[test]
    fn braces_around_values_are_no_block() {
        for text in ["a = {1, 2};", "Peg a{3};", "a = (Move){b, c};"] {
            assert_eq!(statements("cpp", text), [text]);
        }
    }

    #[test]
    fn old_c_declares_parameters_before_the_body() {
        let text = "f(n) int n; { g(); }";
        assert_eq!(statements("c", text), [text, ".g();"]);
    }

    #[test]
    fn broken_sources_are_read_too() {
        assert_eq!(statements("c", "} f() { g("), ["f() { g(", ".g("]);
        assert_eq!(statements("c", &"if (n) ".repeat(100)).len(), DEEPEST + 1);
    }
}
