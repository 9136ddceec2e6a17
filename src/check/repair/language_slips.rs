//! Mends for slips in the language itself. Each is sure enough to be kept if it gets the program any further, so that
//! the search can go on to what lies behind it.

use super::change::{COMMON, ChangeKind, SourceChange};
use crate::code::solver::{Blocks, Edit, Token, TokenKind};
use crate::code::syntax::{Outline, closing, items};
use crate::system::words::closest;
use std::ops::Range;

/// The error that a slip raised.
pub struct Complaint<'a> {
    pub line: Option<u64>,
    pub message: &'a str,
    /// The program could not be read, so none of it has run.
    pub is_syntax: bool,
}

type Replacement = (Range<usize>, String);

/// The likeliest first.
pub fn mends(outline: &Outline, complaint: &Complaint) -> Vec<SourceChange> {
    let mut mends = Mends {
        outline,
        found: Vec::new(),
    };
    mends.straighten_quotes();
    mends.supply_names(complaint);
    if complaint.is_syntax {
        mends.make_static(complaint.message);
        mends.close_blocks();
        let lines = complaint.line.map(|line| mends.suspect_lines(line));
        for line in lines.unwrap_or_default() {
            mends.end_line(line);
            mends.balance_brackets(line);
            mends.reindent(line);
        }
    } else {
        mends.fill_texts();
        mends.take_addresses();
    }
    mends.found
}

struct Mends<'a> {
    outline: &'a Outline<'a>,
    found: Vec<SourceChange>,
}

impl<'a> Mends<'a> {
    /// All the edits of one mend are one slip, which is named by the line of the first.
    fn add(&mut self, edits: Vec<Replacement>) {
        if let Some((first, _)) = edits.first() {
            let line = 1 + self.text()[..first.start].matches('\n').count() as u64;
            self.found
                .push(SourceChange::new(ChangeKind::Language, line, COMMON, edits));
        }
    }

    fn insert(&mut self, at: usize, text: &str) {
        self.add(vec![(at..at, text.to_owned())]);
    }

    fn text(&self) -> &'a str {
        self.outline.source.text()
    }

    fn tokens_in(&self, line: u64) -> Vec<&'a Token> {
        self.outline
            .source
            .tokens()
            .iter()
            .filter(|token| token.line == line)
            .collect()
    }

    fn is_python(&self) -> bool {
        self.outline.source.dialect.blocks == Blocks::Indented
    }

    /// A parser often notices a slip only on the next line of code.
    fn suspect_lines(&self, line: u64) -> Vec<u64> {
        let above = self
            .outline
            .source
            .tokens()
            .iter()
            .rfind(|token| token.line < line);
        std::iter::once(line)
            .chain(above.map(|token| token.line))
            .collect()
    }

    /// As a word processor makes them. Those inside a text are meant.
    fn straighten_quotes(&mut self) {
        let straight = |token: &Token| match token.word(self.text()) {
            "“" | "”" | "„" => Some((token.span.clone(), "\"".to_owned())),
            "‘" | "’" => Some((token.span.clone(), "'".to_owned())),
            _ => None,
        };
        self.add(
            self.outline
                .source
                .tokens()
                .iter()
                .filter_map(straight)
                .collect(),
        );
    }

    /// For a name in the error's line that its message is about: an import, or another spelling.
    fn supply_names(&mut self, complaint: &Complaint) {
        let dialect = self.outline.source.dialect;
        let named: Vec<&str> = complaint
            .message
            .split(|c: char| !c.is_alphanumeric() && c != '_')
            .collect();
        let words = self
            .outline
            .pieces
            .iter()
            .filter(|piece| piece.kind == TokenKind::Word);
        let is_here = |line: u64| complaint.line.is_none_or(|own| own == line);
        let mut unknown: Vec<&str> = words
            .clone()
            .filter(|word| is_here(word.line) && named.contains(&word.text))
            .map(|word| word.text)
            .collect();
        unknown.dedup();
        for name in unknown {
            let imports = dialect
                .imports
                .iter()
                .filter(|(names, _)| names.split(' ').any(|own| own == name));
            for (_, statement) in imports {
                self.import(&statement.replace('_', name), complaint.line);
            }
            let known = words
                .clone()
                .map(|word| word.text)
                .chain(dialect.built_ins.split(' '));
            let uses: Vec<Range<usize>> = words
                .clone()
                .filter(|word| word.text == name)
                .map(|word| word.span.clone())
                .collect();
            let is_defined = self.outline.defines_any(&[name])
                || dialect.built_ins.split(' ').any(|own| own == name);
            if !is_defined && let Some(meant) = closest(name, known.filter(|&other| other != name))
            {
                self.add(
                    uses.into_iter()
                        .map(|span| (span, meant.to_owned()))
                        .collect(),
                );
            }
        }
    }

    /// It goes under the other imports, and the slip is named by the line that needs it.
    fn import(&mut self, statement: &str, needed_in: Option<u64>) {
        if self.text().contains(statement) {
            return;
        }
        let is_preamble = |word: &str| ["package", "import", "from", "#", "using"].contains(&word);
        let mut statements = self
            .outline
            .members(0)
            .map(|statement| statement.pieces.start);
        if let Some(first) = statements.find(|&at| !is_preamble(self.outline.word(at))) {
            let above = first
                .checked_sub(1)
                .map(|last| self.outline.pieces[last].span.end);
            let end_of_line = above.and_then(|end| Some(end + self.text()[end..].find('\n')? + 1));
            self.insert(end_of_line.unwrap_or(0), &format!("{statement}\n"));
            if let (Some(mend), Some(line)) = (self.found.last_mut(), needed_in) {
                mend.line = line;
            }
        }
    }

    /// Java's `main` can call only the static methods of its class.
    fn make_static(&mut self, message: &str) {
        if !message.starts_with("non-static method") {
            return;
        }
        let outline = self.outline;
        let mut edits = Vec::new();
        for heading in outline.headings() {
            let front = outline.head_of(heading.body).start..heading.pieces.start;
            let class = outline.blocks[heading.body].parent;
            let is_beside_main = outline
                .headings()
                .any(|main| main.name == "main" && outline.blocks[main.body].parent == class);
            if is_beside_main && !outline.has_any(front.clone(), &["static"]) && front.len() > 1 {
                let has_access =
                    ["public", "private", "protected"].contains(&outline.word(front.start));
                let start = outline.pieces[front.start + usize::from(has_access)]
                    .span
                    .start;
                edits.push((start..start, "static ".to_owned()));
            }
        }
        self.add(edits);
    }

    /// With the semicolon of a statement, the colon of a block, or the quote of a text.
    fn end_line(&mut self, line: u64) {
        let tokens = self.tokens_in(line);
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return;
        };
        let (first_word, text) = (first.word(self.text()), &self.text()[last.span.clone()]);
        let opens_a_block = [
            "def", "if", "elif", "else", "for", "while", "class", "try", "except",
        ]
        .contains(&first_word);
        if last.kind == TokenKind::Text && (text.len() == 1 || !text.ends_with(&text[..1])) {
            let inside = text.trim_end_matches([')', ';', ' ']);
            self.insert(last.span.start + inside.len(), &text[..1]);
        } else if self.is_python() && opens_a_block && text != ":" {
            let stray = if text == ";" {
                last.span.clone()
            } else {
                last.span.end..last.span.end
            };
            self.add(vec![(stray, ":".to_owned())]);
        } else if !self.is_python() && ![";", "{", ","].contains(&text) {
            self.insert(last.span.end, ";");
        }
    }

    fn balance_brackets(&mut self, line: u64) {
        let tokens = self.tokens_in(line);
        let word = |token: &Token| token.word(self.text());
        let Some(last) = tokens
            .iter()
            .rfind(|token| ![";", ":", "{"].contains(&word(token)))
        else {
            return;
        };
        let mut mends = Vec::new();
        for (open, close) in [("(", ")"), ("[", "]")] {
            let count = |sign: &str| tokens.iter().filter(|token| word(token) == sign).count();
            if count(open) > count(close) {
                mends.push((
                    last.span.end..last.span.end,
                    close.repeat(count(open) - count(close)),
                ));
            } else if count(open) < count(close) && word(last) == close {
                mends.push((last.span.clone(), String::new()));
            }
        }
        for mend in mends {
            self.add(vec![mend]);
        }
    }

    /// In Python, to where each neighbouring line starts, and one step further in than the line above.
    fn reindent(&mut self, line: u64) {
        let (outline, pieces) = (self.outline, &self.outline.pieces);
        let Some(first) = pieces
            .iter()
            .position(|piece| piece.line == line)
            .filter(|&at| at > 0 && self.is_python())
        else {
            return;
        };
        let below = pieces.iter().position(|piece| piece.line > line);
        let above = outline.indent(first - 1);
        let mut indents = vec![above.to_owned()];
        indents.extend(below.map(|at| outline.indent(at).to_owned()));
        if outline.word(first - 1) == ":" {
            indents[0] += "    ";
            indents.reverse();
        }
        indents.dedup();
        let own = outline.line_start(first)..pieces[first].span.start;
        for indent in indents
            .into_iter()
            .filter(|indent| indent != outline.indent(first))
        {
            self.add(vec![(own.clone(), indent)]);
        }
    }

    /// A closing brace too few, or one too many at the end of the file.
    fn close_blocks(&mut self) {
        let source = self.outline.source;
        let (opened, closed) = (source.count_word("{"), source.count_word("}"));
        let Some(last) = source.tokens().last().filter(|_| !self.is_python()) else {
            return;
        };
        if opened == closed + 1 {
            self.close_where_the_indentation_ends();
            self.insert(last.span.end, "\n}");
        } else if opened + 1 == closed && last.word(self.text()) == "}" {
            self.add(vec![(last.span.clone(), String::new())]);
        }
    }

    /// The first block that a line has left, to judge by its indentation, while the block is still open.
    fn close_where_the_indentation_ends(&mut self) {
        let text = self.text();
        let indent_of = |token: &Token| {
            let line = &text[text[..token.span.start]
                .rfind('\n')
                .map_or(0, |end| end + 1)..];
            &line[..line.len() - line.trim_start().len()]
        };
        let mut open: Vec<&Token> = Vec::new();
        for pair in self.outline.source.tokens().windows(2) {
            let (token, next) = (&pair[0], &pair[1]);
            match token.word(text) {
                "{" => open.push(token),
                "}" => _ = open.pop(),
                _ => {}
            }
            let Some(brace) = open.last().filter(|_| next.line > token.line) else {
                continue;
            };
            let (own, next_indent) = (indent_of(brace), indent_of(next).len());
            let has_left = match next.word(text) {
                "}" => next_indent < own.len(),
                "case" | "default" => false,
                _ => next_indent <= own.len() && [";", "}"].contains(&token.word(text)),
            };
            if has_left {
                let end = text[token.span.end..]
                    .find('\n')
                    .map_or(text.len(), |rest| token.span.end + rest + 1);
                let edit = (end..end, format!("{own}}}\n"));
                self.found.push(SourceChange::new(
                    ChangeKind::Language,
                    brace.line,
                    COMMON,
                    [edit],
                ));
                return;
            }
        }
    }

    /// Texts with gaps that are never filled, for want of Python's `f` or of backticks.
    fn fill_texts(&mut self) {
        let (outline, is_python) = (self.outline, self.is_python());
        let mut edits = Vec::new();
        for (at, piece) in outline.pieces.iter().enumerate() {
            let is_a_variable = |name: &str| outline.source.count_word(name) > 0;
            if !piece.gaps().iter().any(|gap| is_a_variable(gap.text)) || piece.text.len() < 2 {
                continue;
            }
            let Range { start, end } = piece.span;
            let has_a_prefix = self.text()[..start].ends_with(char::is_alphabetic);
            if is_python
                && !has_a_prefix
                && outline.word(at + 1) != "."
                && !piece.text.starts_with("\"\"\"")
            {
                edits.push((start..start, "f".to_owned()));
            } else if !is_python && piece.text.contains("${") && !piece.text.starts_with('`') {
                edits.extend([start..start + 1, end - 1..end].map(|quote| (quote, "`".to_owned())));
            }
        }
        self.add(edits);
    }

    /// `scanf` needs to know where its variable is.
    fn take_addresses(&mut self) {
        let outline = self.outline;
        let calls =
            (0..outline.pieces.len()).filter(|&at| outline.words_from(at) == ["scanf", "("]);
        let calls = calls.filter(|&at| {
            closing(&outline.pieces, at + 1).is_some() && !outline.word(at + 2).contains("%s")
        });
        let arguments = calls.flat_map(|at| items(&outline.pieces, at + 1));
        let variables = arguments
            .filter(|argument| argument.len() == 1 && outline.is_identifier(argument.start));
        let starts = variables.map(|variable| outline.pieces[variable.start].span.start);
        self.add(starts.map(|start| (start..start, "&".to_owned())).collect());
    }
}

/// The language's own mend for a slip, as a change.
pub fn own_mend(line: u64, edits: &[Edit]) -> Option<SourceChange> {
    let edits = edits
        .iter()
        .map(|edit| (edit.span.clone(), edit.text.clone()));
    let change = SourceChange::new(ChangeKind::Language, line, COMMON, edits);
    (!change.edits.is_empty()).then_some(change)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::source;

    #[test]
    fn the_first_mend_is_the_one_that_a_teacher_would_make() {
        for (language, text, line, message, is_syntax, mended) in [
            (
                "python",
                "n = int(input(“Disks? ”))",
                1,
                "invalid character",
                true,
                "n = int(input(\"Disks? \"))",
            ),
            (
                "python",
                "n = int(input()\nsolve(n)",
                1,
                "never closed",
                true,
                "n = int(input())\nsolve(n)",
            ),
            ("python", "print('a)", 1, "unterminated", true, "print('a')"),
            (
                "python",
                "if n:\n  a()\nelse\n  b()",
                3,
                "expected",
                true,
                "if n:\n  a()\nelse:\n  b()",
            ),
            (
                "python",
                "if n:\n  a()\n   b()",
                3,
                "unexpected indent",
                true,
                "if n:\n  a()\n  b()",
            ),
            (
                "python",
                "def f(a):\n  print('{a}')",
                2,
                "",
                false,
                "def f(a):\n  print(f'{a}')",
            ),
            (
                "python",
                "n = sys.argv[1]",
                1,
                "name 'sys' is not defined",
                false,
                "import sys\nn = sys.argv[1]",
            ),
            (
                "javascript",
                "f = (a) => log(\"${a}\");",
                1,
                "",
                false,
                "f = (a) => log(`${a}`);",
            ),
            (
                "c",
                "int f() {\n  g()\n  h();\n}",
                3,
                "expected ';'",
                true,
                "int f() {\n  g();\n  h();\n}",
            ),
            (
                "c",
                "int f() {\n  if (n) {\n    g();\n  h();\n}",
                5,
                "expected declaration",
                true,
                "int f() {\n  if (n) {\n    g();\n  }\n  h();\n}",
            ),
            (
                "c",
                "int f() { scanf(\"%d\", n); }",
                1,
                "",
                false,
                "int f() { scanf(\"%d\", &n); }",
            ),
            (
                "cpp",
                "#include <iostream>\nvoid f() { cout << 1; }",
                2,
                "'cout' was not declared",
                true,
                "#include <iostream>\nusing namespace std;\nvoid f() { cout << 1; }",
            ),
            (
                "java",
                "class A { void f() { system.gc(); } }",
                1,
                "package system does not exist",
                true,
                "class A { void f() { System.gc(); } }",
            ),
            (
                "java",
                "package p;\nclass A { Scanner in; }",
                2,
                "cannot find symbol: class Scanner",
                true,
                "package p;\nimport java.util.Scanner;\nclass A { Scanner in; }",
            ),
            (
                "java",
                "class A { static void main() { f(); } public void f() {} }",
                1,
                "non-static method f()",
                true,
                "class A { static void main() { f(); } public static void f() {} }",
            ),
        ] {
            let source = source(language, text);
            let complaint = Complaint {
                line: Some(line),
                message,
                is_syntax,
            };
            let first = mends(&Outline::of(&source), &complaint).remove(0);
            assert_eq!(source.edited(&first.edits).text(), mended);
        }
    }
}
